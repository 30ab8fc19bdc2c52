"""How often a half-remembered query finds its problem in the top five, beside plain FTS5.

usage: python benchmarks/queries.py CORPUS DATABASE

CORPUS names a tracker of data/labels/queries.jsonl. Any report of the issue's group counts, for each method.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.search.results import search
from issuekb.store.database import open_store
from issuekb.store.search import Filters
from issuekb.store.source import Store
from issuekb.threads import Ref

QUERIES = Path(__file__).parents[1] / "data/labels/queries.jsonl"
TOP = 5


def plain_fts5(store: Store, query: str, operator: str) -> list[int]:
    """The same index and stemmer, ranked by FTS5's own BM25."""
    rows = store.db.execute(
        "select number from search_text join issues on id = search_text.rowid"
        " where search_text match ? order by rank limit ?",
        [f" {operator} ".join(f'"{word}"' for word in re.findall(r"\w+", query)), TOP],
    )
    return [number for (number,) in rows]


def main(corpus: str, database: Path) -> None:
    labels = map(json.loads, QUERIES.read_text(encoding="utf-8").splitlines())
    config, asked, right, empty = Config(), Counter(), Counter(), Counter()
    with open_store(database) as store:
        grouping, repository = Grouping(store, config), store.repositories()[0].name
        for label in (each for each in labels if each["corpus"] == corpus):
            query, kind = label["query"], "typo" if label["typo"] else "clean"
            wanted = set(grouping.of(Ref(repository, label["number"])).issues)
            findings = search(store, config, query, Filters(), limit=TOP)
            methods = {
                "issuekb search": [each.thread.number for each in findings[0].results],
                "FTS5, every word": plain_fts5(store, query, "AND"),
                "FTS5, any word": plain_fts5(store, query, "OR"),
            }
            asked[kind] += 1
            for name, numbers in methods.items():
                right[name, kind] += bool(wanted.intersection(numbers))
                empty[name] += not numbers
    for name, nothing in empty.items():
        total = right[name, "clean"] + right[name, "typo"]
        print(
            f"{name}: {total} of {asked.total()}; with a typo {right[name, 'typo']} of {asked['typo']};"
            f" nothing found for {nothing}"
        )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
