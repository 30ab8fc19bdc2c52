"""The comments of a group from which a maintainer can choose its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from issuekb.answers.advice import advice_from
from issuekb.answers.assessment import Assessed
from issuekb.answers.members import Member
from issuekb.answers.model import probability
from issuekb.answers.records import Advice
from issuekb.config import CommentRef


def possible_answers(group: Sequence[Member]) -> list[Advice]:
    """Every comment that is not hidden, however poor, the likeliest first.

    `link_only` says what the bot would do with it once it was pinned.
    """
    found = (advice for member in group for advice in _as_if_pinned(member))
    return sorted(found, key=lambda each: (each.score, each.by_maintainer), reverse=True)


def _as_if_pinned(member: Member) -> Iterator[Advice]:
    posts = {each.comment_id: Assessed(each.comment_id) for each in member.posts}
    posts |= {each.comment_id: each for each in member.assessed}
    refs = tuple(CommentRef(member.thread.ref, each) for each in posts)
    trusting = replace(member, curation=replace(member.curation, pin=refs))
    for ref, each in zip(refs, posts.values(), strict=True):
        score = probability(max(each.answer, each.workaround))
        if ref not in member.curation.hide and (advice := advice_from(trusting, each, each.kind, score)):
            yield replace(advice, pinned=False)
