"""Reads a thread into the passages, terms, links and facts that matching compares."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from hashlib import blake2b
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from issuekb.config import Curation
from issuekb.reading.boilerplate import Boilerplate
from issuekb.reading.errors.generic import is_generic
from issuekb.reading.errors.keys import plain_words
from issuekb.reading.errors.ownership import commented_errors, reported_errors
from issuekb.reading.errors.regressions import blames_release, release_of
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.marks import statements
from issuekb.reading.pointers import sending
from issuekb.reading.prose import writing
from issuekb.reading.references import references
from issuekb.reading.subject import Subject, read_subject
from issuekb.reading.terms import phrases, words
from issuekb.reading.terraform.addresses import provider_of
from issuekb.reading.terraform.facts import TerraformFacts, terraform_facts
from issuekb.reading.terraform.symptoms import symptoms_in
from issuekb.store.derived import IndexedThread
from issuekb.threads import Thread, seconds

TERM_BITS = 22
TITLE, REPORT, PHRASES, FIRST_COMMENT = range(4)
"""A thread's passages, in order."""

PASSAGE = np.dtype([("written", "<i8"), ("author", "<u4"), ("terms", "<u4")])
LINK = np.dtype([("written", "<i8"), ("number", "<u4"), ("is_redirect", "<u4")])

_COMMENTS = 60
_ERRORS = 12
_EVIDENCE_CHARACTERS = 160
_SUBJECT_CHARACTERS = 10_000
_SEARCHABLE_CHARACTERS = 100_000

Terms = NDArray[np.integer]
"""Each holds a word's hash in the high bits and its count in the lowest eight."""


@dataclass(frozen=True)
class Facts:
    errors: tuple[tuple[Signature, int], ...]
    """Each with the time it was first written."""
    terraform: TerraformFacts
    subject: Subject
    asides: tuple[str, ...] = ()
    """The keys of errors that only a comment brought, to a report that had one of its own."""
    symptoms: tuple[str, ...] = ()
    headline: str = ""
    """The title, in the form of an error's key."""
    release: str = ""
    """The one that it ran, if it has an error or is about a provider."""
    blames_release: bool = False

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Facts":
        record = json.loads(text)
        return cls(
            tuple((Signature(**_frozen(each)), at) for each, at in record["errors"]),
            TerraformFacts(**_frozen(record["terraform"])),
            Subject(**_frozen(record["subject"])),
            tuple(record["asides"]),
            tuple(record["symptoms"]),
            record["headline"],
            record["release"],
            record["blames_release"],
        )


@dataclass(frozen=True)
class Passage:
    written: int
    author: int
    terms: Terms


@dataclass(frozen=True)
class ReadThread:
    thread: Thread
    passages: tuple[Passage, ...]
    texts: tuple[str, str]
    """What the encoder sees: the title, and the whole report."""
    facts: Facts
    links: tuple[tuple[int, int, bool], ...]
    searchable: tuple[str, str, str]

    @property
    def text_digest(self) -> str:
        return blake2b(self.texts[1].encode(errors="replace"), digest_size=12).hexdigest()


def term_id(word: str) -> int:
    return crc32(word.encode(errors="replace")) >> (32 - TERM_BITS)


def read(thread: Thread, boilerplate: Mapping[str, str]) -> ReadThread:
    # Nothing records when a title changed, so only the first one is safe to replay.
    title = thread.title_at_open or thread.title
    opened, reporter = seconds(thread.created_at), _author_id(thread.author.login)
    template = Boilerplate(boilerplate, thread.created_at)
    body = writing(thread.body, template)
    if template.has_title(title):
        title = body.prose.strip().partition("\n")[0][:_EVIDENCE_CHARACTERS]
    reported = reported_errors(title, thread.body, thread.repository)[:_ERRORS]
    errors = {each.key: (each, opened) for each in reported}
    terraform = terraform_facts(title, thread.body, thread.repository)
    evidence = "\n".join(
        [*(each.text[:_EVIDENCE_CHARACTERS] for each in reported[:3]), *terraform.changes[:8]]
    )
    report = "\n".join([title, evidence, body.prose[:4000], body.pasted[:3000]])
    passages = [
        Passage(opened, reporter, _terms(words(title), 60)),
        Passage(opened, reporter, _terms(words(f"{' '.join(terraform.resources)}\n{report}"), 250)),
        Passage(opened, reporter, _terms(phrases(f"{title}\n{evidence}\n{body.prose[:600]}"), 80)),
    ]
    encoded = "\n".join([title, body.prose[:500], evidence[:300], body.prose[500:], body.pasted])[:1000]
    said, asides = [], []
    has_own_error = not all(map(is_generic, reported))
    for comment in thread.comments:
        if not comment.is_evidence or comment.author.is_bot:
            continue
        written, own = seconds(comment.created_at), writing(comment.body, keep_quotes=False)
        said.append(f"{own.prose}\n{own.pasted}")
        for each in commented_errors(comment.body, thread.repository):
            if len(errors) < 2 * _ERRORS and each.key not in errors:
                errors[each.key] = (each, written)
                if has_own_error:
                    asides.append(each.key)
        terms = _terms(words(said[-1][:2500]), 80)
        if len(terms) >= 4 and len(passages) < FIRST_COMMENT + _COMMENTS:
            passages.append(Passage(written, _author_id(comment.author.login), terms))
    searchable = (thread.title, f"{body.prose}\n{body.pasted}", "\n".join(said))
    subject = read_subject(title, body.prose, thread.body[:_SUBJECT_CHARACTERS], thread.repository)
    is_terraform = terraform.resources or terraform.changes or provider_of(thread.repository)
    complaint = "\n".join([title, *(each.text for each in reported[:1]), body.prose])
    symptoms = symptoms_in(complaint, terraform.directions) if is_terraform else ()
    release = release_of(title, thread.body, thread.repository) if reported or is_terraform else ""
    facts = Facts(
        tuple(errors.values()),
        terraform,
        subject,
        tuple(asides),
        symptoms,
        plain_words(title),
        release,
        bool(release) and blames_release(title, body.prose),
    )
    return ReadThread(thread, tuple(passages), (title, encoded), facts, _links(thread), searchable)


def entry(reading: ReadThread, vectors: bytes, curation: Curation) -> IndexedThread:
    """Pack a reading for the store."""
    thread = reading.thread
    title, body, comments = (text[:_SEARCHABLE_CHARACTERS] for text in reading.searchable)
    # An error is found by its whole key, and by its cause. The first time counts.
    sighted = {key: at for each, at in reversed(reading.facts.errors) for key in (each.key, each.fingerprint)}
    return IndexedThread(
        ref=thread.ref,
        opened=seconds(thread.created_at),
        closed=seconds(thread.closed_at) if thread.closed_at and thread.state == "closed" else None,
        passages=np.array([(p.written, p.author, len(p.terms)) for p in reading.passages], PASSAGE).tobytes(),
        terms=b"".join(passage.terms.tobytes() for passage in reading.passages),
        links=np.array(list(reading.links), LINK).tobytes(),
        text_digest=reading.text_digest,
        vectors=vectors,
        sending=sending(thread, curation),
        facts=reading.facts.to_json(),
        errors=tuple(sighted.items()),
        searchable=(title, body, comments),
    )


def _frozen(record: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in record.items()}


def _author_id(login: str) -> int:
    return 0 if login == "ghost" else crc32(login.encode())


def _terms(found: Iterable[str], limit: int) -> Terms:
    counts = list(Counter(found).items())[:limit]
    return np.array([term_id(word) << 8 | min(count, 255) for word, count in counts], "<u4")


def _links(thread: Thread) -> tuple[tuple[int, int, bool], ...]:
    """When the thread first named, or first redirected to, each other issue of its repository."""
    home = thread.repository
    # A body that names a later issue was edited, at a time that we don't know.
    named = [(thread.created_at, r, False) for r in references(thread.body, home) if r.number < thread.number]
    for comment in thread.comments:
        if comment.is_evidence and not comment.author.is_bot:
            named += [(comment.created_at, ref, False) for ref in references(comment.body, home)]
            named += [(comment.created_at, each.target, True) for each in statements(comment, home)]
    if thread.duplicate_of and thread.closed_at:
        named.append((thread.closed_at, thread.duplicate_of, True))
    first: dict[tuple[int, bool], int] = {}
    for time, ref, is_redirect in sorted(named):
        if ref.repository.lower() == home.lower() and ref != thread.ref:
            first.setdefault((ref.number, is_redirect), seconds(time))
    return tuple((time, number, is_redirect) for (number, is_redirect), time in first.items())
