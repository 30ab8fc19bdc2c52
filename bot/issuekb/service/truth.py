"""Which issues are known to be duplicates: by the tracker's own marks, or by a file."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from issuekb import limits
from issuekb.config import Curation
from issuekb.decoding import read_text
from issuekb.failure import IssuekbError
from issuekb.reading.references import originals
from issuekb.store.source import Store
from issuekb.threads import Ref

Pair = tuple[int, int]

_NAMED = re.compile(r"(?:#|issues?[/ ])(\d{1,9})")


def marked_pairs(store: Store, repository: str, curation: Curation) -> list[Pair]:
    return [(each.number, n) for each in store.threads(repository) for n in originals(each, curation)]


def read_pairs(path: Path) -> list[Pair]:
    """Read a CSV file with the columns `duplicate` and `original`."""
    rows = csv.DictReader(io.StringIO(read_text(path, limits.LOG_BYTES).lstrip()), restval="")
    try:
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
        if not {"duplicate", "original"} <= set(rows.fieldnames):
            raise IssuekbError(f"{path} must start with the line `duplicate,original`.")
        cells = ((row["duplicate"].strip(" #"), row["original"].strip(" #")) for row in rows)
        return [(int(first), int(second)) for first, second in cells if first or second]
    except (ValueError, csv.Error):
        raise IssuekbError(f"{path}, line {rows.line_num}: expected two issue numbers.") from None


def problems(pairs: Iterable[Pair]) -> dict[int, set[int]]:
    """Map each issue in a pair to all the issues that pairs join it to, itself included."""
    joined: dict[int, set[int]] = {}
    for pair in pairs:
        small, large = sorted((joined.setdefault(number, {number}) for number in pair), key=len)
        large |= small
        joined.update(dict.fromkeys(small, large))
    return joined


def questions(store: Store, repository: str, pairs: Iterable[Pair]) -> dict[int, frozenset[int]]:
    """Map each issue to its earlier duplicates, unless its reporter had already named one."""
    joined = problems(pairs)
    threads = {number: found for number in joined if (found := store.thread(Ref(repository, number)))}
    asked = {}
    for number, thread in threads.items():
        earlier = {n for n in joined[number] if n in threads and threads[n].created_at < thread.created_at}
        if earlier and earlier.isdisjoint(map(int, _NAMED.findall(f"{thread.title} {thread.body}"))):
            asked[number] = frozenset(earlier)
    return asked
