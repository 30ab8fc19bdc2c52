"""Dump files: one thread a line."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from issuekb.store.records import thread_from_record
from issuekb.threads import Thread


def read_threads(path: Path, repository: str | None = None) -> Iterator[Thread]:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        for line in lines:
            yield thread_from_record(json.loads(line))
