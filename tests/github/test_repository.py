"""The repository's name, visibility and changelog, as a crawl stores them."""

import pytest

from fake_github import ACTIONS_TOKEN, Identity
from issuekb import limits
from issuekb.failure import IssuekbError
from issuekb.github.crawl import crawl
from issuekb.github.repository import look_up
from issuekb.threads import Ref
from support import REPO, thread

NEW = "example/gadgets"


@pytest.fixture
def sync(github, client, store):
    github.load([thread(1), thread(2, duplicate_of=Ref(REPO, 1))])
    return lambda name=REPO, path="CHANGELOG.md": crawl(client, store, look_up(client, name, path))


def test_a_large_changelog_is_fetched_whole_and_only_when_it_changes(github, store, sync):
    files = github.repository(REPO).files
    files["docs/NEWS.md"] = "* Größe fixed\n" * 150_000
    for _ in range(2):
        sync(path="./docs/NEWS.md")
    assert store.changelog(REPO) == files["docs/NEWS.md"]
    assert sum(each.method == "GET" for each in github.requests) == 1
    files["docs/NEWS.md"] = "## 2.0.0"
    sync(path="docs/NEWS.md")
    assert store.changelog(REPO) == "## 2.0.0"
    files.clear()
    sync(path="docs/NEWS.md")
    assert not store.changelog(REPO)


def test_a_changelog_past_the_limit_is_skipped_with_a_warning(github, store, sync):
    github.repository(REPO).files["CHANGELOG.md"] = "x" * (limits.CHANGELOG_CHARACTERS + 1)
    outcome = sync()
    assert outcome.complete and "Skipped the changelog" in outcome.warnings[0]
    assert not store.changelog(REPO)


def test_an_imported_changelog_stays_if_github_shows_none(github, store, sync):
    store.save_repository(REPO, changelog="## 1.0.0")
    github.repository(REPO).files["CHANGELOG.md"] = "## 2.0.0"
    github.tokens[ACTIONS_TOKEN] = Identity("github-actions[bot]", forbidden={"contents"})
    assert sync().complete
    assert store.changelog(REPO) == "## 1.0.0"


def test_a_changelog_that_fails_to_load_stops_nothing_and_is_tried_again(github, store, sync):
    github.repository(REPO).files["CHANGELOG.md"] = "## 2.0.0"
    github.faults.upcoming = [None] + ["500"] * 7
    outcome = sync()
    assert (outcome.changed, "changelog" in outcome.warnings[0]) == (2, True)
    sync()
    assert store.changelog(REPO) == "## 2.0.0"


def test_visibility_follows_github(github, store, sync):
    for private in (True, False):
        github.repository(REPO).private = private
        sync()
        assert store.repository(REPO).private is private


@pytest.mark.parametrize("asked_as", [REPO, NEW, NEW.upper()])
def test_a_rename_is_followed_under_either_name(github, store, sync, asked_as):
    sync()
    github.rename(REPO, NEW)
    for _ in range(2):
        outcome = sync(asked_as)
        assert (outcome.repository, outcome.changed) == (NEW, 0)
    assert [each.name for each in store.repositories()] == [NEW]
    moved = store.thread(Ref(NEW, 2))
    assert (moved.url, moved.duplicate_of) == (f"https://github.com/{NEW}/issues/2", Ref(NEW, 1))


def test_a_dump_under_the_old_name_joins_the_renamed_repository(github, store, sync):
    github.rename(REPO, NEW)
    sync(NEW)
    store.save_threads([thread(1, "Outdated"), thread(7)])
    sync(REPO)
    assert [(each.repository, each.number, each.title) for each in store.threads()] == [
        (NEW, number, "A title") for number in (1, 2, 7)
    ]


def test_a_new_repository_under_the_old_name_is_crawled_afresh(github, store, sync):
    sync()
    github.rename(REPO, NEW)
    github.create_repository(REPO)
    github.load([thread(1, "A different tracker")])
    sync()
    assert [each.title for each in store.threads()] == ["A different tracker"]


def test_a_repository_with_issues_switched_off_is_refused(github, sync):
    github.repository(REPO).has_issues = False
    with pytest.raises(IssuekbError, match="issues switched off"):
        sync()
