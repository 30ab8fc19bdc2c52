"""Updates everything that is derived from the stored threads: the index, the matches, then the problems."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from zlib import crc32

from issuekb.config import Config, Thresholds
from issuekb.index.build import Indexed, build
from issuekb.index.version import VERSION
from issuekb.matching.decision import decide
from issuekb.matching.edges import PresentEdges
from issuekb.matching.matcher import Matcher
from issuekb.matching.matches import Match
from issuekb.matching.ranker import WEIGHTS
from issuekb.problems.demand import Audience
from issuekb.problems.known import KnownProblems
from issuekb.progress import Progress, silent
from issuekb.store.derived import Derived
from issuekb.store.edges import BestMatch, EdgeTable
from issuekb.store.source import Store
from issuekb.store.workers import Batches, on_all_cores
from issuekb.threads import Ref

_RESOLVED_WITH = "problems"
_FEW_CHANGES = 200
"""After more than this, it is quicker to look for the common problems than to resolve all that changed."""
_GROWTH = 1.1
"""An issue is matched again once a crawl has added this much to the history before it."""


def refresh(
    store: Store, config: Config, progress: Progress = silent, deadline: float | None = None
) -> Indexed:
    """Stops cleanly after `deadline`, a `time.monotonic()` value. The next call carries on."""
    changed = {each.name: Derived(store).stale(each.name) for each in store.repositories()}
    if sum(map(len, changed.values())) > _FEW_CHANGES:
        Derived(store).set_setting(_RESOLVED_WITH, "")
    indexed = refresh_index(store, config, progress, deadline)
    if indexed.complete:
        _resolve_known_problems(store, config, changed, progress, math.inf if deadline is None else deadline)
    return indexed


def refresh_index(
    store: Store, config: Config, progress: Progress = silent, deadline: float | None = None
) -> Indexed:
    """All that is needed for a right result. Problems can wait until they are asked for."""
    until = math.inf if deadline is None else deadline
    PresentEdges(store, config.curation).save()
    indexed = build(store, config, progress, until)
    return replace(indexed, complete=indexed.complete and _match_new_issues(store, config, progress, until))


def best_match(number: int, older: int, weighed: Sequence[Match]) -> BestMatch:
    """The candidate that would be given as the answer, or else the likeliest."""
    decision = decide(weighed, Thresholds())
    likeliest = max(weighed, key=lambda match: match.confidence, default=None)
    best = decision.shown[0] if decision.level == "answer" else likeliest
    if best is None:
        return BestMatch(number, older)
    return BestMatch(number, older, best.ref.number, best.confidence, " ".join(sorted(best.evidence)))


def _match_new_issues(store: Store, config: Config, progress: Progress, deadline: float) -> bool:
    derived, table = Derived(store), EdgeTable(store)
    version = f"{VERSION} {crc32(WEIGHTS.read_bytes()):08x}"
    if derived.setting("ranker") != version:
        with store.atomic():
            table.discard_matches()
            derived.set_setting("ranker", version)
    for name in (each.name for each in store.repositories()):
        due = {
            number: older
            for older, (number, chosen_from) in enumerate(table.match_status(name))
            if chosen_from is None or older > chosen_from * _GROWTH
        }
        # Curation is applied when groups are read, so that editing it needs no indexing.
        for done, found in on_all_cores(store, partial(_match, Config(model=config.model), name), list(due)):
            table.save_matches(name, [replace(each, older_issues=due[each.number]) for each in found])
            progress(f"Grouping {name}", done, len(due))
            if done < len(due) and time.monotonic() > deadline:
                return False
    return True


def _match(config: Config, repository: str, store: Store, batches: Batches) -> Iterator[list[BestMatch]]:
    matcher = Matcher(store, config, repositories=())
    for batch in batches:
        yield [best_match(n, 0, matcher.replay(store.require_thread(Ref(repository, n)))) for n in batch]


def _resolve_known_problems(
    store: Store, config: Config, changed: Mapping[str, list[int]], progress: Progress, deadline: float
) -> None:
    """Those that several people have met. Once that is done, only those of the issues that changed."""
    problems, derived = KnownProblems(store, config), Derived(store)
    basis = problems.basis()
    for name, homes in changed.items():
        if derived.setting(_RESOLVED_WITH) != basis:
            met = Audience(store, config.curation, name).problems(problems.grouping.all(name))
            homes = [group.canonical for group, demand in met if len(group.issues) > 1 or demand.is_common]
        for done, _ in on_all_cores(store, partial(_resolve, config, name), homes[::-1]):
            store.save_worked_out()
            progress(f"Finding answers in {name}", done, len(homes))
            if time.monotonic() > deadline:
                return
    derived.set_setting(_RESOLVED_WITH, basis)


def _resolve(config: Config, repository: str, store: Store, batches: Batches) -> Iterator[int]:
    problems = KnownProblems(store, config)
    return (len([problems.of(Ref(repository, number)) for number in batch]) for batch in batches)
