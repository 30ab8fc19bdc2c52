"""Measures answers and workarounds: `python -m benchmarks.answers CORPORA WORK [RUN...]`.

No thread is scored by a model that was trained on it. WORK receives the predictions, and keeps the networks
that some runs train. The runs:

- shipped: the held-out threads, with the shipped models.
- unseen: one tracker's held-out threads, with everything trained on the other trackers.
- tuning: a seventh of the other labels, with everything trained on the rest. Choose settings by this one.
"""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from issuekb.answers.assessment import assess
from issuekb.answers.leading.choice import leading_answer
from issuekb.answers.members import Member
from issuekb.answers.model import Models, shipped_models
from issuekb.answers.network import Network
from issuekb.answers.workarounds.finder import workarounds_of
from issuekb.config import Curation
from issuekb.render.fields import workaround_fields
from training.command import FOLDER, Command
from training.comment_labels import HELD_OUT, Labelled, load_labels, trainable
from training.train_comments import answer_features, train, workaround_features
from training.train_network import cases, fine_tune

LABELS = Path(__file__).parents[1] / "data" / "labels"
RUNS = ("shipped", "unseen", "tuning")


def from_scratch(workarounds: Sequence[Labelled], answers: Sequence[Labelled], network: Path) -> Models:
    if not network.exists():
        fine_tune(cases(workarounds, answers), network)
    return Models(train(workarounds, workaround_features), train(answers, answer_features), Network(network))


def member(label: Labelled, models: Models) -> Member:
    return Member(label.thread, Curation(), label.team, assess(label.thread, Curation(), label.team, models))


def share(part: int, whole: int) -> float:
    return round(part / max(1, whole), 3)


def measure_workarounds(labels: Sequence[Labelled], models: Models) -> dict[str, float]:
    count: Counter[str] = Counter()
    for label in labels:
        found = (each.comment_id for each in workarounds_of(member(label, models)))
        guess = {each for each in found if each is not None and each not in label.unsure}
        count.update(hits=len(guess & label.right.keys()), guesses=len(guess), truths=len(label.right))
        count.update(failed_offered=len(guess & label.failed), failed=len(label.failed))
    return {
        "precision": share(count["hits"], count["guesses"]),
        "recall": share(count["hits"], count["truths"]),
        "f1": share(2 * count["hits"], count["guesses"] + count["truths"]),
        **count,
    }


def measure_answers(labels: Sequence[Labelled], models: Models, out: Path) -> dict[str, float]:
    """The labels hold no text, so whether a quote kept what matters is judged from the file `out`."""
    leads = [(label, lead) for label in labels if (lead := leading_answer([member(label, models)]))]
    out.write_text("".join(json.dumps(workaround_fields(lead)) + "\n" for _, lead in leads), encoding="utf-8")
    given = [
        (label, it) for label, it in leads if it.comment_id is not None and it.comment_id not in label.unsure
    ]
    right = [label.right[it.comment_id] == it.kind for label, it in given if it.comment_id in label.right]
    return {
        "given": len(given),
        "right": share(len(right), len(given)),
        "answered": share(len(right), sum(bool(label.right) for label in labels)),
        "right_kind": share(sum(right), len(right)),
    }


@click.command(cls=Command)
@click.argument("corpora", type=FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.argument("runs", nargs=-1, type=click.Choice(RUNS))
@click.option(
    "--unseen", default="ripgrep", help="The tracker to score with models trained only on the others."
)
def main(corpora: Path, work: Path, runs: tuple[str, ...], unseen: str) -> None:
    labelled = load_labels(LABELS, corpora)
    work.mkdir(parents=True, exist_ok=True)
    for run in runs or RUNS[:1]:
        scored = [[each for each in labels if each.part == HELD_OUT] for labels in labelled]
        models = shipped_models()
        if run == "unseen":
            scored = [[each for each in labels if each.tracker == unseen] for labels in scored]
            others = ([each for each in labels if each.tracker != unseen] for labels in trainable(*labelled))
            models = from_scratch(*others, work / f"without-{unseen}.onnx")
        elif run == "tuning":
            scored = [[each for each in labels[::7] if not each.part] for labels in trainable(*labelled)]
            apart = {each.thread.ref for labels in scored for each in labels}
            rest = (
                [each for each in labels if each.thread.ref not in apart] for labels in trainable(*labelled)
            )
            models = from_scratch(*rest, work / "tuning.onnx")
        click.echo(json.dumps({"run": run, "workarounds": measure_workarounds(scored[0], models)}))
        answers = measure_answers(scored[1], models, work / f"{run}-answers.jsonl")
        click.echo(json.dumps({"run": run, "answers": answers}))


if __name__ == "__main__":
    main()
