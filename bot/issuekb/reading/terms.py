"""Text to the words that are compared between reports."""

from functools import lru_cache
from itertools import pairwise

import Stemmer

from issuekb.patterns import regex
from issuekb.reading.names import word_set

# A word, or an identifier with its joints: `no-cache`, `main.tf`, `std::fs`.
_TOKEN = regex(r"[^\W_]+(?:(?:[-_.]|::)[^\W_]+){0,8}")
# The parts of an identifier: HTTP, Client and 2 in `HTTPClient2`.
_PART = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# Japanese and Chinese put no spaces between words, so pairs of characters stand in for words.
_UNSPACED = regex(r"[\u3040-\u30ff\u3400-\u9fff]")
# Ids, hashes and memory addresses, which differ between two reports of one problem.
_NOISE = regex(r"\d{5,}|[0-9a-f]{8,}|0x[0-9a-f]+")
_stem = Stemmer.Stemmer("english", 0).stemWord
_STOP_WORDS = word_set(
    "a an and are as at be been but by can could d did do does for from had has have he hi how i if in "
    "is it its just ll m me my of on or our re s so t than thanks that the their them then there these "
    "they this to us ve was we were what when where which while who will with would you your"
)
_LONGEST = 60  # characters of a token; a longer one is mostly encoded data


def words(text: str) -> list[str]:
    """Stems in order. An identifier counts whole and by its parts."""
    return [word for token in _TOKEN.findall(text) for word in _words_of(token[:_LONGEST])]


def phrases(text: str) -> list[str]:
    """Pairs of neighbouring words."""
    stems = [found[0] for token in _TOKEN.findall(text) if (found := _words_of(token[:_LONGEST]))]
    return [f"{first} {second}" for first, second in pairwise(stems)]


def spellings(text: str) -> dict[str, str]:
    """Map each stem back to a word of the text, for showing to people."""
    return {found[0]: token for token in _TOKEN.findall(text) if (found := _words_of(token[:_LONGEST]))}


@lru_cache(maxsize=1 << 16)
def _words_of(token: str) -> tuple[str, ...]:
    lower = token.lower()
    if lower in _STOP_WORDS or _NOISE.fullmatch(lower):
        return ()
    if _UNSPACED.search(token):
        return tuple(first + second for first, second in pairwise(lower)) or (lower,)
    parts = [part.lower() for part in _PART.findall(token)] if token.isascii() else []
    if len(parts) < 2:
        return (_stem(lower),)
    return (lower.replace("-", "_"), *(_stem(p) for p in parts if p.isalpha() and p not in _STOP_WORDS))
