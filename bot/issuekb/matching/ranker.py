"""The learned part: a linear score over each pool, then a calibrated confidence for its leaders."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from issuekb.index.postings import Indices
from issuekb.matching.features import features
from issuekb.matching.question import Features, Numbers, Question

WEIGHTS = Path(__file__).with_name("weights.json")
LEADERS = 10


@dataclass(frozen=True)
class Pool:
    """A report's candidates, measured."""

    rows: Indices
    features: Features
    problem: Indices
    """Candidates that were marked as duplicates of each other share a value."""
    context: Mapping[str, float]
    """Features of the report alone."""

    @classmethod
    def measure(cls, question: Question, rows: Indices) -> "Pool":
        reporters = question.catalog.reporters[max(0, question.older - 2000) : question.older]
        context = {
            "tracker.smallness": 1 / np.log(question.older + np.e),
            "report.length": np.log1p(len(question.reading.passages[1].terms)),
            "report.has_error": float(bool(question.errors)),
            "report.names_issues": float(bool(question.reading.links)),
            "report.by_regular": np.log1p((reporters == question.reporter).sum() * (question.reporter > 0)),
        }
        return cls(rows, features(question, rows), _problems(question, rows), context)


@dataclass(frozen=True)
class Ranker:
    score: Mapping[str, float]
    confidence: Mapping[str, float]
    intercept: float

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Ranker":
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def leaders(self, pool: Pool) -> tuple[Indices, Features]:
        """The best candidate of each leading problem, best first, and what its confidence rests on."""
        families = self._families(pool)
        scores = np.sum(list(families.values()), axis=0)
        odds = np.exp(scores - scores.max())
        share = np.bincount(pool.problem, odds, len(odds)) / odds.sum()
        by_score = np.argsort(-scores, kind="stable")
        best = by_score[np.sort(np.unique(pool.problem[by_score], return_index=True)[1])]
        best = best[np.argsort(-share[pool.problem[best]], kind="stable")][:LEADERS]
        own = share[pool.problem[best]]
        lead = _log_odds(own)
        grounds = {name: values[best] for name, values in families.items()}
        grounds |= {name: values[best] for name, values in pool.features.items() if name.startswith("cue.")}
        grounds |= {name: np.full(len(best), value) for name, value in pool.context.items()}
        grounds["lead.of_three"] = np.full(len(best), _log_odds(own[:3].sum()))
        # Among five issues something always leads, so there a lead must count for less.
        return best, grounds | {"lead": lead, "lead.if_small": lead * pool.context["tracker.smallness"]}

    def confidences(self, grounds: Features) -> Numbers:
        odds = self.intercept + sum(weight * grounds[name] for name, weight in self.confidence.items())
        confidence: Numbers = 1 / (1 + np.exp(-odds))
        return confidence

    def signals(self, pool: Pool, candidate: int) -> tuple[tuple[str, float], ...]:
        """What each family of features adds to a candidate's score, against the pool's average."""
        added = {name: float(each[candidate] - each.mean()) for name, each in self._families(pool).items()}
        strongest = sorted(added.items(), key=lambda item: -abs(item[1]))
        return tuple((family, round(value, 2)) for family, value in strongest if round(value, 2))

    def _families(self, pool: Pool) -> Features:
        """Each candidate's score, split by the family of features that it comes from."""
        families: Features = {}
        for name, weight in self.score.items():
            family = name.partition(".")[0]
            families[family] = families.get(family, 0) + weight * pool.features[name]
        return families


def _log_odds(share: Numbers) -> Numbers:
    odds: Numbers = np.log(share + 1e-4) - np.log(1 - share + 0.02)
    return odds


def _problems(question: Question, rows: Indices) -> Indices:
    links, source = question.catalog.links(rows, question.older, question.moment)
    marks = links["is_redirect"] & links["outgoing"]
    original = dict(zip(rows[source[marks]].tolist(), links["other"][marks].tolist(), strict=True))
    roots = rows.copy()
    for place in np.unique(source[marks]):
        path = [int(rows[place])]
        while path[-1] in original and original[path[-1]] not in path:
            path.append(original[path[-1]])
        roots[place] = min(path) if path[-1] in original else path[-1]
    return np.unique(roots, return_inverse=True)[1]
