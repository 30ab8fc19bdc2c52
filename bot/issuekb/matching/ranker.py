"""The learned part: a linear score over each pool, then a calibrated confidence for its leaders."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from issuekb import bundled
from issuekb.index.entries import REPORT
from issuekb.index.postings import Indices
from issuekb.matching.features import features
from issuekb.matching.report import Features, Numbers, Report

WEIGHTS = bundled.MODELS / "ranker.json"
LEADERS = 10
"""How many of a pool's best candidates become matches on their rank alone."""

_SMALL_TRACKER = 300
"""Among fewer issues than this, rare words and a clear lead come cheap."""
_REGULARS_WINDOW = 2000
"""A reporter's earlier reports are counted among this many of the latest issues, which bounds the work."""
_LEAST_SHARE = 1e-4
"""Added to a problem's share of the pool, so that a hopeless one has log-odds of about -9 and no lower."""
_LEAST_DOUBT = 0.02
"""Added to the rest of the pool, since the original may be outside it: a lead is worth at most about 4."""
_CROWD = 4
"""Where even the candidate in this place shares many words, the tracker's reports read alike."""

# Set by hand, in log-odds: no training tracker has rule codes, and few problems are much reported.
_STOCK_WORDING = 3.0
"""Against passages in common under titles that differ in meaning: a template, or a stock message."""
_SHARED_CODE = 0.4
"""Against a code in both titles that other issues have too. It names a rule, which has many problems."""
_OFTEN_SENT = 0.5
_MOST_SENT = 1.5
"""For a problem that maintainers have lately sent people to: the weight of the log count, and its cap."""
_WORTH_A_LINK = 0.5
"""That alone lifts a confidence no higher, since it says nothing of this report."""

_SIGNAL_DECIMALS = 2
"""Signals are for people to read, and one that rounds to nothing is left out."""
_ORDER_ONLY = ("history", "closing")
"""Families of features whose share of the score orders the candidates, and stays out of the confidence."""
_NOT_ALONE = (*_ORDER_ONLY, "terraform", "subject", "against", "cue.follow_up")
"""Too rare in the labels to earn a weight each. They count by their family's sum, or by a rule."""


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
    def measure(cls, report: Report, rows: Indices) -> "Pool":
        reporters = report.catalog.reporters[max(0, report.older - _REGULARS_WINDOW) : report.older]
        measured = features(report, rows)
        context = {
            "tracker.alike": np.sort(measured["cue.words"])[-_CROWD:][0],
            "report.has_code": float(bool(report.profile.subject.codes)),
            "tracker.smallness": max(0.0, np.log(_SMALL_TRACKER / (report.older + np.e))),
            "report.length": np.log1p(len(report.reading.passages[REPORT].terms)),
            "report.has_error": float(bool(report.errors)),
            "report.names_issues": float(bool(report.reading.links)),
            "report.by_regular": np.log1p((reporters == report.reporter).sum() * (report.reporter > 0)),
        }
        return cls(rows, measured, _problems(report, rows), context)


@dataclass(frozen=True)
class Ranker:
    score: Mapping[str, float]
    confidence: Mapping[str, float]
    intercept: float

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Ranker":
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def order(self, pool: Pool) -> Indices:
        """The best candidate of each problem, best first."""
        scores = np.sum(list(self._families(pool).values()), axis=0)
        by_score = np.argsort(-scores, kind="stable")
        best = by_score[np.sort(np.unique(pool.problem[by_score], return_index=True)[1])]
        return best[np.argsort(-_shares(scores, pool)[best], kind="stable")]

    def confidence_inputs(self, pool: Pool) -> Features:
        """Age and closing are left out, since they would veto the old issues that hold the workarounds."""
        families = {name: each for name, each in self._families(pool).items() if name not in _ORDER_ONLY}
        scores = np.sum(list(families.values()), axis=0)
        lead = _log_odds(_shares(scores, pool))
        # No labelled tracker is a provider's, so a shared resource borrows the weight of a shared error.
        families["errors"] = families.get("errors", 0) + families.pop("terraform", np.zeros(len(scores)))
        single = {name: each for name, each in pool.features.items() if not name.startswith(_NOT_ALONE)}
        context = {name: np.full(len(scores), value) for name, value in pool.context.items()}
        # Among five issues something always leads, so there a lead must count for less.
        leads = {"lead": lead, "lead.if_small": lead * pool.context["tracker.smallness"]}
        return families | single | context | leads

    def confidences(self, pool: Pool, shift: float = 0) -> Numbers:
        inputs = self.confidence_inputs(pool)
        odds = self.intercept + shift + sum(weight * inputs[name] for name, weight in self.confidence.items())
        odds = odds - _alike_anyway(pool)
        sent = np.log1p(np.bincount(pool.problem, np.expm1(pool.features["pointers.sent_lately"])))
        lifted = _chance(odds + _OFTEN_SENT * np.minimum(sent, _MOST_SENT)[pool.problem])
        confidence: Numbers = np.maximum(_chance(odds), np.minimum(lifted, _WORTH_A_LINK))
        return confidence

    def signals(self, pool: Pool, candidate: int) -> tuple[tuple[str, float], ...]:
        """What each family of features adds to a candidate's score, against the pool's average."""
        added = {name: float(each[candidate] - each.mean()) for name, each in self._families(pool).items()}
        strongest = sorted(added.items(), key=lambda item: -abs(item[1]))
        rounded = ((family, round(value, _SIGNAL_DECIMALS)) for family, value in strongest)
        return tuple((family, value) for family, value in rounded if value)

    def _families(self, pool: Pool) -> Features:
        """Each candidate's score, split by the family of features that it comes from."""
        families: Features = {}
        for name, weight in self.score.items():
            family = name.partition(".")[0]
            families[family] = families.get(family, 0) + weight * pool.features[name]
        return families


def _alike_anyway(pool: Pool) -> Numbers:
    """The log-odds that a candidate owes to what many of the tracker's reports have in common."""
    stock = pool.features["cue.same_phrases"] * (1 - pool.features["meaning.titles"])
    same_code = pool.features["subject.same_option"] * pool.context["report.has_code"]
    owed: Numbers = _STOCK_WORDING * stock + _SHARED_CODE * same_code * (same_code.sum() > 1)
    return owed


def _chance(odds: Numbers) -> Numbers:
    chance: Numbers = 1 / (1 + np.exp(-odds))
    return chance


def _shares(scores: Numbers, pool: Pool) -> Numbers:
    """For each candidate, the share of the pool's softmax that falls on its problem."""
    odds = np.exp(scores - scores.max())
    shares: Numbers = (np.bincount(pool.problem, odds, len(odds)) / odds.sum())[pool.problem]
    return shares


def _log_odds(share: Numbers) -> Numbers:
    odds: Numbers = np.log(share + _LEAST_SHARE) - np.log(1 - share + _LEAST_DOUBT)
    return odds


def _problems(report: Report, rows: Indices) -> Indices:
    """Follows each candidate's marks to their end. Candidates that end at one issue get one number."""
    links, source = report.catalog.links(rows, report.older, report.moment)
    marks = links["is_redirect"] & links["outgoing"]
    original = dict(zip(rows[source[marks]].tolist(), links["other"][marks].tolist(), strict=True))
    roots = rows.copy()
    for place in np.unique(source[marks]):
        path = [int(rows[place])]
        while path[-1] in original and original[path[-1]] not in path:
            path.append(original[path[-1]])
        roots[place] = min(path) if path[-1] in original else path[-1]
    return np.unique(roots, return_inverse=True)[1]
