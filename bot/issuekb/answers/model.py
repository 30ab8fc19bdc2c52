"""The trained models. Each has word weights, then boosted trees over the thread, all as plain data."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import exp, fsum
from pathlib import Path
from typing import Any

from issuekb import bundled
from issuekb.answers.network import NETWORK, Network

WORKAROUND_WEIGHTS = bundled.MODELS / "workarounds.json"
ANSWER_WEIGHTS = bundled.MODELS / "answers.json"

Tree = float | list[Any]
"""A leaf's value, or `[feature, threshold, tree if at most the threshold, tree otherwise]`."""

_CUE_VALUE = 0.25


def probability(logit: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, logit))))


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
    kinds: Sequence[Mapping[str, float]] = ()
    """For each kind of answer, the weights of the same features, and a bias."""

    @classmethod
    def load(cls, path: Path) -> "Model":
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def words_score(self, terms: Collection[str]) -> float:
        weight = self.terms.get
        return self.bias + fsum(weight(term, 0.0) * value for term, value in term_values(terms).items())

    def kind_scores(self, features: Mapping[str, float]) -> list[float]:
        return [fsum(weight * features.get(name, 1) for name, weight in kind.items()) for kind in self.kinds]

    def score(self, features: Mapping[str, float]) -> float:
        total = self.context_bias + sum(weight * features[name] for name, weight in self.context.items())
        for node in self.trees:
            while isinstance(node, list):
                node = node[2] if features[node[0]] <= node[1] else node[3]
            total += node
        return total


@dataclass(frozen=True)
class Models:
    workarounds: Model
    answers: Model
    network: Network


@cache
def shipped_models() -> Models:
    return Models(Model.load(WORKAROUND_WEIGHTS), Model.load(ANSWER_WEIGHTS), Network(NETWORK))
