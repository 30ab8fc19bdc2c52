"""Picks the workarounds of one thread from its assessment."""

from collections.abc import Iterable

from issuekb.answers.advice import advice_from, backed_score, unhidden
from issuekb.answers.members import Member
from issuekb.answers.model import probability
from issuekb.answers.records import Advice

THRESHOLD = 0.32
"""F1 hardly moves between 0.28 and 0.4."""
_FURTHER = 0.75
"""A thread that has one workaround tends to have more, so others need only this share of the threshold."""


def workarounds_of(member: Member) -> tuple[Advice, ...]:
    """Best first, with repeats left in."""
    standing = {each.comment_id: probability(each.workaround) for each in member.assessed if not each.refuted}
    has_one = max(standing.values(), default=0) >= THRESHOLD
    offered = {
        name for name, chance in standing.items() if chance >= THRESHOLD * (_FURTHER if has_one else 1)
    }
    found = (
        advice_from(member, each, "workaround", backed_score(member, each, each.workaround))
        for each, pinned_in_config in unhidden(member)
        if pinned_in_config or (each.comment_id in offered and not (each.echo_of and each.echo_of in offered))
    )
    return best_first(filter(None, found))


def best_first(advice: Iterable[Advice]) -> tuple[Advice, ...]:
    return tuple(sorted(advice, key=lambda each: (not each.pinned, -each.score)))
