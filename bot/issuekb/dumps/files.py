"""Dump files. We write one thread a line, and read that, `gh` output, REST pages and github-to-sqlite."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from issuekb import limits
from issuekb.decoding import STDIN, open_bytes, source_name, text_lines
from issuekb.dumps import dialects
from issuekb.dumps.github_to_sqlite import database_records, is_sqlite
from issuekb.dumps.json_stream import json_objects
from issuekb.dumps.permissions import permission_fields, permissions_from_record
from issuekb.dumps.records import (
    Record,
    comment_from_record,
    objects,
    optional,
    record_from_thread,
    repository_of,
    thread_from_record,
)
from issuekb.dumps.releases import (
    changelogs_from_record,
    files_from_record,
    notes_from_record,
    release_fields,
)
from issuekb.dumps.verdicts import verdict_fields, verdicts_from_record
from issuekb.failure import IssuekbError
from issuekb.store.judgements import JudgementTable, PaidVerdicts
from issuekb.store.permissions import PermissionTable
from issuekb.store.releases import ReleaseTables
from issuekb.store.source import Store
from issuekb.threads import ChangelogFile, Permission, Ref, ReleaseNote, Thread

_RELEASE_FIELDS = frozenset({"repository_changelog", "repository_guides", "repository_releases"})


@dataclass(frozen=True)
class DumpedIssue:
    thread: Thread
    record: Record
    """What `thread` was made from, which shows the fields that the dump did not carry."""
    may_lack_comments: bool
    private: bool | None
    """None if the dump does not say."""
    verdicts: PaidVerdicts | None
    permissions: tuple[Permission, ...]


@dataclass(frozen=True)
class DumpedReleases:
    repository: str
    private: bool | None
    changelogs: tuple[ChangelogFile, ...]
    guides: tuple[ChangelogFile, ...]
    notes: tuple[ReleaseNote, ...]


@dataclass(frozen=True)
class DumpedComment:
    issue: Ref
    record: Record


@dataclass(frozen=True)
class DumpedPullRequest:
    """A pull request, which is counted and left out."""


@dataclass(frozen=True)
class Shortened:
    """Says that a text of the entry before it was over the limit, and was cut."""

    issue: Ref
    comment_id: int | None
    """None for the issue's own body."""


Dumped = DumpedIssue | DumpedReleases | DumpedComment | DumpedPullRequest | Shortened


def read_dump(path: Path, repository: str | None = None) -> Iterator[Dumped]:
    """Stream a file's checked entries. An error names the file and the line."""
    for place, page in _placed_records(path):
        try:
            for record in dialects.page_items(page):
                yield from _entries(record, repository)
        except IssuekbError as error:
            cause = str(error).removesuffix(".")
            raise IssuekbError(f"{place}: {cause}. Correct it, or make the dump again.") from error


def read_threads(path: Path, repository: str | None = None) -> Iterator[Thread]:
    """Just the issues of a file, each with the comments that its own record lists."""
    return (entry.thread for entry in read_dump(path, repository) if isinstance(entry, DumpedIssue))


def export_records(store: Store, repository: str | None = None) -> Iterator[dict[str, Any]]:
    """One record an issue. Each tells of privacy, if that is known; the first of releases and permissions.

    A repository with releases and no issue gets one record with only those.
    """
    tables = ReleaseTables(store)
    for each in [store.require_repository(repository)] if repository else store.repositories():
        once = release_fields(tables.changelogs(each.name), tables.notes(each.name), tables.guides(each.name))
        privacy = {"repository_private": each.private} if each.privacy_known else {}
        if once and not store.numbers(each.name):
            yield {"repository": each.name} | privacy | once
        once |= permission_fields(PermissionTable(store, each.name).all())
        for thread in store.threads(each.name):
            record = record_from_thread(thread) | verdict_fields(JudgementTable(store).paid(thread.ref))
            yield record | privacy | once
            once = {}


def _placed_records(path: Path) -> Iterator[tuple[str, Record]]:
    if path != STDIN and is_sqlite(path):
        yield from database_records(path)
        return
    name = source_name(path)
    with open_bytes(path) as stream:
        for line, record in json_objects(text_lines(stream, name, strict=True), name):
            yield f"{name}, line {line}", record


def _entries(record: Record, repository: str | None) -> Iterator[Dumped]:
    issue = dialects.commented_issue(record)
    if "number" not in record and "title" not in record and not _RELEASE_FIELDS.isdisjoint(record):
        yield _releases(record)
    elif dialects.is_pull_request(record):
        if not issue:
            yield DumpedPullRequest()
    elif issue:
        kept = _shortened(record)
        comment = comment_from_record(kept, "")  # checked now, while we know its line
        yield DumpedComment(issue, kept)
        if _is_too_long(record):
            yield Shortened(issue, comment.id)
    else:
        yield from _issue_entries(
            dialects.issue_record(record, repository), dialects.may_lack_comments(record)
        )


def _issue_entries(whole: Record, may_lack_comments: bool) -> Iterator[Dumped]:
    comments = objects(whole, "comments")
    record = {**_shortened(whole), **({"comments": list(map(_shortened, comments))} if comments else {})}
    thread = thread_from_record(record)
    yield DumpedIssue(
        thread,
        record,
        may_lack_comments,
        private=optional(record, "repository_private", bool),
        verdicts=verdicts_from_record(record),
        permissions=permissions_from_record(record),
    )
    if not _RELEASE_FIELDS.isdisjoint(record):
        yield _releases(record)
    if _is_too_long(whole):
        yield Shortened(thread.ref, None)
    for comment in filter(_is_too_long, comments):
        yield Shortened(thread.ref, comment_from_record(_shortened(comment), "").id)


def _releases(record: Record) -> DumpedReleases:
    return DumpedReleases(
        repository_of(record),
        optional(record, "repository_private", bool),
        changelogs_from_record(record),
        files_from_record(record, "repository_guides"),
        notes_from_record(record),
    )


def _is_too_long(post: Record) -> bool:
    return isinstance(body := post.get("body"), str) and len(body) > limits.BODY_CHARACTERS


def _shortened(post: Record) -> Record:
    """One pasted log must not cost the user a whole dump."""
    return {**post, "body": post["body"][: limits.BODY_CHARACTERS]} if _is_too_long(post) else post
