"""Splits prose into sentences, and tags each with what it says and how."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial

from issuekb.patterns import regex
from issuekb.reading.blocks import Block, blocks, sentences
from issuekb.reading.references import with_placeholders
from issuekb.reading.sentences.mood import clause_before, mood_of
from issuekb.reading.sentences.phrases import PHRASES
from issuekb.reading.sentences.records import Claim, Mood, Says, Sentence
from issuekb.reading.withdrawn import without_struck

MOST_SENTENCES = 60
_LONGEST = 600
"""Of one text, and in characters of one sentence. They keep hostile input cheap."""

_FENCED = regex(r"```.*?(?:```|\Z)", re.DOTALL)
_LIST_ITEM = regex(r"(?:^|\n)\s{0,8}(?:[-*+]|\d{1,3}[.)]) ")
_CODE = regex(r"``[^`]{1,400}``|`(?:(v?\d[\w.-]{0,30}|master|main)|[^`]{1,400})`")
_RELEASE_PAGE = regex(r"https?://(?:[^\s/]{1,100}/){3}releases/tag/")
_LINK = regex(r"\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)")
_ADDRESS = regex(r"https?://[^\s)]+")
# What stands in quotation marks is someone else's claim.
_QUOTATION = regex(r'["“][^"“”]{12,300}["”]')
_EMPHASIS = regex(r"\*|\b_|_\b")
_UNREAL = regex(r"(?:\b(?:should|would|could|will|can|to)|'d|'ll)\b(?: \w+){0,2} ?$")
_LATER = regex(r"(?: this| it)? (?:once|when|after|unless|if)\b")
_ALSO_IF = {Says.WARNS, Says.PLANS, Says.THANKS, Says.KEEP_OPEN, Says.FAILED, Says.TAKES_BACK}
"""These hold after a condition too: "If you value your data, don't run this"."""


def read_comment(markdown: str, repository: str) -> tuple[Sentence, ...]:
    return read_blocks(blocks(without_struck(markdown)), repository)


def read_blocks(parts: Iterable[Block], repository: str) -> tuple[Sentence, ...]:
    """The sentences of prose and lists. Code, logs and quotations say nothing."""
    written = (_FENCED.sub(" ", each.text) for each in parts if each.kind in ("prose", "list"))
    items = (item for text in written for item in _LIST_ITEM.split(text))
    texts = [item[start:end].strip() for item in items for start, end in sentences(item)]
    return tuple(read_sentence(each, repository) for each in texts[:MOST_SENTENCES])


@lru_cache(maxsize=4096)
def read_sentence(text: str, repository: str = "") -> Sentence:
    """`repository` is the one that "#12" refers to."""
    words = _CODE.sub(lambda span: span[1] or "\0", " ".join(text[:_LONGEST].split()))
    words, refs = with_placeholders(_QUOTATION.sub("\0", words), repository)
    words = _EMPHASIS.sub("", _RELEASE_PAGE.sub("", _LINK.sub(r"\1", words)))
    plain = _ADDRESS.sub("URL", words.lower()).replace("’", "'").replace("\0", "CODE")
    return Sentence(text, plain, refs, partial(_claims, plain))


@lru_cache(maxsize=4096 * len(Says))
def _claims(plain: str, says: Says) -> tuple[Claim, ...]:
    found = []
    for each in PHRASES[says].finditer(plain):
        mood = mood_of(plain, *each.span(), despite_conditions=says in _ALSO_IF)
        if says in (Says.WORKED, Says.FAILED) and _UNREAL.search(clause_before(plain, each.start())):
            mood = Mood.DOUBTED
        if says in (Says.CLOSE, Says.FIXED) and _LATER.match(plain, each.end()):
            mood = Mood.DOUBTED
        # "It worked at first" and "none of these worked" tell of a failure.
        failures = _claims(plain, Says.FAILED) if says == Says.WORKED else ()
        if not any(each.start() < other.end and other.start < each.end() for other in failures):
            found.append(Claim(says, mood, *each.span()))
    return tuple(found)
