"""Reads a github-to-sqlite database back into the REST records that it was made from."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from issuekb.failure import IssuekbError

Row = dict[str, Any]


def is_sqlite(path: Path) -> bool:
    # Looking into a pipe would eat its first bytes.
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def database_records(path: Path) -> Iterator[tuple[str, Row]]:
    """Each issue and then each comment, with its place in the file."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            connection.row_factory = sqlite3.Row
            yield from _records(connection, path)
    except sqlite3.DatabaseError as error:
        raise IssuekbError(f"Cannot read {path} ({error}). Make it again with github-to-sqlite.") from error


def _records(connection: sqlite3.Connection, path: Path) -> Iterator[tuple[str, Row]]:
    tables = {name for (name,) in connection.execute("select name from sqlite_master where type = 'table'")}
    if not {"issues", "users"} <= tables and "issue_comments" not in tables:
        raise IssuekbError(
            f"{path} holds no github-to-sqlite issues. Run `github-to-sqlite issues` on it or, "
            "if it is an issuekb database, import what `issuekb export` prints."
        )

    def rows(table: str) -> Iterator[Row]:
        return map(dict, connection.execute(f"select * from {table}") if table in tables else ())

    users, repositories, milestones, labels = (
        {row.get("id"): row for row in rows(table)} for table in ("users", "repos", "milestones", "labels")
    )
    labelled = defaultdict(list)
    for link in rows("issues_labels"):
        if label := labels.get(link.get("labels_id")):
            labelled[link.get("issues_id")].append(label)

    for row in rows("issues"):
        # Early versions wrote the repository's name where later ones write its id.
        named = row.get("repo")
        repository = repositories.get(named, {"full_name": named if isinstance(named, str) else None})
        issue = _post(row, users) | {
            "repository": repository.get("full_name"),
            "repository_private": None if repository.get("private") is None else bool(repository["private"]),
            "labels": labelled[row.get("id")],
            "milestone": milestones.get(row.get("milestone")),
            "locked": bool(row.get("locked")),
        }
        if repository.get("html_url"):
            issue["html_url"] = f"{repository['html_url']}/issues/{row.get('number')}"
        yield f"{path}, issues row {row.get('id')}", issue
    for row in rows("issue_comments"):
        yield f"{path}, issue_comments row {row.get('id')}", _post(row, users)


def _post(row: Row, users: dict[Any, Row]) -> Row:
    post = row | {"user": users.get(row.get("user"))}
    for column in ("reactions", "minimized"):
        if isinstance(row.get(column), str):
            # Text that is not JSON stays, for the record's own check to name.
            with suppress(ValueError, RecursionError):
                post[column] = json.loads(row[column])
    return post
