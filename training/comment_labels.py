"""Joins the labels of workarounds and answers, which hold only ids, to the threads that they describe."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from issuekb.comments.model import KINDS, AnswerKind
from issuekb.comments.posts import Post, comment_posts
from issuekb.config import Curation
from issuekb.dumps.files import read_threads
from issuekb.failure import IssuekbError
from issuekb.threads import Author, Comment, Thread

INVENTED = "invented"
HELD_OUT = "held-out"
UNKNOWN = -100
"""Where no label says. PyTorch's losses know this value."""

_SOME_TIME = "2024-01-01T00:00:00Z"
_MAINTAINERS_SHARE = 0.02
"""Associations are today's, so an old dump lacks its maintainers. Whoever wrote so many replies stands in."""


@dataclass(frozen=True)
class Labelled:
    tracker: str
    thread: Thread
    steps: Mapping[int, bool] = field(default_factory=dict)
    """By comment id, as far as it is labelled."""
    answers: Mapping[int, AnswerKind | None] = field(default_factory=dict)
    failed: frozenset[int] = frozenset()
    objections: frozenset[int] = frozenset()
    """The replies that warn against a step. They are so rare that any other counts as none."""
    is_held_out: bool = False
    curation: Curation = field(default_factory=Curation)

    @cached_property
    def posts(self) -> list[Post]:
        return comment_posts(self.thread, self.curation)

    def truth(self, post: Post) -> tuple[int, int, int]:
        """Whether it is a step, whether it is an answer, and the place of its kind."""
        name = post.comment_id or 0
        kind = self.answers.get(name)
        is_answer = bool(kind) if name in self.answers else UNKNOWN
        return self.steps.get(name, UNKNOWN), is_answer, KINDS.index(kind) if kind else UNKNOWN


def load_labels(labels: Path, corpora: Path) -> list[Labelled]:
    """Each `TRACKER.jsonl` of `workarounds/` and `answers/` describes `corpora/TRACKER/threads.jsonl.gz`."""
    folders = labels / "workarounds", labels / "answers"
    trackers = sorted({path.stem for folder in folders for path in folder.glob("**/*.jsonl")})
    if not trackers:
        raise IssuekbError(f"{labels} holds no labels. Name the data/labels folder of a checkout.")
    real = [each for tracker in trackers for each in _real(folders, tracker, corpora)]
    invented = [each for path in sorted(folders[0].glob(f"{INVENTED}/*.txt")) for each in _invented(path)]
    return (
        real + invented + [each for path in sorted(labels.glob("replies/*.txt")) for each in _replies(path)]
    )


def _real(folders: Sequence[Path], tracker: str, corpora: Path) -> Iterator[Labelled]:
    dump = corpora / tracker / "threads.jsonl.gz"
    if not dump.is_file():
        raise IssuekbError(f"{dump} is missing. Name a folder that holds a dump of each labelled tracker.")
    threads = list(read_threads(dump))
    replies = Counter(it.author.login for each in threads for it in each.comments if it.author != each.author)
    busiest = (login for login, count in replies.items() if count >= _MAINTAINERS_SHARE * replies.total())
    curation = Curation(maintainers=tuple(busiest))
    of_steps, of_answers = (_rows(folder, tracker) for folder in folders)
    for thread in (each for each in threads if each.number in of_steps or each.number in of_answers):
        steps, answers = of_steps.get(thread.number, {}), of_answers.get(thread.number, {})
        kinds = {each["id"]: each["kind"] for each in answers.get("answers", ())}
        yield Labelled(
            tracker,
            thread,
            steps={name: name in steps["workarounds"] for name in _judged(thread, steps)},
            answers={name: kinds.get(name) for name in _judged(thread, answers)},
            failed=frozenset(steps.get("failed", ())),
            is_held_out=HELD_OUT in (steps.get("part"), answers.get("part")),
            curation=curation,
        )


def _rows(folder: Path, tracker: str) -> dict[int, dict[str, Any]]:
    return {
        row["number"]: {**row, "part": path.parent.name}
        for path in sorted(folder.glob(f"**/{tracker}.jsonl"), key=lambda path: path.parent.name == HELD_OUT)
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    }


def _judged(thread: Thread, row: Mapping[str, Any]) -> set[int]:
    return set(row.get("read", (each.id for each in thread.comments))) - set(row["unsure"]) if row else set()


def _invented(path: Path) -> Iterator[Labelled]:
    """The format is described in data/labels/README.md."""
    for number, text in enumerate(path.read_text(encoding="utf-8").split("\n= ")[1:], start=1):
        title, *lines = text.strip().split("\n")
        comments, marks = [], {}
        for position, line in enumerate(lines, start=1):
            login, _, body = line[2:].partition(": ")
            comments.append(Comment(position, body.replace("\\n", "\n"), _SOME_TIME, Author(login)))
            marks[position] = line[0]
        name = f"{INVENTED}/{path.stem}"
        thread = Thread(name, number, title, _SOME_TIME, author=Author("op"), comments=tuple(comments))
        # An invented thread's workarounds are its answers too.
        yield Labelled(
            INVENTED,
            thread,
            steps={at: mark == "+" for at, mark in marks.items()},
            answers={at: "workaround" if mark == "+" else None for at, mark in marks.items()},
            failed=frozenset(at for at, mark in marks.items() if mark == "x"),
        )


def _replies(path: Path) -> Iterator[Labelled]:
    lines = [each for each in path.read_text(encoding="utf-8").split("\n") if each.startswith(("! ", ". "))]
    for number, line in enumerate(lines, start=1):
        reply = Comment(1, line[2:], _SOME_TIME)
        thread = Thread(f"{INVENTED}/{path.stem}", number, "", _SOME_TIME, comments=(reply,))
        yield Labelled(INVENTED, thread, objections=frozenset([1] if line[0] == "!" else []))
