"""What people have already decided about an issue, which the clean-up list must not reverse."""

import re

from issuekb.answers.members import Member
from issuekb.answers.records import Answer
from issuekb.reading.references import references, statements
from issuekb.service.closing import wording
from issuekb.threads import Ref

_UNTICKED = re.compile(r"^\s*[-*] \[ \] ", re.MULTILINE)
_TRACKER = re.compile(r"\btrack(?:ing|er)\b|\b(?:meta|umbrella|epic|roadmap)\b", re.IGNORECASE)


def is_ours(issue: Member) -> bool:
    """The project opened it itself."""
    author = issue.thread.author
    return issue.curation.is_maintainer(author) or author.login in issue.team


def is_kept_open(issue: Member) -> bool:
    """Someone reopened it, the project's last word on closing is no, or it is the project's to-do list."""
    thread = issue.thread
    if thread.state_reason == "reopened":
        return True
    for post in reversed(issue.posts):
        # Many dumps do not say that an issue was reopened, but it was if it is open after "Closing this".
        if (post.for_project or post.by_reporter) and (wording.keeps_open(post) or wording.closes(post)):
            return True
        if post.for_project and wording.says_to_close(post):
            return False
    is_list = _UNTICKED.search(thread.body) or any(map(_TRACKER.search, (thread.title, *thread.labels)))
    return is_ours(issue) and bool(is_list)


def marked_original(issue: Member) -> tuple[Ref, int | None] | None:
    """The issue that the project or the reporter last said this one repeats, and the comment."""
    comments = {each.id: each for each in issue.thread.comments}
    for post in reversed(issue.posts):
        if post.comment_id is not None and (post.for_project or post.by_reporter):
            for mark in statements(comments[post.comment_id], issue.thread.repository):
                return None if wording.sets_apart(post) else (mark.target, post.comment_id)
    return None


def were_kept_apart(first: Member, second: Member) -> bool:
    """Whoever links two issues and leaves both standing has seen a difference.

    That covers "split from", "follow-up to" and "filed separately", in any wording and on either side.
    """
    return _names(first, second.thread.ref) or _names(second, first.thread.ref)


def was_dealt_with(issue: Member, answer: Answer) -> bool:
    """Whether a closed issue ended in a fix or an answer, and did not just go stale or get withdrawn."""
    if answer.fixed_in or answer.unreleased or answer.official or was_changed_for(issue):
        return True
    lead = answer.lead
    return bool(lead and lead.kind != "workaround" and lead.is_sure)


def was_changed_for(issue: Member) -> bool:
    """A merged pull request closed it, or the project said at the end that it is done."""
    if issue.thread.state_reason == "not_planned":
        return False
    last_word = [each for each in issue.posts if each.for_project][-1:]
    is_merged = any(each.merged_at for each in issue.thread.closing_pull_requests)
    return is_merged or any(map(wording.says_it_is_done, last_word))


def _names(issue: Member, other: Ref) -> bool:
    thread = issue.thread
    texts = [
        thread.report,
        *(each.body for each in thread.comments if each.is_evidence and not each.author.is_bot),
    ]
    return any(other in references(text, thread.repository) for text in texts)
