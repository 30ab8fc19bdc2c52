"""What `assets/search.js` searches. It is a script, since a page on file:// cannot fetch."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields

from issuekb.faq.cards import Card
from issuekb.faq.entries import FaqEntry, title_of
from issuekb.reading.errors.generic import is_generic
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.prose import writing
from issuekb.reading.secrets import mask_secrets
from issuekb.render.markup import to_text

_ERROR_WORD = re.compile(r"[^\W_]+|(?<!\S)[\[\]{}](?!\S)")
"""The same as WORD in `assets/errors.js`."""
_TEXT_WORD = re.compile(r"[^\W_]+(?:[-_][^\W_]+)*")

_MOST_ERRORS = 8
_ERROR_WORDS = 32
_LONGEST_WORD = 60
_TITLE_WORDS = 200
_REPORT_WORDS = 250
_ANSWER_WORDS = 80
"""Distinct words of one entry. They bound the index, which a phone has to load and build."""


def search_script(entries: Sequence[FaqEntry], cards: Sequence[Card]) -> str:
    data = {
        "fields": [field.name for field in fields(Card)],
        "cards": [astuple(each) for each in cards],
        "texts": [_texts(each) for each in entries],
        "errors": [_errors(each.signatures) for each in entries],
    }
    # ASCII with no "<", so it stays data however a server labels it.
    return "window.faqData = " + json.dumps(data, separators=(",", ":")).replace("<", "\\u003c") + ";\n"


def _texts(entry: FaqEntry) -> list[str]:
    """Titles, reports and answer. Every report counts, since each words the problem differently."""
    answer, fix = entry.answer, entry.answer.fixed_in
    titles = (f"{each.number} {title_of(each)}" for each in entry.reports)
    told = [*answer.errors, *answer.resources, *(writing(each).prose for each in entry.wordings)]
    said = [answer.official, fix and fix.entry, answer.lead and answer.lead.quote]
    return [
        _distinct(titles, _TITLE_WORDS),
        _distinct(told, _REPORT_WORDS),
        _distinct((to_text(each) for each in said if each), _ANSWER_WORDS),
    ]


def _distinct(texts: Iterable[str], most: int) -> str:
    words = (word for text in texts for word in _TEXT_WORD.findall(text.lower()))
    return " ".join(list(dict.fromkeys(word for word in words if len(word) <= _LONGEST_WORD))[:most])


def _errors(signatures: Sequence[Signature]) -> list[tuple[str, str, str, bool]]:
    """Each without its reporter's ids: its words, its attribute, its resource, and whether it is generic."""
    found = (
        (_words(each.key), _words(each.attribute or ""), each.resource or "", is_generic(each))
        for each in signatures
        # A key is in lower case, where a secret can no longer be told.
        if mask_secrets(each.text) == each.text
    )
    return [each for each in dict.fromkeys(found) if each[0]][:_MOST_ERRORS]


def _words(text: str) -> str:
    words = [word for word in _ERROR_WORD.findall(text.lower()) if len(word) <= _LONGEST_WORD]
    return " ".join(words[:_ERROR_WORDS])
