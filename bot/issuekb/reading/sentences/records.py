"""A sentence, and the claims that it makes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from issuekb.threads import Ref


class Says(StrEnum):
    FIXED = "fixed"
    """The project has fixed it, or shipped what was asked for."""
    WORKED = "worked"
    FAILED = "failed"
    """Something was tried, and it helped or it did not."""
    WARNS = "warns"
    TAKES_BACK = "takes-back"
    PLANS = "plans"
    SAME_AS = "same-as"
    THANKS = "thanks"
    INTENDED = "intended"
    UPSTREAM = "upstream"
    CLOSE = "close"
    KEEP_OPEN = "keep-open"


_KINDS = tuple(Says)


class Mood(StrEnum):
    ASSERTED = "asserted"
    DOUBTED = "doubted"
    """Also hoped for, supposed, or put under a condition."""
    ASKED = "asked"
    DENIED = "denied"


@dataclass(frozen=True, slots=True)
class Claim:
    says: Says
    mood: Mood
    start: int
    end: int
    """Of its words, in the sentence's plain form."""


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """As it was written."""
    plain: str
    """In lower case on one line, with CODE for inline code, URL for an address and "§N" for `refs[N]`."""
    refs: tuple[Ref, ...]
    claims_of: Callable[[Says], tuple[Claim, ...]] = field(compare=False, repr=False)
    """Each kind is looked for when it is first asked about, since most readers want only one or two."""

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(each for says in _KINDS for each in self.claims_of(says))

    def asserted(self, *what: Says) -> list[Claim]:
        return [
            it for says in _KINDS if says in what for it in self.claims_of(says) if it.mood == Mood.ASSERTED
        ]

    def asserts(self, *what: Says) -> bool:
        return bool(self.asserted(*what))

    @property
    def asks(self) -> bool:
        return self.plain.rstrip(" )!").endswith("?")
