"""What the answer model sees of a comment: who wrote it, what it stands between, and how the issue ended."""

import re
from collections.abc import Sequence
from functools import cached_property
from math import log1p

from issuekb.answers.model import Model
from issuekb.answers.posts import Post
from issuekb.answers.replies import Reception
from issuekb.answers.workarounds.features import ReadPost, context
from issuekb.reading.subject import read_subject
from issuekb.reading.terms import words
from issuekb.threads import Thread, seconds

_NOTHING = -7.0
"""The score of a comment that is not there."""
_SAME_MOMENT_SECONDS = 120
_DAY = 86_400
_READ_CHARACTERS = 3000
_FLAG = re.compile(r"(?<![\w-])--[a-z][\w-]+")
_SIGNS = {
    name: re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    for name, pattern in {
        # https://docs.example.org/cache, or .../blob/main/FAQ.md
        "links_docs": r"https?://\S{0,200}?(?:docs?\b|guide|faq|readme|manual|wiki|reference)",
        # #12, or .../pull/12
        "links_issue": r"\#\d | /(?:issues|pull)/\d",
        # 4.1.0
        "names_version": r"\bv?\d+\.\d+",
        # "as I said above", which a newcomer cannot follow
        "leans_back": r"\b(?:above|as\ (?:i|you)\ (?:said|mentioned|noted)|you\ (?:said|mentioned))\b",
        # "this is intended", "I won't add that"
        "refuses": r"""\b(?:intend|intentional|by\ design|expected\ behavio|out\ of\ scope|wontfix|not\ a\ bug
            |(?:won't|not\ going\ to|don't\ (?:want|plan|intend)\ to)\ \w+
            |not\ (?:an?\ )?\w+\ (?:issue|problem))""",
        # "I'll take a look", "PRs welcome"
        "promises": r"\b(?:i'll|i\ will|we'll|will\ (?:fix|look|take)|welcome|happy\ to|open\ to|on\ it)\b",
    }.items()
}
_LABELS = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "question": "question|support|help(?!.wanted)",
        "declined": "won.?t.?fix|invalid|not.a.bug|by.design|as.intended|external|upstream",
        "bug": r"(?<!not.a.)\bbug|crash|regression",
        "request": "enhancement|feature|wish",
        "duplicate": "duplicate",
    }.items()
}


class Conversation:
    """A thread's comments, each with the answer model's first impression of it."""

    def __init__(
        self,
        thread: Thread,
        read: Sequence[ReadPost],
        scores: Sequence[float],
        taken: Sequence[Reception],
        model: Model,
    ) -> None:
        self._thread, self._read, self._scores, self._taken, self._model = thread, read, scores, taken, model
        self._posts = [each.post for each in read]

    def features(self, at: int) -> dict[str, float]:
        post, text = self._posts[at], _text(self._posts[at])
        flags = set(_FLAG.findall(text))
        return {
            **context(self._thread, self._read, self._scores, self._taken[at], at, self._model),
            **self._of_thread,
            **self._of_place(at),
            **self._of_closing(post),
            **{name: bool(sign.search(text)) for name, sign in _SIGNS.items()},
            "for_project": post.for_project,
            "title_words": len(self._title_words.intersection(words(text))) / (len(self._title_words) + 1),
            # A flag that the request itself made up does not exist yet.
            "flag_of_report": any(flag in self._thread.report for flag in flags),
            "new_flag": any(flag not in self._thread.report for flag in flags),
            "ends_in_question": post.prose.rstrip().endswith("?"),
        }

    def only_repeats_the_request(self, at: int) -> bool:
        """The flags that it names are those that a request, still open, asks for."""
        flags = set(_FLAG.findall(_text(self._posts[at])))
        asked = self._of_thread["intent:request"] and self._thread.state == "open"
        return bool(asked and flags) and all(flag in self._thread.report for flag in flags)

    @cached_property
    def _title_words(self) -> set[str]:
        return set(words(self._thread.title))

    @cached_property
    def _of_thread(self) -> dict[str, float]:
        thread, labels = self._thread, "\n".join(self._thread.labels)
        intent = read_subject(thread.title, thread.body, "", thread.repository).intent
        own = any(post.by_reporter and post.for_project for post in self._posts)
        return {
            "comments": log1p(len(self._posts)),
            "is_closed": thread.state == "closed",
            "reported_by_project": own,
            **{f"intent:{name}": intent == name for name in ("bug", "request", "question")},
            **{f"label:{name}": bool(pattern.search(labels)) for name, pattern in _LABELS.items()},
        }

    def _of_place(self, at: int) -> dict[str, float]:
        post, before, after = self._posts[at], self._posts[:at], self._posts[at + 1 :]
        asker = next((each for each in reversed(before) if not each.for_project), None)
        later = self._read[at + 1 :]
        by_reporter = [each for each in later if each.post.by_reporter]
        by_project = [each for each in later if each.post.for_project]
        best_other = max([*self._scores[:at], *self._scores[at + 1 :]], default=_NOTHING)
        return {
            "lead": min(3.0, self._scores[at] - best_other),
            "first_for_project": post.for_project and not any(each.for_project for each in before),
            "later_for_project": log1p(len(by_project)),
            "later_by_reporter": log1p(len(by_reporter)),
            "later_comments": log1p(len(after)),
            # A reply to a bystander is often about the bystander's own problem.
            "answers_bystander": asker is not None and not asker.by_reporter,
            "reporter_ends_glad": bool(by_reporter and by_reporter[-1].cues & {"thanks", "succeeded"}),
            "reporter_goes_on": bool(by_reporter and "?" in by_reporter[0].words),
            "later_released": any("released" in each.cues for each in by_project),
            "later_patch": any("patch" in each.cues for each in by_project),
            "later_proposal": any("proposes" in each.cues for each in by_project),
        }

    def _of_closing(self, post: Post) -> dict[str, float]:
        thread, written = self._thread, seconds(post.created_at)
        is_closed = thread.state == "closed" and thread.closed_at is not None
        until_closed = seconds(thread.closed_at or post.created_at) - written
        return {
            "closed_on_it": is_closed and abs(until_closed) <= _SAME_MOMENT_SECONDS,
            "after_closing": is_closed and until_closed < -_SAME_MOMENT_SECONDS,
            "days_to_closing": log1p(max(0, until_closed) / _DAY),
            "days_since_opening": log1p(max(0, written - seconds(thread.created_at)) / _DAY),
        }


def _text(post: Post) -> str:
    return "\n".join(block.text for block in post.blocks)[:_READ_CHARACTERS].replace("’", "'")
