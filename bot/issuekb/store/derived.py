"""Reads and writes what indexing derives from threads. All of it can be rebuilt."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from issuekb.config import Curation
from issuekb.store.edges import EdgeTable, Sending
from issuekb.store.source import Store
from issuekb.threads import Ref

_ISSUE_ID = "(select id from issues where repository = ? and number = ?)"


@dataclass(frozen=True)
class IndexedThread:
    """One thread's index. `docs/storage.md` gives the layout of the binary fields."""

    ref: Ref
    opened: int
    closed: int | None
    passages: bytes
    terms: bytes
    links: bytes
    text_digest: str
    vectors: bytes
    facts: str
    sending: Sending
    errors: tuple[tuple[str, int], ...]
    """Each signature's key, and when it was first written."""
    searchable: tuple[str, str, str]
    """Title, body and comments."""


@dataclass(frozen=True)
class Sighting:
    """An issue in which an error was written."""

    ref: Ref
    opened: int


class Derived:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._db = store.db
        self.edges = EdgeTable(store)

    def setting(self, key: str) -> str | None:
        row = self._db.execute("select value from settings where key = ?", [key]).fetchone()
        return row[0] if row else None

    def set_setting(self, key: str, value: str) -> None:
        with self._store.atomic():
            self._db.execute("insert or replace into settings values (?, ?)", [key, value])

    def model(self) -> str | None:
        return self.setting("model")

    def discard_all(self) -> None:
        with self._store.atomic():
            self._db.execute("delete from readings")
            self._db.execute("delete from matches")
            self._db.execute("delete from boilerplate")

    def mark_all_stale(self) -> None:
        """Have every thread read again, keeping the vectors of text that turns out unchanged."""
        with self._store.atomic():
            self._db.execute("update readings set digest = ''")
            self._db.execute("delete from boilerplate")

    def stale(self, repository: str) -> list[int]:
        """Threads that are new or changed since they were indexed, oldest first."""
        rows = self._db.execute(
            "select number from issues left join readings on issue_id = id"
            " where repository = ? and readings.digest is not issues.digest order by created_at, number",
            [repository],
        )
        return [number for (number,) in rows]

    def newest(self, repository: str, limit: int) -> list[int]:
        rows = self._db.execute(
            "select number from issues where repository = ? order by created_at desc, number desc limit ?",
            [repository, limit],
        )
        return [number for (number,) in rows]

    def boilerplate(self, repository: str) -> dict[str, str]:
        query = "select line, since from boilerplate where repository = ?"
        return dict(self._db.execute(query, [repository]).fetchall())

    def add_boilerplate(self, repository: str, since: Mapping[str, str]) -> None:
        with self._store.atomic():
            self._db.conn.executemany(
                "insert into boilerplate values (?, ?, ?)"
                " on conflict (repository, line) do update set since = min(since, excluded.since)",
                [(repository, line, time) for line, time in since.items()],
            )

    def save(self, entries: Iterable[IndexedThread]) -> None:
        run = self._db.conn.execute
        with self._store.atomic():
            for entry in entries:
                key = [entry.ref.repository, entry.ref.number]
                row, digest = run(
                    "select id, digest from issues where repository = ? and number = ?", key
                ).fetchone()
                run("delete from readings where issue_id = ?", [row])
                run(
                    "insert into readings values (?, ?, ?, ?, ?, ?, ?)",
                    [row, digest, entry.opened, entry.closed, entry.passages, entry.links, entry.terms],
                )
                run("insert into vectors values (?, ?, ?)", [row, entry.text_digest, entry.vectors])
                run("insert into facts values (?, ?)", [row, entry.facts])
                self.edges.save_sendings(entry.ref.repository, {entry.ref.number: entry.sending})
                for error, written in entry.errors:
                    run("insert into signatures values (?, ?, ?)", [error, row, written])
                run(
                    "insert into search_text (rowid, title, body, comments) values (?, ?, ?, ?)",
                    [row, *entry.searchable],
                )

    def readings(self, repository: str) -> Iterator[tuple[int, int, int | None, bytes, bytes, bytes]]:
        """Number, opened, closed, passages, links and terms of each indexed thread, oldest first."""
        return self._db.execute(
            "select number, opened, closed, passages, links, terms from issues join readings on issue_id = id"
            " where repository = ? order by created_at, number",
            [repository],
        )

    def report_vectors(self, repository: str, numbers: Sequence[int]) -> list[bytes]:
        """For each indexed issue, two int8 vectors: its title's, then its whole report's."""
        rows = self._db.execute(
            "select vectors.vectors from json_each(?) as wanted"
            " cross join issues on repository = ? and number = wanted.value"
            " cross join vectors on issue_id = issues.id order by wanted.key",
            [json.dumps(numbers), repository],
        )
        return [vector for (vector,) in rows]

    def vectors_of(self, ref: Ref, text_digest: str) -> bytes | None:
        """An issue's stored vectors, if they were made from this very text."""
        row = self._db.execute(
            f"select vectors from vectors where issue_id = {_ISSUE_ID} and text_digest = ?",
            [ref.repository, ref.number, text_digest],
        ).fetchone()
        return row[0] if row else None

    def facts(self, ref: Ref) -> str | None:
        query = f"select facts from facts where issue_id = {_ISSUE_ID}"
        row = self._db.execute(query, [ref.repository, ref.number]).fetchone()
        return row[0] if row else None

    def sightings(self, key: str, moment: int, limit: int = -1) -> list[Sighting]:
        """The issues, in any repository, where this error had been written before a moment. Newest first."""
        rows = self._db.execute(
            "select repository, number, opened from signatures join readings using (issue_id)"
            " join issues on id = issue_id where key = ? and written < ?"
            " order by opened desc, number desc limit ?",
            [key, moment, limit],
        )
        return [Sighting(Ref(repository, number), opened) for repository, number, opened in rows]

    def ignored(self, repository: str, curation: Curation) -> set[int]:
        """The issues that the config leaves out, by number or by label."""
        numbers = {ref.number for ref in curation.ignore_issues if ref == Ref(repository, ref.number)}
        if curation.ignore_labels:
            labels = {label.lower() for label in curation.ignore_labels}
            query = "select number, value from issues, json_each(labels) where repository = ?"
            numbers |= {n for n, label in self._db.execute(query, [repository]) if label.lower() in labels}
        return numbers
