"""Joins the labels of workarounds and answers, which hold only ids, to the threads that they describe."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from issuekb.answers.posts import comment_posts
from issuekb.answers.records import AnswerKind
from issuekb.answers.team import infer_team
from issuekb.answers.workarounds.features import ReadPost
from issuekb.config import Curation
from issuekb.dumps.files import read_threads
from issuekb.failure import IssuekbError
from issuekb.store.database import open_store
from issuekb.threads import Author, Comment, Thread

INVENTED = "invented"
HELD_OUT = "held-out"
_SOME_TIME = "2024-01-01T00:00:00Z"


@dataclass(frozen=True)
class Labelled:
    tracker: str
    thread: Thread
    right: Mapping[int, AnswerKind]
    """The comment id and kind of each workaround, or of each answer."""
    failed: frozenset[int] = frozenset()
    unsure: frozenset[int] = frozenset()
    part: str = ""
    """The subfolder of its label: HELD_OUT, `borderline`, INVENTED, or none."""
    team: frozenset[str] = frozenset()

    @cached_property
    def readings(self) -> list[ReadPost]:
        return [ReadPost(post) for post in comment_posts(self.thread, Curation(), self.team)]

    @property
    def judged(self) -> list[ReadPost]:
        return [each for each in self.readings if each.post.comment_id not in self.unsure]


def load_labels(labels: Path, corpora: Path) -> tuple[list[Labelled], list[Labelled]]:
    """The workarounds and the answers. Each `TRACKER.jsonl` describes `corpora/TRACKER/threads.jsonl.gz`."""
    folders = labels / "workarounds", labels / "answers"
    trackers = sorted({path.stem for folder in folders for path in folder.glob("**/*.jsonl")})
    if not trackers:
        raise IssuekbError(f"{labels} holds no labels. Name the data/labels folder of a checkout.")
    found: tuple[list[Labelled], list[Labelled]] = [], []
    for tracker in trackers:
        threads, team = _read_tracker(corpora / tracker / "threads.jsonl.gz")
        for folder, examples in zip(folders, found, strict=True):
            examples += _real(folder, tracker, threads, team)
    # An invented thread's workarounds are its answers too.
    invented = [each for path in sorted(folders[0].glob(f"{INVENTED}/*.txt")) for each in _invented(path)]
    return found[0] + invented, found[1] + invented


def trainable(
    workarounds: Sequence[Labelled], answers: Sequence[Labelled]
) -> tuple[list[Labelled], list[Labelled]]:
    """Without any thread that either set holds out, so that the shipped models themselves can be measured."""
    held_out = {each.thread.ref for each in (*workarounds, *answers) if each.part == HELD_OUT}
    return (
        [each for each in workarounds if each.thread.ref not in held_out],
        [each for each in answers if each.thread.ref not in held_out],
    )


def _read_tracker(dump: Path) -> tuple[list[Thread], frozenset[str]]:
    if not dump.is_file():
        raise IssuekbError(f"{dump} is missing. Name a folder that holds a dump of each labelled tracker.")
    threads = list(read_threads(dump))
    with TemporaryDirectory() as folder, open_store(Path(folder, "team.db"), create=True) as store:
        store.save_threads(threads)
        return threads, infer_team(store, threads[0].repository)


def _real(folder: Path, tracker: str, threads: Sequence[Thread], team: frozenset[str]) -> Iterator[Labelled]:
    rows = {
        row["number"]: (row, "" if path.parent == folder else path.parent.name)
        for path in sorted(folder.glob(f"**/{tracker}.jsonl"), key=lambda path: path.parent.name == HELD_OUT)
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    }
    for thread in (each for each in threads if each.number in rows):
        row, part = rows[thread.number]
        ids = {comment.id for comment in thread.comments}
        unsure = frozenset(row["unsure"]) | (ids - set(row.get("read", ids)))
        right: dict[int, AnswerKind] = dict.fromkeys(row.get("workarounds", ()), "workaround")
        right |= {each["id"]: each["kind"] for each in row.get("answers", ())}
        yield Labelled(tracker, thread, right, frozenset(row.get("failed", ())), unsure, part, team)


def _invented(path: Path) -> Iterator[Labelled]:
    """The format is described in data/labels/README.md."""
    for number, text in enumerate(path.read_text(encoding="utf-8").split("\n= ")[1:], start=1):
        title, *lines = text.strip().split("\n")
        comments, marks = [], {}
        for position, line in enumerate(lines):
            login, _, body = line[2:].partition(": ")
            comments.append(Comment(position, body.replace("\\n", "\n"), _SOME_TIME, Author(login)))
            marks[position] = line[0]
        name = f"{INVENTED}/{path.stem}"
        thread = Thread(name, number, title, _SOME_TIME, author=Author("op"), comments=tuple(comments))
        good, failed = (frozenset(i for i in marks if marks[i] == mark) for mark in "+x")
        yield Labelled(INVENTED, thread, dict.fromkeys(good, "workaround"), failed, part=INVENTED)
