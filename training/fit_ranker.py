"""Fits the ranker's two models to examples: the score first, then the confidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from issuekb.matching.ranker import Ranker
from issuekb.matching.report import Numbers
from training.ranker_examples import Example

CLOSED_WEIGHT = 3.5
"""Closed originals are few, and they hold the fixes."""
INVENTED_WEIGHT = 0.5
POINTER_WEIGHT = 1.0
"""Of an issue that has a pointer and no mark, against 1 for a marked one."""
PENALTY = 1e-2
CONFIDENCE_C = 0.1
JUDGED_WEIGHT = 5.0
USEFUL_WEIGHT = 2.0
"""Of the same pairs again, asked only whether they are worth a click."""
SAME = ("same", "answer")
_LEADERS_FITTED = 3
_RARE_SCALE = 0.25
"""Scaled by its own spread, a feature that is seldom set would escape the penalty."""
_AGAINST = ("errors.unlike", "errors.one_sided", "terraform.other", "against")
_SET_BY_HAND = ("phrases", "cue.same_phrases", "report.has_code")
"""Left out of the confidence. Where reports paste stock messages, their learned weights bring noise."""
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
    solvable = [each for each in examples if each.origin != "small" and _wanted(each).any()]
    names = [name for name in solvable[0].pool.features if not name.startswith(("cue.", *without))]
    table = np.concatenate([np.array([each.pool.features[name] for name in names]).T for each in solvable])
    rare = ["terraform" in name or name.startswith(("subject", "against")) for name in names]
    scale = np.where(rare, _RARE_SCALE, StandardScaler().fit(table).scale_)
    table = ((table - table.mean(axis=0)) / scale).astype(np.float32)
    right = np.concatenate([_wanted(each) for each in solvable])
    pool = np.repeat(np.arange(len(solvable)), [len(each.right) for each in solvable])
    starts = np.searchsorted(pool, np.arange(len(solvable)))
    sizes = Counter(each.tracker for each in solvable)
    # The square root keeps the largest tracker from deciding everything.
    weight = np.array([_weight(each) / sizes[each.tracker] ** 0.5 for each in solvable])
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


def _wanted(example: Example) -> NDArray[np.bool_]:
    return example.pointed | (example.right & example.is_question)


def _weight(example: Example) -> float:
    if example.origin == "invented":
        return INVENTED_WEIGHT
    return CLOSED_WEIGHT if example.all_closed else 1 if example.is_question else POINTER_WEIGHT


def _fit_confidence(ranker: Ranker, examples: Sequence[Example], without: tuple[str, ...]) -> Ranker:
    """Logistic regression on each pool's leaders, for the chance that one is the same problem.

    Marks miss most duplicates. So rows that only marks decide get an intercept of their own, which is then
    dropped: they help to find the slopes, and the judged rows set the level. Invented trackers are left out:
    their lookalikes were written to be hard, so they say nothing about how often a good match is right.
    """
    cases: list[tuple[list[float], bool, float]] = []
    names: list[str] = []
    for example in (each for each in examples if each.origin != "invented"):
        inputs, problem = ranker.confidence_inputs(example.pool), example.pool.problem
        names = [name for name in inputs if not name.startswith((*_SET_BY_HAND, *without))]
        table = np.array([inputs[name] for name in names]).T
        for leader in ranker.order(example.pool)[:_LEADERS_FITTED]:
            is_marked = (example.right | example.pointed)[problem == problem[leader]].any()
            verdict = example.judged.get(int(example.numbers[leader]))
            if example.origin == "small":
                cases.append(([*table[leader], False, False], is_marked or verdict in SAME, 1.0))
            elif example.stands_for:
                cases.append(([*table[leader], True, False], is_marked, 1.0))
        for place in np.flatnonzero(np.isin(example.numbers, list(example.judged))):
            verdict = example.judged[int(example.numbers[place])]
            if example.origin != "small":
                cases.append(([*table[place], False, False], verdict in SAME, JUDGED_WEIGHT))
            # "related" was given to useful pairs and to noise alike.
            if example.origin != "small" and verdict != "related":
                cases.append(([*table[place], False, True], verdict in (*SAME, "useful"), USEFUL_WEIGHT))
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
