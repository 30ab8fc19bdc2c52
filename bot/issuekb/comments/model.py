"""The model for comments: weights for words, then one hidden layer over the thread, all as plain data."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import exp, fsum
from typing import Literal, NamedTuple, get_args

import numpy as np

from issuekb import bundled

WEIGHTS = bundled.MODELS / "comments.json"

AnswerKind = Literal["workaround", "solution", "explanation", "fixed"]
KINDS: tuple[AnswerKind, ...] = get_args(AnswerKind)
OUTPUTS = ("step", "answer", *KINDS)
"""Whether a comment gives a step to take, whether it answers the report, and with which kind of answer."""

_CUE_VALUE = 0.25
_SHORTEST_POST = 10
"""Added to a post's count of terms, so that no word of a tiny post decides alone."""


def probability(logit: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, logit))))


def term_values(terms: Collection[str]) -> dict[str, float]:
    """Each word counts for less in a long post. A cue counts the same anywhere."""
    word = (len(terms) + _SHORTEST_POST) ** -0.5
    return {term: _CUE_VALUE if term.startswith("cue:") else word for term in terms}


class Impression(NamedTuple):
    """The log odds of each, by a post's words alone."""

    step: float
    answer: float
    objection: float
    """That it warns against a step or withdraws it, should it reply to one."""

    @property
    def suggestion(self) -> float:
        return max(self.step, self.answer)


@dataclass(frozen=True)
class Model:
    biases: Sequence[float]
    terms: Mapping[str, Sequence[float]]
    """For each field of an Impression."""
    features: Sequence[str] = ()
    hidden: Sequence[Sequence[float]] = ()
    """A row for each feature, and a last one of biases."""
    output: Sequence[Sequence[float]] = ()
    """A row for each feature, each hidden unit and the biases."""

    def by_words(self, terms: Collection[str]) -> Impression:
        known = [
            (self.terms[term], value) for term, value in term_values(terms).items() if term in self.terms
        ]
        return Impression(
            *(bias + fsum(w[at] * value for w, value in known) for at, bias in enumerate(self.biases))
        )

    def in_context(self, features: Mapping[str, float]) -> list[float]:
        """The log odds of each of the OUTPUTS."""
        hidden, output = self._matrices
        row = np.array([features[name] for name in self.features], dtype=float)
        scores: list[float] = (np.r_[row, np.tanh(np.r_[row, 1] @ hidden), 1] @ output).tolist()
        return scores

    @cached_property
    def _matrices(self) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.hidden), np.array(self.output)


@cache
def shipped_model() -> Model:
    return Model(**json.loads(WEIGHTS.read_text(encoding="utf-8")))
