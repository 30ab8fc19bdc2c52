"""Measures workaround detection: `python -m benchmarks.workarounds CORPORA WORK [RUN...]`.

No thread is scored by a model that was trained on it. WORK receives the predictions, and keeps the networks
that some runs train. The runs:

- cross-validated: the held-out threads in five folds, with the shipped network, which saw none of them.
- unseen: one tracker's held-out threads, with everything trained on the other trackers.
- tuning: a seventh of the other labels, with everything trained on the rest. Choose settings by this one.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from issuekb.answers.network import Network, shipped_network
from issuekb.answers.records import Workaround
from issuekb.answers.workarounds.finder import find_workarounds
from issuekb.config import Curation
from issuekb.render.fields import workaround_fields
from training.command import FOLDER, Command
from training.train_network import cases, fine_tune
from training.train_workarounds import train
from training.workaround_labels import HELD_OUT, Labelled, load_labelled

LABELS = Path(__file__).parents[1] / "data" / "labels" / "workarounds"
FOLDS = 5
RUNS = ("cross-validated", "unseen", "tuning")

Found = tuple[Labelled, tuple[Workaround, ...]]


def predict(training: Sequence[Labelled], scored: Sequence[Labelled], network: Network) -> list[Found]:
    model = train(training)
    return [(each, find_workarounds(each.thread, Curation(), model, network)) for each in scored]


def cross_validated(examples: Sequence[Labelled]) -> Iterator[Found]:
    scored = [each for each in examples if each.part == HELD_OUT]
    for fold in range(FOLDS):
        unseen = {each.thread.ref for each in scored[fold::FOLDS]}
        training = [each for each in examples if each.thread.ref not in unseen]
        yield from predict(training, scored[fold::FOLDS], shipped_network())


def from_scratch(training: Sequence[Labelled], scored: Sequence[Labelled], network: Path) -> list[Found]:
    if not network.exists():
        fine_tune(cases(training), network)
    return predict(training, scored, Network(network))


def measures(results: Sequence[Found]) -> dict[str, float]:
    hits = guesses = truths = top_right = top_shown = answerable = failed = 0
    for label, found in results:
        guess = [w.comment_id for w in found if w.comment_id is not None and w.comment_id not in label.unsure]
        hits += len(label.workarounds.intersection(guess))
        failed += len(label.failed.intersection(guess))
        guesses += len(guess)
        truths += len(label.workarounds)
        top_shown += bool(guess)
        top_right += bool(guess) and guess[0] in label.workarounds
        answerable += bool(label.workarounds)
    shares = {
        "precision": (hits, guesses),
        "recall": (hits, truths),
        "f1": (2 * hits, guesses + truths),
        "top_right": (top_right, top_shown),
        "threads_answered": (top_right, answerable),
    }
    rounded = {name: round(part / max(1, whole), 3) for name, (part, whole) in shares.items()}
    return {"threads": len(results), "workarounds": truths, **rounded, "failed_offered": failed}


def report(name: str, results: Sequence[Found], work: Path) -> None:
    click.echo(json.dumps({"run": name, **measures(results)}))
    lines: dict[str, list[str]] = defaultdict(list)
    for label, found in results:
        lines[label.tracker] += [json.dumps(workaround_fields(each)) + "\n" for each in found]
    for tracker, own in lines.items():
        (work / f"{name}-{tracker}.jsonl").write_text("".join(own), encoding="utf-8")


@click.command(cls=Command)
@click.argument("corpora", type=FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.argument("runs", nargs=-1, type=click.Choice(RUNS))
@click.option("--unseen", default="uv", help="The tracker to score with a model trained only on the others.")
def main(corpora: Path, work: Path, runs: tuple[str, ...], unseen: str) -> None:
    examples = load_labelled(LABELS, corpora)
    work.mkdir(parents=True, exist_ok=True)
    for run in runs or RUNS[:2]:
        if run == "cross-validated":
            results = list(cross_validated(examples))
        elif run == "unseen":
            scored = [each for each in examples if each.part == HELD_OUT and each.tracker == unseen]
            others = [each for each in examples if each.tracker != unseen]
            results = from_scratch(others, scored, work / f"without-{unseen}.onnx")
        else:
            scored = [each for each in examples[::7] if not each.part]
            rest = [each for each in examples if each.part != HELD_OUT and each not in scored]
            results = from_scratch(rest, scored, work / "tuning.onnx")
        report(run, results, work)


if __name__ == "__main__":
    main()
