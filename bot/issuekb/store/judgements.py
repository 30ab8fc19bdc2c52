"""Keeps what the judge chose, so that nothing is paid for twice. It holds ids, and no text."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

from issuekb.store.source import Store
from issuekb.threads import Ref


@dataclass(frozen=True)
class StoredJudgement:
    candidate: Ref
    digest: str
    """Of the model's name, its instructions, and both reports."""
    known_until: str
    """The time of the last comment or closing that the judge could have seen."""
    judged_at: str
    verdict: str
    comment_id: int | None
    offered: tuple[int, ...]


class JudgementTable:
    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, candidate: Ref, digest: str, moment: str | None) -> StoredJudgement | None:
        """The best informed of those that knew nothing from `moment` on."""
        row = self._store.db.execute(
            "select known_until, judged_at, verdict, comment_id, offered"
            " from judgements join issues on candidate_id = id"
            " where repository = ? and number = ? and judgements.digest = ? and known_until < ?"
            " order by known_until desc",
            [candidate.repository, candidate.number, digest, moment or "~"],
        ).fetchone()
        if row is None:
            return None
        known_until, judged_at, verdict, comment_id, offered = row
        ids = tuple(json.loads(offered))
        return StoredJudgement(candidate, digest, known_until, judged_at, verdict, comment_id, ids)

    def save(self, judgements: Iterable[StoredJudgement]) -> None:
        """On a connection of its own: a replay reads in one long transaction, which Ctrl-C would undo."""
        rows = [
            (
                *(each.digest, each.known_until, each.judged_at),
                *(each.verdict, each.comment_id, json.dumps(each.offered)),
                *(each.candidate.repository, each.candidate.number),
            )
            for each in judgements
        ]
        _, _, path = self._store.db.execute("pragma database_list").fetchone()
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executemany(
                "insert or replace into judgements select id, ?, ?, ?, ?, ?, ? from issues"
                " where repository = ? and number = ?",
                rows,
            )
