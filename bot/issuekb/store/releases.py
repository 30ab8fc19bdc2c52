"""Reads and writes what a repository says about its releases: changelogs, guides, and notes on GitHub."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from zlib import crc32

from issuekb.store.source import Store
from issuekb.threads import ChangelogFile, ReleaseNote


class ReleaseTables:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db

    def changelogs(self, repository: str) -> list[ChangelogFile]:
        """The main one first."""
        main = "select changelog_path, changelog from repositories where name = ? and changelog != ''"
        further = "select path, text from further_changelogs where repository = ? order by position"
        return [
            ChangelogFile(*row) for query in (main, further) for row in self._db.execute(query, [repository])
        ]

    def save_changelogs(self, repository: str, files: Sequence[ChangelogFile]) -> None:
        """Replace them all."""
        main, *further = files or [ChangelogFile(None, "")]
        with self._store.atomic():
            self._store.save_repository(repository, changelog=main.text)
            self._db.execute(
                "update repositories set changelog_path = ? where name = ?", [main.path, repository]
            )
            self._db.execute("delete from further_changelogs where repository = ?", [repository])
            self._db.conn.executemany(
                "insert into further_changelogs (repository, position, path, text) values (?, ?, ?, ?)",
                [(repository, position, each.path, each.text) for position, each in enumerate(further)],
            )

    def guides(self, repository: str) -> list[ChangelogFile]:
        rows = self._db.execute(
            "select path, text from guides where repository = ? order by path", [repository]
        )
        return [ChangelogFile(*row) for row in rows]

    def save_guides(self, repository: str, files: Sequence[ChangelogFile]) -> None:
        """Replace them all."""
        with self._store.atomic():
            self._store.save_repository(repository)
            self._db.execute("delete from guides where repository = ?", [repository])
            self._db.conn.executemany(
                "insert or replace into guides (repository, path, text) values (?, ?, ?)",
                [(repository, each.path, each.text) for each in files],
            )

    def address(self, repository: str) -> str:
        """On the server of its issues. With none stored, that is taken to be github.com."""
        row = self._db.execute("select url from issues where repository = ? limit 1", [repository]).fetchone()
        return (row[0].rpartition("/issues/")[0] if row else "") or f"https://github.com/{repository}"

    def notes(self, repository: str) -> list[ReleaseNote]:
        """The newest first."""
        rows = self._db.execute(
            "select tag, published_at, text, is_prerelease from release_notes where repository = ?"
            " order by published_at desc, tag",
            [repository],
        )
        return [ReleaseNote(tag, at, text, bool(flag)) for tag, at, text, flag in rows]

    def save_notes(self, repository: str, notes: Iterable[ReleaseNote]) -> None:
        """Replace them all."""
        with self._store.atomic():
            self._db.execute("delete from release_notes where repository = ?", [repository])
            self._db.conn.executemany(
                "insert or replace into release_notes (repository, tag, published_at, text, is_prerelease)"
                " values (?, ?, ?, ?, ?)",
                [(repository, *astuple(each)) for each in notes],
            )

    def digest(self, repository: str) -> int:
        return crc32(repr((self.changelogs(repository), self.notes(repository))).encode())

    def know_of_releases(self, repository: str) -> bool:
        """Whether any changelog or release note is stored."""
        query = (
            "select exists (select 1 from repositories where name = :name and changelog != '')"
            " or exists (select 1 from further_changelogs where repository = :name)"
            " or exists (select 1 from release_notes where repository = :name)"
        )
        return bool(self._db.execute(query, {"name": repository}).fetchone()[0])
