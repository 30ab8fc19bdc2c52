"""Makes a tracker ten times as long from an indexed one: `python benchmarks/enlarge.py SOURCE.db TARGET.db`.

Nine copies go before the original in time and after it in number, with the stored index shifted to fit.
"""

import shutil
import sqlite3
import sys

import numpy as np

from issuekb.index.entries import LINK, PASSAGE

COPIES = 9
OFFSET = 1_000_000
TABLES = "issues comments readings vectors facts marks pointers signatures matches opinions search_text"


def shifted(blob: bytes, is_links: bool, seconds: int, offset: int) -> bytes:
    rows = np.frombuffer(blob, LINK if is_links else PASSAGE).copy()
    rows["written"] -= seconds
    if is_links:
        rows["number"] += offset
    return rows.tobytes()


def enlarge(db: sqlite3.Connection) -> None:
    db.create_function("shifted", 4, shifted)
    (span,) = db.execute("select max(opened) - min(opened) + 1 from readings").fetchone()
    changes = {name: f"{name} + :offset" for name in ("issue_id", "number", "original", "target")}
    changes |= {name: f"{name} - :seconds" for name in ("opened", "closed", "written", "joined")}
    for name in ("created_at", "updated_at", "closed_at"):
        changes[name] = f"strftime('%Y-%m-%dT%H:%M:%SZ', {name}, -:seconds || ' seconds')"
    changes |= {
        name: f"shifted({name}, {name == 'links'}, :seconds, :offset)" for name in ("passages", "links")
    }
    # As if every issue had been matched with this history before it, so that none is due again.
    (issues,) = db.execute("select count(*) from issues").fetchone()
    db.execute("update matches set older_issues = ?", [issues * (COPIES + 1)])
    for table in TABLES.split():
        key = {"issues": "id", "search_text": "rowid"}.get(table, "issue_id")
        columns = list(dict.fromkeys([key, *(row[1] for row in db.execute(f"pragma table_info({table})"))]))
        into = f"{table} ({', '.join(columns)})"
        values = ", ".join((changes | {key: f"{key} + :offset"}).get(name, name) for name in columns)
        for copy in range(1, COPIES + 1):
            shift = {"offset": copy * OFFSET, "seconds": copy * span}
            db.execute(f"insert into {into} select {values} from {table} where {key} < {OFFSET}", shift)


if __name__ == "__main__":
    with sqlite3.connect(shutil.copy(*sys.argv[1:3])) as connection:
        connection.execute("pragma journal_mode = off")
        enlarge(connection)
    connection.execute("pragma journal_mode = wal")
    connection.close()
