"""The fix of a whole group, as far as it holds for its home issue."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.config import Config
from issuekb.config.changelogs import main_changelog
from issuekb.problems.fixes.finder import FixFinder
from issuekb.problems.fixes.records import FixStatus
from issuekb.problems.members import Member
from issuekb.reading.versions import Version
from issuekb.release_notes.history import stored_history
from issuekb.store.source import Store
from issuekb.threads import Ref


def fix_finder(store: Store, config: Config, repository: str, moment: str | None = None) -> FixFinder:
    known = stored_history(store, config, repository, moment).changelog
    return FixFinder(known, main_changelog(config.changelog), config.curation)


def group_fix(finder: FixFinder, group: Sequence[Member]) -> tuple[FixStatus, Ref]:
    """With the report that it comes from. The first member is the problem's home."""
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
    return tuple(map(bool, vars(status).values()))


def _borrowed(status: FixStatus, own: Member) -> FixStatus:
    """Another member's fix holds for this issue only as far as this issue does not contradict it."""
    if outlives(own, status):
        return FixStatus()
    # "It is fixed", with nothing to show for it, may mean only that reporter's case.
    if status.said_fixed or (status.planned and own.thread.state == "open"):
        return FixStatus()
    fix = status.fixed_in or status.possibly_fixed_in
    return FixStatus(possibly_fixed_in=fix) if fix and own.thread.state_reason == "reopened" else status


def outlives(member: Member, status: FixStatus) -> bool:
    """Whether a report names a version that already has the fix."""
    fix = status.fixed_in or status.possibly_fixed_in
    return bool(fix and member.version and member.version >= Version(fix.version))
