"""The fix of a whole group, as far as it holds for the issue that was asked about."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.answers.fixes.finder import FixFinder, FixStatus
from issuekb.answers.members import Member
from issuekb.config import Config
from issuekb.config.changelogs import main_changelog
from issuekb.reading.changelog import Changelog
from issuekb.reading.versions import Version
from issuekb.store.releases import ReleaseTables
from issuekb.store.source import Store
from issuekb.threads import Ref


def fix_finder(store: Store, config: Config, repository: str, moment: str | None = None) -> FixFinder:
    tables = ReleaseTables(store)
    changelog = store.kept(
        (Changelog, repository),
        lambda: Changelog(tables.changelogs(repository), repository, tables.notes(repository)),
    )
    known = changelog.before(moment[:10]) if moment else changelog
    return FixFinder(known, main_changelog(config.changelog), config.curation)


def group_fix(finder: FixFinder, group: Sequence[Member]) -> tuple[FixStatus, Ref]:
    """With the report that it comes from. The first member is the issue that was asked about."""
    own = group[0]
    found = []
    # Another repository's releases have other numbers, and `finder` has not read its changelog.
    for each in (it for it in group if it.thread.repository.lower() == own.thread.repository.lower()):
        # A milestone on an issue closed in favour of another says when it was closed, not fixed.
        # Likewise, a pull request that names it names the original too.
        bare = replace(each.thread, milestone=None, mentioning_pull_requests=())
        thread = bare if each.redirect else each.thread
        status = finder.status(thread, each.posts, each.facts, each.version)
        found.append((status if each is own else _borrowed(status, own), each.thread.ref))
    return max(found, key=lambda it: _strength(it[0]))


def _strength(status: FixStatus) -> tuple[bool, ...]:
    return bool(status.fixed_in), bool(status.unreleased), bool(status.possibly_fixed_in)


def _borrowed(status: FixStatus, own: Member) -> FixStatus:
    """Another member's fix holds for this issue only as far as this issue does not contradict it."""
    fix = status.fixed_in or status.possibly_fixed_in
    version = Version.parse(fix.version) if fix else None
    if version and own.version and own.version >= version:
        return FixStatus()
    return FixStatus(possibly_fixed_in=fix) if fix and own.thread.state_reason == "reopened" else status
