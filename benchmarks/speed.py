"""Times whole commands beside a baseline: `python benchmarks/speed.py CORPORA WORK BASELINE.py [PART...]`.

BASELINE.py is a plain-cosine script with the commands `index CORPUS VECTORS.npy` and
`search CORPUS VECTORS.npy QUERY`. The parts are uv, rust, large and faq; each of the last three needs the
one before it. Run it on an idle machine.
"""

import gzip
import json
import sys
from collections import deque
from pathlib import Path

from timing import Cost, measured, typical

REPEATS = 5
NEW_ISSUES = 20
BATCH = 500


class Bench:
    def __init__(self, corpora: Path, work: Path, baseline: Path) -> None:
        self.corpora, self.work, self.baseline = corpora, work, baseline

    def ours(self, database: str, *arguments: object) -> Cost:
        return measured([sys.executable, "-m", "issuekb", "--db", self.work / f"{database}.db", *arguments])

    def theirs(self, command: str, tracker: str, *arguments: str) -> Cost:
        vectors = self.work / f"{tracker}.npy"
        return measured([sys.executable, self.baseline, command, self.corpora / tracker, vectors, *arguments])

    def last(self, tracker: str, count: int) -> list[dict]:
        with gzip.open(self.corpora / tracker / "threads.jsonl.gz", "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in deque(lines, count)]

    def first_import(self, tracker: str) -> Cost:
        (self.work / f"{tracker}.db").unlink(missing_ok=True)
        return self.ours(tracker, "import", self.corpora / tracker / "threads.jsonl.gz")

    def triage(self, database: str) -> Cost:
        runs = []
        for thread in self.last("rust", REPEATS):
            body = self.work / "body.md"
            body.write_text(f"{thread['body']}\n\nSeen again today.", encoding="utf-8")
            report = ["--repo", thread["repository"], f"--title={thread['title']}", "--body-file", body]
            runs.append(self.ours(database, "triage", *report))
        return typical(runs)

    def add(self, database: str, count: int, first_number: int) -> Cost:
        """Import rust's last issues again, as new ones."""
        threads = self.last("rust", count)
        renumbered = (each | {"number": first_number + n} for n, each in enumerate(threads))
        dump = self.work / "new.jsonl"
        dump.write_text("".join(json.dumps(each) + "\n" for each in renumbered), encoding="utf-8")
        return self.ours(database, "import", dump)

    def uv(self) -> None:
        indexing = self.theirs("index", "uv")
        compare("first import of uv", self.first_import("uv"), "baseline index", indexing)
        compare("backtest on uv", self.ours("uv", "backtest"), "baseline index", indexing)
        titles = [each["title"] for each in self.last("uv", REPEATS)]
        ours = typical([self.ours("uv", "search", "--", title) for title in titles])
        compare(
            "search on uv", ours, "baseline search", typical([self.theirs("search", "uv", t) for t in titles])
        )

    def rust(self) -> None:
        first = self.first_import("rust")
        # The baseline's search takes as long whatever its vectors hold, so it is spared encoding rust.
        make = "import numpy, sys; numpy.save(sys.argv[1], numpy.random.rand(15813, 384).astype('f4'))"
        measured([sys.executable, "-c", make, self.work / "rust.npy"])
        theirs = typical(
            [self.theirs("search", "rust", each["title"]) for each in self.last("rust", REPEATS)]
        )
        compare("triage on rust", self.triage("rust"), "baseline search", theirs)
        compare(
            f"{NEW_ISSUES} new issues", self.add("rust", NEW_ISSUES, 900_000), "first import of rust", first
        )

    def large(self) -> None:
        enlarge = Path(__file__).with_name("enlarge.py")
        measured([sys.executable, enlarge, self.work / "rust.db", self.work / "large.db"])
        compare("triage on ten times rust", self.triage("large"), "on rust", self.triage("rust"))
        large, small = (self.add(each, BATCH, 910_000) for each in ("large", "rust"))
        compare(f"{BATCH} new issues on ten times rust", large, "on rust", small)
        large, small = (self.ours(each, "groups", "--json") for each in ("large", "rust"))
        compare("groups on ten times rust", large, "on rust", small)

    def faq(self) -> None:
        large, small = (
            self.ours(each, "faq", "--out", self.work / f"faq-{each}") for each in ("large", "rust")
        )
        compare("faq on ten times rust", large, "on rust", small)


def compare(name: str, cost: Cost, yardstick: str, other: Cost) -> None:
    print(f"{name}: {cost} | {yardstick}: {other} | ratio {cost.seconds / other.seconds:.3f}", flush=True)


if __name__ == "__main__":
    parts = {"uv": Bench.uv, "rust": Bench.rust, "large": Bench.large, "faq": Bench.faq}
    if len(sys.argv) < 4 or not set(sys.argv[4:]) <= parts.keys():
        sys.exit(__doc__)
    bench = Bench(*map(Path, sys.argv[1:4]))
    bench.work.mkdir(parents=True, exist_ok=True)
    for part in sys.argv[4:] or parts:
        parts[part](bench)
