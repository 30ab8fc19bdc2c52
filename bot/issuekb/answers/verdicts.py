"""Finds a maintainer's conclusion: an upstream fault, intended behaviour, or tracked elsewhere."""

import re
from collections.abc import Sequence

from issuekb.answers.cautions import cautions
from issuekb.answers.posts import Post, plain
from issuekb.answers.records import Verdict, VerdictKind
from issuekb.reading.blocks import sentences
from issuekb.reading.references import Redirect, references
from issuekb.reading.secrets import mask_secrets
from issuekb.threads import Thread

_LAST_WORDS = 3
"""An opinion that maintainers went on to discuss at length was not their conclusion."""

_LONGEST_QUOTE = 600
_BRIEF = 80
_PROBLEM = r"(?:bug|issue|problem|limitation|restriction|regression|behaviou?r)"
_SERVICE = r"(?:(?:the |an? )?(?:\w+ ){0,2}(?:api|service|backend|sdk)|terraform(?: core| itself)|upstream)"
_PATTERNS: dict[VerdictKind, re.Pattern[str]] = {
    "upstream": re.compile(
        rf"\bupstream (?:\w+ )?{_PROBLEM}|\b{_PROBLEM} (?:is )?(?:(?:in|with|of|on) {_SERVICE}|upstream)\b"
        rf"|\b(?:an?|is) (?:\w+ )?(?:api|service|server)(?:[- ]side)? {_PROBLEM}"
        r"|\b(?:open|submit|file|rais|creat|log)\w* (?:\w+ ){0,3}support (?:ticket|case|request)"
        r"|\b(?:contact|reach out to) (?:\w+ ){0,2}support\b"
        r"|\b(?:report|fil|rais|open)\w* (?:\w+ ){0,3}upstream"
        r"|\b(?:be fixed|blocked(?: on| by)?|waiting (?:on|for)) upstream"
        rf"|\bnot an? {_PROBLEM} (?:in|with) (?:the provider|this (?:provider|project))"
        rf"|\b(?:outside|out|beyond) (?:of )?our control"
    ),
    "by-design": re.compile(
        r"\bby[- ]design\b|\b(?:work|behav)\w+ as (?:intended|designed)|\bwon't ?fix\b|\bnot a bug\b"
        r"|\b(?:is|'s|are|was) (?:\w+ly |all |the )?(?:intentional|deliberate)\b(?! that)"
        r"|\b(?:is|'s) (?:\w+ly |the )?(?:intended|expected|correct) behaviou?r"
        r"|\b(?:this|that|it|behaviou?r)(?: is|'s) (?:\w+ly )?(?:intended|expected)(?! to\b| that\b)"
    ),
}
_DOUBT = re.compile(
    r"\b(?:not|never|if|whether|unless|might|may|maybe|perhaps|possibly|could be|wonder\w*|thought|unsure"
    r"|either)\b|n't\b"
)
_TAKEN_BACK = re.compile(
    r"\bi was wrong|\bre-?open|\b(?:is|'s) (?:indeed |actually |definitely )?(?:a|our) bug\b"
    r"(?! (?:in|with|upstream))|\bon our (?:side|end)\b|\b(?:i'll|will|we should|we can|let's) fix\b"
    r"|(?<!be )\bfixed (?:in|by)\b|\bwe plan to\b"
)


def find_verdict(thread: Thread, posts: Sequence[Post], redirect: Redirect | None) -> Verdict | None:
    said = [post for post in posts if post.for_project]
    for post in reversed(said):
        if redirect and post.comment_id == redirect.comment_id:
            naming = (
                each for each in _sentences(post) if redirect.target in references(each, thread.repository)
            )
            if sentence := next(naming, None):
                return _verdict("tracked-elsewhere", sentence, thread, post)
    for post in reversed(said[-_LAST_WORDS:]):
        for prose in _paragraphs(post):
            spans = sentences(prose)
            for at, (start, end) in enumerate(spans):
                if kind := _kind(plain(prose[start:end]).strip()):
                    # "This is intentional." helps nobody without the reason that follows it.
                    longer = prose[start : spans[min(at + 1, len(spans) - 1)][1]].strip()
                    brief = end - start < _BRIEF and len(longer) <= _LONGEST_QUOTE and longer[-1] != ":"
                    return _verdict(kind, longer if brief else prose[start:end].strip(), thread, post)
        if _TAKEN_BACK.search(post.prose):
            break
    return None


def _paragraphs(post: Post) -> list[str]:
    return [block.text for block in post.blocks if block.kind == "prose"]


def _sentences(post: Post) -> list[str]:
    return [text[start:end].strip() for text in _paragraphs(post) for start, end in sentences(text)]


def _kind(sentence: str) -> VerdictKind | None:
    if len(sentence) > _LONGEST_QUOTE or sentence.endswith("?") or _TAKEN_BACK.search(sentence):
        return None
    for kind, pattern in _PATTERNS.items():
        found = pattern.search(sentence)
        if found and not _DOUBT.search(re.split(r"[;—]|\b(?:but|so)\b", sentence[: found.start()])[-1]):
            return kind
    return None


def _verdict(kind: VerdictKind, sentence: str, thread: Thread, post: Post) -> Verdict | None:
    if post.comment_id is None:
        return None
    # A verdict is shown with no caution, so one that holds risky steps is only linked.
    quotable = len(sentence) <= _LONGEST_QUOTE and (kind == "tracked-elsewhere" or not cautions(sentence))
    quote = mask_secrets(sentence) if quotable else None
    url = thread.comment_url(post.comment_id)
    return Verdict(kind, quote, url, post.author.login, thread.ref, post.comment_id)
