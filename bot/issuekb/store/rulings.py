"""The judge's verdicts on a review's questions. Only these reach groups, the clean-up list and the FAQ.

A ruling lapses when its issue's report is rewritten.
"""

import json
from dataclasses import dataclass
from typing import Literal

from issuekb.store.source import Store
from issuekb.threads import Ref

RulingSubject = Literal["pair", "answer", "closing"]
"""Whether an issue repeats another, which comment answers a problem, and whether one settles an issue."""

_CURRENT = """
select verdict, comment_id, offered from issues
join vectors on vectors.issue_id = id
join rulings on rulings.issue_id = id and rulings.text_digest = vectors.text_digest
where repository = ? and number = ? and subject = ? and original = ?
"""


@dataclass(frozen=True)
class Ruling:
    verdict: str
    comment_id: int | None
    offered: tuple[int, ...]


class RulingTable:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, issue: Ref, subject: RulingSubject, original: int) -> Ruling | None:
        """`original` is the issue itself, unless the subject is a pair."""
        row = self._store.db.execute(_CURRENT, [issue.repository, issue.number, subject, original]).fetchone()
        return Ruling(row[0], row[1], tuple(json.loads(row[2]))) if row else None

    def on_answer(self, issue: Ref) -> Ruling | None:
        return self.of(issue, "answer", issue.number)

    def save(self, issue: Ref, subject: RulingSubject, original: int, ruling: Ruling) -> None:
        chosen = [ruling.verdict, ruling.comment_id, json.dumps(ruling.offered)]
        with self._store.atomic():
            self._store.db.execute(
                "insert or replace into rulings select id, ?, ?, text_digest, ?, ?, ?"
                " from issues join vectors on issue_id = id where repository = ? and number = ?",
                [subject, original, *chosen, issue.repository, issue.number],
            )

    def discard(self, repository: str) -> int:
        with self._store.atomic():
            return self._store.db.execute(
                "delete from rulings where issue_id in (select id from issues where repository = ?)",
                [repository],
            ).rowcount
