"""The queries behind search and the lists of groups."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from issuekb.config import Curation
from issuekb.store.derived import Derived
from issuekb.store.source import Store

_VECTORS_AT_ONCE = 2000
_SPELLING_SAMPLE = 50


@dataclass(frozen=True)
class Filters:
    """An issue must pass all of them. Letter case makes no difference."""

    repository: str | None = None
    state: str | None = None
    labels: tuple[str, ...] = ()
    resource: str | None = None
    since: str | None = None
    """Opened on or after this date or time."""
    without: frozenset[str] = frozenset()
    """Repositories to leave out, in lower case."""


@dataclass(frozen=True)
class Outline:
    state: str
    created_at: str
    url: str


class SearchIndex:
    """Issues go by their row's id here, which is unique across repositories."""

    def __init__(self, store: Store) -> None:
        self._db = store.db
        self._derived = Derived(store)

    def size(self) -> int:
        count: int = self._db.execute("select count(*) from vectors").fetchone()[0]
        return count

    def passing(self, filters: Filters, curation: Curation) -> list[tuple[int, str, int]]:
        """Id, repository and number of each indexed issue that passes and is not ignored, by id."""
        # SQLite's own lower() knows only ASCII.
        self._db.conn.create_function("folded", 1, str.lower, deterministic=True)
        has_label = "exists (select 1 from json_each(labels) where folded(value) = folded(?))"
        names_resource = (
            "exists (select 1 from facts, json_each(facts.facts, '$.terraform.resources')"
            " where facts.issue_id = issues.id and value = lower(?))"
        )
        conditions = [
            ("repository = ?", filters.repository),
            ("state = ?", filters.state),
            ("created_at >= ?", filters.since),
            (names_resource, filters.resource),
            *(("repository != ?", name) for name in filters.without),
            *((has_label, label) for label in filters.labels),
        ]
        given = [(sql, value) for sql, value in conditions if value is not None]
        rows = self._db.execute(
            # The plus signs have it read an index, and not the issues with all their text.
            "select id, repository, number from issues where +id in (select issue_id from vectors)"
            f"{''.join(f' and {sql}' for sql, _ in given)} order by +id",
            [value for _, value in given],
        )
        ignored = cache(lambda repository: self._derived.ignored(repository, curation))
        return [(row, name, number) for row, name, number in rows if number not in ignored(name)]

    def outlines(self, repository: str) -> dict[int, Outline]:
        """By issue number."""
        query = "select number, state, created_at, url from issues where repository = ?"
        return {number: Outline(*rest) for number, *rest in self._db.execute(query, [repository])}

    def holding(self, phrase: str) -> list[int]:
        """The issues in which these words stand side by side, in any inflection."""
        query = "select rowid from search_text where search_text match ?"
        return [row for (row,) in self._db.execute(query, [_literal(phrase)])]

    def starting(self, letters: str) -> list[int]:
        """The issues with a word that begins so."""
        query = "select rowid from search_text where search_text match ?"
        return [row for (row,) in self._db.execute(query, [f"{_literal(letters)}*"])]

    def counts(self, phrases: Sequence[str]) -> dict[str, int]:
        """How many issues hold each."""
        query = "select count(*) from search_text where search_text match ?"
        return {each: self._db.conn.execute(query, [_literal(each)]).fetchone()[0] for each in phrases}

    def has_all(self, phrases: Sequence[str]) -> bool:
        """Whether one issue holds them all."""
        query = "select 1 from search_text where search_text match ? limit 1"
        return bool(self._db.execute(query, [" AND ".join(map(_literal, phrases))]).fetchone())

    def is_spelt(self, word: str) -> bool:
        """Whether people write it just so, going by some of the issues that hold it in any inflection."""
        rows = self._db.execute(
            "select title || ' ' || body || ' ' || comments from search_text"
            " where search_text match ? limit ?",
            [_literal(word), _SPELLING_SAMPLE],
        )
        whole = re.compile(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])")
        return any(word in text.lower() and whole.search(text.lower()) for (text,) in rows)

    def spelling(self, phrase: str) -> list[int]:
        """Those of them that have it character for character, punctuation included."""
        rows = self._db.execute(
            "select rowid from search_text where search_text match ?"
            " and instr(lower(title || ' ' || body || ' ' || comments), lower(?))",
            [_literal(phrase), phrase],
        )
        return [row for (row,) in rows]

    def relevance(self, phrases: Sequence[str]) -> list[tuple[int, float]]:
        """The BM25 score of each issue that holds any of the phrases."""
        return self._db.execute(
            "select rowid, -bm25(search_text, 3, 1, 0.7) from search_text where search_text match ?",
            [" OR ".join(map(_literal, phrases))],
        ).fetchall()

    def with_error(self, key: str) -> list[int]:
        return [row for (row,) in self._db.execute("select issue_id from signatures where key = ?", [key])]

    def vectors(self, ids: Sequence[int]) -> Iterator[list[bytes]]:
        """In batches, so that memory does not grow with the tracker."""
        rows = self._db.execute(
            "select vectors from json_each(?) as wanted cross join vectors on issue_id = wanted.value",
            [json.dumps(ids)],
        )
        while batch := rows.fetchmany(_VECTORS_AT_ONCE):
            yield [vector for (vector,) in batch]


def _literal(phrase: str) -> str:
    """An FTS5 string, in which nothing is an operator."""
    return '"' + phrase.replace('"', " ").replace("\0", " ") + '"'
