"""The line of a thread that best shows why a search found it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from issuekb.config import CommentRef, Curation
from issuekb.reading.cautions import cautions, runs_download
from issuekb.reading.prose import lines
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.terms import words
from issuekb.threads import Thread

WORD = re.compile(r"[^\W_]+")

_CHARACTERS = 200
_LEAD_IN = 50
_STEM_START = 2
_POST_CHARACTERS = 100_000


@dataclass(frozen=True)
class Snippet:
    text: str
    """Users' text with secrets masked. Empty if only the title matches."""
    matched: frozenset[str]
    """The words of the text and of the title that answer the query, as they are spelt there."""


def snippet(thread: Thread, terms: Sequence[str], curation: Curation) -> Snippet:
    wanted = _stems(" ".join(terms))

    def worth(line: str) -> float:
        # Of two equal lines, take the one with a term as it was typed, punctuation and all.
        return len(wanted & _stems(line)) + sum(term in line.lower() for term in terms) / (len(terms) + 1)

    # But for its last letters a stem is the start of its word, and
    # looking for that spares most lines the stemming.
    starts = {stem[: max(_STEM_START, len(stem) - 2)] for stem in wanted}
    near = (each for each in _lines(thread, curation) if any(map(each[0].lower().__contains__, starts)))
    weighed = [(worth(line), line, in_comment) for line, in_comment in near]
    # Steps that can do harm are for the answer to show, with its cautions.
    safe = (
        line
        for found, line, in_comment in sorted(weighed, key=lambda each: -each[0])
        if found >= 1 and not (runs_download(line) or (in_comment and cautions(line)))
    )
    best = next(safe, "")
    text = _window(" ".join(mask_secrets(best).strip("│╷╵> ").split()), wanted)
    spelt = WORD.findall(f"{thread.title} {text}")
    return Snippet(text, frozenset(each for each in spelt if wanted & _stems(each)))


def _lines(thread: Thread, curation: Curation) -> Iterator[tuple[str, bool]]:
    said = [(each.id, each.body) for each in thread.comments if each.is_evidence and not each.author.is_bot]
    for comment_id, body in [(None, thread.body), *said]:
        if CommentRef(thread.ref, comment_id) not in curation.hide:
            for line, _ in lines(body[:_POST_CHARACTERS]):
                if comment_id is None or not line.startswith(">"):
                    yield line, comment_id is not None


def _stems(text: str) -> set[str]:
    return set(words(" ".join(WORD.findall(text.lower()))))


def _window(line: str, wanted: set[str]) -> str:
    if len(line) <= _CHARACTERS:
        return line
    hits = [(found.start(), stem) for found in WORD.finditer(line) for stem in wanted & _stems(found[0])]
    reach = _CHARACTERS - _LEAD_IN

    def covered(index: int) -> int:
        return len({stem for at, stem in hits[index : index + reach] if at < hits[index][0] + reach})

    first = hits[max(range(len(hits)), key=covered)][0] if hits else 0
    start = line.find(" ", first - _LEAD_IN, first) + 1 or first if first > _LEAD_IN else 0
    text = line[start : start + _CHARACTERS]
    if start + _CHARACTERS < len(line):
        text = (text.rpartition(" ")[0] or text) + "…"
    return f"…{text}" if start else text
