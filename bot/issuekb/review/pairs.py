"""Each issue with its best match, sorted into bands of confidence, and what people have said of the pair."""

from dataclasses import dataclass

from issuekb.config import Config, Thresholds
from issuekb.matching.decision import level
from issuekb.matching.evidence import Evidence
from issuekb.matching.relations import Relations, Settlement
from issuekb.store.derived import Derived
from issuekb.store.edges import EdgeTable
from issuekb.store.search import SearchIndex
from issuekb.store.source import Store

RULE_LINKS, RULE_ANSWERS = 2.0, 3.0
"""The bands of the pairs that a rule shows whatever their confidence. No threshold is above them."""
_FLOORS = (0.2, Thresholds.links, 0.5, Thresholds.answer)
"""Where bands begin: at the thresholds worth choosing, and few enough for 30 decisions to fill."""


@dataclass(frozen=True)
class MatchedPair:
    number: int
    older: int
    confidence: float
    evidence: frozenset[Evidence]
    band: float
    """The lowest confidence of its band, or one of the rules' bands."""
    relation: Settlement | None
    is_open: bool
    """The newer of the two. Once it is closed, the tracker has dealt with it."""
    older_is_open: bool


def band_floors(thresholds: Thresholds) -> list[float]:
    return sorted({*_FLOORS, thresholds.links, thresholds.answer})


def matched_pairs(store: Store, config: Config, repository: str) -> list[MatchedPair]:
    """The pairs that the bot would show at the lowest threshold worth choosing."""
    edges = EdgeTable(store).all(repository)
    relations = Relations(edges, config.curation, repository)
    usable = {each.number for each in edges} - Derived(store).ignored(repository, config.curation)
    floors = band_floors(config.comment.thresholds)
    lowest = Thresholds(floors[0], config.comment.thresholds.answer)
    still_open = {n for n, each in SearchIndex(store).outlines(repository).items() if each.state == "open"}
    pairs = []
    for each in edges:
        if each.number not in usable or each.matched is None or each.matched not in usable:
            continue
        evidence = frozenset(map(Evidence, each.evidence.split()))
        if level(each.confidence, evidence, lowest) == "silence":
            continue
        band = _band(each.confidence, evidence, floors)
        relation = relations.between(each.number, each.matched)
        states = each.number in still_open, each.matched in still_open
        pairs.append(
            MatchedPair(each.number, each.matched, each.confidence, evidence, band, relation, *states)
        )
    return pairs


def _band(confidence: float, evidence: frozenset[Evidence], floors: list[float]) -> float:
    by_rule = level(0, evidence, Thresholds(1, 1))
    if by_rule == "silence" or confidence >= floors[-1]:
        return max(floor for floor in floors if floor <= confidence)
    return RULE_ANSWERS if by_rule == "answer" else RULE_LINKS
