import json
from dataclasses import replace
from pathlib import Path

import pytest

from issuekb.dumps.files import read_dump
from issuekb.dumps.importing import import_entries
from issuekb.dumps.records import record_from_thread
from issuekb.failure import IssuekbError
from issuekb.threads import PullRequest, Ref
from support import REPO, comment, day, thread

HIDDEN = comment("spam", "tidy[bot]", id=1, created_at=day(2), updated_at=day(4), minimized=True)
ADVICE = comment("Pin it", id=2, created_at=day(3))
STORED = thread(
    1,
    body="It broke",
    comments=[HIDDEN, ADVICE],
    updated_at=day(5),
    state="closed",
    closed_at=day(5),
    duplicate_of=Ref(REPO, 9),
    closing_pull_requests=(PullRequest(8, day(4)),),
)
NEWER = {"repository": REPO, "number": 1, "title": "A title", "created_at": day(1), "updated_at": day(6)}
NEWER_GH = {"repository": REPO, "number": 1, "title": "A title", "createdAt": day(1), "updatedAt": day(6)}


@pytest.fixture
def load(store):
    def load(*records):
        Path("dump").write_text("\n".join(map(json.dumps, records)))
        return import_entries(store, read_dump(Path("dump")))

    store.save_threads([STORED])
    return load


def loose(number=1, **fields):
    return {"issue_url": f"https://api.github.com/repos/{REPO}/issues/{number}", **fields}


@pytest.mark.parametrize("comments", [{}, {"comments": 2}, {"comments": None}, {"comments": []}])
def test_what_a_dump_does_not_carry_is_kept(store, load, comments):
    assert load(NEWER | {"title": "Renamed"} | comments).changed == 1
    assert store.thread(STORED.ref) == replace(STORED, title="Renamed", updated_at=day(6))


def test_the_same_dump_changes_nothing(load):
    assert load(record_from_thread(STORED)).changed == 0


@pytest.mark.parametrize("updated_at", [day(4), None])
def test_an_older_copy_is_left_out(store, load, updated_at):
    assert load(NEWER | {"title": "Old", "updated_at": updated_at}).older == 1
    assert store.thread(STORED.ref) == STORED


def test_a_reopened_issue_is_no_longer_closed(store, load):
    load(NEWER | {"state": "open"})
    assert store.thread(STORED.ref) == replace(STORED, state="open", closed_at=None, updated_at=day(6))


def test_a_whole_conversation_replaces_the_stored_one(store, load):
    load(NEWER | {"comments": [{"id": 1, "body": "edited"}]})
    assert store.thread(STORED.ref).comments == (replace(HIDDEN, body="edited", edit_time_unknown=True),)


def test_gh_keeps_what_only_a_crawl_knows(store, load):
    comments = [
        {"url": f"x#issuecomment-{n}", "author": {"login": "tidy"}, "createdAt": day(2)}
        for n in (1, *range(101, 200))
    ]
    load(NEWER_GH | {"comments": comments, "closedByPullRequestsReferences": [{"number": 8}]})
    merged = store.thread(STORED.ref)
    assert (len(merged.comments), merged.comments[0], merged.comments[-1]) == (101, HIDDEN, ADVICE)
    assert merged.closing_pull_requests == STORED.closing_pull_requests


def test_pages_of_comments_join_stored_issues_in_order(store, load):
    imported = load(
        loose(id=3, body="first", created_at=day(1)),
        loose(id=1, body="before the edit", updated_at=day(3)),
        loose(404, id=4),
    )
    assert [each.body for each in store.thread(STORED.ref).comments] == ["first", "spam", "Pin it"]
    assert imported.stray_comments == 1


def test_an_old_export_neither_publishes_a_repository_nor_rewinds_its_changelog(store, load):
    store.save_repository(REPO, private=True, changelog="new")
    load(NEWER | {"updated_at": day(2), "repository_private": False, "repository_changelog": "ancient"})
    assert (store.repository(REPO).private, store.changelog(REPO)) == (True, "new")
    load(NEWER | {"repository_changelog": "v2"})
    assert store.changelog(REPO) == "v2"


def test_a_fault_undoes_the_lines_before_it(store, load):
    with pytest.raises(IssuekbError, match="dump, line 3: `title` is missing"):
        load(NEWER | {"title": "Renamed"}, NEWER | {"repository": "a/b"}, NEWER | {"title": None})
    assert (list(store.threads()), store.repository("a/b")) == ([STORED], None)
