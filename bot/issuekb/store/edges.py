"""Reads and writes what groups are made of: the tracker's marks and pointers, and each best match."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from issuekb.store.source import Store
from issuekb.threads import Ref

_EDGES = """
select number, marks.original, matches.original, coalesce(confidence, 0), coalesce(evidence, ''), verdict
from issues
left join marks on marks.issue_id = id left join matches on matches.issue_id = id
left join rulings on rulings.issue_id = id and subject = 'pair'
    and (rulings.original, rulings.text_digest) = (matches.original, matches.text_digest)
where repository = :repository
"""


@dataclass(frozen=True)
class Edges:
    """Where one issue points."""

    number: int
    marked: int | None
    matched: int | None
    confidence: float
    evidence: str
    """The names of the match's evidence, separated by spaces."""
    verdict: str | None = None
    """The judge's, on the match."""


@dataclass(frozen=True)
class Pointer:
    """A maintainer sent the reporter of one issue to another. Times are in seconds."""

    number: int
    target: int
    written: int
    joined: int | None = None
    """From when it has made the two one problem. None if it does not."""


@dataclass(frozen=True)
class Sending:
    """Where the tracker itself sends an issue. Who is a maintainer decides it."""

    original: int | None = None
    pointers: tuple[Pointer, ...] = ()


@dataclass(frozen=True)
class BestMatch:
    number: int
    older_issues: int
    """How many it was chosen from."""
    original: int | None = None
    confidence: float = 0.0
    evidence: str = ""


class EdgeTable:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._db = store.db

    def all(self, repository: str) -> list[Edges]:
        rows = self._db.execute(_EDGES, {"repository": repository})
        return [Edges(*row) for row in rows]

    def of(self, ref: Ref) -> Edges | None:
        named = {"repository": ref.repository, "number": ref.number}
        row = self._db.execute(f"{_EDGES} and number = :number", named).fetchone()
        return Edges(*row) if row else None

    def pointing_at(self, ref: Ref, confidence: float) -> list[int]:
        """Those marked as its duplicates, or matched to it with evidence, a verdict or this confidence."""
        rows = self._db.execute(
            "select number from (select issue_id from marks where original = :number"
            " union select issue_id from rulings where original = :number and subject = 'pair'"
            " union select issue_id from matches where original = :number"
            " and (confidence >= :confidence or evidence != ''))"
            " cross join issues on id = issue_id where repository = :repository",
            {"repository": ref.repository, "number": ref.number, "confidence": confidence},
        )
        return [number for (number,) in rows]

    def pointers(self, repository: str) -> list[Pointer]:
        """A target may be missing from the store, or be a pull request."""
        rows = self._db.execute(
            "select number, target, written, joined from pointers cross join issues on id = issue_id"
            " where repository = ?",
            [repository],
        )
        return [Pointer(*row) for row in rows]

    def may_be_marked(self, repository: str, logins: Iterable[str]) -> list[int]:
        """The issues that are sent anywhere, and those in which one of these people wrote a digit."""
        rows = self._db.execute(
            "select number from issues where repository = :repository and (id in (select issue_id from marks)"
            " or id in (select issue_id from pointers)"
            " or exists (select 1 from comments where issue_id = issues.id and comments.body glob '*[0-9]*'"
            " and lower(comments.author) in (select lower(value) from json_each(:logins))))",
            {"repository": repository, "logins": json.dumps(list(logins))},
        )
        return [number for (number,) in rows]

    def save_sendings(self, repository: str, sendings: Mapping[int, Sending]) -> None:
        run = self._db.conn.execute
        indexed = "select id from issues join readings on issue_id = id where repository = ? and number = ?"
        for number, sending in sendings.items():
            for (row,) in run(indexed, [repository, number]).fetchall():
                run("delete from marks where issue_id = ?", [row])
                run("delete from pointers where issue_id = ?", [row])
                if sending.original:
                    run("insert into marks values (?, ?)", [row, sending.original])
                for it in sending.pointers:
                    run("insert into pointers values (?, ?, ?, ?)", [row, it.target, it.written, it.joined])

    def heading(self, ref: Ref) -> tuple[str, str, str]:
        """When an issue was opened, its title and its state."""
        query = "select created_at, title, state from issues where repository = ? and number = ?"
        created_at, title, state = self._db.execute(query, [ref.repository, ref.number]).fetchone()
        return created_at, title, state

    def match_status(self, repository: str) -> Iterator[tuple[int, int | None]]:
        """Each indexed issue, oldest first, and how many older ones its match was chosen from.

        None where it has no match yet, its text has changed, or the issue that it matched is gone.
        """
        return self._db.execute(
            "select number, older_issues from issues join vectors on vectors.issue_id = id"
            " left join matches on matches.issue_id = id and matches.text_digest = vectors.text_digest"
            " and (original is null or exists (select 1 from issues as other"
            " where other.repository = issues.repository and other.number = original))"
            " where repository = ? order by created_at, number",
            [repository],
        )

    def save_matches(self, repository: str, matches: Iterable[BestMatch]) -> None:
        with self._store.atomic():
            self._db.conn.executemany(
                "insert or replace into matches select id, text_digest, ?, ?, ?, ?"
                " from issues join vectors on issue_id = id where repository = ? and number = ?",
                [
                    (it.older_issues, it.original, it.confidence, it.evidence, repository, it.number)
                    for it in matches
                ],
            )

    def discard_matches(self) -> None:
        with self._store.atomic():
            self._db.execute("delete from matches")
