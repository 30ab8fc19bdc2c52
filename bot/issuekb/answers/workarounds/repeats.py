"""Says each workaround once, however many people wrote it down."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from issuekb.answers.records import Advice
from issuekb.answers.workarounds.finder import best_first

_MOST_COMPARED = 50  # each is compared with every one kept, so this bounds the work
_LEAST_SHARED = 2  # words or code tokens; one in common is chance
_SAME_CODE = 0.75  # of all the tokens of both; leaves room for each writer's own names
_SAME_WORDS = 0.7  # of the shorter telling's words; the longer may add a story
_SAME_WORDS_IF_RISKY = 0.5  # two accounts of one kind of risky step need less in common than two of anything

# What is inside a fenced block, or inside inline code.
_CODE = re.compile(r"```[^\n]*\n(.*?)```|`([^`\n]+)`", re.S)
_CODE_TOKEN = re.compile(r"[\w.-]+")
_WORD = re.compile(r"[a-z0-9_]{3,}")
# Without it, "remove", "removed" and "removing" are one word. Three letters always stay.
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|e|s)$")
_EMPTY_WORD = re.compile(
    r"""# Words of any sentence: "the"
        the|and|for|you|that|this|with|was|are|have|had|can|then|from|your|our|not|but|its|just|also|need|will
        # Words of any workaround: "fixed", "using"
      | work(?:s|ed|around)? | around | fix(?:ed)? | issue | problem | same | here | now | us(?:e|ed|ing)
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class _Gist:
    words: frozenset[str]
    code: frozenset[str]
    risks: tuple[str, ...]
    hearsay: bool
    """Risky, unconfirmed and without a command: it adds nothing to another account with the same risks."""

    @classmethod
    def of(cls, workaround: Advice) -> "_Gist":
        text = workaround.markdown.lower()
        words = (word for word in _WORD.findall(text) if not _EMPTY_WORD.fullmatch(word))
        code = " ".join(fenced or inline for fenced, inline in _CODE.findall(text))
        stems = frozenset(_ENDING.sub("", word) for word in words)
        hearsay = workaround.link_only == "unconfirmed-risk" and not code
        return cls(stems, frozenset(_CODE_TOKEN.findall(code)), workaround.cautions, hearsay)

    def repeats(self, other: "_Gist") -> bool:
        if self.risks != other.risks:
            return False
        if self.code and other.code:
            shared = len(self.code & other.code)
            contained = shared == min(len(self.code), len(other.code)) and shared >= _LEAST_SHARED
            return contained or shared >= _SAME_CODE * len(self.code | other.code)
        if self.hearsay:
            return True
        shared = len(self.words & other.words)
        needed = _SAME_WORDS_IF_RISKY if self.risks else _SAME_WORDS
        return shared >= max(_LEAST_SHARED, needed * min(len(self.words), len(other.words)))


def merge_repeats(workarounds: Iterable[Advice]) -> tuple[Advice, ...]:
    """Keep the best telling of each. It stands on its own confirmations, as only those are about its text."""
    kept: list[tuple[_Gist, Advice]] = []
    for each in best_first(list(workarounds))[:_MOST_COMPARED]:
        gist = _Gist.of(each)
        at = next((i for i, (other, _) in enumerate(kept) if gist.repeats(other)), None)
        if at is None or each.pinned:
            kept.append((gist, each))
        elif _tells_more(each, kept[at][1]):
            kept[at] = (gist, replace(each, score=kept[at][1].score))
    return tuple(each for _, each in kept)


def led_by(lead: Advice, others: Iterable[Advice]) -> tuple[Advice, ...]:
    """The lead, then whatever does not repeat it."""
    gist = _Gist.of(lead)
    return lead, *(
        each
        for each in others
        if each.post != lead.post and (each.pinned or not _Gist.of(each).repeats(gist))
    )


def _tells_more(new: Advice, old: Advice) -> bool:
    """A telling that can be quoted, or that carries a caveat, is worth more than a better-scored one."""
    return not old.pinned and (not new.link_only, new.partial) > (not old.link_only, old.partial)
