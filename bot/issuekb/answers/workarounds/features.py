"""What the workaround model sees. Training and detection both come through here."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import log1p

from issuekb.answers.cues import ACTION, CUES, cues_in
from issuekb.answers.model import Model
from issuekb.answers.posts import Post, plain
from issuekb.answers.replies import Reception, reports_failure, reports_success
from issuekb.threads import Thread

_READ_CHARACTERS = 1200
_READ_SENTENCES = 12
_TOKEN = re.compile(r"`[^`\n]{1,200}`|URL|[@#]?\w(?:[\w'/-]|\.(?=\w))*|--?[a-z][\w-]*|[.?:!,\n]")
_ACTION = re.compile(ACTION)
_SHAPES = (("`", "CODE"), ("@", "USER"), ("#", "ISSUE"), ("-", "CODE"), ("\n", "."))
_NUMBER = re.compile(r"v?\d")
_IDENTIFIER = re.compile(r"[_./]\w")


def tokens(prose: str) -> list[str]:
    """Words, with everything that belongs to one project reduced to its shape."""
    return [_shape(token) for token in _TOKEN.findall(prose)]


def _shape(token: str) -> str:
    if token.isalpha():
        return token
    for start, shape in _SHAPES:
        if token.startswith(start):
            return shape
    return "NUMBER" if _NUMBER.match(token) else "CODE" if _IDENTIFIER.search(token) else token


def terms(words: Sequence[str], cues: frozenset[str]) -> set[str]:
    """Words, pairs of words, pairs with the verb generalised, and cues."""
    general = [_verb_form(word) for word in words]
    pairs = (f"{a} {b}" for row in (words, general) for a, b in pairwise([".", *row]))
    return {*words, *pairs, *(f"cue:{name}" for name in cues)}


@lru_cache(maxsize=20_000)
def _verb_form(word: str) -> str:
    if not _ACTION.fullmatch(word):
        return word
    return "DOING" if word.endswith("ing") else "DID" if word.endswith("ed") else "DO"


class ReadPost:
    """One post, read once."""

    def __init__(self, post: Post) -> None:
        self.post = post
        opening = [each[:_READ_CHARACTERS] for each in post.sentences[:_READ_SENTENCES]]
        self._sentences = [(each, cues_in(each)) for each in opening]
        self.cues = frozenset[str]().union(*(cues for _, cues in self._sentences))
        self.words: list[str] = []
        for block in post.blocks:
            if len(self.words) < _READ_CHARACTERS // 5:
                written = block.kind in ("prose", "list")
                own = (
                    tokens(plain(block.text[:_READ_CHARACTERS]))
                    if written
                    else [f"{block.kind.upper()}BLOCK"]
                )
                self.words += own if own[-1:] in (["."], [":"], ["?"]) else [*own, "."]
        self.terms = terms(self.words, self.cues)

    @cached_property
    def sentence_terms(self) -> list[set[str]]:
        return [terms(tokens(sentence), cues) for sentence, cues in self._sentences]


def context(
    thread: Thread,
    readings: Sequence[ReadPost],
    logits: Sequence[float],
    taken: Reception,
    at: int,
    model: Model,
) -> dict[str, float]:
    """A post in its thread, given every post's first-stage score."""
    reading = readings[at]
    post = reading.post
    before, after = range(max(0, at - 30), at), range(at + 1, min(len(readings), at + 31))
    reply = next((readings[i] for i in after if readings[i].post.author != post.author), None)
    previous = readings[at - 1] if at else None
    kinds = [block.kind for block in post.blocks]
    by_sentence = [model.words_score(each) for each in reading.sentence_terms] or [model.bias]
    return {
        "words_score": logits[at],
        "best_sentence": max(by_sentence),
        "first_sentence": by_sentence[0],
        "best_before": max((logits[i] for i in before), default=-6),
        "best_after": max((logits[i] for i in after), default=-6),
        "previous_score": logits[at - 1] if at else -6,
        "position": log1p(at),
        "is_last": not after,
        "length": log1p(len(reading.words)),
        "by_reporter": post.by_reporter,
        "code_blocks": min(3, kinds.count("code")),
        "has_log": "log" in kinds,
        "has_list": "list" in kinds,
        "inline_code": log1p(reading.words.count("CODE")),
        "questions": min(3, reading.words.count("?")),
        "quotes": bool(post.quoted),
        "mentions": bool(post.mentions),
        "own_success": reports_success(post),
        "own_failure": reports_failure(post),
        "confirmed": min(2, len(taken.confirmed_by)),
        "failed_for": min(2, len(taken.failed_for)),
        "thanked": min(2, taken.thanked),
        "withdrawn": taken.withdrawn,
        "reply_by_reporter": bool(reply and reply.post.by_reporter),
        "asked_for": bool(previous and "asks_workaround" in previous.cues),
        "report_asks": "?" in thread.title or "?" in thread.body[:2000],
        **{f"cue:{name}": name in reading.cues for name in CUES},
        **{f"reply:{name}": bool(reply and name in reply.cues) for name in _REPLY_CUES},
    }


_REPLY_CUES = ("thanks", "succeeded", "failed", "errors", "names_workaround", "proposes")
