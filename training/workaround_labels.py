"""Joins workaround labels, which hold only ids, to the threads that they describe."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from issuekb.answers.posts import comment_posts
from issuekb.answers.workarounds.features import ReadPost
from issuekb.config import Curation
from issuekb.dumps.files import read_threads
from issuekb.failure import IssuekbError
from issuekb.threads import Author, Comment, Thread

INVENTED = "invented"
HELD_OUT = "held-out"


@dataclass(frozen=True)
class Labelled:
    tracker: str
    thread: Thread
    workarounds: frozenset[int]
    failed: frozenset[int] = frozenset()
    unsure: frozenset[int] = frozenset()
    part: str = ""
    """The subfolder of its label: HELD_OUT, `borderline`, INVENTED, or none."""

    @cached_property
    def readings(self) -> list[ReadPost]:
        return [ReadPost(post) for post in comment_posts(self.thread, Curation())]

    @property
    def judged(self) -> list[ReadPost]:
        return [each for each in self.readings if each.post.comment_id not in self.unsure]


def load_labelled(labels: Path, corpora: Path) -> list[Labelled]:
    """Each `TRACKER.jsonl` under `labels` describes `corpora/TRACKER/threads.jsonl.gz`."""
    trackers = sorted(path.stem for path in labels.glob("*.jsonl"))
    if not trackers:
        raise IssuekbError(
            f"{labels} holds no labels. Name the data/labels/workarounds folder of a checkout."
        )
    found = [each for tracker in trackers for each in _real(labels, corpora, tracker)]
    return found + [each for path in sorted(labels.glob(f"{INVENTED}/*.txt")) for each in _invented(path)]


def _real(labels: Path, corpora: Path, tracker: str) -> Iterator[Labelled]:
    dump = corpora / tracker / "threads.jsonl.gz"
    if not dump.is_file():
        raise IssuekbError(f"{dump} is missing. Name a folder that holds a dump of each labelled tracker.")
    rows = {}
    for path in labels.glob(f"**/{tracker}.jsonl"):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            rows[row["number"]] = (row, "" if path.parent == labels else path.parent.name)
    for thread in read_threads(dump):
        if thread.number in rows:
            row, part = rows[thread.number]
            ids = {comment.id for comment in thread.comments}
            unsure = frozenset(row["unsure"]) | (ids - set(row.get("read", ids)))
            good, failed = frozenset(row["workarounds"]), frozenset(row.get("failed", ()))
            yield Labelled(tracker, thread, good, failed, unsure, part)


def _invented(path: Path) -> Iterator[Labelled]:
    """The format is described in data/labels/README.md."""
    for number, text in enumerate(path.read_text(encoding="utf-8").split("\n= ")[1:], start=1):
        title, *lines = text.strip().split("\n")
        comments, marks = [], {}
        for position, line in enumerate(lines):
            login, _, body = line[2:].partition(": ")
            comments.append(Comment(position, body.replace("\\n", "\n"), "", Author(login)))
            marks[position] = line[0]
        thread = Thread(
            f"{INVENTED}/{path.stem}", number, title, "", author=Author("op"), comments=tuple(comments)
        )
        good, failed = (frozenset(i for i in marks if marks[i] == mark) for mark in "+x")
        yield Labelled(INVENTED, thread, good, failed, part=INVENTED)
