"""Bounds on a text's tokens, for a model whose tokenizer we do not have."""

import re

_DENSE = "\u2e80-\U0010ffff"  # Chinese, Japanese, Korean and emoji
_LONGEST_TOKEN = re.compile(
    rf"[A-Za-z]{{1,12}} | [0-9]{{1,3}} | [{_DENSE}]{{1,2}} | [^\W\d_]{{1,6}} | [^\w\s]{{3,}}", re.VERBOSE
)
_SHORT_TOKEN = re.compile(
    r"[A-Z]?[a-z]{1,6} | [A-Z]{1,2} | [\u0400-\u04ff]{1,2} | \" [:,] \"? | \S", re.VERBOSE
)
_KEPT_BY_OLLAMA = {2**power + start for power in (10, 11) for start in range(5)}
"""Half of a small context, and the few tokens at the start."""
_FAR_FEWER = 2 / 3


def most_tokens(text: str) -> int:
    """For a tokenizer with a small vocabulary, unless it has never seen the text's script."""
    return len(_SHORT_TOKEN.findall(text))


def was_cut(text: str, counted: int) -> bool:
    """Whether a server that `counted` so many tokens cannot have read the whole text."""
    fewest = len(_LONGEST_TOKEN.findall(text))
    return counted < fewest or (counted in _KEPT_BY_OLLAMA and counted < _FAR_FEWER * most_tokens(text))
