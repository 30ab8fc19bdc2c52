"""Measures matching and grouping: `python benchmarks/duplicates.py CORPORA INDEXES`.

Each tracker is replayed with weights trained only on the others. INDEXES keeps the databases between runs
and receives the predictions. Every line printed is a JSON object.
"""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

import click

from issuekb.config import CommentSettings, Config
from issuekb.evaluation.backtest import Prediction, predictions, summarise
from issuekb.evaluation.command import FOLDER
from issuekb.evaluation.fit_ranker import fit
from issuekb.evaluation.ranker_examples import Example
from issuekb.evaluation.train_ranker import indexed, labelled_examples, real_trackers
from issuekb.evaluation.truth import Pair, problems, questions, read_pairs
from issuekb.matching.groups import Grouping
from issuekb.matching.ranker import Ranker
from issuekb.matching.refresh import best_match
from issuekb.store.database import open_store
from issuekb.store.edges import EdgeTable
from issuekb.store.source import Store

DATA = Path(__file__).parents[1] / "data"
FAMILIES = ("meaning", "words", "phrases", "pool", "errors", "comments", "links", "history", "closing")
LOOSE_GROUPS = 0.2


def say(**record: object) -> None:
    click.echo(json.dumps(record))


def write(path: Path, records: Sequence[object]) -> None:
    path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")


def quarter_threshold(predicted: Sequence[Prediction]) -> float:
    """The lowest threshold at which at most a quarter of issues get a comment. It needs no truth."""
    best = [max((m.confidence for m in (*p.ranked[:3], *p.by_rule)), default=0) for p in predicted]
    return round(sorted(best, reverse=True)[len(best) // 4] + 0.001, 3)


def measure_groups(
    store: Store, name: str, pairs: Sequence[Pair], threshold: float, out: Path
) -> dict[str, float]:
    groups = Grouping(store, Config(group_threshold=threshold), ignore_links=True).all(name)
    write(out, [{"repository": name, "issues": group.issues} for group in groups])
    truth = problems(pairs)
    ours = {number: set(group.issues) for group in groups for number in group.issues}
    fellows = {number: (ours.get(number, set()) & truth.keys()) - {number} for number in truth}
    right = {number: len(fellows[number] & truth[number]) for number in truth}
    return {
        "precision": round(fmean([right[n] / len(fellows[n]) for n in truth if fellows[n]] or [0]), 3),
        "recall": round(fmean(right[n] / (len(truth[n]) - 1) for n in truth), 3),
        "grouped": round(len(ours) / len(store.numbers(name)), 3),
        "largest": max(map(len, ours.values()), default=0),
    }


def replay(tracker: str, corpora: Path, indexes: Path, examples: Sequence[Example]) -> None:
    copy = indexes / f"{tracker}-held-out.db"
    shutil.copy(indexed(corpora / tracker / "threads.jsonl.gz", indexes), copy)
    pairs = read_pairs(corpora / tracker / "duplicates.csv")
    with open_store(copy, write=True) as store:
        name = store.repositories()[0].name
        ranker = fit([each for each in examples if each.tracker != name])
        predicted = list(predictions(store, Config(), name, ranker=ranker))
        for setting, level in (
            ("default", CommentSettings.threshold),
            ("quarter", quarter_threshold(predicted)),
        ):
            write(indexes / f"{tracker}-{setting}.jsonl", [each.record(level) for each in predicted])
            summary = summarise(store, name, predicted, questions(store, name, pairs), level)
            speaking = next(each.bot for each in summary.settings if each.threshold == level)
            say(tracker=tracker, setting=setting, threshold=level, **summary.recall, **asdict(speaking))
        write(indexes / f"{tracker}-confidences.jsonl", [confidences(each) for each in predicted])
        rows = (best_match(each.number, older, each.ranked) for older, each in enumerate(predicted))
        EdgeTable(store).save_matches(name, rows)
        for setting, level in (("default", Config.group_threshold), ("loose", LOOSE_GROUPS)):
            found = measure_groups(store, name, pairs, level, indexes / f"{tracker}-groups-{setting}.jsonl")
            say(tracker=tracker, groups=setting, threshold=level, **found)


def confidences(prediction: Prediction) -> dict[str, object]:
    return {
        "number": prediction.number,
        "leaders": [[m.ref.number, m.confidence] for m in prediction.ranked[:3]],
    }


def recall(ranker: Ranker, asked: Sequence[Example], top: int) -> float:
    return fmean(each.right[ranker.leaders(each.pool)[0][:top]].any() for each in asked)


def ablate(examples: Sequence[Example]) -> None:
    real = sorted({each.tracker for each in examples if each.origin == "marked"})
    for without in ((), *((family,) for family in FAMILIES)):
        rows = []
        for name in real:
            ranker = fit([each for each in examples if each.tracker != name], without)
            asked = [e for e in examples if e.tracker == name and e.origin == "marked" and e.is_question]
            closed = [each for each in asked if each.all_closed]
            rows.append((recall(ranker, asked, 1), recall(ranker, asked, 5), recall(ranker, closed, 5)))
        means = (round(fmean(column), 3) for column in zip(*rows, strict=True))
        say(without=without, **dict(zip(("recall@1", "recall@5", "recall@5_closed"), means, strict=True)))
    for name in sorted({each.tracker for each in examples if each.origin == "invented"}):
        asked = [each for each in examples if each.tracker == name and each.is_question]
        for without in ((), ("terraform", "closing.terraform")):
            ranker = fit([each for each in examples if each.tracker != name], without)
            say(tracker=name, without=without, **{"recall@1": round(recall(ranker, asked, 1), 3)})


@click.command()
@click.argument("corpora", type=FOLDER)
@click.argument("indexes", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--tracker", "trackers", multiple=True, help="A folder of CORPORA to replay. Default: the labelled ones."
)
@click.option(
    "--ablation", is_flag=True, help="Leave out each family of signals in turn, instead of replaying."
)
def main(corpora: Path, indexes: Path, trackers: tuple[str, ...], ablation: bool) -> None:
    examples = list(labelled_examples(DATA, corpora, indexes))
    if ablation:
        ablate(examples)
        return
    for tracker in trackers or real_trackers(DATA):
        replay(tracker, corpora, indexes, examples)


if __name__ == "__main__":
    main()
