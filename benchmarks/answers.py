"""Measures answers and workarounds on the held-out labels: `python -m benchmarks.answers CORPORA`.

No model was trained on those threads. With `--unseen TRACKER` the weights for words and threads are trained
afresh without that tracker; the network stays the shipped one.
"""

import json
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import click

from issuekb.comments.model import shipped_model
from issuekb.comments.network import shipped_network
from issuekb.config import Config
from issuekb.problems.choice import workarounds_of
from issuekb.problems.fixes.finder import FixFinder
from issuekb.problems.leads import lead_of
from issuekb.problems.members import Member
from issuekb.problems.resolving import resolve
from issuekb.reading.changelog import Changelog
from training.command import FOLDER, Command
from training.comment_labels import load_labels
from training.train_comments import train

LABELS = Path(__file__).parents[1] / "data" / "labels"
read_by_network = cache(shipped_network().read)


def counts(label, model):
    member = Member(label.thread, label.curation, read_by_network, model)
    steps = {each.comment_id for each in workarounds_of(member)} & label.steps.keys()
    finder = FixFinder(Changelog("", label.thread.repository), "", label.curation)
    lead = lead_of(resolve([member], [], finder, Config(curation=label.curation)))
    is_given = bool(lead and lead.comment_id in label.answers)
    return Counter(
        steps=sum(label.steps.values()),
        steps_offered=len(steps),
        steps_right=sum(label.steps[each] for each in steps),
        failed=len(label.failed),
        failed_offered=len(steps & label.failed),
        answerable=any(label.answers.values()),
        given=is_given,
        right=is_given and bool(label.answers[lead.comment_id]),
    )


def figures(count):
    shares = {
        "right": (count["right"], count["given"]),
        "answered": (count["right"], count["answerable"]),
        "step_precision": (count["steps_right"], count["steps_offered"]),
        "step_recall": (count["steps_right"], count["steps"]),
        "step_f1": (2 * count["steps_right"], count["steps_offered"] + count["steps"]),
    }
    found = {name: round(part / whole, 3) for name, (part, whole) in shares.items() if whole}
    return found | {name: count[name] for name in ("given", "answerable", "failed", "failed_offered")}


@click.command(cls=Command)
@click.argument("corpora", type=FOLDER)
@click.option("--unseen", help="Score only this tracker, with weights trained on the others.")
def main(corpora, unseen):
    labels, model = load_labels(LABELS, corpora), shipped_model()
    if unseen:
        model = train([each for each in labels if each.tracker != unseen and not each.is_held_out])
    totals = defaultdict(Counter)
    for label in labels:
        if label.is_held_out and unseen in (None, label.tracker):
            found = counts(label, model)
            totals[label.tracker].update(found)
            totals["all"].update(found)
    for tracker, count in totals.items():
        click.echo(json.dumps({"tracker": tracker, **figures(count)}))


if __name__ == "__main__":
    main()
