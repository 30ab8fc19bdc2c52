"""The index that `assets/search.js` searches. It is a script, since a page on file:// cannot fetch."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, fields
from itertools import pairwise

from issuekb.reading.errors.signatures import signatures
from issuekb.reading.secrets import mask_secrets
from issuekb.render.faq.cards import Card
from issuekb.render.faq.entries import FaqEntry, title_of
from issuekb.render.faq.markup import to_text

_WORD = re.compile(r"[^\W_]+|(?<!\S)[\[\]{}](?!\S)")
"""The same as WORD in `assets/search.js`."""

_MOST_ERRORS = 8
_ERROR_WORDS = 32
_ADVICE_WORDS = 60
_LONGEST_WORD = 60


def search_script(entries: Sequence[FaqEntry], cards: Sequence[Card]) -> str:
    """`postings[w]` lists the entries with word `w`: twice the gap from the last, plus 1 if in a title."""
    errors = [_error_keys(entry) for entry in entries]
    holders: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
    for at, (entry, keys) in enumerate(zip(entries, errors, strict=True)):
        prominent = {word for each in entry.reports for word in _words(f"{title_of(each)} {each.number}")}
        for word in {*prominent, *_other_words(entry), *(word for key in keys for word in key)}:
            holders[word].append((at, word in prominent))
    # Common words get the short numbers.
    words = sorted(holders, key=lambda word: (-len(holders[word]), word))
    number = {word: at for at, word in enumerate(words)}
    data = {
        "fields": [field.name for field in fields(Card)],
        "cards": [astuple(each) for each in cards],
        "words": words,
        "postings": [
            [2 * (at - before) + prominent for (before, _), (at, prominent) in pairwise([(0, False), *found])]
            for found in map(holders.__getitem__, words)
        ],
        "errors": [[[number[word] for word in key] for key in keys] for keys in errors],
    }
    # ASCII with no "<", so it stays data however a server labels it.
    return "window.faqData = " + json.dumps(data, separators=(",", ":")).replace("<", "\\u003c") + ";\n"


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if len(word) <= _LONGEST_WORD]


def _error_keys(entry: FaqEntry) -> list[tuple[str, ...]]:
    """Each error without its reporter's ids, so that it can be found inside someone else's paste."""
    reports = (mask_secrets(f"{each.title}\n\n{each.body}") for each in (entry.canonical, *entry.reports))
    keys = (
        tuple(_words(found.key)[:_ERROR_WORDS])
        for text in dict.fromkeys(reports)
        for found in signatures(text)
    )
    return [key for key in dict.fromkeys(keys) if key][:_MOST_ERRORS]


def _other_words(entry: FaqEntry) -> list[str]:
    answer = entry.answer
    advice = [answer.official, answer.lead.quote if answer.lead else None]
    advice += [answer.verdict.quote] if answer.verdict else []
    advice += [fix.entry for fix in (answer.fixed_in, answer.possibly_fixed_in) if fix]
    said = _words(to_text("\n\n".join(filter(None, advice))))
    facts = _words(" ".join([*answer.errors, *answer.resources, entry.status.version or ""]))
    return [*facts, *list(dict.fromkeys(said))[:_ADVICE_WORDS]]
