"""A comment's words and names, as the model for comments counts them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from issuekb.patterns import regex
from issuekb.reading.cues import ACTION

FLAG = regex(r"(?<![\w-])--[a-z][\w-]+")

_TOKEN = regex(r"[@§]?\w(?:[\w'/-]|\.(?=\w))*|--?[a-z][\w-]*|[.?:!,]")
_ACTION = regex(ACTION)
_SHAPES = (("@", "USER"), ("§", "ISSUE"), ("-", "CODE"))
_NUMBER = regex(r"v?\d")
_IDENTIFIER = regex(r"[_./]\w")
_CODE = regex(r"```[^\n]*\n(.*?)```|`([^`\n]+)`", re.DOTALL)
_NAME = regex(
    r"""`([^`\n]{3,80})`        # `any code`
      | ( --[a-z][\w-]+         # --no-cache
        | \b[a-z0-9]+_\w+       # max_retries
        | \b\w{3,}(?=\()        # tolist(names)
        )
    """,
    re.VERBOSE,
)


def tokens(plain: str) -> list[str]:
    """The words of a sentence's plain form, with all that belongs to one project reduced to its shape."""
    return [_shape(token) for token in _TOKEN.findall(plain)]


def terms(words: Sequence[str]) -> set[str]:
    """Words, pairs of words, and pairs with the verb generalised."""
    general = [_verb_form(word) for word in words]
    return {*words, *(f"{a} {b}" for row in (words, general) for a, b in pairwise([".", *row]))}


def code_names(text: str) -> set[str]:
    """Inline code, flags, identifiers and functions, in lower case."""
    return {code or name for code, name in _NAME.findall(text.lower())}


def code_tokens(markdown: str) -> frozenset[str]:
    """The words inside fenced blocks and inline code."""
    code = " ".join(fenced or inline for fenced, inline in _CODE.findall(markdown.lower()))
    return frozenset(re.findall(r"[\w.-]+", code))


def _shape(token: str) -> str:
    if token.isalpha():
        return token
    for start, shape in _SHAPES:
        if token.startswith(start):
            return shape
    return "NUMBER" if _NUMBER.match(token) else "CODE" if _IDENTIFIER.search(token) else token


@lru_cache(maxsize=20_000)
def _verb_form(word: str) -> str:
    if not _ACTION.fullmatch(word):
        return word
    return "DOING" if word.endswith("ing") else "DID" if word.endswith("ed") else "DO"
