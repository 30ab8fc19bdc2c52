"""Merges dumps into the store. What a dump does not carry, or carries in an older form, stays as it is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from issuekb.dumps.files import Dumped, DumpedComment, DumpedIssue, DumpedReleases, Shortened
from issuekb.dumps.records import (
    Record,
    comment_from_record,
    comment_record,
    record_from_thread,
    thread_from_record,
)
from issuekb.progress import Progress, silent
from issuekb.store.judgements import JudgementTable
from issuekb.store.permissions import PermissionTable
from issuekb.store.releases import ReleaseTables
from issuekb.store.source import Repository, Store
from issuekb.threads import ChangelogFile, Comment, Ref, ReleaseNote, Thread


@dataclass(frozen=True)
class Imported:
    repositories: tuple[str, ...]
    issues: int
    comments: int
    changed: int
    older: int
    """Issues left alone because the stored copy is newer."""
    pull_requests: int
    stray_comments: int
    """Comments left out because their issue is neither in the dumps nor stored."""
    shortened: tuple[Shortened, ...]


def import_entries(store: Store, entries: Iterable[Dumped], progress: Progress = silent) -> Imported:
    """Store the entries, all or nothing. Comments may come before or after their issues."""
    counts: Counter[str] = Counter()
    changed: set[Ref] = set()
    loose: defaultdict[Ref, list[Record]] = defaultdict(list)
    shortened: list[Shortened] = []
    changelogs: dict[str, Sequence[ChangelogFile]] = {}
    notes: defaultdict[str, list[ReleaseNote]] = defaultdict(list)
    guides: defaultdict[str, list[ChangelogFile]] = defaultdict(list)
    newest: dict[str, str] = {}
    said_private: defaultdict[str, set[bool | None]] = defaultdict(set)
    with store.atomic():
        held_before = {each.name.lower(): each for each in store.repositories()}
        newest_stored = _newest_by_repository(store)
        for entry in entries:
            if isinstance(entry, DumpedComment):
                loose[entry.issue].append(entry.record)
            elif isinstance(entry, Shortened):
                shortened.append(entry)
            elif isinstance(entry, DumpedReleases):
                name = entry.repository.lower()
                store.save_repository(entry.repository)
                said_private[name].add(entry.private)
                newest.setdefault(name, "")
                changelogs |= {name: entry.changelogs} if entry.changelogs else {}
                guides[name] += entry.guides
                notes[name] += entry.notes
            elif isinstance(entry, DumpedIssue):
                thread, name = entry.thread, entry.thread.repository.lower()
                counts.update(issues=1, comments=len(thread.comments))
                stored = store.thread(thread.ref)
                if stored and _is_older(thread, stored):
                    counts["older"] += 1
                elif store.save_threads([_merged(stored, entry) if stored else thread]):
                    changed.add(thread.ref)
                said_private[name].add(entry.private)
                if entry.verdicts:
                    JudgementTable(store).restore(thread.ref, entry.verdicts)
                if entry.permissions:
                    table = PermissionTable(store, name)
                    table.save([*entry.permissions, *table.all()])
                newest[name] = max(newest.get(name, ""), thread.updated_at or thread.created_at)
                if counts["issues"] % 1000 == 0:
                    progress("Reading issues", counts["issues"], 0)
            else:
                counts["pull_requests"] += 1

        for ref, records in loose.items():
            stored = store.thread(ref)
            counts["comments" if stored else "stray"] += len(records)
            if stored and store.save_threads([_with_comments(stored, records, stored.comments)]):
                changed.add(ref)

        for name, said in said_private.items():
            _merge_privacy(store, name, said, held_before.get(name))

        tables = ReleaseTables(store)
        for name, files in changelogs.items():
            _merge_changelogs(tables, name, files, newest[name], newest_stored.get(name, ""))
        for name, dumped in notes.items():
            # Of two notes with one tag, or two guides with one path, the later in the list stays.
            held, is_older = tables.notes(name), newest[name] < newest_stored.get(name, "")
            tables.save_notes(name, [*dumped, *held] if is_older else [*held, *dumped])
            kept = tables.guides(name)
            tables.save_guides(name, [*guides[name], *kept] if is_older else [*kept, *guides[name]])

        return Imported(
            repositories=tuple(store.require_repository(name).name for name in newest),
            issues=counts["issues"],
            comments=counts["comments"],
            changed=len(changed),
            older=counts["older"],
            pull_requests=counts["pull_requests"],
            stray_comments=counts["stray"],
            shortened=tuple(shortened),
        )


def _merge_privacy(store: Store, name: str, said_private: set[bool | None], held: Repository | None) -> None:
    if True in said_private:
        store.save_repository(name, private=True)
    elif False in said_private:
        # A dump may be older than the day on which the repository was closed, to all or to `sync`.
        if held is None or not (held.privacy_known or held.sync_state):
            store.save_repository(name, private=False)
    elif held is None:
        store.mark_privacy_unknown(name)


def _merge_changelogs(
    tables: ReleaseTables, name: str, dumped: Sequence[ChangelogFile], dumped_at: str, stored_at: str
) -> None:
    held = tables.changelogs(name)
    # A changelog has no date: the issues beside it tell its age, and on a tie the longer is later.
    if held and (dumped_at, len(dumped[0].text)) < (stored_at, len(held[0].text)):
        return
    main = replace(dumped[0], path=dumped[0].path or (held[0].path if held else None))
    paths = {main.path, *(each.path for each in dumped)}
    tables.save_changelogs(name, [main, *dumped[1:], *(each for each in held[1:] if each.path not in paths)])


def _newest_by_repository(store: Store) -> dict[str, str]:
    query = "select lower(repository), max(coalesce(updated_at, created_at)) from issues group by repository"
    return dict(store.db.execute(query).fetchall())


def _is_older(thread: Thread, stored: Thread) -> bool:
    if thread.updated_at and stored.updated_at:
        return thread.updated_at < stored.updated_at
    return _last_activity(thread) < _last_activity(stored)


def _last_activity(thread: Thread) -> str:
    comments = (each.updated_at or each.created_at for each in thread.comments)
    return max(thread.created_at, thread.updated_at or "", thread.closed_at or "", *comments)


def _merged(stored: Thread, entry: DumpedIssue) -> Thread:
    record = {**_overlaid(record_from_thread(replace(stored, comments=())), entry.record), "comments": None}
    if "state" in entry.record or "closed_at" in entry.record:
        record["state"] = entry.thread.state
        if entry.thread.state == "open":
            record.update(closed_at=entry.thread.closed_at, state_reason=entry.thread.state_reason)
    thread = thread_from_record(record)

    known = {each.number: each for each in stored.closing_pull_requests if each.merge_is_known}
    pulls = tuple(
        each if each.merged_at else known.get(each.number, each) for each in thread.closing_pull_requests
    )
    listed, dumped_at = {each.id for each in entry.thread.comments}, _last_activity(entry.thread)
    kept = tuple(
        each
        for each in stored.comments
        if entry.may_lack_comments or each.id in listed or each.created_at > dumped_at
    )
    return _with_comments(
        replace(thread, closing_pull_requests=pulls), entry.record.get("comments") or (), kept
    )


def _with_comments(thread: Thread, records: Iterable[Record], stored: tuple[Comment, ...]) -> Thread:
    comments = {each.id: each for each in stored}
    for record in records:
        dumped = comment_from_record(record, thread.created_at)
        held = comments.get(dumped.id)
        comment = comment_from_record(
            _overlaid(comment_record(held), record) if held else record, thread.created_at
        )
        if held:
            comment = replace(comment, edit_time_unknown=_is_edit_time_unknown(held, dumped, comment.body))
        if held is None or (comment.updated_at or "") >= (held.updated_at or "") or not comment.updated_at:
            comments[comment.id] = comment
    ordered = list(comments.values())
    if len(ordered) > len(stored):
        ordered.sort(key=lambda each: each.created_at)
    return replace(thread, comments=tuple(ordered))


def _is_edit_time_unknown(held: Comment, dumped: Comment, body: str) -> bool:
    if dumped.updated_at:
        return dumped.edit_time_unknown
    # Dumps and GitHub may differ in line ends.
    if held.edit_time_unknown or body.split() != held.body.split():
        return True
    return dumped.edit_time_unknown and not held.edited_after(held.created_at)


def _overlaid(stored: Record, dumped: Record) -> Record:
    record = {**stored, **dumped}
    # gh does not say that a comment's author is a bot.
    user = dumped.get("user") or {}
    if "type" not in user and user.get("login") == stored["user"]["login"].removesuffix("[bot]"):
        record["user"] = stored["user"]
    return record
