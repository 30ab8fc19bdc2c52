"""Opens the file: checks that it is ours and not too new, migrates it, and explains what goes wrong."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from issuekb.failure import IssuekbError
from issuekb.store.migrations import migrations
from issuekb.store.source import Store

_WAIT_SECONDS = 30


@contextmanager
def open_store(path: Path, *, write: bool = False, create: bool = False) -> Iterator[Store]:
    """Open a database. Readers never wait; `write` (which `create` implies) admits one process at a time.

    A file that `create` made is removed again if the block fails before anything is stored in it.
    """
    if path.is_dir():
        raise IssuekbError(f"{path} is a folder. Give --db the path of a file.")
    if not path.exists() and not create:
        raise IssuekbError(
            f"There is no database at {path}. Run `issuekb sync OWNER/REPO` or `issuekb import FILE`, "
            "or name another with --db."
        )
    try:
        if path.exists():
            with closing(_connect(path, reading=not (write or create))) as connection:
                db = Database(connection, execute_plugins=False)
                _refuse_unknown(db, path, create)
                if not (write or create or migrations.pending(db)):
                    yield (store := _store(db))
                    _save_if_free(store)
                    return
        path.parent.mkdir(parents=True, exist_ok=True)
        with _only_writer(path), _writing(path, create) as store:
            yield store
    except sqlite3.DatabaseError as error:
        raise _explained(error, path) from error


def _connect(path: Path, *, reading: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_WAIT_SECONDS)
    try:
        connection.execute("pragma schema_version")
    except sqlite3.DatabaseError as error:
        connection.close()
        denied = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
        if not (reading and denied) or _beside(path, "-wal").exists():
            raise
        # In a read-only folder SQLite cannot make its side files. With no log there, the file is whole.
        return sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
    return connection


def _store(db: Database) -> Store:
    db.execute("pragma foreign_keys = on")
    db.execute("pragma synchronous = normal")
    return Store(db)


@contextmanager
def _writing(path: Path, create: bool) -> Iterator[Store]:
    new, unused = not path.exists(), False
    try:
        with closing(_connect(path)) as connection:
            db = Database(connection, execute_plugins=False)
            _refuse_unknown(db, path, create)  # again, as it may have changed before we held the lock
            unused = new
            if migrations.pending(db):
                db.execute("pragma journal_mode = wal")
                migrations.apply(db)
            unused = False
            store = _store(db)
            try:
                yield store
                _save_if_free(store)
            except BaseException:
                unused = new and not store.repositories()
                raise
    finally:
        if unused:
            for suffix in ("", "-wal", "-shm", ".lock"):
                with suppress(OSError):  # Windows cannot remove the lock while we hold it
                    _beside(path, suffix).unlink()


def _save_if_free(store: Store) -> None:
    """A reader keeps what it worked out, unless the file is read-only or a writer is busy."""
    if store.unsaved:
        store.db.execute("pragma busy_timeout = 0")
        with suppress(sqlite3.OperationalError):
            store.save_worked_out()


def _beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")


def _refuse_unknown(db: Database, path: Path, create: bool) -> None:
    applied = {each.name for each in migrations.applied(db)}
    known = {each.name for each in migrations.pending(Database(memory=True, execute_plugins=False))}
    if applied - known:
        raise IssuekbError(f"{path} was written by a newer issuekb. Upgrade issuekb to open it.")
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise IssuekbError(f"{path} is another program's database. Name a different file with --db.")
    if not applied and not create:
        raise IssuekbError(f"{path} is empty. Run `issuekb sync OWNER/REPO` or `issuekb import FILE`.")


@contextmanager
def _only_writer(path: Path) -> Iterator[None]:
    """Hold SQLite's own lock on a side file: it works on every platform and dies with the process."""
    with closing(sqlite3.connect(_beside(path, ".lock"), timeout=0)) as lock:
        lock.execute("pragma journal_mode = off")
        lock.execute("begin exclusive")
        yield


def _explained(error: sqlite3.DatabaseError, path: Path) -> IssuekbError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
        advice = "It is corrupt or not a database. Restore a copy, or move it away and sync again."
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        advice = "Another issuekb is writing to it. Run this again when that one has finished."
    elif code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        advice = "The disk may be full. What was stored is safe: free some space and run this again."
    else:
        advice = "Check that the file and its folder can be read and written."
    return IssuekbError(f"Cannot use {path} ({error}). {advice}")
