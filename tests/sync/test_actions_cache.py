from pathlib import Path

import pytest

from issuekb.store.database import open_store
from support import REPO, run, thread

OTHER = "example/other"


@pytest.fixture(autouse=True)
def two_repositories(github):
    github.load([thread(1), thread(1, "Zanzibar", repository=OTHER)])


def refresh(*others):
    """What it said, and the repositories that are then stored."""
    result = run("sync", "--cached-in", REPO, REPO, *others)
    assert result.exit_code == 0
    with open_store(Path("issuekb.db")) as store:
        names = [each.name for each in store.repositories()]
    has_text = any(b"Zanzibar" in path.read_bytes() for path in Path().glob("issuekb.db*"))
    assert has_text == (len(names) == 2)
    return result.stderr, names


@pytest.mark.parametrize("private_host", [False, True])
def test_a_private_repository_is_crawled_only_into_a_private_cache(github, private_host):
    github.repository(REPO).private, github.repository(OTHER).private = private_host, True
    said, names = refresh(OTHER)
    assert (OTHER in names, "forks can read" not in said) == (private_host, private_host)


@pytest.mark.parametrize(("field", "value"), [("private", True), ("guard", "allow-list")])
def test_one_that_is_no_longer_seen_to_be_public_is_dropped(github, field, value):
    assert refresh(OTHER)[1] == [OTHER, REPO]
    setattr(github.repository(OTHER), field, value)
    said, names = refresh(OTHER)
    assert (names, "Earlier `issuekb-database-` caches" in said) == ([REPO], True)


def test_one_that_is_no_longer_listed_is_dropped_but_not_one_that_was_renamed(github):
    refresh(OTHER)
    github.rename(OTHER, "example/renamed")
    assert refresh(OTHER)[1] == ["example/renamed", REPO]
    said, names = refresh()
    assert (names, "no longer listed" in said) == ([REPO], True)
