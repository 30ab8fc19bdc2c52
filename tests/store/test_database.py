import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from issuekb.failure import IssuekbError
from issuekb.store.database import open_store
from support import REPO, thread

KILLED_MIGRATION = """
import os, signal, sys
from pathlib import Path
from issuekb.store.database import open_store
from issuekb.store.migrations import migrations

@migrations(name="999_killed")
def killed(db):
    db.execute("pragma cache_size = 1")  # so that half-done work reaches the disk
    db.execute("delete from issues")
    db.execute("create table half as select randomblob(1000000)")
    os.kill(os.getpid(), signal.SIGKILL)

with open_store(Path(sys.argv[1])):
    pass
"""


@pytest.fixture
def path(tmp_path):
    with open_store(tmp_path / "kb.db", create=True) as store:
        store.save_threads([thread(1)])
    return tmp_path / "kb.db"


def numbers(path, **options):
    with open_store(path, **options) as store:
        return store.numbers(REPO)


def alter(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def make_newer(path):
    alter(path, "insert into _sqlite_migrations (migration_set, name) values ('issuekb', '999_future')")


def make_foreign(path):
    path.unlink()
    alter(path, "create table notes (text)")


@pytest.mark.parametrize("create", [False, True])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (make_newer, "written by a newer issuekb"),
        (make_foreign, "another program's database"),
        (lambda path: path.write_text("not a database\n" * 100), "corrupt or not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "corrupt or not a database"),
    ],
)
def test_a_file_that_we_cannot_use_is_refused_untouched(path, spoil, message, create):
    spoil(path)
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    with pytest.raises(IssuekbError, match=message):
        numbers(path, create=create)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before


def test_a_missing_file_is_not_created_and_a_folder_is_named(tmp_path):
    with pytest.raises(IssuekbError, match="There is no database"):
        numbers(tmp_path / "kb.db", write=True)
    with pytest.raises(IssuekbError, match="is a folder"):
        numbers(tmp_path, create=True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("saved", [[], [1]])
def test_a_failed_first_run_leaves_a_file_only_if_it_stored_something(tmp_path, saved):
    with pytest.raises(KeyboardInterrupt), open_store(tmp_path / "kb.db", create=True) as store:
        store.save_threads(map(thread, saved))
        raise KeyboardInterrupt
    assert numbers(tmp_path / "kb.db") == saved if saved else list(tmp_path.iterdir()) == []


def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written(path):
    user = os.geteuid()
    # Root ignores permissions, and no other user can enter pytest's folders.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        copy.chmod(0o444)
        copy.parent.chmod(0o555)
        os.seteuid(user or 65534)
        try:
            assert numbers(copy) == [1]
            for target in (copy, copy.with_name("new.db")):
                with pytest.raises(IssuekbError, match="can be read and written"):
                    numbers(target, create=True)
        finally:
            os.seteuid(user)


def test_a_reader_sees_the_last_commit_while_a_writer_works(path):
    with open_store(path, write=True) as writer:
        with writer.atomic():
            writer.save_threads([thread(2)])
            assert numbers(path) == [1]
        assert numbers(path) == [1, 2]


def test_a_second_writer_is_turned_away_until_the_first_is_done(tmp_path):
    path = tmp_path / "kb.db"
    with open_store(path, create=True) as first:
        with pytest.raises(IssuekbError, match="Another issuekb is writing"):
            numbers(path, create=True)
        first.save_threads([thread(1)])
    assert numbers(path, write=True) == [1]


def test_a_full_disk_loses_nothing(path):
    with pytest.raises(IssuekbError, match="disk may be full"), open_store(path, write=True) as store:
        store.db.execute("pragma max_page_count = 1")
        store.save_threads(thread(n, body="x" * 100_000) for n in range(1, 9))
    with open_store(path) as store:
        assert list(store.threads()) == [thread(1)]


def test_a_kill_during_a_migration_loses_nothing(path):
    assert subprocess.run([sys.executable, "-c", KILLED_MIGRATION, path]).returncode == -signal.SIGKILL
    assert Path(f"{path}-wal").stat().st_size > 500_000
    with open_store(path, write=True) as store:
        assert list(store.threads()) == [thread(1)]
        assert "half" not in store.db.table_names()
