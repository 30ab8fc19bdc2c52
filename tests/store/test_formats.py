"""A file of every released format must open, whole, in this version."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Database

from issuekb.config import Config
from issuekb.github.bookmark import Bookmark
from issuekb.github.page_size import PageSize
from issuekb.index.version import VERSION
from issuekb.matching.matcher import Matcher
from issuekb.store.database import open_store
from issuekb.store.derived import Derived
from issuekb.store.migrations import migrations
from reports import BODY, ORIGINAL, TITLE, known_report
from support import run

FORMATS = Path(__file__).with_name("formats")
NEWEST = migrations.pending(Database(memory=True))[-1].name
NAMES = sorted({NEWEST, *(each.name.partition(".")[0] for each in FORMATS.glob("*.db.gz"))})


def unpack(name):
    Path("issuekb.db").write_bytes(gzip.decompress((FORMATS / f"{name}.db.gz").read_bytes()))


@pytest.mark.parametrize("name", NAMES)
def test_a_released_file_keeps_its_threads_and_can_be_searched(name):
    unpack(name)
    stored = map(json.loads, (FORMATS / "threads.jsonl").read_text("utf-8").splitlines())
    exported = map(json.loads, run("export").stdout.splitlines())
    for then, now in zip(stored, exported, strict=True):
        assert then.items() <= now.items()
    assert json.loads(run("search", "--json", "missing expected [").stdout.splitlines()[0])["number"] == 212


def test_a_file_from_before_releases_were_stored_gives_its_fixes_before_any_sync():
    unpack("002_match_evidence")
    with closing(sqlite3.connect("issuekb.db")) as old, old:
        old.execute("update repositories set changelog = '## 4.1.0 (2024-10-01)\n* Mend (#212)'")
        old.execute("update issues set closing_pull_requests = '[]'")
    Path("issuekb.toml").write_text('changelog = "docs/NEWS.md"')
    assert "/blob/HEAD/docs/NEWS.md#410" in run("show", 212, "--json").stdout
    assert json.loads(run("export").stdout.splitlines()[0])["mentioning_pull_requests"] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_released_file_answers_a_new_report_with_no_import(name):
    unpack(name)
    assert "#212" in run("triage", "--title", TITLE, "--body-file", "-", input=BODY).stdout
    with open_store(Path("issuekb.db")) as store:
        assert Derived(store).setting("reading") == VERSION


@pytest.mark.parametrize("name", NAMES)
def test_its_index_can_be_matched_against_before_it_is_read_again(name):
    unpack(name)
    with open_store(Path("issuekb.db")) as store:
        assert ORIGINAL in [each.ref for each in Matcher(store, Config()).match(known_report()).ranked]


@pytest.mark.parametrize(
    ("state", "bookmark"),
    [
        ({"changelog_oid": "abc", "page_size": 12}, Bookmark(changelogs={"": "abc"}, page_size=PageSize(12))),
        ({"changelog_oid": None, "since": "2024"}, Bookmark(since="2024")),
        ({"page_size": {"issues": 5, "ceiling": 7}}, Bookmark(page_size=PageSize(5, 7))),
    ],
)
def test_a_crawl_s_bookmark_is_kept(state, bookmark):
    unpack("002_match_evidence")
    with closing(sqlite3.connect("issuekb.db")) as old, old:
        old.execute("update repositories set sync_state = ?", [json.dumps(state)])
    with open_store(Path("issuekb.db")) as store:
        (stored,) = store.db.execute("select sync_state from repositories").fetchone()
    assert Bookmark.from_state(json.loads(stored)) == bookmark
