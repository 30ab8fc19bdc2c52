"""What the rest of a thread says about an answer: whether it was the last word."""

import re

from issuekb.answers.members import Member
from issuekb.answers.posts import Post
from issuekb.answers.records import Advice
from issuekb.threads import seconds

_LATER_CLOSING = 30 * 24 * 60 * 60
"""An issue that stayed open this long after a reply was ended by something else, most often a change."""
_TAKEN_BACK = re.compile(
    r"\b(?:(?:was|been|were|is|i|we|i've|we've) (?:\w+ )?(?:removed|reverted|deprecated)|typo)\b"
)
_NEWS = re.compile(r"\b(?:now|shipped|released|added|implemented|fixed|no longer|as of)\b")
_AT_ONCE = 60 * 60
"""An issue that closed this soon after a reply was closed on it."""
_MOST_REPLIES_TO_A_CLOSING = 3
"""A reporter may object once or twice. More is a new discussion."""
_LONGEST_THANKS = 200
"""Characters. A longer reply has more to say than that it worked."""
_GOES_ON = re.compile(r"[?`]|\b(?:but|however|though|instead|actually|still)\b")


def was_contested(advice: Advice, source: Member) -> bool:
    """Whether the talk went on. We cannot tell a correction from an addition, so neither is published."""
    thread, written = source.thread, seconds(advice.written_at)
    later = [it for it in source.posts if 0 < seconds(it.created_at) - written < _LATER_CLOSING]
    if any(it.for_project and it.author.login != advice.author and _adds(it) for it in later):
        return True
    was_closed_on = thread.closed_at and abs(seconds(thread.closed_at) - written) < _AT_ONCE
    replies = sum(_adds(it) for it in later if it.for_project or it.by_reporter)
    return replies > (_MOST_REPLIES_TO_A_CLOSING if was_closed_on else 0)


def _adds(post: Post) -> bool:
    has_code = any(each.kind in ("code", "log") for each in post.blocks)
    return has_code or len(post.prose) > _LONGEST_THANKS or bool(_GOES_ON.search(post.prose))


def was_taken_back(source: Member, since: str) -> bool:
    """Whether someone later spoke of something being removed, or mistyped."""
    later = (it for it in source.posts if it.created_at > since)
    return any(_TAKEN_BACK.search(each.prose) for each in later)


def was_overtaken(advice: Advice, source: Member) -> bool:
    thread, settled = source.thread, seconds(advice.written_at) + _LATER_CLOSING
    later = (each for each in source.posts if each.for_project and seconds(each.created_at) > settled)
    if any(_NEWS.search(each.prose) for each in later):
        return True
    if thread.state != "closed" or thread.state_reason in ("not_planned", "duplicate"):
        return False
    ended_later = seconds(thread.closed_at or advice.written_at) > settled
    return ended_later or bool(thread.closing_pull_requests and advice.kind != "solution")
