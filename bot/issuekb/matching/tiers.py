"""Which matches are worth a comment, and how strongly it may word each."""

from collections.abc import Sequence

from issuekb.matching.matches import Match, Tier
from issuekb.threads import Ref

LIKELY = 0.8
_SHOWN = 3
_RELATED_SHARE = 0.1
"""Once the bot speaks, a runner-up is folded in if it reaches this share of the threshold."""


def tier(confidence: float, other_resource: bool) -> Tier:
    return "likely" if confidence >= LIKELY and not other_resource else "related"


def shown(ranked: Sequence[Match], by_rule: Sequence[Match], threshold: float) -> tuple[Match, ...]:
    """Nothing, unless one match reaches the threshold."""
    # Short of `likely`, a shared error is the most that we can claim, so that wording is kept.
    same_error = {each.ref: each for each in by_rule if each.tier == "same-error"}
    confident = [each for each in ranked[:_SHOWN] if each.confidence >= threshold]
    leaders = [each if each.tier == "likely" else same_error.get(each.ref, each) for each in confident]
    leaders += [each for each in by_rule if each.confidence >= threshold]
    if not leaders:
        return ()
    runners_up = [each for each in ranked[:_SHOWN] if each.confidence >= threshold * _RELATED_SHARE]
    first: dict[Ref, Match] = {}
    for each in (*leaders, *runners_up):
        first.setdefault(each.ref, each)
    return tuple(first.values())[:_SHOWN]
