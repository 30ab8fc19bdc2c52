"""Moves every confidence up or down by what a maintainer decided about the bot's earlier matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from issuekb.config import Curation
from issuekb.store.edges import EdgeTable
from issuekb.store.source import Store
from issuekb.threads import Ref

_FEWEST_DECISIONS = 10
"""A few entries in the config are corrections of single mistakes, and no sample of the tracker."""
_SHIFTS = np.linspace(-1, 1, 41)
"""In log-odds. The most takes a confidence of 0.3 to 0.14 or to 0.54."""
_USUAL_SHIFT = 0.5
"""The spread of the prior: about how far the shipped weights are off on a tracker that they never saw."""
_LINK_ODDS = 1.8
"""By how much the log-odds that a match is worth a link exceed those that it is the same problem."""
_LEAST_CONFIDENCE = 0.15
"""A match below this was brought up by a rule or by the maintainer, and tells little of the ranker."""


@dataclass(frozen=True)
class DecidedMatch:
    opened_at: str
    confidence: float
    is_same: bool
    is_worth_a_link: bool


def decided_matches(store: Store, curation: Curation, repository: str) -> list[DecidedMatch]:
    """The stored best matches on which the config has a decision. Their confidence has not been moved."""
    kinds = (curation.merge, True, True), (curation.related, False, True), (curation.split, False, False)
    said = {pair: rest for lists, *rest in kinds for refs in lists for pair in permutations(refs, 2)}
    table, found = EdgeTable(store), []
    for ref in sorted({ref for ref, _ in said if ref == Ref(repository, ref.number)}):
        edges = table.of(ref)
        decision = said.get((ref, Ref(repository, edges.matched or 0))) if edges else None
        if edges and decision and edges.confidence >= _LEAST_CONFIDENCE:
            found.append(DecidedMatch(table.heading(ref)[0], edges.confidence, *decision))
    return found


def leaning(decided: Sequence[DecidedMatch]) -> float:
    """The likeliest shift of the ranker's log-odds."""
    if len(decided) < _FEWEST_DECISIONS:
        return 0
    likelihood = -((_SHIFTS / _USUAL_SHIFT) ** 2) / 2
    for each in decided:
        odds = _SHIFTS + np.log(each.confidence / (1.001 - each.confidence))
        for bonus, is_so in (0, each.is_same), (_LINK_ODDS, each.is_worth_a_link):
            likelihood -= np.logaddexp(0, -(odds + bonus) if is_so else odds + bonus)
    return float(_SHIFTS[likelihood.argmax()])
