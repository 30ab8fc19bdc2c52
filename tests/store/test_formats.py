"""A file of every released format must open, whole, in this version."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Database

from issuekb.store.migrations import migrations
from support import run

FORMATS = Path(__file__).with_name("formats")


@pytest.mark.parametrize("name", [each.name for each in migrations.pending(Database(memory=True))])
def test_a_released_file_keeps_its_threads_and_can_be_searched(name):
    Path("issuekb.db").write_bytes(gzip.decompress((FORMATS / f"{name}.db.gz").read_bytes()))
    stored = map(json.loads, (FORMATS / "threads.jsonl").read_text("utf-8").splitlines())
    exported = map(json.loads, run("export").stdout.splitlines())
    for then, now in zip(stored, exported, strict=True):
        assert then.items() <= now.items()
    assert json.loads(run("search", "--json", "missing expected [").stdout.splitlines()[0])["number"] == 212


def test_a_file_from_before_releases_were_stored_gives_its_fixes_before_any_sync():
    Path("issuekb.db").write_bytes(gzip.decompress((FORMATS / "002_match_evidence.db.gz").read_bytes()))
    with closing(sqlite3.connect("issuekb.db")) as old, old:
        old.execute("update repositories set changelog = '## 4.1.0\n* Mend (#212)'")
        old.execute("update issues set closing_pull_requests = '[]'")
    Path("issuekb.toml").write_text('changelog = "docs/NEWS.md"')
    assert "/blob/HEAD/docs/NEWS.md#410" in run("show", 212, "--json").stdout
    assert json.loads(run("export").stdout.splitlines()[0])["mentioning_pull_requests"] == []
