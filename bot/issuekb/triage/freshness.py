"""Makes a suggestion rest on what GitHub says now, not on what the database last saw."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from issuekb.config import CommentRef, Config
from issuekb.failure import IssuekbError
from issuekb.github.client import Client, Postponed, Unavailable
from issuekb.github.crawl import Budget, crawl
from issuekb.github.reader import fetch_thread
from issuekb.github.repository import Remote, look_up
from issuekb.matching.judgements import Judging
from issuekb.progress import Warn
from issuekb.store.source import Store
from issuekb.sync.refresh import refresh_index
from issuekb.threads import Ref, Thread
from issuekb.triage.suggestion import Suggestion, suggest

_CRAWL_PAGES = 10
_CRAWL_SECONDS = 60
_INDEX_SECONDS = 90
_ADVICE = "Run the refresh workflow, or `issuekb sync`."


def catch_up(
    client: Client, store: Store, config: Config, remote: Remote, needed: Sequence[Ref], warn: Warn
) -> None:
    """Store and index what changed since the last sync, and those of its issues that are `needed`.

    The work is bounded, since a run that an issue started cannot keep it.
    """
    empty = not store.repositories()
    if empty:
        warn(f"There is no saved database, so only recently active issues are consulted. {_ADVICE}")
    budget = Budget(time.monotonic() + _CRAWL_SECONDS, _CRAWL_PAGES)
    outcome = crawl(client, store, remote, resume=False, budget=budget)
    for warning in outcome.warnings:
        warn(f"{outcome.repository}: {warning}")
    for ref in needed:
        if ref == Ref(remote.name, ref.number) and store.thread(ref) is None:
            _read_again(client, store, ref)
    indexed = refresh_index(store, config, deadline=time.monotonic() + _INDEX_SECONDS)
    if not (empty or (outcome.complete and indexed.complete)):
        warn(f"The database holds only part of {outcome.repository}, so a match may be missed. {_ADVICE}")


def readable_repositories(
    client: Client, store: Store, config: Config, names: Sequence[str], warn: Warn
) -> list[str]:
    """Those of the names that are stored and still readable. Notes which of them have become private."""
    readable = []
    for name in names:
        if store.repository(name) is None:
            warn(f"{name} is not in the database, so it is not consulted. {_ADVICE}")
            continue
        try:
            store.save_repository(name, private=look_up(client, name, config.changelog).private)
        except (Postponed, Unavailable):
            raise
        except IssuekbError as error:
            warn(f"{name} is not consulted. {error}")
        else:
            readable.append(name)
    return readable


def checked_suggestion(
    client: Client,
    store: Store,
    config: Config,
    report: Thread,
    repositories: Sequence[str],
    judging: Judging | None = None,
) -> Suggestion:
    return checked(client, store, config, lambda it: suggest(store, it, report, repositories, judging))


def checked(
    client: Client, store: Store, config: Config, suggesting: Callable[[Config], Suggestion]
) -> Suggestion:
    """A suggestion of which every issue and quote has just been read again.

    Editing, hiding or deleting a comment leaves its issue's update time alone, so catching up misses it.
    """
    before: dict[Ref, Thread] = {}
    while True:
        suggestion = suggesting(config)
        cited = {*(each.ref for each in suggestion.matches), *(each.issue for each in suggestion.sources)}
        cited.update(suggestion.fix_sources)
        stale = False
        for ref in sorted(cited - before.keys()):
            before[ref] = store.require_thread(ref)
            stale |= _read_again(client, store, ref)
        if stale:
            refresh_index(store, config, deadline=time.monotonic() + _INDEX_SECONDS)
            continue
        # People confirmed the old words, not the new ones.
        edited = [
            source
            for source in suggestion.sources
            if source not in config.curation.hide
            and _body(before[source.issue], source) != _body(store.require_thread(source.issue), source)
        ]
        if not edited:
            return suggestion
        config = replace(config, curation=replace(config.curation, hide=(*config.curation.hide, *edited)))


def _read_again(client: Client, store: Store, ref: Ref) -> bool:
    """Whether the stored thread had to be changed."""
    thread = fetch_thread(client, ref)
    if thread is None:
        store.delete_threads(ref.repository, [ref.number])
        return True
    return store.save_threads([replace(thread, repository=ref.repository)]) > 0


def _body(thread: Thread, post: CommentRef) -> list[str] | None:
    """The words of a post. A dump and GitHub may differ in line ends."""
    if post.comment_id is None:
        return thread.body.split()
    return next((each.body.split() for each in thread.comments if each.id == post.comment_id), None)
