"""The maintainer's clean-up list: open issues that are fixed, shipped, answered or repeats of another."""

from dataclasses import replace

from issuekb.cleanup.records import Closable
from issuekb.cleanup.released import released
from issuekb.cleanup.repeats import Repeats
from issuekb.cleanup.settled import is_kept_open, settled
from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.problems.known import KnownProblems
from issuekb.progress import Progress, silent
from issuekb.store.rulings import RulingTable
from issuekb.store.search import Filters, SearchIndex
from issuekb.store.source import Store
from issuekb.threads import Ref

_WEAKEST = 0.35
"""Below this, so much speaks against an entry that it is not worth a maintainer's glance."""


def closables(
    store: Store, config: Config, grouping: Grouping, repository: str, progress: Progress = silent
) -> list[Closable]:
    """One entry for each issue, the strongest evidence first."""
    index, problems = SearchIndex(store), KnownProblems(store, config)
    repeats = Repeats(store, config, grouping)
    # Silence since the last sync is not the reporter's.
    today = max((each.created_at for each in index.outlines(repository).values()), default="")
    still_open = index.passing(Filters(repository, "open"), config.curation)
    found = []
    for done, (_, _, number) in enumerate(still_open, 1):
        progress(f"Reading the open issues of {repository}", done, len(still_open))
        issue = problems.member(Ref(repository, number))
        if not (is_kept_open(issue) or issue.thread.ref in config.curation.keep_open):
            answer = problems.alone(issue.thread.ref).answer
            cases = [released(issue, answer), repeats.of(issue), *settled(issue, answer, today)]
            strong = (each for each in cases if each and each.strength >= _WEAKEST)
            if standing := [each for each in strong if not _is_ruled_out(store, config, each)]:
                found.append(_combined(standing))
    return _without_circles(sorted(found, key=lambda each: (-each.strength, each.thread.number)))


def _is_ruled_out(store: Store, config: Config, case: Closable) -> bool:
    """The judge read the answer that the case rests on, and found that it is none."""
    ref = case.thread.ref
    if case.unconfirmed_answer is None or ref in config.curation.close:
        return False
    ruling = RulingTable(store).of(ref, "closing", ref.number)
    return ruling is not None and ruling.comment_id is None and case.unconfirmed_answer in ruling.offered


def _combined(cases: list[Closable]) -> Closable:
    """A release is the most useful thing to tell a reporter, so a certain one leads."""
    cases = sorted(cases, key=lambda each: -each.strength)
    lead = next((each for each in cases if each.fix and each.fix.certain), cases[0])
    signs = {sign.url or sign.says: sign for each in reversed(cases) for sign in each.signs}
    ordered = dict.fromkeys(sign.url or sign.says for each in (lead, *cases) for sign in each.signs)
    return replace(
        lead, strength=min(1, round(cases[0].strength, 3)), signs=tuple(signs[each] for each in ordered)
    )


def _without_circles(entries: list[Closable]) -> list[Closable]:
    """Two issues that point at each other must not both be closed."""
    points_to: dict[int, int] = {}
    kept = []
    for each in entries:
        if each.original:
            end = each.original.number
            while end in points_to:
                end = points_to[end]
            if end == each.thread.number:
                continue
            points_to[each.thread.number] = end
        kept.append(each)
    return kept
