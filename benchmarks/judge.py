"""Measures the optional judge with no model at hand: `python -m benchmarks.judge --help`.

`record` writes the product's requests as sheets, for a model to answer with no sight of the truth.
`score` serves its replies from loopback and counts the outcome, and can write the answers for a second
model to read blind. Give it that model's replies too, and it counts those.
INDEXES holds TRACKER.db, as `issuekb import` makes it. Only copies are written to.
CORPORA holds TRACKER/pointers.csv.
"""

import csv
import json
import random
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import click
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from issuekb.config import Config
from issuekb.judge.endpoint import Endpoint
from issuekb.judge.judge import Judge
from issuekb.judge.request import INSTRUCTIONS
from issuekb.replay.wording import visible
from issuekb.store.database import open_store
from issuekb.threads import Ref, Thread
from issuekb.triage.suggestion import Suggestion, suggestion_at
from issuekb.triage.weighing import Weigher
from training.command import FOLDER

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from fake_judge import FakeJudge, Received, verdicts

TRACKERS = ("uv", "shellcheck")
SHEET_SIZE = 25
TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
"""Its vocabulary is small, so most models count fewer."""
BLIND_BRIEF = Path(__file__).with_name("judge_blind_brief.md")
REQUESTS_BRIEF = """# Answer each request alone

Each `## ID` below is one user message, under the instructions that follow. Use nothing else. Write one line
of JSON for each: `{"id": "0a1b2c3d", "reply": THE_OBJECT}`."""


@dataclass(frozen=True)
class Case:
    name: str
    """It tells nothing of the issue."""
    report: Thread
    targets: set[int]
    """What a maintainer pointed to. Empty for the other half."""
    alone: Weigher
    helped: Weigher

    def suggestion(self, weigher: Weigher) -> Suggestion:
        return suggestion_at(weigher, self.report, self.report.created_at, explained=False)


def cases(indexes: Path, corpora: Path, tracker: str, size: int, server: FakeJudge) -> Iterator[Case]:
    """Outsiders' issues: `size` with a pointer, and as many without."""
    targets: dict[int, set[int]] = {}
    for row in csv.DictReader((corpora / tracker / "pointers.csv").read_text(encoding="utf-8").splitlines()):
        targets.setdefault(int(row["issue"]), set()).add(int(row["target"]))
    with (
        TemporaryDirectory() as folder,
        open_store(Path(shutil.copy(indexes / f"{tracker}.db", folder))) as store,
    ):
        name, config = store.repositories()[0].name, Config()
        others = {it.number for it in store.threads(name) if not config.curation.is_maintainer(it.author)}
        endpoint = Endpoint(f"{server.url}/chat/completions", "replay", private=frozenset({name.lower()}))
        judging = Judge(endpoint, store, config, click.echo).judgements
        alone, helped = (Weigher(store, config, name, (), judging=each) for each in (None, judging))
        for numbers in (sorted(targets), sorted(others - targets.keys())):
            random.Random(0).shuffle(numbers)
            for number in numbers[:size]:
                opaque = sha256(f"{tracker} {number}".encode()).hexdigest()[:8]
                report = store.require_thread(Ref(name, number)).as_opened()
                yield Case(opaque, report, targets.get(number, set()), alone, helped)


@click.group(help=__doc__)
@click.argument("indexes", type=FOLDER)
@click.argument("corpora", type=FOLDER)
@click.option("--size", default=50, help="From each tracker: so many with a pointer, and so many without.")
@click.option("--tracker", "trackers", multiple=True, default=TRACKERS)
@click.pass_context
def main(context: click.Context, indexes: Path, corpora: Path, size: int, trackers: tuple[str, ...]) -> None:
    server = context.with_resource(FakeJudge())
    context.obj = server, {each: cases(indexes, corpora, each, size, server) for each in trackers}


@main.command()
@click.argument("out", type=click.Path(path_type=Path, file_okay=False))
@click.pass_obj
def record(sample, out: Path) -> None:
    """Write the requests to OUT/requests-N.md, in the order of their opaque ids, and print their sizes."""
    (server, trackers), recorded = sample, {}
    for case in (case for each in trackers.values() for case in each):
        case.helped.replay(case.report)
        if server.requests:
            recorded[case.name] = server.requests.pop().message
    items = [f"## {name}\n{recorded[name]}" for name in sorted(recorded)]
    out.mkdir(parents=True, exist_ok=True)
    for number, start in enumerate(range(0, len(items), SHEET_SIZE), 1):
        sheet = "\n\n".join([REQUESTS_BRIEF, INSTRUCTIONS, *items[start : start + SHEET_SIZE]])
        (out / f"requests-{number}.md").write_text(sheet + "\n", encoding="utf-8")
    tokenizer = Tokenizer.from_file(hf_hub_download(TOKENIZER, "tokenizer.json"))
    tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    sizes = [len(tokenizer.encode(INSTRUCTIONS + each).ids) for each in recorded.values()]
    click.echo(json.dumps({"requests": len(sizes), "mean_tokens": round(fmean(sizes)), "most": max(sizes)}))


class Replies:
    """Where the request has changed since it was answered, what lacks a verdict counts against us."""

    def __init__(self, said: dict[str, dict], counts: Counter[str]) -> None:
        self._said, self._counts = said, counts

    def __call__(self, request: Received) -> dict[str, object]:
        given = {}
        for name, candidate in request.candidates.items():
            pick = self._said.get(name, {"verdict": "noise"})
            offered = {str(each["id"]): each["id"] for each in candidate.get("comments", ())}
            chosen = offered.get(str(pick.get("comment")))
            self._counts["unlabelled"] += name not in self._said or (bool(pick.get("comment")) and not chosen)
            given[name] = pick["verdict"], chosen
        return verdicts(given)(request)


def card(case: Case, suggestion: Suggestion) -> str:
    """For the second reader: more of both issues than the judge saw, the comment, and no verdict or score."""
    older = case.alone.thread(suggestion.matches[0].ref, case.report.created_at)

    def quoted(text: str, most: int) -> str:
        kept = text if len(text) <= most else f"{text[: most * 2 // 3]}\n[…]\n{text[-most // 3 :]}"
        return "\n".join(f"| {line}" for line in kept.splitlines() if line.strip())

    comments = older.comments if len(older.comments) <= 4 else (*older.comments[:2], *older.comments[-2:])
    return "\n".join(
        [
            f"## {case.name}-{older.number}",
            f"### New report, {case.report.created_at[:10]}",
            quoted(case.report.report, 2400),
            "### The bot's comment",
            quoted(visible(suggestion.comment).partition("<details>")[0].partition("<sub>")[0], 3000),
            f"### The older issue, #{older.number}, {older.created_at[:10]}",
            quoted(older.report, 1500),
            *(f"Comment by {each.author.login}:\n{quoted(each.body, 300)}" for each in comments),
        ]
    )


@main.command()
@click.argument("replies", type=click.File(encoding="utf-8"), nargs=-1, required=True)
@click.option("--blind", type=click.File("w", encoding="utf-8"), help="Write every answer here, shuffled.")
@click.pass_obj
def score(sample, replies, blind) -> None:
    """Print a line of JSON for each tracker. REPLIES hold the lines of either reader."""
    (server, trackers), cards = sample, []
    rows = {row["id"]: row for file in replies for row in map(json.loads, filter(str.strip, file))}
    for tracker, found in trackers.items():
        halves: dict[str, Counter[str]] = {"pointed": Counter(), "others": Counter()}
        for case in found:
            counts = halves["pointed" if case.targets else "others"]
            server.reply = Replies(rows.get(case.name, {}).get("reply", {}), counts)
            alone, helped = case.suggestion(case.alone), case.suggestion(case.helped)
            counts["issues"] += 1
            for name, each in (("without", alone), ("with", helped)):
                counts[f"{each.level}_{name}"] += 1
                counts[f"target_shown_{name}"] += any(it.ref.number in case.targets for it in each.matches)
            if helped.level == "answer":
                cards.append(card(case, helped))
                if read := rows.get(f"{case.name}-{helped.matches[0].ref.number}"):
                    counts["answers_read"] += 1
                    counts["answers_right"] += read["verdict"] in ("same", "answer")
                    counts[f"advice_{read['advice']}"] += 1
        click.echo(json.dumps({"tracker": tracker, **halves}, sort_keys=True))
    if blind:
        blind.write("\n\n".join([BLIND_BRIEF.read_text(encoding="utf-8"), *sorted(cards)]) + "\n")


if __name__ == "__main__":
    main()
