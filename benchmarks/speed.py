"""Times whole commands side by side: `python benchmarks/speed.py CORPUS WORK BASELINE.py PART...`.

CORPUS is a folder with `threads.jsonl.gz`. BASELINE.py is a plain-cosine script with the commands
`index CORPUS VECTORS.npy` and `search CORPUS VECTORS.npy QUERY`. The parts are baseline, import, search,
tenfold and backtest. Each needs what the earlier ones left in WORK, though only search needs the baseline's.
For backtest, EARLIER names the command of an earlier release. Run it on an idle machine.
"""

import gzip
import json
import os
import shutil
import sys
from collections import deque
from pathlib import Path

from timing import Cost, measured, typical

REPEATS = 5
CHANGED = 20


class Bench:
    def __init__(self, corpus: Path, work: Path, baseline: Path) -> None:
        self.corpus, self.work, self.baseline = corpus, work, baseline
        self.dump = corpus / "threads.jsonl.gz"
        with gzip.open(self.dump, "rt", encoding="utf-8") as lines:
            self.latest = [json.loads(line) for line in deque(lines, CHANGED)]

    def ours(self, database: str, *arguments: object) -> Cost:
        return measured([sys.executable, "-m", "issuekb", "--db", self.work / f"{database}.db", *arguments])

    def theirs(self, command: str, *arguments: str) -> Cost:
        return measured(
            [sys.executable, self.baseline, command, self.corpus, self.work / "v.npy", *arguments]
        )

    def copy(self, name: str) -> str:
        shutil.copy(self.work / "imported.db", self.work / f"{name}.db")
        return name

    def searches(self, database: str) -> Cost:
        return typical([self.ours(database, "search", "--", it["title"]) for it in self.latest[-REPEATS:]])

    def triages(self, database: str) -> Cost:
        runs, body = [], self.work / "body.md"
        for thread in self.latest[-REPEATS:]:
            body.write_text(f"Seen again today.\n\n{thread['body']}", encoding="utf-8")
            runs.append(self.ours(database, "triage", f"--title={thread['title']}", "--body-file", body))
        return typical(runs)

    def changes(self, database: str) -> Cost:
        """What a sync does after its crawl. Every report is edited, so each is encoded and matched again."""
        edited = (each | {"body": f"Edited.\n\n{each['body']}"} for each in self.latest)
        dump = self.work / "changed.jsonl"
        dump.write_text("".join(json.dumps(each) + "\n" for each in edited), encoding="utf-8")
        return self.ours(database, "import", dump)

    def index_baseline(self) -> None:
        say("the baseline's index", self.theirs("index"))

    def first_import(self) -> None:
        (self.work / "imported.db").unlink(missing_ok=True)
        say("first import", self.ours("imported", "import", "--public", self.dump))
        say("first faq", self.ours(self.copy("faq"), "faq", "--out", self.work / "faq"))

    def search(self) -> None:
        theirs = typical([self.theirs("search", each["title"]) for each in self.latest[-REPEATS:]])
        say("the baseline's search", theirs)
        say("search, first time", self.searches(self.copy("search")), theirs)
        say("search, again", self.searches("search"), theirs)

    def tenfold(self) -> None:
        enlarge = Path(__file__).with_name("enlarge.py")
        measured([sys.executable, enlarge, self.work / "imported.db", self.work / "large.db"])
        self.copy("small")
        for work in (self.triages, self.searches, self.changes):
            say(work.__name__, small := work("small"))
            say(f"{work.__name__}, ten times the issues", work("large"), small)

    def backtest(self) -> None:
        earlier = [os.environ["EARLIER"], "--db", self.work / "earlier.db"]
        if not (self.work / "earlier.db").exists():
            measured([*earlier, "import", self.dump])
        say("the earlier release's backtest", theirs := measured([*earlier, "backtest"]))
        say("backtest", self.ours(self.copy("backtest"), "backtest"), theirs)


def say(name: str, cost: Cost, other: Cost | None = None) -> None:
    print(f"{name}: {cost}", f"ratio {cost.seconds / other.seconds:.3f}" if other else "", flush=True)


if __name__ == "__main__":
    parts = {"baseline": Bench.index_baseline, "import": Bench.first_import}
    parts |= {each.__name__: each for each in (Bench.search, Bench.tenfold, Bench.backtest)}
    if len(sys.argv) < 5 or not set(sys.argv[4:]) <= parts.keys():
        sys.exit(__doc__)
    bench = Bench(*map(Path, sys.argv[1:4]))
    bench.work.mkdir(parents=True, exist_ok=True)
    for part in sys.argv[4:]:
        parts[part](bench)
