"""The trained workaround model: word weights, then boosted trees over the thread. Both are plain data."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import fsum
from typing import Any

from issuekb import bundled

WEIGHTS = bundled.MODELS / "workarounds.json"

Tree = float | list[Any]
"""A leaf's value, or `[feature, threshold, tree if at most the threshold, tree otherwise]`."""

_CUE_VALUE = 0.25


def term_values(terms: Collection[str]) -> dict[str, float]:
    """Each word counts for less in a long post. A cue counts the same anywhere."""
    word = (len(terms) + 10) ** -0.5
    return {term: _CUE_VALUE if term.startswith("cue:") else word for term in terms}


@dataclass(frozen=True)
class Model:
    bias: float
    terms: Mapping[str, float]
    context_bias: float = 0.0
    context: Mapping[str, float] = field(default_factory=dict)
    trees: Sequence[Tree] = ()
    threshold: float = 0.0
    """The score at which a comment is offered."""

    def words_score(self, terms: Collection[str]) -> float:
        weight = self.terms.get
        return self.bias + fsum(weight(term, 0.0) * value for term, value in term_values(terms).items())

    def score(self, features: Mapping[str, float]) -> float:
        total = self.context_bias + sum(weight * features[name] for name, weight in self.context.items())
        for node in self.trees:
            while isinstance(node, list):
                node = node[2] if features[node[0]] <= node[1] else node[3]
            total += node
        return total


@cache
def shipped_model() -> Model:
    return Model(**json.loads(WEIGHTS.read_text(encoding="utf-8")))
