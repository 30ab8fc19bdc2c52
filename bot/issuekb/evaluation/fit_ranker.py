"""Fits the ranker's two models to examples: the score first, then the confidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from issuekb.evaluation.ranker_examples import Example
from issuekb.matching.question import Numbers
from issuekb.matching.ranker import Ranker

CLOSED_WEIGHT = 3.0
"""Closed originals are few, and they hold the fixes."""
INVENTED_WEIGHT = 0.5
PENALTY = 1e-2
CONFIDENCE_C = 0.1
JUDGED_WEIGHT = 5.0
_LEADERS_FITTED = 3
_AGAINST = ("errors.unlike", "errors.one_sided", "terraform.other")
_EITHER_WAY = (
    "words.length",
    "pool.rank",
    "pool.crowding",
    "comments",
    "links",
    "history",
    "closing",
)


def fit(examples: Sequence[Example], without: tuple[str, ...] = ()) -> Ranker:
    """`without` leaves out the features whose names start so, for an ablation."""
    ranker = Ranker(_fit_score(examples, without), {}, 0)
    return _fit_confidence(ranker, examples, without)


def _fit_score(examples: Sequence[Example], without: tuple[str, ...]) -> dict[str, float]:
    """Maximise the share of each pool's softmax that falls on the right candidates."""
    solvable = [each for each in examples if each.origin != "small" and each.is_question and each.right.any()]
    names = [name for name in solvable[0].pool.features if not name.startswith(("cue.", *without))]
    table = np.concatenate([np.array([each.pool.features[name] for name in names]).T for each in solvable])
    scale = np.where(["terraform" in name for name in names], 0.25, StandardScaler().fit(table).scale_)
    table = ((table - table.mean(axis=0)) / scale).astype(np.float32)
    right = np.concatenate([each.right for each in solvable])
    pool = np.repeat(np.arange(len(solvable)), [len(each.right) for each in solvable])
    starts = np.searchsorted(pool, np.arange(len(solvable)))
    sizes = Counter(each.tracker for each in solvable)
    # The square root keeps the largest tracker from deciding everything.
    weight = np.array(
        [
            (INVENTED_WEIGHT if each.origin == "invented" else CLOSED_WEIGHT if each.all_closed else 1)
            / sizes[each.tracker] ** 0.5
            for each in solvable
        ]
    )
    weight /= weight.sum()

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        scores = table @ weights.astype(np.float32)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[pool]) + 1e-30
        total, wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = (odds / total[pool] - odds * right / wanted[pool]) * weight[pool]
        value = weight @ np.log(total / wanted) + PENALTY * weights @ weights
        return value, slope.astype(np.float32) @ table + 2 * PENALTY * weights

    fitted = (
        minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=list(map(_bounds, names))).x
        / scale
    )
    return _rounded(names, fitted)


def _fit_confidence(ranker: Ranker, examples: Sequence[Example], without: tuple[str, ...]) -> Ranker:
    """Logistic regression on each pool's leaders, for the chance that one is the same problem.

    Marks miss most duplicates. So rows that only marks decide get an intercept of their own, which is then
    dropped: they help to find the slopes, and the judged rows set the level. Invented trackers are left out:
    their lookalikes were written to be hard, so they say nothing about how often a good match is right.
    """
    cases: list[tuple[list[float], bool, float]] = []
    names: list[str] = []
    for example in (each for each in examples if each.origin != "invented"):
        leaders, grounds = ranker.leaders(example.pool)
        names = [name for name in grounds if not name.startswith(without)]
        table = np.array([grounds[name] for name in names]).T
        for leader, row in zip(leaders[:_LEADERS_FITTED], table, strict=False):
            is_marked = example.right[example.pool.problem == example.pool.problem[leader]].any()
            verdict = example.judged.get(int(example.numbers[leader]))
            if example.origin == "small":
                cases.append(([*row, False], is_marked or bool(verdict), 1.0))
                continue
            if example.stands_for:
                cases.append(([*row, True], is_marked, 1.0))
            if verdict is not None:
                cases.append(([*row, False], verdict, JUDGED_WEIGHT))
    rows, labels, weights = zip(*cases, strict=True)
    scaler = StandardScaler().fit(rows)
    model = LogisticRegression(C=CONFIDENCE_C, max_iter=2000).fit(scaler.transform(rows), labels, weights)
    slopes = model.coef_[0] / scaler.scale_
    intercept = model.intercept_[0] - slopes @ scaler.mean_
    return replace(
        ranker, confidence=_rounded(names, slopes[: len(names)]), intercept=round(float(intercept), 4)
    )


def _bounds(name: str) -> tuple[float | None, float | None]:
    """Likeness may never count against a candidate, nor a contradiction for it, whatever the data says."""
    if name.startswith(_AGAINST):
        return None, 0
    return (None, None) if name.startswith(_EITHER_WAY) else (0, None)


def _rounded(names: Sequence[str], weights: Numbers) -> dict[str, float]:
    return dict(zip(names, np.round(weights, 4).tolist(), strict=True))
