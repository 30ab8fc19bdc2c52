"""Each issue with its best match, sorted into bands of confidence, and what people have said of the pair."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from issuekb.config import Config, Curation, Thresholds
from issuekb.matching.decision import level
from issuekb.matching.evidence import Evidence
from issuekb.service.truth import problems
from issuekb.store.derived import Derived
from issuekb.store.edges import Edges, EdgeTable
from issuekb.store.source import Store
from issuekb.threads import Ref

Relation = Literal["same", "related", "different", "marked"]
"""The first three are decisions in the config. `marked` is the tracker's own word that they are the same."""

BY_RULE = 2.0
"""The band of the pairs that a rule shows whatever their confidence. No threshold is above it."""
_FLOORS = (0.2, Thresholds.links, 0.5, Thresholds.answer)
"""Where bands begin: at the thresholds worth choosing, and few enough for 30 decisions to fill."""


@dataclass(frozen=True)
class MatchedPair:
    number: int
    older: int
    confidence: float
    evidence: frozenset[Evidence]
    band: float
    """The lowest confidence of its band, or `BY_RULE`."""
    relation: Relation | None


class Relations:
    """What is settled about any two issues of a repository, directly or through others."""

    def __init__(self, edges: list[Edges], curation: Curation, repository: str) -> None:
        def numbers(refs: tuple[Ref, ...]) -> list[int]:
            return [ref.number for ref in refs if ref == Ref(repository, ref.number)]

        marks = [(each.number, each.marked) for each in edges if each.marked]
        merges = [(joined[0], other) for joined in map(numbers, curation.merge) for other in joined[1:]]
        self._marked, self._joined = problems(marks), problems([*marks, *merges])
        self._parted: defaultdict[int, dict[int, Relation]] = defaultdict(dict)
        kinds: dict[Relation, tuple[tuple[Ref, ...], ...]] = {
            "related": curation.related,
            "different": curation.split,
        }
        for relation, lists in kinds.items():
            for parted in map(numbers, lists):
                for number in parted:
                    self._parted[number] |= {other: relation for other in parted if other != number}

    def between(self, one: int, other: int) -> Relation | None:
        if direct := self._parted[one].get(other):
            return direct
        if other in self._marked.get(one, ()):
            return "marked"
        theirs = self._joined.get(other, {other})
        if one in theirs:
            return "same"
        ours = sorted(self._joined.get(one, {one}))
        return next((self._parted[n][m] for n in ours for m in theirs if m in self._parted[n]), None)


def band_floors(thresholds: Thresholds) -> list[float]:
    return sorted({*_FLOORS, thresholds.links, thresholds.answer})


def matched_pairs(store: Store, config: Config, repository: str) -> list[MatchedPair]:
    """The pairs that the bot would show at the lowest threshold worth choosing."""
    edges = EdgeTable(store).all(repository)
    relations = Relations(edges, config.curation, repository)
    usable = {each.number for each in edges} - Derived(store).ignored(repository, config.curation)
    floors = band_floors(config.comment.thresholds)
    lowest = Thresholds(floors[0], config.comment.thresholds.answer)
    pairs = []
    for each in edges:
        if each.number not in usable or each.matched is None or each.matched not in usable:
            continue
        evidence = frozenset(map(Evidence, each.evidence.split()))
        if level(each.confidence, evidence, lowest) == "silence":
            continue
        by_rule = level(each.confidence, evidence, Thresholds(BY_RULE, BY_RULE)) != "silence"
        band = BY_RULE if by_rule else max(floor for floor in floors if floor <= each.confidence)
        relation = relations.between(each.number, each.matched)
        pairs.append(MatchedPair(each.number, each.matched, each.confidence, evidence, band, relation))
    return pairs
