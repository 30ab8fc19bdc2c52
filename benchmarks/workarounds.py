"""Measures workaround detection: `python benchmarks/workarounds.py CORPORA`.

No thread is scored by a model that was trained on it.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from issuekb.answers.fields import workaround_fields
from issuekb.answers.records import Workaround
from issuekb.answers.workarounds import find_workarounds
from issuekb.config import Curation
from issuekb.evaluation.train_workarounds import train
from issuekb.evaluation.workaround_labels import HELD_OUT, Labelled, load_labelled
from issuekb.failure import IssuekbError

LABELS = Path(__file__).parents[1] / "data" / "labels" / "workarounds"
FOLDS = 5

Found = tuple[Labelled, tuple[Workaround, ...]]


def predict(training: Sequence[Labelled], scored: Sequence[Labelled]) -> list[Found]:
    model = train(training)
    return [(each, find_workarounds(each.thread, Curation(), model)) for each in scored]


def cross_validated(examples: Sequence[Labelled], part: str) -> Iterator[Found]:
    scored = [each for each in examples if each.part == part]
    for fold in range(FOLDS):
        unseen = {each.thread.ref for each in scored[fold::FOLDS]}
        yield from predict([each for each in examples if each.thread.ref not in unseen], scored[fold::FOLDS])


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


def report(name: str, results: Sequence[Found], out: Path | None) -> None:
    click.echo(json.dumps({"run": name, **measures(results)}))
    if out:
        out.mkdir(parents=True, exist_ok=True)
        lines: dict[str, list[str]] = defaultdict(list)
        for label, found in results:
            lines[label.tracker] += [json.dumps(workaround_fields(each)) + "\n" for each in found]
        for tracker, own in lines.items():
            (out / f"{name}-{tracker}.jsonl").write_text("".join(own), encoding="utf-8")


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--unseen", default="uv", help="The tracker to score with a model trained only on the others.")
@click.option("--tuning", is_flag=True, help="Cross-validate on the labels that settings are chosen by.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write the predictions here.")
def main(corpora: Path, unseen: str, tuning: bool, out: Path | None) -> None:
    try:
        examples = load_labelled(LABELS, corpora)
    except IssuekbError as error:
        raise click.ClickException(str(error)) from error
    if tuning:
        report("tuning", list(cross_validated([e for e in examples if e.part != HELD_OUT], "")), out)
        return
    held_out = [each for each in examples if each.part == HELD_OUT]
    report("cross-validated", list(cross_validated(examples, HELD_OUT)), out)
    others = [each for each in examples if each.tracker != unseen]
    report("unseen", predict(others, [each for each in held_out if each.tracker == unseen]), out)
    start = time.process_time()
    for each in held_out:
        find_workarounds(each.thread, Curation())
    click.echo(
        json.dumps({"cpu_ms_per_thread": round(1000 * (time.process_time() - start) / len(held_out), 1)})
    )


if __name__ == "__main__":
    main()
