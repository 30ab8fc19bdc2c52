"""Brings a stored repository up to date with GitHub. It can stop anywhere, and the next run continues."""

import time
from dataclasses import dataclass, replace
from datetime import timedelta

from issuekb.github.bookmark import Bookmark, Sweep
from issuekb.github.client import BadCursor, Client, Overloaded, Postponed
from issuekb.github.reader import Page, Reader, Unreadable
from issuekb.github.releases import changed_files, read_notes
from issuekb.github.repository import Remote
from issuekb.progress import Progress, silent
from issuekb.store.permissions import PermissionTable
from issuekb.store.releases import ReleaseTables
from issuekb.store.source import Store
from issuekb.threads import Ref, timestamp

_OVERLAP = timedelta(minutes=2)  # a change can reach the issue list a little after its own time


@dataclass(frozen=True)
class Budget:
    """How much a crawl may do. It always tries one page, and ends the page that it is on."""

    deadline: float | None = None
    """A `time.monotonic()` value."""
    pages: int | None = None
    """A sweep's last page is free, so that catching up never starves the history."""


@dataclass(frozen=True)
class Crawled:
    repository: str
    """The name that GitHub and the store now use."""
    changed: int
    removed: int
    stopped: str | None
    """Why the crawl ended early, as sentences for the user."""
    warnings: tuple[str, ...]

    @property
    def complete(self) -> bool:
        return self.stopped is None


def crawl(
    client: Client,
    store: Store,
    remote: Remote,
    *,
    full: bool = False,
    resume: bool = True,
    budget: Budget | None = None,
    progress: Progress = silent,
) -> Crawled:
    """Store what changed, newest first, then go on with what earlier runs left unfinished.

    `full` also reads every issue again, and removes those that are gone. Without `resume`, earlier
    runs' work is left for later: that suits a run that can't keep its database.
    """
    return _Crawl(client, store, remote, budget or Budget(), progress).run(full, resume)


class _Crawl:
    def __init__(self, client: Client, store: Store, remote: Remote, budget: Budget, progress: Progress):
        self._client, self._store, self._remote = client, store, remote
        self._budget, self._progress = budget, progress
        self._bookmark = adopt(store, remote)
        self._reader = Reader(
            client,
            remote.name,
            page_size=self._bookmark.page_size,
            reactions_apart=self._bookmark.reactions_apart,
        )
        self._pages = self._changed = self._removed = 0
        self._warnings: list[str] = []

    def run(self, full: bool, resume: bool) -> Crawled:
        stopped = None
        try:
            with self._client.until(self._budget.deadline):
                self._refresh_changelogs()
                self._refresh_release_notes(full, resume)
                self._read_issues(full, resume)
        except Postponed as reason:
            stopped = str(reason)
            # Or a run with little time would spend it on the same timeouts again and again.
            self._mark(replace(self._bookmark, page_size=self._reader.page_size))
        if self._bookmark.sweeps and not stopped:
            stopped = "An earlier crawl is unfinished. Run `issuekb sync` to continue it."
        if unread := self._bookmark.unread:
            listed = ", ".join(f"#{number}" for number in unread[:10]) + (" and more" if unread[10:] else "")
            self._warnings.append(f"Could not read {listed}. The next sync tries again.")
        return Crawled(self._remote.name, self._changed, self._removed, stopped, tuple(self._warnings))

    def _read_issues(self, full: bool, resume: bool) -> None:
        left = self._bookmark.sweeps
        if self._bookmark.since is None:
            sweeps = [Sweep(full=full)]
        else:
            sweeps = [Sweep(self._bookmark.since), *left]
            if full and not any(sweep.full for sweep in left):
                sweeps.append(Sweep(full=True))
        since = timestamp(self._remote.seen_at - _OVERLAP)
        if self._bookmark.since is None:
            self._bookmark = replace(self._bookmark, rechecked_at=since)
        self._bookmark = replace(self._bookmark, since=since, sweeps=tuple(sweeps))
        self._walk(leave=0 if resume else len(left))
        if self._pages or len(sweeps) > 1:
            # That took several pages, and issues may have changed between them.
            self._bookmark = replace(self._bookmark, sweeps=(Sweep(since), *self._bookmark.sweeps))
            self._walk(leave=len(self._bookmark.sweeps) - 1)
        if resume:
            self._retry_unread()

    def _walk(self, leave: int) -> None:
        while len(self._bookmark.sweeps) > leave:
            sweep, *others = self._bookmark.sweeps
            order = "CREATED_AT" if sweep.full else "UPDATED_AT"
            try:
                page = self._reader.page(order, sweep.since, sweep.cursor)
            except BadCursor:
                sweep = Sweep(sweep.since, sweep.full)
                page = self._reader.page(order, sweep.since, None)
            self._save(page, sweep, others)
            if page.next_cursor:
                self._pages += 1
                self._check_budget(page)

    def _save(self, page: Page, sweep: Sweep, others: list[Sweep]) -> None:
        read = {thread.number for thread in page.threads}
        reached = (page.last_created_at or sweep.reached) if page.next_cursor else None
        gone = []
        if sweep.full and (reached or not page.next_cursor):
            stored = self._store.numbers_created(self._remote.name, since=reached, before=sweep.reached)
            gone = self._reader.absent([number for number in stored if number not in read])
        done = sweep.done + len(read) + len(page.unread)
        rest = (
            [replace(sweep, cursor=page.next_cursor, reached=reached, done=done)] if page.next_cursor else []
        )
        with self._store.atomic():
            self._changed += self._store.save_threads(page.threads)
            self._store.delete_threads(self._remote.name, gone)
            self._mark(
                replace(
                    self._bookmark,
                    sweeps=(*rest, *others),
                    unread=tuple(sorted({*self._bookmark.unread, *page.unread} - read)),
                    page_size=self._reader.page_size,
                    reactions_apart=self._reader.shape.reactions_apart,
                )
            )
        self._removed += len(gone)
        if done:
            self._progress(f"Crawling {self._remote.name}", done, max(done, page.total) if rest else done)

    def _check_budget(self, page: Page) -> None:
        if page.points_are_low:
            raise Postponed("GitHub's hourly rate limit is nearly reached. Run this again in an hour.")
        if self._is_late() or (self._budget.pages is not None and self._pages >= self._budget.pages):
            raise Postponed("It used up its time or pages. Run `issuekb sync` to continue.")

    def _is_late(self) -> bool:
        return self._budget.deadline is not None and time.monotonic() >= self._budget.deadline

    def _retry_unread(self) -> None:
        for number in self._bookmark.unread:
            if self._is_late():
                return
            try:
                thread = self._reader.thread(number)
            except (Overloaded, Unreadable):
                continue
            with self._store.atomic():
                if thread:
                    self._changed += self._store.save_threads([thread])
                else:
                    self._removed += self._store.thread(Ref(self._remote.name, number)) is not None
                    self._store.delete_threads(self._remote.name, [number])
                unread = tuple(each for each in self._bookmark.unread if each != number)
                self._mark(replace(self._bookmark, unread=unread))

    def _refresh_changelogs(self) -> None:
        tables, warn = ReleaseTables(self._store), self._warnings.append
        client, remote = self._client, self._remote
        if changed := changed_files(
            client, remote, "changelog", tables.changelogs, self._bookmark.changelogs, warn
        ):
            with self._store.atomic():
                tables.save_changelogs(remote.name, changed[0])
                self._mark(replace(self._bookmark, changelogs=changed[1]))
        if changed := changed_files(client, remote, "guide", tables.guides, self._bookmark.guides, warn):
            with self._store.atomic():
                tables.save_guides(remote.name, changed[0])
                self._mark(replace(self._bookmark, guides=changed[1]))

    def _refresh_release_notes(self, full: bool, resume: bool) -> None:
        tables, had_all = ReleaseTables(self._store), self._bookmark.has_all_releases
        stored = tables.notes(self._remote.name)
        read = read_notes(
            self._client,
            self._remote,
            stored,
            whole=full or not had_all,
            must_stop=lambda: not resume or self._is_late(),
        )
        if read is None:
            self._warnings.append("Could not read the releases. Check that the token has `contents: read`.")
        elif read.finished != had_all or set(read.notes) != set(stored):
            with self._store.atomic():
                tables.save_notes(self._remote.name, read.notes)
                self._mark(replace(self._bookmark, has_all_releases=read.finished))

    def _mark(self, bookmark: Bookmark) -> None:
        self._store.save_repository(self._remote.name, sync_state=bookmark.state())
        self._bookmark = bookmark


def adopt(store: Store, remote: Remote) -> Bookmark:
    """Store the repository under its present name, whichever name we knew it by, and find its bookmark."""
    with store.atomic():
        for stored in store.repositories():
            known_id = Bookmark.from_state(stored.sync_state).repository_id
            named = stored.name.lower() in (remote.asked_as.lower(), remote.name.lower())
            if stored.name != remote.name and (known_id == remote.id or (named and known_id is None)):
                store.rename_repository(stored.name, remote.name)
        store.save_repository(remote.name, private=remote.private)
        bookmark = Bookmark.from_state(store.require_repository(remote.name).sync_state)
        if bookmark.repository_id not in (None, remote.id):
            # Another repository has taken the name, so nothing stored under it can be trusted.
            bookmark = Bookmark(since=timestamp(remote.seen_at - _OVERLAP), sweeps=(Sweep(full=True),))
            ReleaseTables(store).save_changelogs(remote.name, [])
            ReleaseTables(store).save_guides(remote.name, [])
            ReleaseTables(store).save_notes(remote.name, [])
            PermissionTable(store, remote.name).save([])
        bookmark = replace(bookmark, repository_id=remote.id)
        store.save_repository(remote.name, sync_state=bookmark.state())
    return bookmark
