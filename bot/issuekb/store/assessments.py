"""Reads and writes what the models made of each thread's comments, and who answers for a project."""

import json
from collections.abc import Collection, Mapping

from issuekb.store.source import Store
from issuekb.threads import Ref

_ACTIVITY = """
select comments.author, count(distinct issues.id), count(distinct issues.id)
    filter (where abs(julianday(closed_at) - julianday(comments.created_at)) * 86400 < :seconds)
from issues join comments on issue_id = issues.id
where repository = :repository and comments.author not in (issues.author, 'ghost')
    and not comments.author_is_bot
group by comments.author
"""
_CURRENT = "assessments.digest is issues.digest || :version"


class Assessments:
    """An assessment counts only for the thread's present text, and the `version` that made it."""

    def __init__(self, store: Store, version: str) -> None:
        self._store, self._version = store, f" {version}"

    def of(self, ref: Ref) -> str | None:
        row = self._store.db.execute(
            "select assessed from issues join assessments on issue_id = id"
            f" where repository = :repository and number = :number and {_CURRENT}",
            {"repository": ref.repository, "number": ref.number, "version": self._version},
        ).fetchone()
        return row[0] if row else None

    def all(self, repository: str) -> dict[int, str | None]:
        """By issue number, newest first. None where there is no current one."""
        rows = self._store.db.execute(
            f"select number, assessed from issues left join assessments on issue_id = id and {_CURRENT}"
            " where repository = :repository order by number desc",
            {"repository": repository, "version": self._version},
        )
        return dict(rows.fetchall())

    def save(self, repository: str, assessed: Mapping[int, str]) -> None:
        with self._store.atomic():
            self._store.db.conn.executemany(
                "insert or replace into assessments select id, digest || ?, ? from issues"
                " where repository = ? and number = ?",
                [(self._version, text, repository, number) for number, text in assessed.items()],
            )


def activity(store: Store, repository: str, seconds: float) -> list[tuple[str, int, int]]:
    """Each login, how many other people's issues it commented on, and how many closed within `seconds`."""
    return store.db.execute(_ACTIVITY, {"repository": repository, "seconds": seconds}).fetchall()


def latest_comments(store: Store, repository: str, authors: Collection[str], limit: int) -> list[str]:
    rows = store.db.execute(
        "select comments.body from issues join comments on issue_id = issues.id"
        " where repository = ? and comments.author in (select value from json_each(?))"
        " order by comments.created_at desc limit ?",
        [repository, json.dumps(list(authors)), limit],
    )
    return [body for (body,) in rows]
