"""Which issues are known to be duplicates: by the tracker's own marks, or by a file."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from issuekb import limits
from issuekb.config import Curation
from issuekb.decoding import read_text
from issuekb.failure import IssuekbError
from issuekb.matching.relations import joined_by
from issuekb.reading.marks import originals
from issuekb.store.source import Store
from issuekb.threads import Ref

Pair = tuple[int, int]

_COLUMNS = ("duplicate", "original")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20  # lines; a title or Excel's `sep=;` may stand above it
_NUMBER_CELL = re.compile(
    r"""\#? (?P<whole> \d{1,3} (?:[,.'’\s]\d{3}){1,2} | \d{1,9} )   # 1234, #1234, 1,234, 1.234
        (?:[.,]0{1,2})?                                             # 1234.0
    """,
    re.VERBOSE,
)
_NAMED = re.compile(r"(?:#|issues?[/ ])(\d{1,9})")


def marked_pairs(store: Store, repository: str, curation: Curation) -> list[Pair]:
    return [(each.number, n) for each in store.threads(repository) for n in originals(each, curation)]


def read_pairs(path: Path) -> list[Pair]:
    """Read the columns `duplicate` and `original` of a table, as a spreadsheet saves it."""
    lines = read_text(path, limits.LOG_BYTES).split("\n")
    start, delimiter, columns = _header(path, lines)
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    pairs = []
    try:
        for row in rows:
            first, second = (row[column].strip() if column < len(row) else "" for column in columns)
            if (first or second) and (first.lower(), second.lower()) != _COLUMNS:
                pairs.append((_issue_number(first), _issue_number(second)))
    except (ValueError, csv.Error) as error:
        raise IssuekbError(
            f"{path}, line {start + rows.line_num}: expected two issue numbers ({error}). Correct it."
        ) from None
    return pairs


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[int]]:
    """The header's line number, the delimiter that it shows, and where the two columns are."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in _DELIMITERS:
            cells = next(
                csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True)
            )
            names = [cell.strip().lower() for cell in cells]
            if set(_COLUMNS) <= set(names):
                return number, delimiter, [names.index(name) for name in _COLUMNS]
    raise IssuekbError(
        f"{path} must start with the line `duplicate,original`. Semicolons or tabs may part the columns."
    )


def _issue_number(cell: str) -> int:
    found = _NUMBER_CELL.fullmatch(cell)
    if found is None:
        raise ValueError(f"not {cell[:40]!r}" if cell else "one is missing")
    return int(re.sub(r"\D", "", found["whole"]))


def questions(store: Store, repository: str, pairs: Iterable[Pair]) -> dict[int, frozenset[int]]:
    """Map each issue to its earlier duplicates, unless its reporter had already named one."""
    joined = joined_by(pairs)
    threads = {number: found for number in joined if (found := store.thread(Ref(repository, number)))}
    asked = {}
    for number, thread in threads.items():
        earlier = {n for n in joined[number] if n in threads and threads[n].created_at < thread.created_at}
        if earlier and earlier.isdisjoint(map(int, _NAMED.findall(f"{thread.title} {thread.body}"))):
            asked[number] = frozenset(earlier)
    return asked
