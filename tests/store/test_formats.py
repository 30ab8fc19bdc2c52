"""A file of every released format must open, whole, in this version."""

import gzip
import json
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
