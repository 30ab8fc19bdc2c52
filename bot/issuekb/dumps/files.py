"""Dump files. We write one thread a line, and read that, `gh` output, REST pages and github-to-sqlite."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from issuekb.decoding import STDIN, open_bytes, source_name, text_lines
from issuekb.dumps import dialects
from issuekb.dumps.github_to_sqlite import database_records, is_sqlite
from issuekb.dumps.json_stream import json_objects
from issuekb.dumps.records import (
    Record,
    comment_from_record,
    optional,
    record_from_thread,
    thread_from_record,
)
from issuekb.failure import IssuekbError
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread, storable


@dataclass(frozen=True)
class DumpedIssue:
    thread: Thread
    record: Record
    """What `thread` was made from, which shows the fields that the dump did not carry."""
    may_lack_comments: bool
    private: bool
    changelog: str | None


@dataclass(frozen=True)
class DumpedComment:
    issue: Ref
    record: Record


@dataclass(frozen=True)
class DumpedPullRequest:
    """A pull request, which is counted and left out."""


Dumped = DumpedIssue | DumpedComment | DumpedPullRequest


def read_dump(path: Path, repository: str | None = None) -> Iterator[Dumped]:
    """Stream a file's checked entries. An error names the file and the line."""
    for place, page in _placed_records(path):
        try:
            for record in dialects.page_items(page):
                if entry := _entry(record, repository):
                    yield entry
        except IssuekbError as error:
            cause = str(error).removesuffix(".")
            raise IssuekbError(f"{place}: {cause}. Correct it, or make the dump again.") from error


def read_threads(path: Path, repository: str | None = None) -> Iterator[Thread]:
    """Just the issues of a file, each with the comments that its own record lists."""
    return (entry.thread for entry in read_dump(path, repository) if isinstance(entry, DumpedIssue))


def export_records(store: Store, repository: str | None = None) -> Iterator[dict[str, Any]]:
    """One record an issue. Every record of a private repository says so; the first carries the changelog."""
    for each in [store.require_repository(repository)] if repository else store.repositories():
        changelog = store.changelog(each.name)
        for thread in store.threads(each.name):
            record = record_from_thread(thread)
            if each.private:
                record["repository_private"] = True
            if changelog is not None:
                record["repository_changelog"], changelog = changelog, None
            yield record


def _placed_records(path: Path) -> Iterator[tuple[str, Record]]:
    if path != STDIN and is_sqlite(path):
        yield from database_records(path)
        return
    name = source_name(path)
    with open_bytes(path) as stream:
        for line, record in json_objects(text_lines(stream, name, strict=True), name):
            yield f"{name}, line {line}", record


def _entry(record: Record, repository: str | None) -> Dumped | None:
    issue = dialects.commented_issue(record)
    if dialects.is_pull_request(record):
        return None if issue else DumpedPullRequest()
    if issue:
        comment_from_record(record, "")  # checked now, while we know its line
        return DumpedComment(issue, record)
    ours = dialects.issue_record(record, repository)
    changelog = ours.get("repository_changelog")
    if not isinstance(changelog, str | None):
        raise IssuekbError("`repository_changelog` must be text")
    return DumpedIssue(
        thread_from_record(ours),
        ours,
        dialects.may_lack_comments(record),
        private=bool(optional(ours, "repository_private", bool)),
        changelog=changelog and storable(changelog),
    )
