"""Where a tracker's maintainers sent a reporter, and when."""

from issuekb.config import Curation
from issuekb.reading.marks import is_trusted, named_by, redirects, sends_to
from issuekb.reading.references import references
from issuekb.reading.sentences.records import Mood
from issuekb.store.edges import Pointer, Sending
from issuekb.threads import Thread, seconds

_FIRST_REPLIES = 2
"""Further down a thread, maintainers name issues to each other more than to the reporter."""


def sending(thread: Thread, curation: Curation) -> Sending:
    """Its marks are among its pointers, unless only an outsider made them."""
    marks = [each for each in redirects(thread, curation) if sends_to(thread, each)]
    written: dict[int, str] = {}
    replies = [
        each
        for each in thread.comments
        if each.is_evidence and is_trusted(each.author, curation) and each.author != thread.author
    ]
    for comment in replies[:_FIRST_REPLIES]:
        for each in named_by(comment, thread.repository):
            if each.mood != Mood.DENIED and each.target not in references(thread.body, thread.repository):
                written.setdefault(each.target.number, max(comment.created_at, comment.updated_at or ""))
    # GitHub does not say when two issues were related, so it counts from the latest time that it can be.
    for number in thread.relates_to:
        written.setdefault(number, thread.last_active)
    joined = {}
    for mark in marks:
        if mark.trusted or mark.target == thread.duplicate_of:
            written.setdefault(mark.target.number, mark.at)
            # Until the closing, nobody could know that it would come.
            closed = thread.closed_at or thread.last_active if thread.state == "closed" else ""
            joined[mark.target.number] = seconds(max(mark.at, closed))
    written.pop(thread.number, None)
    found = (Pointer(thread.number, n, seconds(at), joined.get(n)) for n, at in written.items())
    return Sending(marks[0].target.number if marks else None, tuple(found))
