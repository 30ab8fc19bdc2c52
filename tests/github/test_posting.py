from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from fake_github import ACTIONS_TOKEN, APP_TOKEN, PERSONAL_TOKEN, READ_ONLY_TOKEN, WRITE_FAULTS
from issuekb.failure import IssuekbError
from issuekb.github import posting
from issuekb.github.client import Unavailable, connect
from issuekb.threads import MARKER, Ref
from support import REPO, comment, thread

ISSUE = Ref(REPO, 1)
BODY = f"{MARKER}\nA known problem."


@pytest.fixture(autouse=True)
def one_issue(github):
    github.load([thread(1)])


def bodies(github, ref=ISSUE):
    return [each.body for each in github.thread(ref).comments]


@pytest.mark.parametrize("token", [ACTIONS_TOKEN, APP_TOKEN, PERSONAL_TOKEN])
def test_a_comment_is_created_once_then_found_changed_and_deleted(github, monkeypatch, token):
    monkeypatch.setenv("GITHUB_TOKEN", token)
    client = connect()
    assert posting.find_own_comment(client, ISSUE) is None
    posted = posting.create_comment(client, ISSUE, BODY)
    assert posting.create_comment(client, ISSUE, f"{BODY} Again.") == posted
    changed = posting.update_comment(client, posted, f"{MARKER}\r\nCorrected.")
    assert posting.find_own_comment(client, ISSUE) == changed
    assert bodies(github) == [changed.body]
    posting.delete_comment(client, changed)
    assert bodies(github) == []


def test_only_our_comment_with_the_marker_first_is_ours(github, client):
    github.load([thread(1, comments=[comment("Same here") for _ in range(120)])])
    github.comment(ISSUE, BODY, by="prankster")
    github.comment(ISSUE, BODY, by="github-actions")
    github.comment(ISSUE, f"Another workflow quotes:\n{BODY}", by="github-actions[bot]")
    assert posting.find_own_comment(client, ISSUE) is None
    ours = github.comment(ISSUE, BODY, by="github-actions[bot]")
    assert posting.find_own_comment(client, ISSUE).id == ours.id


@pytest.mark.parametrize("fault", [*WRITE_FAULTS, "bare-429"])
def test_a_failed_post_gives_one_comment_and_never_a_second(github, client, fault):
    github.faults.on_post = [fault, fault]
    posted = posting.create_comment(client, ISSUE, BODY)
    github.sleep(3600)
    assert [each.id for each in github.thread(ISSUE).comments] == [posted.id]
    assert "DELETE" not in {each.method for each in github.requests}


@pytest.mark.parametrize("failures", [1, 2, 3])
def test_a_post_that_surfaces_after_the_next_was_sent_is_deleted(github, client, failures):
    github.faults.on_post, github.faults.late_seconds = ["late-502"] * failures, 100
    posted = posting.create_comment(client, ISSUE, BODY)
    github.sleep(3600)
    assert [each.id for each in github.thread(ISSUE).comments] == [posted.id]
    assert "DELETE" in {each.method for each in github.requests}


def test_a_post_that_never_succeeds_is_a_failure(github, client):
    github.faults.on_post = ["502"] * 20
    with pytest.raises(Unavailable, match="Could not comment"):
        posting.create_comment(client, ISSUE, BODY)


def test_writes_follow_a_renamed_repository(github, client):
    github.rename(REPO, "example/gadgets")
    posted = posting.update_comment(client, posting.create_comment(client, ISSUE, BODY), f"{BODY}!")
    posting.add_label(client, ISSUE, "possible duplicate")
    assert (bodies(github), github.thread(ISSUE).labels) == ([f"{BODY}!"], ("possible duplicate",))
    posting.delete_comment(client, posted)
    assert bodies(github) == []
    assert sum(each.status == 307 for each in github.requests) == 4


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda github: github.edit(ISSUE, locked=True), "is locked"),
        (lambda github: github.delete(ISSUE), "deleted"),
        (lambda github: github.transfer(ISSUE, "example/other"), "transferred"),
    ],
)
def test_a_locked_or_vanished_issue_gives_a_reason(github, client, change, reason):
    change(github)
    with pytest.raises(posting.CannotComment, match=reason):
        posting.create_comment(client, ISSUE, BODY)


def test_an_issue_deleted_at_the_last_moment_gives_a_reason(github, client):
    github.before_request = lambda request: request.operation == "POST" and github.delete(ISSUE)
    with pytest.raises(posting.CannotComment, match="deleted"):
        posting.create_comment(client, ISSUE, BODY)


def test_a_token_that_cannot_write_is_a_failure_that_names_the_permission(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", READ_ONLY_TOKEN)
    with pytest.raises(IssuekbError, match="issues: write") as caught:
        posting.create_comment(connect(), ISSUE, BODY)
    assert not isinstance(caught.value, posting.CannotComment)


def test_a_deletion_whose_reply_was_lost_succeeds(github, client):
    posted = posting.create_comment(client, ISSUE, BODY)
    github.faults.upcoming = ["stored-dropped"]
    posting.delete_comment(client, posted)
    assert bodies(github) == []


def test_a_comment_too_long_or_unmarked_is_never_sent(github, client):
    with pytest.raises(IssuekbError, match="65,536"):
        posting.create_comment(client, ISSUE, BODY + "x" * 65_536)
    with pytest.raises(ValueError, match="marker"):
        posting.create_comment(client, ISSUE, "Unmarked")
    assert not github.requests


def test_only_our_comments_of_the_last_day_are_counted(github, client):
    old = comment(BODY, by="github-actions[bot]")
    github.load(thread(number) for number in range(1, 300))
    github.put(replace(thread(1), comments=(old,)))
    github.comment(ISSUE, BODY, by="prankster")
    github.comment(ISSUE, "Closing as stale", by="github-actions[bot]")
    for number in range(2, 62):
        github.comment(Ref(REPO, number), BODY, by="github-actions[bot]")
    assert posting.count_recent_comments(client, REPO) == 60
    assert github.points == 2


def test_a_post_that_was_stored_but_answered_429_is_not_sent_again(github, client):
    github.faults.on_post = ["stored-secondary-429"]
    posting.create_comment(client, ISSUE, BODY)
    assert (bodies(github), [each.operation for each in github.requests].count("POST")) == ([BODY], 1)


@pytest.mark.parametrize("runs", [2, 4])
def test_runs_that_all_found_no_comment_end_with_one(github, monkeypatch, runs):
    all_have_looked, respond = Barrier(runs, timeout=60), github.respond

    def hold_posts(request):
        if request.operation == "POST":
            all_have_looked.wait()
        return respond(request)

    monkeypatch.setattr(github, "respond", hold_posts)
    with ThreadPoolExecutor(runs) as pool:
        posted = set(pool.map(lambda _: posting.create_comment(connect(), ISSUE, BODY).id, range(runs)))
    assert [each.id for each in github.thread(ISSUE).comments] == list(posted)


def test_a_failure_to_look_again_is_not_a_failure_to_post(github, client):
    github.points_per_hour = 1
    assert posting.create_comment(client, ISSUE, BODY).id == github.thread(ISSUE).comments[0].id
