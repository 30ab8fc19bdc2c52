"""Measures matching and grouping: `python -m benchmarks.duplicates CORPORA INDEXES`.

Each tracker is replayed with weights trained only on the others. INDEXES keeps the databases between runs
and receives the predictions. Every line printed is a JSON object.
"""

import json
import random
import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

import click

from issuekb.config import Config, Thresholds
from issuekb.matching.groups import Grouping
from issuekb.matching.matcher import Matcher
from issuekb.matching.ranker import Ranker
from issuekb.matching.relations import joined_by
from issuekb.replay.backtest import predictions, summarise
from issuekb.replay.truth import Pair, questions, read_pairs
from issuekb.store.database import open_store
from issuekb.store.edges import EdgeTable
from issuekb.store.source import Store
from issuekb.sync.refresh import best_match
from issuekb.threads import Ref, Thread, now
from training.command import FOLDER
from training.fit_ranker import fit
from training.ranker_examples import Example
from training.train_ranker import indexed, labelled_examples, real_trackers

RESENT = 30
DATA = Path(__file__).parents[1] / "data"
FAMILIES = (
    "meaning",
    "words",
    "phrases",
    "pool",
    "errors",
    "against",
    "comments",
    "links",
    "pointers",
    "history",
    "closing",
)


def say(**record: object) -> None:
    click.echo(json.dumps(record))


def write(path: Path, records: Sequence[object]) -> None:
    path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")


def measure_groups(store: Store, name: str, pairs: Sequence[Pair], out: Path) -> dict[str, float]:
    groups = Grouping(store, Config(), ignore_links=True).all(name)
    write(out, [{"repository": name, "issues": group.issues} for group in groups])
    truth = joined_by(pairs)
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
        write(indexes / f"{tracker}-predictions.jsonl", [each.record(Thresholds()) for each in predicted])
        summary = summarise(store, name, predicted, questions(store, name, pairs), Thresholds())
        speaking = next(each.bot for each in summary.settings if each.threshold == Thresholds.links)
        say(tracker=tracker, **summary.recall, **asdict(speaking), answers=asdict(summary.levels["answer"]))
        rows = (best_match(each.number, older, each.weighed) for older, each in enumerate(predicted))
        EdgeTable(store).save_matches(name, rows)
        say(tracker=tracker, groups=measure_groups(store, name, pairs, indexes / f"{tracker}-groups.jsonl"))
        say(tracker=tracker, resent=RESENT, answered=resent(store, name, ranker))


def resent(store: Store, name: str, ranker: Ranker) -> int:
    """How many old closed issues, sent in again, get the answer with the original first.

    Every other one loses a sentence and has its long numbers changed.
    """
    draw, matcher = random.Random(0), Matcher(store, Config(), (), ranker)
    numbers = store.numbers(name)
    old = (store.require_thread(Ref(name, number)) for number in numbers[: len(numbers) // 2])
    answered = 0
    for turn, original in enumerate(draw.sample([each for each in old if each.closed_at], RESENT)):
        parts = re.split(r"(?<=[.!?])(?=\s)", original.body)
        if turn % 2 and len(parts) > 1:
            del parts[draw.randrange(len(parts))]
        body = "".join(parts)
        if turn % 2:
            body = re.sub(r"\b[0-9a-f]*\d{3}[0-9a-f]*\b", lambda _: str(draw.randrange(10**6)), body)
        title = original.title_at_open or original.title
        ranking = matcher.match(Thread(name, numbers[-1] + 1, title, now(), body))
        answered += ranking.level == "answer" and ranking.shown[0].ref == original.ref
    return answered


def recall(ranker: Ranker, asked: Sequence[Example], top: int) -> float:
    return fmean(each.right[ranker.order(each.pool)[:top]].any() for each in asked)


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
