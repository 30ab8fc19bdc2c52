"""Trains the workaround and answer models: `python -m training.train_comments LABELS CORPORA`."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from issuekb import bundled
from issuekb.answers.assessment import first_impressions
from issuekb.answers.leading.features import Conversation
from issuekb.answers.model import ANSWER_WEIGHTS, WORKAROUND_WEIGHTS, Model, Tree, term_values
from issuekb.answers.records import KINDS, AnswerKind
from issuekb.answers.workarounds.features import context
from training.command import FOLDER, Command
from training.comment_labels import INVENTED, Labelled, load_labels, trainable

# Chosen on the labels outside held-out/.
WORDS_C = 6.0
CONTEXT_C = 0.1
TREES = 120
LEARNING_RATE = 0.05
FEWEST_THREADS = 3
"""A term must occur in this many threads, which also keeps names and secrets out of the weights."""

INVENTED_WEIGHT = 2
"""The few invented threads are the only ones that speak of Terraform."""

_INNER_FOLDS = 5


Features = Callable[[Labelled, Model], list[dict[str, float]]]
"""A row for each of a thread's posts, given the first stage."""


def train(examples: Sequence[Labelled], features: Features) -> Model:
    rows, truth, kinds = [], [], []
    for example, words in with_unseen_words(examples):
        for read, row in zip(example.readings, features(example, words), strict=True):
            if read.post.comment_id not in example.unsure:
                rows.append(row)
                truth.append(read.post.comment_id in example.right)
                kinds.append(example.right.get(read.post.comment_id or 0))
    names = list(rows[0])
    table = np.array([[row[name] for name in names] for row in rows], dtype=float)
    linear = LogisticRegression(C=CONTEXT_C, max_iter=2000).fit(table, truth)
    boosted = GradientBoostingClassifier(
        n_estimators=TREES,
        learning_rate=LEARNING_RATE,
        max_depth=4,
        min_samples_leaf=15,
        max_features=0.2,
        subsample=0.7,
        init="zero",
        random_state=0,
    ).fit(table, truth)
    words = _fit_words(examples)
    # The two err differently, so the shipped score is their mean.
    return Model(
        bias=words.bias,
        terms=words.terms,
        context_bias=round(float(linear.intercept_[0]) / 2, 4),
        context={name: round(float(w) / 2, 4) for name, w in zip(names, linear.coef_[0], strict=True)},
        trees=[_export(each[0].tree_, 0, names, LEARNING_RATE / 2) for each in boosted.estimators_],
        kinds=_fit_kinds(table, names, kinds),
    )


def with_unseen_words(examples: Sequence[Labelled]) -> Iterator[tuple[Labelled, Model]]:
    """Each thread with a first stage that was not trained on it, as later stages will meet it in use."""
    for fold in range(_INNER_FOLDS):
        words = _fit_words([each for i, each in enumerate(examples) if i % _INNER_FOLDS != fold])
        yield from ((example, words) for example in examples[fold::_INNER_FOLDS])


def _fit_kinds(
    table: Any, names: Sequence[str], kinds: Sequence[AnswerKind | None]
) -> list[dict[str, float]]:
    """Nothing, unless the labels tell all kinds apart."""
    if not set(KINDS) <= set(kinds):
        return []
    known = [at for at, kind in enumerate(kinds) if kind]
    fitted = LogisticRegression(C=CONTEXT_C, max_iter=2000).fit(
        table[known], [KINDS.index(it) for it in kinds if it]
    )
    return [
        dict(zip(["bias", *names], np.round([bias, *weights], 3).tolist(), strict=True))
        for bias, weights in zip(fitted.intercept_, fitted.coef_, strict=True)
    ]


def _fit_words(examples: Sequence[Labelled]) -> Model:
    threads = Counter(term for each in examples for term in set().union(*(r.terms for r in each.judged)))
    rows, truth, emphasis = [], [], []
    for example in examples:
        for reading in example.judged:
            values = term_values(reading.terms)
            rows.append({term: values[term] for term in values if threads[term] >= FEWEST_THREADS})
            truth.append(reading.post.comment_id in example.right)
            emphasis.append(INVENTED_WEIGHT if example.part == INVENTED else 1)
    columns = DictVectorizer()
    fitted = LogisticRegression(C=WORDS_C, max_iter=2000).fit(columns.fit_transform(rows), truth, emphasis)
    weights = zip(columns.feature_names_, fitted.coef_[0].round(2).tolist(), strict=True)
    return Model(round(float(fitted.intercept_[0]), 4), {t: w for t, w in weights if w})


def workaround_features(example: Labelled, words: Model) -> list[dict[str, float]]:
    scores, taken = first_impressions(example.readings, words)
    return [
        context(example.thread, example.readings, scores, each, at, words) for at, each in enumerate(taken)
    ]


def answer_features(example: Labelled, words: Model) -> list[dict[str, float]]:
    conversation = Conversation(
        example.thread, example.readings, *first_impressions(example.readings, words), words
    )
    return [conversation.features(at) for at in range(len(example.readings))]


def _export(tree: Any, node: int, names: Sequence[str], scale: float) -> Tree:
    if tree.children_left[node] < 0:
        return round(float(tree.value[node].item()) * scale, 4)
    branches = (_export(tree, side[node], names, scale) for side in (tree.children_left, tree.children_right))
    return [names[tree.feature[node]], round(float(tree.threshold[node]), 4), *branches]


def save(model: Model, path: Path) -> None:
    path.write_text(json.dumps(asdict(model), separators=(",", ":")) + "\n", encoding="utf-8")


@click.command(cls=Command)
@click.argument("labels", type=FOLDER)
@click.argument("corpora", type=FOLDER)
@click.option("--out", type=FOLDER, default=bundled.MODELS)
def main(labels: Path, corpora: Path, out: Path) -> None:
    """Train on the LABELS folder and the dumps in CORPORA, and write both models."""
    workarounds, answers = trainable(*load_labels(labels, corpora))
    save(train(workarounds, workaround_features), out / WORKAROUND_WEIGHTS.name)
    save(train(answers, answer_features), out / ANSWER_WEIGHTS.name)
    click.echo(f"Trained on {len(workarounds):,} and {len(answers):,} threads, and wrote to {out}.", err=True)


if __name__ == "__main__":
    main()
