"""The words that a name in code is made of."""

from issuekb.patterns import regex

_WORD = regex(r"[A-Z]++(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]?[a-z]+")


def name_words(name: str) -> list[str]:
    """`--api-key`, `API_KEY` and `apiKey2` are all `api` and `key`."""
    return [word.lower() for word in _WORD.findall(name)]


def word_set(words: str) -> frozenset[str]:
    """A list of words that is written as running text."""
    return frozenset(words.split())
