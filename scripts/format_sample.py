"""Writes a database of the newest format to tests/store/formats/. Run it once after adding a migration."""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from issuekb.cli.main import main
from issuekb.store.migrations import migrations

FORMATS = Path(__file__).parents[1] / "tests/store/formats"

with TemporaryDirectory() as folder:
    path = Path(folder, "issuekb.db")
    main(["--db", str(path), "import", str(FORMATS / "threads.jsonl")], standalone_mode=False)
    newest = migrations.pending(Database(memory=True))[-1].name
    (FORMATS / f"{newest}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
