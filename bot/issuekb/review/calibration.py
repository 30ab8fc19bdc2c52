"""How right each threshold is on this tracker, by the maintainer's decisions on pairs.

A review draws evenly from each band of confidence, though the low ones hold far more pairs, and never asks
about a pair that the tracker has marked. So each band's decisions stand only for its own undecided pairs.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from issuekb.config import Config
from issuekb.matching.decision import level
from issuekb.matching.relations import Settlement
from issuekb.review.pairs import (
    RULE_ANSWERS,
    RULE_LINKS,
    MatchedPair,
    band_floors,
    matched_pairs,
)
from issuekb.store.source import Store

ENOUGH_DECISIONS = 30
_FEWEST_IN_A_BAND = 3
"""With fewer, a band's share is a guess, and so is every figure that includes it."""
_RANGE = (0.05, 0.95)
_DRAWS = 4000


@dataclass(frozen=True)
class Band:
    name: str
    pairs: int
    marked: int
    same: int
    related: int
    different: int

    @property
    def decided(self) -> int:
        return self.same + self.related + self.different


@dataclass(frozen=True)
class Estimate:
    share: float
    low: float
    high: float
    """The true share is between these two, nine times in ten."""


@dataclass(frozen=True)
class Rightness:
    """Of the best matches that a threshold lets through. An estimate is None where a band lacks decisions."""

    threshold: float
    pairs: int
    decided: int
    same: Estimate | None
    worth_a_link: Estimate | None


@dataclass(frozen=True)
class Calibration:
    decided: int
    needed: int
    """How many more decisions the estimates wait for. Until it is 0, there are none."""
    bands: Sequence[Band]
    links: Sequence[Rightness] = ()
    answers: Rightness | None = None


def calibrate(store: Store, config: Config, repository: str) -> Calibration:
    thresholds = config.comment.thresholds
    pairs, floors = matched_pairs(store, config, repository), band_floors(thresholds)
    names = {floor: f"{floor:.2f} to {top:.2f}" for floor, top in pairwise([*floors, 1])}
    names |= {RULE_LINKS: "rule: link", RULE_ANSWERS: "rule: answer"}
    bands = [_band(name, [each for each in pairs if each.band == band]) for band, name in names.items()]
    decided = sum(each.decided for each in bands)
    askable = sum(each.relation is None and each.is_open and each.older_is_open for each in pairs)
    needed = min(max(ENOUGH_DECISIONS - decided, 0), askable)
    if needed or not decided:
        return Calibration(decided, needed, bands)
    links = [_rightness(floor, [each for each in pairs if each.band >= floor]) for floor in floors]
    answers = [each for each in pairs if level(each.confidence, each.evidence, thresholds) == "answer"]
    return Calibration(decided, 0, bands, links, _rightness(thresholds.answer, answers))


def _band(name: str, pairs: Sequence[MatchedPair]) -> Band:
    said = Counter(each.relation for each in pairs)
    return Band(name, len(pairs), said["marked"], said["same"], said["related"], said["different"])


def _rightness(threshold: float, pairs: Sequence[MatchedPair]) -> Rightness:
    same, worth_a_link = _estimate(pairs, {"same"}), _estimate(pairs, {"same", "related"})
    return Rightness(threshold, len(pairs), _band("", pairs).decided, same, worth_a_link)


def _estimate(pairs: Sequence[MatchedPair], right: Collection[Settlement]) -> Estimate | None:
    """The range comes from drawing each band's undecided pairs from what its decisions allow."""
    if not pairs:
        return None
    chance = np.random.default_rng(0)
    expected, samples = 0.0, np.zeros(_DRAWS)
    for floor in sorted({each.band for each in pairs}):
        said = Counter(each.relation for each in pairs if each.band == floor)
        marked, undecided = said.pop("marked", 0), said.pop(None, 0)
        yes, decided = sum(said[each] for each in right), said.total()
        if undecided and decided < _FEWEST_IN_A_BAND:
            return None
        expected += marked + yes + undecided * yes / max(decided, 1)
        # A flat prior, so that five of five still leaves room for doubt.
        samples += marked + yes + chance.binomial(undecided, chance.beta(yes + 1, decided - yes + 1, _DRAWS))
    share = expected / len(pairs)
    low, high = (np.quantile(samples, _RANGE) / len(pairs)).tolist()
    return Estimate(round(share, 3), round(min(low, share), 3), round(max(high, share), 3))
