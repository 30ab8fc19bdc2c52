"""Measures the optional judge with no model at hand: `python -m benchmarks.judge --help`.

`record` writes the requests that the product makes, for a model to answer with no sight of the truth.
`label` keeps those replies by id. `replay` serves them from loopback and scores the outcome, and can write
the answers for a second model to read blind.
INDEXES holds TRACKER.db, as `issuekb import` makes it. Only copies are written to.
"""

import csv
import json
import random
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import click

from issuekb.config import Config
from issuekb.judge import trial
from issuekb.judge.endpoint import Endpoint
from issuekb.judge.judge import Judge
from issuekb.replay.preview import preview
from issuekb.replay.truth import questions, read_pairs
from issuekb.replay.wording import visible
from issuekb.store.database import open_store
from issuekb.store.source import Store
from training.command import FOLDER

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from fake_judge import FakeJudge, Received

TRACKERS = ("uv", "ripgrep")
SAMPLE_SIZE = 100
"""From each tracker: so many known duplicates, and so many other issues."""
LABELS = Path(__file__).parents[1] / "data/labels"
BLIND_BRIEF = Path(__file__).with_name("judge_blind_brief.md")


@dataclass(frozen=True)
class Sample:
    tracker: str
    store: Store
    repository: str
    asked: dict[int, frozenset[int]]
    """The known duplicates in the sample, each with its earlier fellows."""
    others: list[int]
    share_asked: float
    """Of the whole tracker."""

    def replays(self) -> list[trial.Replay]:
        return trial.replays(self.store, Config(), self.repository, sorted([*self.asked, *self.others]))


@contextmanager
def sample(indexes: Path, tracker: str) -> Iterator[Sample]:
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copy(indexes / f"{tracker}.db", folder))
        with open_store(copy) as store:
            name, draw = store.repositories()[0].name, random.Random(0)
            known = questions(store, name, read_pairs(LABELS / "duplicates" / tracker / "duplicates.csv"))
            numbers = store.numbers(name)
            asked = {number: known[number] for number in draw.sample(sorted(known), SAMPLE_SIZE)}
            others = draw.sample([each for each in numbers if each not in known], SAMPLE_SIZE)
            with store.atomic():
                yield Sample(tracker, store, name, asked, others, len(known) / len(numbers))


def opaque(tracker: str, number: int) -> str:
    return sha256(f"{tracker} {number}".encode()).hexdigest()[:8]


def judge_at(server: FakeJudge, store: Store) -> Judge:
    return Judge(Endpoint(f"{server.url}/chat/completions", "replay"), store, Config().curation, click.echo)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("indexes", type=FOLDER)
@click.argument("out", type=click.File("w", encoding="utf-8"))
def record(indexes: Path, out) -> None:
    """Write each request as a line of JSON, in the order of its opaque id."""
    recorded = {}
    for tracker in TRACKERS:
        with sample(indexes, tracker) as sampled, FakeJudge() as server:
            for each in trial.tried(judge_at(server, sampled.store), Config(), sampled.replays()):
                if server.requests:
                    recorded[opaque(tracker, each.number)] = server.requests.pop().body
    out.writelines(json.dumps({"id": name, "request": recorded[name]}) + "\n" for name in sorted(recorded))


@main.command()
@click.argument("indexes", type=FOLDER)
@click.argument("replies", type=click.File(encoding="utf-8"), nargs=-1)
def label(indexes: Path, replies) -> None:
    """Keep replies as labels. Each line has an `id`, and the judge's `reply` or the second reader's words."""
    rows = [row for file in replies for row in map(json.loads, filter(str.strip, file))]
    said = {row["id"]: row["reply"] for row in rows if "reply" in row}
    read = {tuple(row["id"].split("-")): row for row in rows if "advice" in row}
    for tracker in TRACKERS:
        with sample(indexes, tracker) as sampled:
            numbers = {opaque(tracker, number): number for number in [*sampled.asked, *sampled.others]}
        picks = [
            (numbers[name], int(older.removeprefix("#")), pick["verdict"], pick.get("comment") or "")
            for name in numbers.keys() & said.keys()
            for older, pick in said[name].items()
        ]
        readings = [
            (numbers[name], int(older), row["verdict"], row["advice"])
            for (name, older), row in read.items()
            if name in numbers
        ]
        for name, last, found in ((tracker, "comment", picks), (f"{tracker}-blind", "advice", readings)):
            if found:
                lines = (",".join(map(str, row)) + "\n" for row in sorted(found))
                (LABELS / f"judge/{name}.csv").write_text("".join([f"issue,older,verdict,{last}\n", *lines]))


def labels(name: str) -> dict[tuple[int, int], dict[str, str]]:
    rows = csv.DictReader((LABELS / name).read_text(encoding="utf-8").splitlines())
    return {(int(row["issue"]), int(row["older"])): row for row in rows}


class Replies:
    """Answers from the labels. Where the ranking has changed since, the lack of one counts against us."""

    def __init__(self, tracker: str) -> None:
        self._labels = labels(f"judge/{tracker}.csv")
        self.issue = 0
        self.lacking = {"candidates": 0, "comments": 0}

    def __call__(self, request: Received) -> dict[str, object]:
        return {name: self._pick(each) for name, each in request.candidates.items()}

    def _pick(self, candidate: dict) -> dict[str, object]:
        row = self._labels.get((self.issue, int(candidate["id"].removeprefix("#"))))
        if row is None:
            self.lacking["candidates"] += 1
            return {"verdict": "noise", "comment": None}
        chosen = next((it["id"] for it in candidate["comments"] if str(it["id"]) == row["comment"]), None)
        self.lacking["comments"] += bool(row["comment"]) and chosen is None
        return {"verdict": row["verdict"], "comment": chosen}


def answers_read(sampled: Sample, results: list[trial.Tried]) -> dict[str, Counter[str]]:
    """How the second reader found the answers. One that it has not read is counted apart."""
    path = f"judge/{sampled.tracker}-blind.csv"
    read = labels(path) if (LABELS / path).exists() else {}
    counts: dict[str, Counter[str]] = {"questions": Counter(), "others": Counter()}
    for each in (each for each in results if each.with_judge.level == "answer"):
        row = read.get((each.number, each.with_judge.shown[0].ref.number))
        count = counts["questions" if each.number in sampled.asked else "others"]
        count["read" if row else "unread"] += 1
        is_right = row is not None and row["verdict"] in ("same", "answer")
        count["right"] += is_right
        count["right_and_no_wrong_advice"] += is_right and row["advice"] != "wrong"
    return counts


def links_read(sampled: Sample, results: list[trial.Tried]) -> Counter[str]:
    """What the ranker's own labels say of the links that were shown."""
    read = labels(f"duplicates/{sampled.tracker}/judged.csv")
    comments = (each for each in results if each.with_judge.level == "links")
    shown = [(each.number, match.ref.number) for each in comments for match in each.with_judge.shown]
    return Counter(read[pair]["verdict"] if pair in read else "unread" for pair in shown)


def card(sampled: Sample, judge: Judge, number: int) -> str:
    """For the second reader: more of both issues than the judge saw, the comment, and no verdict or score."""
    (issue,) = preview(sampled.store, Config(), sampled.repository, [number], judging=judge.judgements).issues
    older = sampled.store.require_thread(issue.shown[0].ref).before(issue.report.created_at)

    def quoted(text: str, most: int) -> str:
        kept = text if len(text) <= most else f"{text[: most * 2 // 3]}\n[…]\n{text[-most // 3 :]}"
        return "\n".join(f"| {line}" for line in kept.splitlines() if line.strip())

    comments = older.comments if len(older.comments) <= 4 else (*older.comments[:2], *older.comments[-2:])
    return "\n".join(
        [
            f"## {opaque(sampled.tracker, number)}-{older.number}",
            f"### New report, {issue.report.created_at[:10]}",
            quoted(issue.report.report, 2400),
            "### The bot's comment",
            quoted(visible(issue.comment).partition("<details>")[0].partition("<sub>")[0], 3000),
            f"### The older issue, #{older.number}, {older.created_at[:10]}",
            quoted(older.report, 1500),
            *(f"Comment by {each.author.login}:\n{quoted(each.body, 300)}" for each in comments),
        ]
    )


@main.command()
@click.argument("indexes", type=FOLDER)
@click.option("--blind", type=click.File("w", encoding="utf-8"), help="Write every answer here, shuffled.")
def replay(indexes: Path, blind) -> None:
    """Print a line of JSON for each tracker."""
    cards = []
    for tracker in TRACKERS:
        with sample(indexes, tracker) as sampled, FakeJudge() as server:
            server.reply = replies = Replies(tracker)
            judge, results = judge_at(server, sampled.store), []
            for each in sampled.replays():
                replies.issue = each.thread.number
                results += trial.tried(judge, Config(), [each])
            summary = asdict(trial.summarise_trial(sampled.repository, judge, results, sampled.asked))
            del summary["tokens"]  # the stand-in server does not count them
            sizes = [sum(len(it["content"]) for it in each.body["messages"]) for each in server.requests]
            summary |= {
                "characters": {"mean": round(fmean(sizes)), "most": max(sizes)},
                "share_of_questions": round(sampled.share_asked, 3),
                "unlabelled": replies.lacking,
                "answers": answers_read(sampled, results),
                "links": links_read(sampled, results),
            }
            click.echo(json.dumps(summary))
            for each in results if blind else ():
                if each.with_judge.level == "answer":
                    replies.issue = each.number
                    cards.append(card(sampled, judge, each.number))
    if blind:
        blind.write("\n\n".join([BLIND_BRIEF.read_text(encoding="utf-8"), *sorted(cards)]) + "\n")


if __name__ == "__main__":
    main()
