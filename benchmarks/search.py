"""Measures `issuekb search` on an imported corpus: its ranking, and a piped log of 100 MB.

usage: python benchmarks/search.py CORPUS_DIR DATABASE
"""

import csv
import random
import sqlite3
import sys
import tempfile
from pathlib import Path

from timing import measured

QUESTIONS = 300
LOGGED_ERRORS = 5
LOG_LINE = "2024-08-23T09:00:00.000Z [DEBUG] provider: GET https://example.com/things/{} returned 200\n"


def piped_log(database: Path, titles: list[str]) -> None:
    search = [sys.executable, "-m", "issuekb", "--db", database, "search", "-"]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        for title in titles:
            lines = 100_000_000 // len(titles) // len(LOG_LINE)
            log.writelines(LOG_LINE.format(number % 100) for number in range(lines))
            log.write(f"\n╷\n│ Error: {title}\n╵\n\n")
        log.seek(0)
        print("100 MB log:", measured(search, log))


def ranking(database: Path, pairs: list[tuple[int, int]], titles: list[str]) -> None:
    """A duplicate's title is the query. Groups are left out of it, since they know the answer."""
    import numpy as np

    from issuekb.config import Config
    from issuekb.index.build import stored_encoder
    from issuekb.search.query import read_queries
    from issuekb.search.relevance import gather, meanings
    from issuekb.store.database import open_store
    from issuekb.store.search import Filters, SearchIndex

    config, ranks = Config(), {}
    queries = [read_queries(title)[0] for title in titles]
    with open_store(database) as store:
        index = SearchIndex(store)
        ids, _, numbers = map(np.array, zip(*index.passing(Filters(), config.curation), strict=True))
        vectors = stored_encoder(store, config.model).encode([each.meaning for each in queries])
        for pair, query, meaning in zip(pairs, queries, meanings(index, ids.tolist(), vectors), strict=True):
            evidence = gather(index, ids, query, meaning)
            methods = {
                "search": evidence.scores(),
                "meaning alone": meaning,
                "BM25 alone": evidence.bm25,
            }
            for name, scores in methods.items():
                ahead = scores[numbers != pair[0]] >= scores[numbers == pair[1]]
                ranks.setdefault(name, []).append(ahead.sum())
    for name, found in ranks.items():
        print(f"{name}:", ", ".join(f"recall@{k} {np.mean(np.array(found) <= k):.2f}" for k in (1, 5, 10)))


def main(corpus: Path, database: Path) -> None:
    titles = dict(
        sqlite3.connect(database).execute("select number, coalesce(title_at_open, title) from issues")
    )
    with (corpus / "duplicates.csv").open(encoding="utf-8") as file:
        pairs = [(int(row["duplicate"]), int(row["original"])) for row in csv.DictReader(file)]
    pairs = [pair for pair in pairs if titles.get(pair[0], "").strip() and pair[1] in titles]
    pairs = random.Random(0).sample(pairs, min(QUESTIONS, len(pairs)))
    asked = [titles[duplicate] for duplicate, _ in pairs]
    piped_log(database, asked[:LOGGED_ERRORS])
    ranking(database, pairs, asked)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
