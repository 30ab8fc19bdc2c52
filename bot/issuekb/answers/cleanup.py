"""The maintainer's clean-up list: open issues that are probably duplicates or already fixed."""

from collections.abc import Iterator
from dataclasses import dataclass

from issuekb.answers.answer import Answerer
from issuekb.answers.records import UpgradeAdvice
from issuekb.answers.upgrade import upgrade_advice
from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.progress import Progress, silent
from issuekb.store.search import Filters, SearchIndex
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread


@dataclass(frozen=True)
class Leftover:
    """An open issue, with at least one of `original` and `fix`."""

    thread: Thread
    original: Thread | None
    confidence: float | None
    """In the original, unless the two are already in one group."""
    fix: UpgradeAdvice | None


def leftovers(
    store: Store, config: Config, grouping: Grouping, repository: str, progress: Progress = silent
) -> list[Leftover]:
    """The surest first: fixed, then grouped with an original, then by confidence."""
    found = list(_leftovers(store, config, grouping, repository, progress))
    return sorted(found, key=_doubt)


def _leftovers(
    store: Store, config: Config, grouping: Grouping, repository: str, progress: Progress
) -> Iterator[Leftover]:
    answerer = Answerer(store, config)
    still_open = SearchIndex(store).passing(Filters(repository, "open"), config.curation)
    for done, (_, _, number) in enumerate(still_open, 1):
        thread = store.require_thread(Ref(repository, number))
        group = grouping.of(thread.ref)
        original, confidence = None, None
        if group.canonical != number:
            original = store.require_thread(Ref(repository, group.canonical))
        elif len(group.issues) == 1 and (probable := grouping.probable_original(thread.ref)):
            original, confidence = _unless_doubtful(store, config, thread, *probable)
        # Only the original's fix is borrowed: a later report that was fixed may be a lookalike.
        fix = upgrade_advice(answerer.answer(thread.ref, [group.canonical]), thread)
        if fix and fix.kind == "regression":
            fix = None
        # Someone who reopened an issue has already decided against closing it.
        if (original or fix) and thread.state_reason != "reopened":
            yield Leftover(thread, original, confidence, fix)
        progress(f"Reading the open issues of {repository}", done, len(still_open))


def _unless_doubtful(
    store: Store, config: Config, thread: Thread, match: Ref, confidence: float
) -> tuple[Thread | None, float | None]:
    original = store.thread(match)
    is_split = any(thread.ref in apart and match in apart for apart in config.curation.split)
    if not original or confidence < config.comment.threshold or is_split or config.curation.ignores(original):
        return None, None
    return original, confidence


def _doubt(leftover: Leftover) -> tuple[bool, bool, float, int]:
    is_fixed = bool(leftover.fix and leftover.fix.certain)
    return not is_fixed, not leftover.original, -(leftover.confidence or 1), leftover.thread.number
