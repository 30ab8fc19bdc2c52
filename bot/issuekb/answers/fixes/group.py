"""The fix of a whole group, as far as it holds for the issue that was asked about."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.answers.fixes.finder import FixFinder, FixStatus
from issuekb.answers.members import Member
from issuekb.config import Config
from issuekb.reading.changelog import Changelog
from issuekb.reading.versions import Version
from issuekb.store.source import Store


def fix_finder(store: Store, config: Config, repository: str) -> FixFinder:
    changelog = store.kept(
        (Changelog, repository), lambda: Changelog(store.changelog(repository) or "", repository)
    )
    return FixFinder(changelog, config.changelog)


def group_fix(finder: FixFinder, group: Sequence[Member]) -> FixStatus:
    """The first member is the issue that was asked about."""
    own = group[0]
    found = []
    for each in group:
        # A milestone on an issue closed in favour of another says when it was closed, not fixed.
        thread = replace(each.thread, milestone=None) if each.redirect else each.thread
        status = finder.status(thread, each.posts, each.facts, each.version)
        found.append(status if each is own else _borrowed(status, own))
    return max(found, key=lambda it: (bool(it.fixed_in), bool(it.unreleased), bool(it.possibly_fixed_in)))


def _borrowed(status: FixStatus, own: Member) -> FixStatus:
    """Another member's fix holds for this issue only as far as this issue does not contradict it."""
    fix = status.fixed_in or status.possibly_fixed_in
    version = Version.parse(fix.version) if fix else None
    if version and own.version and own.version >= version:
        return FixStatus()
    return FixStatus(possibly_fixed_in=fix) if fix and own.thread.state_reason == "reopened" else status
