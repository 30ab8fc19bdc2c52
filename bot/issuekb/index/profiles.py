"""A thread's facts as sets, ready to be compared with many others."""

import re
from dataclasses import dataclass

from issuekb.index.entries import Facts, term_id
from issuekb.reading.errors import Signature
from issuekb.reading.terms import words

_PIECE = 4


@dataclass(frozen=True, slots=True)
class Error:
    signature: Signature
    written: int
    terms: frozenset[int]
    codes: frozenset[str]


@dataclass(frozen=True, slots=True)
class Profile:
    facts: Facts
    title_pieces: frozenset[str]
    """Runs of characters, which survive typos and compounds."""
    errors: tuple[Error, ...]
    resources: frozenset[str]
    attributes: frozenset[str]
    """Those it names and those its plan changes."""
    changes: frozenset[str]

    @classmethod
    def of(cls, facts: Facts) -> "Profile":
        title = " " + re.sub(r"\W+", " ", facts.title[:300].lower()) + " "
        terraform = facts.terraform
        return cls(
            facts,
            frozenset(title[start : start + _PIECE] for start in range(len(title) - _PIECE + 1)),
            tuple(
                Error(each, written, frozenset(map(term_id, words(each.key))), frozenset(each.codes))
                for each, written in facts.errors
            ),
            frozenset(terraform.resources),
            frozenset((*terraform.attributes, *terraform.changes)),
            frozenset(terraform.changes),
        )
