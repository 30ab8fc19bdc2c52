"""Measures the optional judge with no model at hand: `python -m benchmarks.judge --help`.

`record` writes the requests that the product makes, for a model to answer with no sight of the truth.
`label` keeps those replies by id. `replay` serves them from loopback and scores the outcome.
INDEXES holds TRACKER.db, as `issuekb import` makes it. Only copies are written to.
"""

import json
import random
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from issuekb.config import Config
from issuekb.judge.endpoint import Endpoint
from issuekb.judge.judge import Judge
from issuekb.matching.judgements import worth_judging
from issuekb.matching.matcher import Matcher
from issuekb.service.truth import questions, read_pairs
from issuekb.store.database import open_store
from issuekb.store.source import Store
from issuekb.threads import Ref
from training.command import FOLDER

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from fake_judge import FakeJudge

TRACKERS = ("uv", "ripgrep")
DRAWN = 100
"""From each tracker: so many known duplicates, and so many other issues."""
LABELS = Path(__file__).parents[1] / "data/labels"


@dataclass(frozen=True)
class Sample:
    tracker: str
    store: Store
    repository: str
    asked: dict[int, frozenset[int]]
    """The known duplicates that were drawn, each with its earlier fellows."""
    others: list[int]
    share_asked: float
    """Of the whole tracker."""

    def threads(self):
        return [
            self.store.require_thread(Ref(self.repository, n)) for n in sorted([*self.asked, *self.others])
        ]


@contextmanager
def sample(indexes: Path, tracker: str) -> Iterator[Sample]:
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copy(indexes / f"{tracker}.db", folder))
        with open_store(copy) as store, store.atomic():
            name, draw = store.repositories()[0].name, random.Random(0)
            known = questions(store, name, read_pairs(LABELS / "duplicates" / tracker / "duplicates.csv"))
            numbers = store.numbers(name)
            asked = {number: known[number] for number in draw.sample(sorted(known), DRAWN)}
            others = draw.sample([each for each in numbers if each not in known], DRAWN)
            yield Sample(tracker, store, name, asked, others, len(known) / len(numbers))


def opaque(tracker: str, number: int) -> str:
    return sha256(f"{tracker} {number}".encode()).hexdigest()[:8]


def judge_at(server: FakeJudge, store: Store) -> Judge:
    return Judge(Endpoint(f"{server.url}/chat/completions", "replay"), store, Config().curation, click.echo)


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("indexes", type=FOLDER)
@click.argument("out", type=click.File("w", encoding="utf-8"))
def record(indexes: Path, out) -> None:
    """Write each request as a line of JSON, in the order of its opaque id."""
    recorded = {}
    for tracker in TRACKERS:
        with sample(indexes, tracker) as drawn, FakeJudge() as server:
            matcher, judge = Matcher(drawn.store, Config(), ()), judge_at(server, drawn.store)
            for thread in drawn.threads():
                judge.judgements(thread.as_opened(), worth_judging(matcher.replay(thread)), thread.created_at)
                if server.requests:
                    recorded[opaque(tracker, thread.number)] = server.requests.pop().body
    out.writelines(json.dumps({"id": name, "request": recorded[name]}) + "\n" for name in sorted(recorded))


if __name__ == "__main__":
    main()
