"""What `assets/search.js` searches. It is a script, since a page on file:// cannot fetch."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, fields, replace
from math import log1p

from issuekb.comments.network import shipped_network
from issuekb.faq.cards import Card, removal_card
from issuekb.faq.entries import FaqEntry, title_of
from issuekb.reading.errors.generic import is_generic
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.prose import writing
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.statement import without_home_paths
from issuekb.reading.subject import read_subject
from issuekb.reading.topics import DATA_SOURCE, leaf
from issuekb.release_notes.records import ReleaseLine
from issuekb.render.markup import to_text
from issuekb.threads import Ref, Thread

_ERROR_WORD = re.compile(r"[^\W_]+|(?<!\S)[\[\]{}](?!\S)")
"""The same as WORD in `assets/errors.js`."""
_TEXT_WORD = re.compile(r"[^\W_]+(?:[-_][^\W_]+)*")

_MOST_ERRORS = 8
_ERROR_WORDS = 32
_FEWEST_CAUSE_WORDS = 4
"""A shorter cause is no error by itself."""
_LONGEST_WORD = 60
_TITLE_WORDS = 200
_REPORT_WORDS = 250
_ANSWER_WORDS = 80
"""Distinct words of one entry. They bound the index, which a phone has to load and build."""
_SHORTEST_MENDED = 5
"""The same as SHORTEST_MENDED in `assets/words.js`."""
_BOOST_BY_DEMAND = 0.15
"""Of two that fit a query alike, the one that more people met is more likely meant."""
_LINK_BOOST = 0.7


@dataclass(frozen=True)
class Findable:
    """One result of the search, and what finds it. Anything that has a card can be one."""

    card: Card
    titles: Sequence[str] = ()
    reports: Sequence[str] = ()
    answers: Sequence[str] = ()
    errors: Sequence[Signature] = ()
    codes: Sequence[str] = ()
    """Such as SC2086, of which it is about the whole message."""
    numbers: Sequence[int] = ()
    boost: float = 1
    rejection: str = ""
    """The name that an error calls unknown, as `rejections` in `assets/errors.js` writes it."""


def findable(entry: FaqEntry, card: Card) -> Findable:
    """Every report counts, since each words the problem differently."""
    answer, fix = entry.answer, entry.answer.fixed_in
    said = [answer.official, fix and fix.entry, answer.lead and answer.lead.quote]
    told = [*answer.errors, *answer.resources, *map(title_of, entry.linked)]
    return Findable(
        card,
        titles=[title_of(each) for each in entry.reports],
        reports=[*told, *(writing(each).prose for each in entry.wordings)],
        answers=[to_text(each) for each in said if each and not card.is_link],
        errors=entry.signatures,
        codes=[code for each in entry.reports for code in _codes(each)],
        numbers=[each.number for each in entry.reports],
        boost=(1 + _BOOST_BY_DEMAND * log1p(entry.weight)) * (_LINK_BOOST if card.is_link else 1),
    )


def findable_removal(line: ReleaseLine) -> Findable:
    block = "data" if line.kind == DATA_SOURCE else "resource" if line.resource else "argument"
    rejection = ".".join(filter(None, (block, line.resource, line.name and leaf(line.name))))
    return Findable(removal_card(line), boost=_LINK_BOOST, rejection=rejection)


def search_script(found: Sequence[Findable], issues: Iterable[Ref]) -> str:
    """`issues` are those that have an address."""
    texts = [
        [
            _distinct(each.titles, _TITLE_WORDS),
            _distinct(each.reports, _REPORT_WORDS),
            _distinct(each.answers, _ANSWER_WORDS),
            _distinct(each.codes, _MOST_ERRORS),
        ]
        for each in found
    ]
    numbers = defaultdict(list)
    for ref in issues:
        numbers[ref.repository].append(ref.number)
    data = {
        "fields": [field.name for field in fields(Card)],
        "cards": [astuple(each.card) for each in found],
        "texts": texts,
        "errors": [_errors(each.errors) for each in found],
        "numbers": [each.numbers for each in found],
        "boosts": [round(each.boost, 2) for each in found],
        "rejections": [each.rejection for each in found],
        "issues": numbers,
        "ordinary": _taken_for_slips(" ".join(text for each in texts for text in each)),
    }
    # ASCII with no "<", so it stays data however a server labels it.
    return "window.faqData = " + json.dumps(data, separators=(",", ":")).replace("<", "\\u003c") + ";\n"


def _codes(report: Thread) -> Sequence[str]:
    """The title's, or else the body's first: output often holds others beside the one that is meant."""
    subject = read_subject(report.title, "", mask_secrets(report.body), report.repository)
    return subject.codes or [each for each in subject.mentioned if each.isalnum()][:1]


def _taken_for_slips(text: str) -> list[str]:
    """Ordinary words that the site lacks, and that are about one slip from a word that it has."""

    def shortened(word: str) -> set[str]:
        return {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))}

    own = set(_ERROR_WORD.findall(text))
    near = {each for word in own for each in shortened(word)}
    ordinary = (each for each in shipped_network().vocabulary() if len(each) >= _SHORTEST_MENDED)
    return sorted(each for each in ordinary if each not in own and not near.isdisjoint(shortened(each)))


def _distinct(texts: Iterable[str], most: int) -> str:
    words = (word for text in texts for word in _TEXT_WORD.findall(without_home_paths(text).lower()))
    return " ".join(list(dict.fromkeys(word for word in words if len(word) <= _LONGEST_WORD))[:most])


def _errors(signatures: Sequence[Signature]) -> list[tuple[str, str, str, bool]]:
    """Each without its reporter's ids: its words, its attribute, its resource, and whether it is generic."""
    # A key is in lower case, where a secret can no longer be told.
    public = [each for each in dict.fromkeys(signatures) if mask_secrets(each.text) == each.text]
    known = [it for each in public[:_MOST_ERRORS] for it in (each, _end_of(each))]
    found = (
        (_words(each.key), _words(each.attribute or ""), each.resource or "", is_generic(each))
        for each in known
    )
    return [each for each in dict.fromkeys(found) if each[0]]


def _end_of(error: Signature) -> Signature:
    """People often paste only the end of a chain: from the error's code on, or its cause."""
    starts = (error.key.find(f" {code.lower()} ") + 1 for code in error.codes)
    end = next((error.key[at:] for at in starts if at), error.cause)
    return (
        replace(error, key=end)
        if len(end.split()) >= _FEWEST_CAUSE_WORDS and not is_generic(error)
        else error
    )


def _words(text: str) -> str:
    words = [word for word in _ERROR_WORD.findall(text.lower()) if len(word) <= _LONGEST_WORD]
    return " ".join(words[:_ERROR_WORDS])
