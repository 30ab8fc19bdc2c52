"""Says each workaround once, however many people wrote it down."""

from collections.abc import Iterable
from dataclasses import dataclass

from issuekb.problems.records import Advice
from issuekb.reading.terms import words
from issuekb.reading.tokens import code_tokens

_MOST_COMPARED = 50  # each is compared with every one kept, so this bounds the work
_LEAST_SHARED = 2  # words or code tokens; one in common is chance
_SAME_CODE = 0.75  # of all the tokens of both; leaves room for each writer's own names
_SAME_WORDS = 0.7  # of the shorter one's words; the longer may add a story
_SAME_WORDS_IF_RISKY = 0.5  # two accounts of one kind of risky step need less in common than two of anything
_OF_ANY_WORKAROUND = frozenset(
    words("works workaround around fixed issue problem same here now using also need")
)


@dataclass(frozen=True)
class _Gist:
    words: frozenset[str]
    code: frozenset[str]
    advice: Advice

    @classmethod
    def of(cls, advice: Advice) -> "_Gist":
        return cls(
            frozenset(words(advice.markdown)) - _OF_ANY_WORKAROUND, code_tokens(advice.markdown), advice
        )

    def repeats(self, other: "_Gist") -> bool:
        risks = self.advice.cautions
        if risks != other.advice.cautions:
            return False
        if self.code and other.code:
            shared = len(self.code & other.code)
            is_contained = shared == min(len(self.code), len(other.code)) and shared >= _LEAST_SHARED
            return is_contained or shared >= _SAME_CODE * len(self.code | other.code)
        # A user's risky step with no command adds nothing to another account with the same risks.
        if risks and not (self.code or self.advice.is_vouched):
            return True
        shared = len(self.words & other.words)
        needed = _SAME_WORDS_IF_RISKY if risks else _SAME_WORDS
        return shared >= max(_LEAST_SHARED, needed * min(len(self.words), len(other.words)))


def is_said_in(answer: str, reply: str) -> bool:
    """Whether a reply has the code of an answer, or most of its words, whatever else it says."""
    code, own = code_tokens(answer), frozenset(words(answer)) - _OF_ANY_WORKAROUND
    if code and len(code & code_tokens(reply)) >= _SAME_CODE * len(code):
        return True
    return answer.strip() in reply or len(own & set(words(reply))) >= max(
        _LEAST_SHARED, _SAME_WORDS * len(own)
    )


def without_repeats(workarounds: Iterable[Advice]) -> tuple[Advice, ...]:
    """The first account of each. It stands on its own confirmations, as only those are about its text."""
    kept: list[_Gist] = []
    for gist in map(_Gist.of, list(workarounds)[:_MOST_COMPARED]):
        is_listed = any(gist.advice.post == each.advice.post for each in kept)
        if not is_listed and (gist.advice.pinned or not any(map(gist.repeats, kept))):
            kept.append(gist)
    return tuple(each.advice for each in kept)
