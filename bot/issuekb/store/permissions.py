"""Reads and writes who may write to a repository, and counts whose permission is worth looking up."""

import json
from collections.abc import Iterable

from issuekb.store.source import Store
from issuekb.threads import MAINTAINER_ASSOCIATIONS, Permission, Ref

_ASSOCIATIONS = json.dumps(sorted(MAINTAINER_ASSOCIATIONS))
# A dump can hold anything as a login, and these go into addresses and messages.
_COMMENTERS = """
select lower(comments.author) as login,
    count(distinct issues.id) filter (where comments.author != issues.author) as threads
from issues join comments on issue_id = issues.id
where repository = ? and not comments.author_is_bot and not minimized
    and comments.author != 'ghost' and comments.author not glob '*[^A-Za-z0-9_-]*'
    and comments.author_association not in (select value from json_each(?))
group by login order by threads desc, login
"""
_WITH_ANY_OF = """
select number from issues where repository = :repository and (
    lower({column}) in (select lower(value) from json_each(:values)) or exists (
        select 1 from comments
        where issue_id = issues.id
            and lower(comments.{column}) in (select lower(value) from json_each(:values))
    )
)
"""


class PermissionTable:
    def __init__(self, store: Store, repository: str) -> None:
        self._store, self._db, self._repository = store, store.db, repository

    def all(self) -> list[Permission]:
        rows = self._db.execute(
            "select login, can_write, checked_at from permissions where repository = ? order by login",
            [self._repository],
        )
        return [Permission(login, bool(can_write), checked_at) for login, can_write, checked_at in rows]

    def save(self, permissions: Iterable[Permission]) -> None:
        """Replace them all. Of two for one login, the later check stays."""
        rows = [
            (self._repository, each.login.lower(), each.can_write, each.checked_at)
            for each in sorted(permissions, key=lambda each: each.checked_at)
        ]
        with self._store.atomic():
            before = self._store.permitted(self._repository)
            self._db.execute("delete from permissions where repository = ?", [self._repository])
            self._db.conn.executemany("insert or replace into permissions values (?, ?, ?, ?)", rows)
            if changed := before ^ self._store.permitted(self._repository):
                # Saving again changes the digests, so all that was derived from these threads is redone.
                refs = self._threads_with("author", json.dumps(sorted(changed)))
                self._store.save_threads(map(self._store.require_thread, refs))

    def commenters(self) -> dict[str, int]:
        """Those whom no association makes maintainers, by how many other people's threads they replied on."""
        return dict(self._db.execute(_COMMENTERS, [self._repository, _ASSOCIATIONS]).fetchall())

    def knows_a_maintainer(self) -> bool:
        """By a permission or an association."""
        permitted = self._store.permitted(self._repository)
        return bool(permitted or self._threads_with("author_association", _ASSOCIATIONS))

    def _threads_with(self, column: str, values: str) -> list[Ref]:
        """Those in which the report or a comment has one of a JSON list of values."""
        rows = self._db.execute(
            _WITH_ANY_OF.format(column=column), {"repository": self._repository, "values": values}
        )
        return [Ref(self._repository, number) for (number,) in rows]
