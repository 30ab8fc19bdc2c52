"""Reads and writes what was crawled: repositories and their threads."""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from sqlite_utils import Database

from issuekb.failure import IssuekbError
from issuekb.threads import Author, Comment, PullRequest, Ref, Thread

T = TypeVar("T")
Post = TypeVar("Post", Thread, Comment)
Row = dict[str, Any]


@dataclass(frozen=True)
class Repository:
    name: str
    private: bool
    """True as well where that is not known."""
    privacy_known: bool
    sync_state: Mapping[str, Any]
    """The crawler's bookmark, which only the crawler interprets."""

    @property
    def why_private(self) -> str:
        """The start of a message on why its text is withheld."""
        if self.privacy_known:
            return f"{self.name} is private"
        return f"{self.name} may be private (if it is not, run `issuekb import --public --repo {self.name}`)"


class Store:
    """One open database. Repository names match in any letter case."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._kept: dict[Hashable, Any] = {}
        self._kept_at = (-1, -1)
        self.unsaved: dict[Hashable, tuple[str, Row]] = {}
        """Statements that store what was worked out while reading. Losing them costs only time."""

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` reads from the database, made once and kept until any process writes to it."""
        version = (self.db.conn.execute("pragma data_version").fetchone()[0], self.db.conn.total_changes)
        if version != self._kept_at:
            self._kept, self._kept_at = {}, version
        if key not in self._kept:
            self._kept[key] = make()
        value: T = self._kept[key]
        return value

    def save_worked_out(self) -> None:
        with self.atomic():
            for statement, values in self.unsaved.values():
                self.db.conn.execute(statement, values)
        self.unsaved.clear()

    def atomic(self) -> AbstractContextManager[Database]:
        """Make several writes all or nothing, or several reads see one moment."""
        return self.db.atomic()

    def repositories(self) -> list[Repository]:
        rows = self.db.execute(
            "select name, private, privacy_known, sync_state from repositories order by name"
        )
        return [
            Repository(name, bool(private), bool(known), json.loads(state))
            for name, private, known, state in rows
        ]

    def repository(self, name: str) -> Repository | None:
        return next((each for each in self.repositories() if each.name.lower() == name.lower()), None)

    def require_repository(self, name: str) -> Repository:
        found = self.repository(name)
        if found is None:
            held = ", ".join(each.name for each in self.repositories()) or "nothing"
            raise IssuekbError(f"{name} is not in the database, which holds {held}. Sync or import it first.")
        return found

    def save_repository(
        self,
        name: str,
        *,
        private: bool | None = None,
        sync_state: Mapping[str, Any] | None = None,
        changelog: str | None = None,
    ) -> None:
        """Add the repository if it is new, and set the fields that are given."""
        state = None if sync_state is None else json.dumps(sync_state)
        with self.atomic():
            self.db.execute("insert or ignore into repositories (name) values (?)", [name])
            self.db.execute(
                "update repositories set private = coalesce(?, private), privacy_known = privacy_known or ?,"
                " sync_state = coalesce(?, sync_state), changelog = coalesce(?, changelog) where name = ?",
                [private, private is not None, state, changelog, name],
            )

    def mark_privacy_unknown(self, name: str) -> None:
        """It then counts as private. One that is known to be private stays so."""
        with self.atomic():
            self.db.execute(
                "update repositories set private = 1, privacy_known = 0 where name = ? and not private",
                [name],
            )

    def permitted(self, repository: str) -> frozenset[str]:
        """The logins, in lower case, that were found to have write access."""
        query = "select login from permissions where repository = ? and can_write = 1"
        return frozenset(login for (login,) in self.db.execute(query, [repository]))

    def with_permissions(self, thread: Thread) -> Thread:
        """The thread with `can_write` set on its authors. Stored threads come that way."""
        permitted = self.permitted(thread.repository)

        def marked(post: Post) -> Post:
            if post.author.login.lower() not in permitted:
                return post
            return replace(post, author=replace(post.author, can_write=True))

        return replace(marked(thread), comments=tuple(map(marked, thread.comments))) if permitted else thread

    def rename_repository(self, old: str, new: str) -> None:
        """If `new` is stored too, it keeps what it has and gains the issues that only `old` has."""
        with self.atomic():
            if old.lower() != new.lower() and self.repository(new):
                self.db.execute("update or ignore issues set repository = ? where repository = ?", [new, old])
                self.db.execute("delete from repositories where name = ?", [old])
            self.db.execute("update repositories set name = ? where name = ?", [new, old])
            # Saving again moves the URLs, and the changed digests have references read afresh.
            self.save_threads(_renamed(thread, old, new) for thread in self.threads())

    def forget(self, names: Iterable[str]) -> None:
        """Remove repositories and all that was derived from them, leaving none of their text in the file."""
        with self.atomic():
            self.db.conn.executemany("delete from repositories where name = ?", [[name] for name in names])
            # The search index keeps the words of deleted rows until it is rewritten.
            self.db.execute("insert into search_text (search_text) values ('rebuild')")
        self.db.execute("vacuum")
        blocked, _, _ = self.db.execute("pragma wal_checkpoint(truncate)").fetchone()
        if blocked:
            raise IssuekbError(
                "Could not finish: another program is reading the database, so the removed text is still in "
                "its files. Stop that program, then run `issuekb forget` with no name."
            )

    def changelog(self, repository: str) -> str | None:
        """The text of the main one. `store/releases.py` has the others."""
        row = self.db.execute("select changelog from repositories where name = ?", [repository]).fetchone()
        return row[0] if row else None

    def counts(self, repository: str) -> tuple[int, int]:
        """How many issues and comments a repository has."""
        issues, comments = self.db.execute(
            "select count(*), total((select count(*) from comments where issue_id = issues.id))"
            " from issues where repository = ?",
            [repository],
        ).fetchone()
        return issues, int(comments)

    def numbers(self, repository: str) -> list[int]:
        rows = self.db.execute("select number from issues where repository = ? order by number", [repository])
        return [number for (number,) in rows]

    def numbers_created(self, repository: str, *, since: str | None, before: str | None) -> list[int]:
        """The issues opened in a period, which None leaves open at that end."""
        rows = self.db.execute(
            "select number from issues where repository = ? and created_at >= ? and created_at < ?",
            [repository, since or "", before or "~"],
        )
        return [number for (number,) in rows]

    def thread(self, ref: Ref) -> Thread | None:
        query = "select * from issues where repository = ? and number = ?"
        rows = list(self.db.query(query, [ref.repository, ref.number]))
        return self.with_permissions(self._thread(rows[0])) if rows else None

    def require_thread(self, ref: Ref) -> Thread:
        found = self.thread(ref)
        if found is None:
            raise IssuekbError(f"{ref} is not in the database. Run `issuekb sync {ref.repository}` first.")
        return found

    def most_discussed(self, repository: str, fewest_people: int) -> list[int]:
        """The issues on which at least so many people have commented, those with the most first."""
        rows = self.db.execute(
            "select number from issues join comments on issues.id = issue_id"
            " where repository = ? and not comments.author_is_bot group by number"
            " having count(distinct comments.author) >= ?"
            " order by count(distinct comments.author) desc, number desc",
            [repository, fewest_people],
        )
        return [number for (number,) in rows]

    def reports_holding(self, repository: str, parts: Iterable[str]) -> list[int]:
        """The issues whose title and body have these in this order. It reads them all, in any letter case."""
        rows = self.db.execute(
            "select number from issues where repository = ? and title || ' ' || body like ?",
            [repository, f"%{'%'.join(parts)}%"],
        )
        return [number for (number,) in rows]

    def issue_with_comment(self, repository: str, comment_id: int) -> Ref | None:
        """Reads every comment's id, so it is for explaining a mistake."""
        row = self.db.execute(
            "select number from comments join issues on issues.id = issue_id"
            " where repository = ? and comments.id = ?",
            [repository, comment_id],
        ).fetchone()
        return Ref(repository, row[0]) if row else None

    def threads(self, repository: str | None = None) -> Iterator[Thread]:
        """Stream threads in the order of repository and number."""
        for name in [repository] if repository else [each.name for each in self.repositories()]:
            for number in self.numbers(name):
                if thread := self.thread(Ref(name, number)):
                    yield thread

    def save_threads(self, threads: Iterable[Thread]) -> int:
        """Add or replace threads, all or nothing. Returns how many differed from what was stored."""
        spelling: dict[str, str] = {}
        changed = 0
        with self.atomic():
            for thread in threads:
                if thread.repository not in spelling:
                    self.save_repository(thread.repository)
                    spelling[thread.repository] = self.require_repository(thread.repository).name
                changed += self._save(replace(thread, repository=spelling[thread.repository]))
        return changed

    def delete_threads(self, repository: str, numbers: Iterable[int]) -> None:
        with self.atomic():
            self.db.conn.executemany(
                "delete from issues where repository = ? and number = ?", [(repository, n) for n in numbers]
            )

    def _save(self, thread: Thread) -> bool:
        row = _issue_row(thread)
        comments = [_comment_row(comment) for comment in thread.comments]
        # Who is a maintainer changes what is derived from a thread.
        logins = {thread.author.login.lower(), *(each.author.login.lower() for each in thread.comments)}
        content = [row, comments, *sorted(logins & self.permitted(thread.repository))]
        row["digest"] = hashlib.blake2b(json.dumps(content).encode(), digest_size=12).hexdigest()
        saved = self.db.conn.execute(
            f"{_insert('issues', row)} on conflict (repository, number) do update set"
            f" {', '.join(f'{column} = excluded.{column}' for column in row)}"
            " where digest != excluded.digest returning id",
            row,
        ).fetchall()
        for (issue_id,) in saved:
            self.db.conn.execute("delete from comments where issue_id = ?", [issue_id])
            for position, comment in enumerate(comments):
                comment.update(issue_id=issue_id, position=position)
                self.db.conn.execute(_insert("comments", comment), comment)
        return bool(saved)

    def _thread(self, row: Row) -> Thread:
        comments = self.db.query("select * from comments where issue_id = ? order by position", [row["id"]])
        return Thread(
            **{column: row[column] for column in _PLAIN_ISSUE_COLUMNS},
            **_post_fields(row),
            locked=bool(row["locked"]),
            labels=tuple(json.loads(row["labels"])),
            is_discussion=bool(row["discussion"]),
            relates_to=tuple(json.loads(row["relates_to"])),
            duplicate_of=Ref.parse(row["duplicate_of"]) if row["duplicate_of"] else None,
            closing_pull_requests=_pulls(row["closing_pull_requests"]),
            mentioning_pull_requests=_pulls(row["mentioning_pull_requests"]),
            comments=tuple(
                Comment(
                    id=each["id"],
                    minimized=bool(each["minimized"]),
                    minimized_reason=each["minimized_reason"],
                    pinned=bool(each["pinned"]),
                    pinned_at=each["pinned_at"],
                    edit_time_unknown=bool(each["edit_time_unknown"]),
                    **_post_fields(each),
                )
                for each in comments
            ),
        )


_PLAIN_ISSUE_COLUMNS = (
    "repository",
    "number",
    "title",
    "title_at_open",
    "url",
    "state",
    "state_reason",
    "closed_at",
    "edited_at",
    "milestone",
)


def _renamed(thread: Thread, old: str, new: str) -> Thread:
    original = thread.duplicate_of
    if original and original == Ref(old, original.number):
        original = Ref(new, original.number)
    return replace(thread, url=thread.url.replace(f"/{old}/", f"/{new}/", 1), duplicate_of=original)


def _insert(table: str, row: Row) -> str:
    return f"insert into {table} ({', '.join(row)}) values ({', '.join(f':{column}' for column in row)})"


def _issue_row(thread: Thread) -> Row:
    return {
        **{column: getattr(thread, column) for column in _PLAIN_ISSUE_COLUMNS},
        **_post_row(thread),
        "locked": thread.locked,
        "labels": json.dumps(thread.labels, ensure_ascii=False),
        "discussion": thread.is_discussion,
        "relates_to": json.dumps(thread.relates_to),
        "duplicate_of": str(thread.duplicate_of) if thread.duplicate_of else None,
        "closing_pull_requests": json.dumps([each.as_record() for each in thread.closing_pull_requests]),
        "mentioning_pull_requests": json.dumps(
            [each.as_record() for each in thread.mentioning_pull_requests]
        ),
    }


def _pulls(column: str) -> tuple[PullRequest, ...]:
    return tuple(
        PullRequest(each["number"], each.get("merged_at"), "merged_at" in each, "state" in each)
        for each in json.loads(column)
    )


def _comment_row(comment: Comment) -> Row:
    return {
        "id": comment.id,
        "minimized": comment.minimized,
        "minimized_reason": comment.minimized_reason,
        "pinned": comment.pinned,
        "pinned_at": comment.pinned_at,
        "edit_time_unknown": comment.edit_time_unknown,
        **_post_row(comment),
    }


def _post_row(post: Thread | Comment) -> Row:
    return {
        "body": post.body,
        "created_at": post.created_at,
        "updated_at": post.updated_at,
        "author": post.author.login,
        "author_is_bot": post.author.is_bot,
        "author_association": post.author.association,
        "reactions": json.dumps(dict(post.reactions)),
    }


def _post_fields(row: Row) -> Row:
    return {
        "body": row["body"],
        "created_at": row["created_at"],
        "updated_at": row["updated_at"],
        "author": Author(row["author"], bool(row["author_is_bot"]), row["author_association"]),
        "reactions": tuple(json.loads(row["reactions"]).items()),
    }
