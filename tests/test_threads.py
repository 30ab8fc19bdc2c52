from dataclasses import replace

from issuekb.threads import PullRequest, Ref
from support import REPO, comment, day, thread

EARLY, LATE = comment("early", created_at=day(2)), comment("late", created_at=day(9))
CLOSED = thread(
    1,
    "Renamed",
    comments=[EARLY, LATE],
    title_at_open="First",
    state="closed",
    state_reason="duplicate",
    closed_at=day(9),
    milestone="2.0",
    duplicate_of=Ref(REPO, 7),
    closing_pull_requests=(PullRequest(3, day(9)), PullRequest(4, merge_is_known=False)),
    mentioning_pull_requests=(PullRequest(5, day(3)), PullRequest(6, day(9))),
)


def test_a_thread_loses_all_that_came_at_or_after_the_moment():
    earlier = {"title_at_open": "First", "mentioning_pull_requests": (PullRequest(5, day(3)),)}
    assert CLOSED.before(day(9)) == thread(1, "First", comments=[EARLY], **earlier)


def test_a_thread_that_was_settled_by_then_is_unchanged():
    assert CLOSED.before(day(10)) == CLOSED


def test_a_comment_that_was_edited_later_is_left_out():
    edited = thread(1, comments=[replace(EARLY, updated_at=day(9))])
    assert (edited.before(day(5)).comments, edited.before(day(10))) == ((), edited)


def test_a_closing_without_a_time_is_put_after_the_last_activity():
    undated = replace(CLOSED, closed_at=None)
    assert [undated.before(day(n)).state for n in (5, 10)] == ["open", "closed"]
