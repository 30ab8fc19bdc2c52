"""Looks for crashes and runaway patterns in every reader of text: `python benchmarks/fuzz.py [ROUNDS]`.

Each round repeats a few fragments to two lengths. Linear work takes eight times as long on the longer.
"""

import random
import sys
import time
from collections.abc import Callable

from issuekb.comments.network import shipped_network
from issuekb.config import Config, Curation
from issuekb.index.entries import read
from issuekb.problems.errors import errors_of
from issuekb.problems.fixes.finder import FixFinder
from issuekb.problems.members import Member
from issuekb.problems.records import Problem
from issuekb.problems.resolving import resolve
from issuekb.reading.blocks import blocks
from issuekb.reading.changelog import Changelog
from issuekb.reading.marks import redirects
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.sentences.reader import read_comment
from issuekb.reading.steps import named_step
from issuekb.reading.versions import reported_version
from issuekb.render.markup import to_html
from issuekb.render.plain import plain
from issuekb.render.quoting import label, quote
from issuekb.search.query import read_queries
from issuekb.threads import Comment, Thread

SHORT, LONG = 32_000, 256_000
TOO_STEEP = 24
NOTICEABLE_SECONDS = 0.5
TIME = "2024-01-01T00:00:00Z"
FRAGMENTS = [
    *" \n\t\"'`*_#>-+~=:.,/\\@&<[](){}|│╷×é1aA",
    *("\n\n", "```", "<!--", "![", "](", "https://", "#1", "a_b", "a.b", "1.2", "v1.2.3", "\x1b[", "::"),
    *(
        "Error: ",
        "error: ",
        "panic: ",
        "goroutine 1 ",
        "Traceback ",
        "Code=",
        "with ",
        " -> ",
        "### ",
        "## 1.0.0\n",
    ),
    *(
        "╵",
        "│ ",
        "Warning: ",
        "creating a: ",
        "cty.ListVal(",
        "When applying changes to ",
        ".a: was ",
        "This is ",
    ),
    *(
        '"diagnostic":{',
        '"summary":"',
        "level=error ",
        'err="',
        "E0101 00:00:00.0 1 a.go:1] ",
        "async create failed: ",
    ),
    *(
        "a.b.FooException: ",
        "at a.B.c(",
        "a/b.c(0x1)",
        "a@b:~$ ",
        "Path: ",
        "1 error occurred:\n* ",
        "Details: [",
    ),
    *(
        "terraform plan ",
        'resource "a_b" "c" {',
        "module.",
        "duplicate of ",
        "closing ",
        "workaround ",
        "token=",
    ),
]


def thread(text: str) -> Thread:
    return Thread(
        "a/terraform-provider-b",
        2,
        text[:256],
        TIME,
        text,
        "https://example.com/a/b/issues/2",
        comments=(Comment(1, text, TIME),),
    )


def problem(text: str) -> Problem:
    member = Member(thread(text), Curation(), shipped_network().read)
    return resolve([member], [], FixFinder(Changelog("", "a/b"), "", Curation()), Config())


READERS: dict[str, Callable[[str], object]] = {
    "index": lambda text: read(thread(text), {}),
    "errors": lambda text: errors_of([thread(text)]),
    "answers": problem,
    "sentences": lambda text: read_comment(text, "a/b"),
    "steps": lambda text: named_step(list(blocks(text))),
    "marks": lambda text: redirects(thread(text)),
    "versions": lambda text: reported_version(text, "a/terraform-provider-b"),
    "changelog": lambda text: Changelog(text, "a/b"),
    "query": lambda text: read_queries(f"a {text}"),
    "secrets": mask_secrets,
    "terminal": plain,
    "label": label,
    "quote": quote,
    "html": lambda text: to_html(text, thread("")),
}


def seconds(reader: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    reader(text)
    return time.process_time() - start


def main(rounds: int) -> int:
    draw, faults, slowest = random.Random(0), 0, (0.0, "")
    for _ in range(rounds):
        opening, unit = ("".join(draw.choices(FRAGMENTS, k=draw.randint(1, 3))) for _ in range(2))
        for name, reader in READERS.items():
            case = f"{name}: {opening!r} + {unit!r} * n"
            try:
                short, long = (seconds(reader, opening + unit * (n // len(unit))) for n in (SHORT, LONG))
            except Exception as error:
                faults += 1
                print(f"{case} raised {error!r:.100}", flush=True)
                continue
            slowest = max(slowest, (long, case))
            if long > NOTICEABLE_SECONDS and long > TOO_STEEP * short:
                faults += 1
                print(f"{case} took {short:.2f} s, then {long:.2f} s", flush=True)
    print(f"{faults} faults in {rounds} rounds. Slowest: {slowest[0]:.2f} s, {slowest[1]}")
    return faults


if __name__ == "__main__":
    sys.exit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 100)))
