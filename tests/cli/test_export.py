import gzip
import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from issuekb.store.database import open_store
from support import REPO, run, thread


@pytest.fixture(autouse=True)
def stored(isolated):
    with open_store(Path("issuekb.db"), create=True) as store:
        store.save_threads(
            [thread(2, body="x" * 200_000), thread(1, "##[error]"), thread(1, repository="a/b")]
        )


def test_one_issue_a_line_in_order():
    printed = run("export", "--repo", REPO).stdout
    assert [json.loads(line)["title"] for line in printed.splitlines()] == ["##[error]", "A title"]
    assert "##[" not in printed


@pytest.mark.parametrize(("name", "unpack"), [("out.jsonl", bytes), ("out.jsonl.gz", gzip.decompress)])
def test_a_file_holds_what_is_printed(name, unpack):
    assert run("export", "--out", name).stderr == f"Wrote 3 issues to {name}.\n"
    assert unpack(Path(name).read_bytes()).decode() == run("export").stdout


def test_a_full_disk_keeps_the_previous_export(tmp_path):
    Path("out").write_text("previous")
    ended = subprocess.run(
        [sys.executable, "-B", "-m", "issuekb", "export", "--out", "out"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert (ended.returncode, ended.stderr.startswith(b"Error: Cannot write out")) == (1, True)
    assert [each.read_text() for each in tmp_path.glob("*out*")] == ["previous"]


def test_an_unknown_repository_writes_no_file():
    assert run("export", "--repo", "no/such", "--out", "out").exit_code == 1
    assert not Path("out").exists()


def test_the_database_is_never_overwritten():
    assert run("export", "--out", "./issuekb.db").exit_code == 2
    assert len(run("export").stdout.splitlines()) == 3
