"""Keeps what the judge chose, so that nothing is paid for twice. It holds ids, and no text."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import astuple, dataclass
from typing import Annotated, Any, Literal

import msgspec

from issuekb.store.rulings import RulingSubject
from issuekb.store.source import Store
from issuekb.threads import Ref

_Verdict = Literal["same", "answer", "useful", "noise"]
_Id = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
_Stamp = Annotated[str, msgspec.Meta(pattern=r"^[!-~]{1,64}$")]

_ISSUE = "issues where repository = ? and number = ?"
_INTO_JUDGEMENTS = f"into judgements select id, ?, ?, ?, ?, ?, ? from {_ISSUE}"
_JUDGEMENTS = f"""
select digest, known_until, judged_at, verdict, comment_id, offered from judgements
where candidate_id = (select id from {_ISSUE})
"""
_RULINGS = f"""
select subject, original, text_digest, verdict, comment_id, offered from rulings
where issue_id = (select id from {_ISSUE})
"""
_DAYS_REMEMBERED = 30
"""A server may have been upgraded by then, so a setting that it refused is tried again."""


@dataclass(frozen=True)
class StoredJudgement:
    digest: _Stamp
    """Of the model's name, its instructions, and both reports."""
    known_until: _Stamp
    """The time of the last comment or closing that the judge could have seen."""
    judged_at: _Stamp
    verdict: _Verdict
    comment_id: _Id | None
    offered: tuple[_Id, ...]


@dataclass(frozen=True)
class StoredRuling:
    subject: RulingSubject
    original: _Id
    text_digest: _Stamp
    verdict: _Verdict
    comment_id: _Id | None
    offered: tuple[_Id, ...]


@dataclass(frozen=True)
class PaidVerdicts:
    """All that is kept with one issue."""

    judgements: tuple[StoredJudgement, ...] = ()
    rulings: tuple[StoredRuling, ...] = ()


class JudgementTable:
    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, candidate: Ref, digest: str, moment: str | None) -> StoredJudgement | None:
        """The best informed of those that knew nothing from `moment` on."""
        query = f"{_JUDGEMENTS} and digest = ? and known_until < ? order by known_until desc"
        return next(
            (StoredJudgement(*it) for it in self._read(query, candidate, digest, moment or "~")), None
        )

    def holder(self, candidate: Ref | str, repository: str) -> Ref:
        """Every row belongs to an issue, so those on lines go with the repository's first, if it has one."""
        if isinstance(candidate, Ref):
            return candidate
        query = "select coalesce(min(number), 0) from issues where repository = ?"
        return Ref(repository, self._store.db.execute(query, [repository]).fetchone()[0])

    def save(self, judgements: Iterable[tuple[Ref, StoredJudgement]]) -> None:
        rows = (_row(each, ref) for ref, each in judgements)
        self._write_apart(f"insert or replace {_INTO_JUDGEMENTS}", rows)

    def paid(self, ref: Ref) -> PaidVerdicts:
        return PaidVerdicts(
            tuple(StoredJudgement(*each) for each in self._read(f"{_JUDGEMENTS} order by 1, 2", ref)),
            tuple(StoredRuling(*each) for each in self._read(f"{_RULINGS} order by 1, 2", ref)),
        )

    def restore(self, ref: Ref, paid: PaidVerdicts) -> None:
        """A stored verdict on the same question stays."""
        run = self._store.db.conn.executemany
        run(f"insert or ignore {_INTO_JUDGEMENTS}", [_row(each, ref) for each in paid.judgements])
        rulings = [_row(each, ref) for each in paid.rulings]
        run(f"insert or ignore into rulings select id, ?, ?, ?, ?, ?, ? from {_ISSUE}", rulings)

    def refused_settings(self, judge: str) -> tuple[str, ...]:
        query = "select settings from refused_settings where judge = ? and noted_on > date('now', ?)"
        row = self._store.db.execute(query, [judge, f"-{_DAYS_REMEMBERED} days"]).fetchone()
        return tuple(row[0].split()) if row else ()

    def save_refused_settings(self, judge: str, settings: Sequence[str]) -> None:
        statement = "insert or replace into refused_settings values (?, ?, date('now'))"
        self._write_apart(statement, [(judge, " ".join(settings))])

    def _read(self, query: str, ref: Ref, *values: str) -> list[tuple[Any, ...]]:
        rows = self._store.db.execute(query, [ref.repository, ref.number, *values])
        return [(*row, tuple(json.loads(offered))) for *row, offered in rows]

    def _write_apart(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """On a connection of its own: a replay reads in one long transaction, which Ctrl-C would undo."""
        _, _, path = self._store.db.execute("pragma database_list").fetchone()
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executemany(statement, rows)


def _row(verdict: StoredJudgement | StoredRuling, ref: Ref) -> tuple[object, ...]:
    return *astuple(verdict)[:-1], json.dumps(verdict.offered), ref.repository, ref.number
