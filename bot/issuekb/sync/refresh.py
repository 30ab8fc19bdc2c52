"""Updates everything that is derived from the stored threads: the index, the matches, then the problems."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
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
from issuekb.threads import Ref

_BATCH = 200
_GROWTH = 1.1
"""An issue is matched again once a crawl has added this much to the history before it."""


def refresh(
    store: Store, config: Config, progress: Progress = silent, deadline: float | None = None
) -> Indexed:
    """Stops cleanly after `deadline`, a `time.monotonic()` value. The next call carries on."""
    indexed = refresh_index(store, config, progress, deadline)
    if indexed.complete:
        _resolve_known_problems(store, config, progress, math.inf if deadline is None else deadline)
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
        due = [
            (number, older)
            for older, (number, chosen_from) in enumerate(table.match_status(name))
            if chosen_from is None or older > chosen_from * _GROWTH
        ]
        # Curation is applied when groups are read, so that editing it needs no indexing.
        matcher = Matcher(store, Config(model=config.model), repositories=())
        for start in range(0, len(due), _BATCH):
            if start and time.monotonic() > deadline:
                return False
            found = []
            for number, older in due[start : start + _BATCH]:
                weighed = matcher.replay(store.require_thread(Ref(name, number)))
                found.append(best_match(number, older, weighed))
            table.save_matches(name, found)
            progress(f"Grouping {name}", start + len(found), len(due))
    return True


def _resolve_known_problems(store: Store, config: Config, progress: Progress, deadline: float) -> None:
    """Those that several people have met."""
    problems = KnownProblems(store, config)
    for name in (each.name for each in store.repositories()):
        met = Audience(store, config.curation, name).problems(problems.grouping.all(name))
        homes = [group.canonical for group, demand in met if len(group.issues) > 1 or demand.is_common]
        for done, number in enumerate(reversed(homes), 1):
            problems.of(Ref(name, number))
            if done % _BATCH == 0 or done == len(homes):
                store.save_worked_out()
                progress(f"Finding answers in {name}", done, len(homes))
                if time.monotonic() > deadline:
                    return
