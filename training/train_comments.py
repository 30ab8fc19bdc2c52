"""Trains the model for comments: `python -m training.train_comments LABELS CORPORA`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from issuekb.comments.features import Conversation, post_terms
from issuekb.comments.model import KINDS, OUTPUTS, WEIGHTS, Model, term_values
from training.command import FOLDER, Command
from training.comment_labels import INVENTED, UNKNOWN, Labelled, load_labels

# Chosen on the labels outside held-out/.
WORDS_C = (6.0, 6.0, 30.0)
HIDDEN_UNITS = 24
DECAY = 30.0
KIND_WEIGHT = 0.5
FEWEST_THREADS = 3
"""A term must occur in this many threads, which also keeps names and secrets out of the weights."""
INVENTED_WEIGHT, INVENTED_WORDS_WEIGHT = 2, 4
"""The few invented threads are the only ones that speak of Terraform."""
_FOLDS = 5
_UNDATED = 7
"""One thread in so many loses its closing date, as in dumps that have none."""
_LEAST_SPREAD = 0.25
"""Scaled by less, a rare feature would get too large a weight."""
_ITERATIONS = 250


def train(examples: Sequence[Labelled]) -> Model:
    words, rows, truth = _WordTable(examples), [], []
    for example, conversation in _with_unseen_words(examples, words):
        for at, post in enumerate(example.posts):
            if set(labels := example.truth(post)) != {UNKNOWN}:
                times = INVENTED_WEIGHT if example.tracker == INVENTED else 1
                rows += [conversation.features(at)] * times
                truth += [labels] * times
    names = list(rows[0])
    hidden, output = fit_layers(np.array([list(row.values()) for row in rows], dtype=float), np.array(truth))
    return replace(
        words.fit(), features=names, hidden=hidden.round(4).tolist(), output=output.round(4).tolist()
    )


class _WordTable:
    """A row of terms for each post."""

    def __init__(self, examples: Sequence[Labelled]) -> None:
        posts = [(at, each, post) for at, each in enumerate(examples) for post in each.posts]
        terms = [post_terms(post)[0] for _, _, post in posts]
        seen = {(at, term) for (at, _, _), found in zip(posts, terms, strict=True) for term in found}
        threads = Counter(term for _, term in seen)
        self._columns = DictVectorizer()
        self._rows = self._columns.fit_transform(
            {term: value for term, value in term_values(each).items() if threads[term] >= FEWEST_THREADS}
            for each in terms
        )
        self._truth = np.array(
            [(*it.truth(post)[:2], post.comment_id in it.objections) for _, it, post in posts]
        )
        self._folds = np.array([at % _FOLDS for at, _, _ in posts])
        self._emphasis = np.array(
            [INVENTED_WORDS_WEIGHT if it.tracker == INVENTED else 1 for _, it, _ in posts]
        )

    def fit(self, without_fold: int = -1) -> Model:
        fitted = []
        for truth, strength in zip(self._truth.T, WORDS_C, strict=True):
            used = (truth != UNKNOWN) & (self._folds != without_fold)
            regression = LogisticRegression(C=strength, max_iter=2000)
            fitted.append(regression.fit(self._rows[used], truth[used], self._emphasis[used]))
        weights = np.array([each.coef_[0] for each in fitted]).T.round(2).tolist()
        terms = {term: it for term, it in zip(self._columns.feature_names_, weights, strict=True) if any(it)}
        return Model([round(float(each.intercept_[0]), 4) for each in fitted], terms)


def _with_unseen_words(
    examples: Sequence[Labelled], words: _WordTable
) -> Iterator[tuple[Labelled, Conversation]]:
    """Each thread with weights for words that were not fitted on it, as the layers will meet it in use."""
    for fold in range(_FOLDS):
        model = words.fit(without_fold=fold)
        for at, each in enumerate(examples[fold::_FOLDS]):
            thread = each.thread if at % _UNDATED else replace(each.thread, closed_at=None)
            yield each, Conversation(thread, each.posts, model)


def fit_layers(table: Any, truth: Any) -> tuple[Any, Any]:
    """`Model.hidden` and `Model.output`. scikit-learn has no loss for labels that are partly unknown."""
    mean, spread = table.mean(0), np.maximum(table.std(0), _LEAST_SPREAD)
    inputs, ones = ((table - mean) / spread).astype("float32"), np.ones((len(table), 1), "float32")
    with_bias, width = np.hstack([inputs, ones]), table.shape[1]
    is_known, has_kind = truth[:, :2] != UNKNOWN, truth[:, 2:] != UNKNOWN
    wanted = np.hstack([truth[:, :2] * is_known, truth[:, 2:] == np.arange(len(KINDS))])

    def unpacked(flat: Any) -> tuple[Any, Any]:
        hidden, output = np.split(flat.astype("float32"), [(width + 1) * HIDDEN_UNITS])
        return hidden.reshape(-1, HIDDEN_UNITS), output.reshape(-1, len(OUTPUTS))

    def loss(flat: Any) -> tuple[float, Any]:
        hidden, output = unpacked(flat)
        units = np.tanh(with_bias @ hidden)
        layer = np.hstack([inputs, units, ones])
        scores = (layer @ output).astype(float)
        either, kinds = scores[:, :2], log_softmax(scores[:, 2:], axis=1)
        total = (is_known * (np.logaddexp(0, either) - wanted[:, :2] * either)).sum()
        total -= KIND_WEIGHT * (wanted[:, 2:] * kinds).sum()
        errors = np.hstack([expit(either), np.exp(kinds)]) - wanted
        errors = (errors * np.hstack([is_known, KIND_WEIGHT * has_kind.repeat(len(KINDS), 1)])).astype(
            "float32"
        )
        inner = (errors @ output[width:-1].T) * (1 - units**2)
        slope = np.concatenate([(with_bias.T @ inner).ravel(), (layer.T @ errors).ravel()])
        return total + DECAY / 2 * flat @ flat, slope + DECAY * flat

    size = (width + 1) * HIDDEN_UNITS + (width + HIDDEN_UNITS + 1) * len(OUTPUTS)
    start = np.random.default_rng(0).normal(0, 0.1, size)
    hidden, output = unpacked(
        minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS}).x
    )
    # The scaling of the features goes into the weights.
    for matrix in (hidden := hidden.astype(float), output := output.astype(float)):
        matrix[:width] /= spread[:, None]
        matrix[-1] -= mean @ matrix[:width]
    return hidden, output


@click.command(cls=Command)
@click.argument("labels", type=FOLDER)
@click.argument("corpora", type=FOLDER)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
def main(labels: Path, corpora: Path, out: Path) -> None:
    """Train on the LABELS folder and the dumps in CORPORA, and write the weights."""
    examples = [each for each in load_labels(labels, corpora) if not each.is_held_out]
    out.write_text(json.dumps(asdict(train(examples)), separators=(",", ":")) + "\n", encoding="utf-8")
    click.echo(f"Trained on {len(examples):,} threads, and wrote {out}.", err=True)


if __name__ == "__main__":
    main()
