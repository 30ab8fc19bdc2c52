"""The comments of a group from which a maintainer can choose its answer."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.config import CommentRef
from issuekb.problems.advice import advice_from
from issuekb.problems.choice import every_comment
from issuekb.problems.records import Advice
from issuekb.problems.sharing import Source


def possible_answers(sources: Sequence[Source]) -> list[Advice]:
    """Every comment that is not hidden, however poor, the likeliest first.

    `link_only` says what the bot would do with it once it was pinned.
    """
    found = []
    for member, each in every_comment(sources):
        pin = CommentRef(member.thread.ref, each.post.comment_id)
        trusting = replace(member, curation=replace(member.curation, pin=(pin,)))
        if advice := advice_from(member, each, each.kind, max(each.answer, each.step)):
            pinned = advice_from(trusting, each, each.kind, 0) or advice
            found.append(replace(advice, link_only=pinned.link_only))
    return found
