"""Reads and keeps the resolved problems, and what the network made of each comment.

A reader works these out too, so they wait in `Store.unsaved` until the database can be written.
"""

import json
from collections.abc import Sequence

from issuekb.store.source import Store
from issuekb.threads import Ref

_OF_ISSUE = "from issues where repository = :repository and number = :number"


class ProblemTable:
    """A record counts only with the digest of what it rests on."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def record(self, home: Ref, is_alone: bool, digest: str) -> str | None:
        if waiting := self._store.unsaved.get((home, is_alone, digest)):
            return str(waiting[1]["record"])
        row = self._store.db.execute(
            f"select record from problems where issue_id = (select id {_OF_ISSUE})"
            " and is_alone = :is_alone and digest = :digest",
            {**_named(home), "is_alone": is_alone, "digest": digest},
        ).fetchone()
        return row[0] if row else None

    def keep(self, home: Ref, is_alone: bool, digest: str, record: str) -> None:
        self._store.unsaved[home, is_alone, digest] = (
            f"insert or replace into problems select id, :is_alone, :digest, :record {_OF_ISSUE}",
            {**_named(home), "is_alone": is_alone, "digest": digest, "record": record},
        )

    def contents(self, repository: str, numbers: Sequence[int]) -> tuple[list[str], set[str]]:
        """The digests of these threads, and the logins of all who wrote in them, in lower case."""
        rows = self._store.db.execute(
            "select digest, author || ' ' || coalesce("
            "(select group_concat(comments.author, ' ') from comments where issue_id = issues.id), '')"
            " from issues where repository = ? and number in (select value from json_each(?))"
            " order by number",
            [repository, json.dumps(numbers)],
        ).fetchall()
        return [digest for digest, _ in rows], {it for _, logins in rows for it in logins.lower().split()}


class OpinionTable:
    def __init__(self, store: Store) -> None:
        self._store = store

    def scores(self, issue: Ref, digest: str) -> list[float] | None:
        waiting = self._store.unsaved.get((issue, digest))
        query = f"select scores from opinions where issue_id = (select id {_OF_ISSUE}) and digest = :digest"
        row = self._store.db.execute(query, {**_named(issue), "digest": digest}).fetchone()
        text = row[0] if row else waiting and waiting[1]["scores"]
        return list(json.loads(text)) if text else None

    def keep(self, issue: Ref, digest: str, scores: Sequence[float]) -> None:
        self._store.unsaved[issue, digest] = (
            f"insert or replace into opinions select id, :digest, :scores {_OF_ISSUE}",
            {**_named(issue), "digest": digest, "scores": json.dumps(scores)},
        )


def _named(ref: Ref) -> dict[str, object]:
    return {"repository": ref.repository, "number": ref.number}
