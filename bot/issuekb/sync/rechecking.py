"""Finds the comments that were pinned, hidden, edited or deleted, none of which need move an issue's time."""

import time
from dataclasses import replace
from datetime import timedelta

from issuekb.config import Config
from issuekb.github.bookmark import Bookmark
from issuekb.github.client import Client, Overloaded, Postponed
from issuekb.github.reader import Reader, Unreadable
from issuekb.github.repository import Remote
from issuekb.matching.groups import Grouping
from issuekb.problems.growth import most_reported
from issuekb.store.source import Store
from issuekb.threads import Ref, timestamp

_BATCH = 100
"""Issues in one request, which then costs one point."""
_BETWEEN_ROUNDS = timedelta(hours=10)
"""A little less than lies between two scheduled refreshes."""


def recheck(client: Client, store: Store, config: Config, remote: Remote, deadline: float | None) -> int:
    """Reads such threads again, and says how many. It raises Postponed, and the next call carries on.

    Every call looks at the reports of the most reported problems, which is where the digest asks for a pin.
    All others are looked at in rounds, newest first.
    """
    bookmark = Bookmark.from_state(store.require_repository(remote.name).sync_state)
    reader = Reader(client, remote.name, reactions_apart=bookmark.reactions_apart)
    discussed = store.most_discussed(remote.name, 1)
    counts = most_reported(store, Grouping(store, config), remote.name)
    reported = [number for each in counts for number in each.group.issues]
    # Home issues go first, or two large groups would take every place.
    watched = list(
        dict.fromkeys([*(it.group.canonical for it in counts[: _BATCH // 2]), *reported, *discussed])
    )
    changed = _read_changed(reader, store, remote.name, watched[:_BATCH], deadline)
    if bookmark.recheck_below is None:
        if (bookmark.rechecked_at or "") > timestamp(remote.seen_at - _BETWEEN_ROUNDS):
            return changed
        bookmark = replace(bookmark, rechecked_at=timestamp(remote.seen_at))
    others = sorted(set(discussed) - set(watched[:_BATCH]), reverse=True)
    left = [each for each in others if bookmark.recheck_below is None or each < bookmark.recheck_below]
    while True:
        batch, left = left[:_BATCH], left[_BATCH:]
        changed += _read_changed(reader, store, remote.name, batch, deadline)
        bookmark = replace(bookmark, recheck_below=batch[-1] if left else None)
        store.save_repository(remote.name, sync_state=bookmark.state())
        if not left:
            return changed


def _read_changed(reader: Reader, store: Store, name: str, numbers: list[int], deadline: float | None) -> int:
    if numbers and deadline is not None and time.monotonic() >= deadline:
        raise Postponed("It used up its time. Run `issuekb sync` to continue.")
    changed = 0
    for number in reader.outdated([store.require_thread(Ref(name, each)) for each in numbers]):
        try:
            changed += store.save_threads(filter(None, [reader.thread(number)]))
        except (Overloaded, Unreadable):
            continue  # the next round tries again
    return changed
