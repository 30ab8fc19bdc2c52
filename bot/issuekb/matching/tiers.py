"""Which matches are worth a comment, and how strongly it may word each."""

from collections.abc import Sequence

from issuekb.matching.matches import Match, Tier

LIKELY = 0.8
_SHOWN = 3
_RELATED_SHARE = 0.1
"""Once the bot speaks, a runner-up is folded in if it reaches this share of the threshold."""


def tier(confidence: float, other_resource: bool) -> Tier:
    return "likely" if confidence >= LIKELY and not other_resource else "related"


def shown(ranked: Sequence[Match], same_error: Sequence[Match], threshold: float) -> tuple[Match, ...]:
    """Nothing, unless one match reaches the threshold."""
    elsewhere = {each.ref: each for each in same_error if each.confidence >= threshold}
    # On another resource, the shared error is all that we can claim.
    leaders = [elsewhere.get(each.ref, each) for each in ranked[:_SHOWN] if each.confidence >= threshold]
    leaders += elsewhere.values()
    if not leaders:
        return ()
    runners_up = [each for each in ranked[:_SHOWN] if each.confidence >= threshold * _RELATED_SHARE]
    first: dict[object, Match] = {}
    for each in (*leaders, *runners_up):
        first.setdefault(each.ref, each)
    return tuple(first.values())[:_SHOWN]
