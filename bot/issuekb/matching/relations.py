"""What people have settled about two issues, and how that overrules the matcher."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from issuekb.config import Curation
from issuekb.matching.evidence import Evidence
from issuekb.matching.matches import Match
from issuekb.store.edges import Edges, EdgeTable
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

Settlement = Literal["same", "related", "different", "marked"]
"""The first three are decisions in the config. `marked` is the tracker's own word that they are the same."""

_AS_EVIDENCE: dict[Settlement | None, set[Evidence]] = {
    "same": {Evidence.DECIDED_SAME},
    "related": {Evidence.DECIDED_RELATED},
    "different": {Evidence.DECIDED_DIFFERENT},
}


def joined_by(pairs: Iterable[tuple[int, int]]) -> dict[int, set[int]]:
    """Map each issue in a pair to all the issues that pairs join it to, itself included."""
    joined: dict[int, set[int]] = {}
    for pair in pairs:
        small, large = sorted((joined.setdefault(number, {number}) for number in pair), key=len)
        large |= small
        joined.update(dict.fromkeys(small, large))
    return joined


class Relations:
    """What is settled about any two issues of a repository, directly or through others."""

    def __init__(self, edges: list[Edges], curation: Curation, repository: str) -> None:
        def numbers(refs: tuple[Ref, ...]) -> list[int]:
            return [ref.number for ref in refs if ref == Ref(repository, ref.number)]

        marks = [(each.number, each.marked) for each in edges if each.marked]
        merges = [(joined[0], other) for joined in map(numbers, curation.merge) for other in joined[1:]]
        self._marked, self._joined = joined_by(marks), joined_by([*marks, *merges])
        self._parted: defaultdict[int, dict[int, Settlement]] = defaultdict(dict)
        kinds: dict[Settlement, tuple[tuple[Ref, ...], ...]] = {
            "related": curation.related,
            "different": curation.split,
        }
        for relation, lists in kinds.items():
            for parted in map(numbers, lists):
                for number in parted:
                    self._parted[number] |= {other: relation for other in parted if other != number}

    def between(self, one: int, other: int) -> Settlement | None:
        if direct := self._parted[one].get(other):
            return direct
        if other in self._marked.get(one, ()):
            return "marked"
        theirs = self._joined.get(other, {other})
        if one in theirs:
            return "same"
        ours = sorted(self._joined.get(one, {one}))
        return next((self._parted[n][m] for n in ours for m in theirs if m in self._parted[n]), None)


def with_decisions(
    store: Store, curation: Curation, report: Thread, weighed: Sequence[Match]
) -> Sequence[Match]:
    """The candidates, with what a maintainer has decided about this very report. The merged ones lead."""
    named = {other for refs in (*curation.merge, *curation.apart) if report.ref in refs for other in refs}
    if not named:
        return weighed
    home = report.repository
    relations = Relations(EdgeTable(store).all(home), curation, home)

    def decided(match: Match) -> Match:
        is_home = match.ref == Ref(home, match.ref.number)
        relation = relations.between(report.number, match.ref.number) if is_home else None
        return replace(match, evidence=match.evidence | _AS_EVIDENCE.get(relation, set()))

    missed = filter(None, map(store.thread, sorted(named - {each.ref for each in weighed})))
    older = (each for each in missed if each.created_at < report.created_at and not curation.ignores(each))
    added = [decided(Match(each.ref, 0.0)) for each in older]
    wanted = [each for each in added if each.evidence - {Evidence.DECIDED_DIFFERENT}]
    return sorted(
        [*map(decided, weighed), *wanted], key=lambda each: Evidence.DECIDED_SAME not in each.evidence
    )
