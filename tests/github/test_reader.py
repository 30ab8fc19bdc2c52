import pytest

from fake_github import ACTIONS_TOKEN, PERSONAL_TOKEN, Identity
from fake_github.resolvers import reference
from fake_github.tracker import invented_threads
from issuekb.failure import IssuekbError
from issuekb.github.client import connect
from issuekb.github.reader import fetch_thread
from issuekb.threads import PullRequest, Ref
from support import REPO, comment, day, thread

ISSUE = Ref(REPO, 5)


def with_events(github, client, *events, **fields):
    github.load([thread(5, **fields)])
    github.repository(REPO).events[5] = [{"__typename": kind, **rest} for kind, rest in events]
    return fetch_thread(client, ISSUE)


def marked(repository, number, kind="MarkedAsDuplicateEvent", **fields):
    return kind, {"canonical": reference("Issue", repository, number, **fields)}


def test_a_long_thread_comes_whole(github, client):
    long = invented_threads(40)[-1]
    github.load([long])
    assert len(long.comments) > 100
    assert fetch_thread(client, long.ref) == long


def test_what_is_not_an_issue_here_is_none(github, client):
    github.load([thread(1), thread(2)])
    github.delete(Ref(REPO, 1))
    github.transfer(Ref(REPO, 2), "example/other")
    assert [fetch_thread(client, Ref(REPO, number)) for number in (1, 2, 3)] == [None, None, None]


def test_a_missing_permission_is_not_taken_for_a_missing_issue(github, client):
    github.load([thread(5)])
    github.tokens[ACTIONS_TOKEN] = Identity("github-actions[bot]", forbidden={"issues"})
    with pytest.raises(IssuekbError, match="issues: read"):
        fetch_thread(client, ISSUE)


def test_pull_requests_that_the_token_may_not_see_are_left_out(github, client):
    github.load([thread(5, state="closed", closing_pull_requests=(PullRequest(6, day(6)),))])
    github.tokens[ACTIONS_TOKEN] = Identity("github-actions[bot]", forbidden={"pull-requests"})
    assert fetch_thread(client, ISSUE).closing_pull_requests == ()


def test_a_private_member_is_recognised_only_by_a_personal_token(github, client, monkeypatch):
    github.load([thread(5, comments=[comment("Try this", "quiet", "MEMBER")])])
    github.repository(REPO).private_members.add("quiet")
    assert fetch_thread(client, ISSUE).comments[0].author.association == "CONTRIBUTOR"
    monkeypatch.setenv("GITHUB_TOKEN", PERSONAL_TOKEN)
    assert fetch_thread(connect(), ISSUE).comments[0].author.association == "MEMBER"


def test_a_long_timeline_gives_the_first_title_and_the_last_mark(github, client):
    renames = [("RenamedTitleEvent", {"previousTitle": f"Title {n}"}) for n in range(120)]
    found = with_events(github, client, marked(REPO, 1), *renames, marked(REPO, 2))
    assert (found.title_at_open, found.duplicate_of) == ("Title 0", Ref(REPO, 2))


@pytest.mark.parametrize(
    ("events", "original"),
    [
        ([marked(REPO, 1), marked(REPO, 1, "UnmarkedAsDuplicateEvent")], None),
        ([marked(REPO, 5)], None),
        ([marked("example/other", 5)], Ref("example/other", 5)),
        ([marked("example/secret", 1, private=True)], None),
        ([("MarkedAsDuplicateEvent", {"canonical": None})], None),
        ([("ClosedEvent", {"duplicateOf": reference("PullRequest", REPO, 3)})], Ref(REPO, 3)),
    ],
)
def test_the_original_of_a_duplicate(github, client, events, original):
    assert with_events(github, client, *events, state="closed").duplicate_of == original


@pytest.mark.parametrize(
    ("closer", "state", "pulls"),
    [
        (reference("PullRequest", REPO, 8, mergedAt=day(8)), "closed", (PullRequest(8, day(8)),)),
        (reference("PullRequest", REPO, 8, mergedAt=day(8)), "open", ()),
        (reference("PullRequest", "example/other", 8, mergedAt=day(8)), "closed", ()),
        ({"__typename": "Commit"}, "closed", ()),
    ],
)
def test_what_closed_an_issue(github, client, closer, state, pulls):
    found = with_events(github, client, ("ClosedEvent", {"closer": closer}), state=state)
    assert found.closing_pull_requests == pulls


def test_only_merged_pull_requests_of_the_same_repository_count_as_mentions(github, client):
    sources = [
        reference("PullRequest", REPO, 8, mergedAt=day(8)),
        reference("PullRequest", REPO, 8, mergedAt=day(8)),
        reference("PullRequest", REPO, 9, mergedAt=None),
        reference("PullRequest", "example/other", 10, mergedAt=day(8)),
        reference("Issue", REPO, 11),
    ]
    events = [("CrossReferencedEvent", {"source": each}) for each in sources]
    found = with_events(github, client, *events, closing_pull_requests=(PullRequest(7, day(7)),))
    assert found.mentioning_pull_requests == (PullRequest(8, day(8)),)
