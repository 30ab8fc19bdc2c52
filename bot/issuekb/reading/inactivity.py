"""Whether an issue was closed only because nothing happened in it."""

import re

from issuekb.config import Curation
from issuekb.patterns import regex
from issuekb.reading.sentences.mood import mood_of
from issuekb.reading.sentences.reader import read_comment
from issuekb.reading.sentences.records import Mood
from issuekb.threads import Thread, seconds

_IDLE = regex(
    r"""\b(?: inactiv(?:e|ity) | (?:as|been|is|was|marked|now)\ (?:stale|stalled) | stale\ (?:issue|for)
            | (?:no|lack\ of|without|not\ had|not\ seen)\ (?:\w+\ )?(?:activity|response|reply) )\b
    """,
    re.VERBOSE,
)
_CLOSING = regex(r"\bclos(?:e|ed|ing)\b")
_LOCKING = regex(r"\block(?:ed|ing)?\b")
_IDLE_LABEL = regex(r"\b(?:stale|rotten|inactive)\b", re.IGNORECASE)
_GRACE_SECONDS = 3600
"""Whoever closes an issue often explains a moment later."""


def closed_for_inactivity(thread: Thread, curation: Curation) -> bool:
    """By its label, or by the last comment up to the closing. Only a bot or a maintainer can say so."""
    if thread.state_reason == "not_planned" and any(map(_IDLE_LABEL.search, thread.labels)):
        return True
    until = seconds(thread.closed_at or thread.last_active) + _GRACE_SECONDS
    said = [it for it in thread.comments if it.is_evidence and seconds(it.created_at) <= until]
    for comment in (it for it in said[-1:] if it.author.is_bot or curation.is_maintainer(it.author)):
        plain = " ".join(each.plain for each in read_comment(comment.body, thread.repository))
        is_idle = any(mood_of(plain, *each.span()) != Mood.DENIED for each in _IDLE.finditer(plain))
        return is_idle and bool(_CLOSING.search(plain)) and not _LOCKING.search(plain)
    return False
