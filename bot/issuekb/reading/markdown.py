"""The one reading of a comment's Markdown, so that what is checked is what is printed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from issuekb.reading.invisible import ESCAPE_SEQUENCE, without_invisible
from issuekb.reading.withdrawn import LONGEST_PARSED, without_html, without_struck

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_DEEPEST = 18
"""Levels of lists and quotations. At 20 the parser leaves text out."""

_MOST_TOKENS = LONGEST_PARSED
"""Short rows under a wide heading are filled up, so a small table can have very many cells."""


@dataclass(frozen=True)
class Document:
    source: str
    tokens: list["Token"]
    """Flat, and at most _DEEPEST blocks deep. Emphasis may nest to any depth, so never recurse into it."""
    definitions: tuple[str, ...] = ()
    """The label, address and title of each link definition. Only a terminal shows them."""


def standing(markdown: str) -> str:
    """The Markdown that we show: nothing invisible, hidden or struck out."""
    return without_html(without_struck(without_invisible(ESCAPE_SEQUENCE.sub("", markdown))))


def read_markdown(markdown: str) -> Document:
    """A text that is too long, deep or odd to lay out becomes one code block."""
    from markdown_it.token import Token

    source = standing(markdown)
    if len(source) <= LONGEST_PARSED:
        found: dict[str, Any] = {}
        tokens = _parser().parse(source, found)
        if _is_ordinary(tokens):
            defined = [{"label": label, **each} for label, each in found.get("references", {}).items()]
            defined += found.get("duplicate_refs", [])
            lines = (f"{each['label'].lower()} {each['href']} {each['title']}".strip() for each in defined)
            return Document(source, tokens, tuple(lines))
    return Document(source, [Token("fence", "code", 0, content=source, block=True)])


def shallow(tokens: Iterable["Token"]) -> Iterator["Token"]:
    """Without bold within bold, which looks no different and may be thousands deep."""
    depth = {"em": 0, "strong": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        if token.tag not in depth or depth[token.tag] == (token.nesting > 0):
            yield token


def _is_ordinary(tokens: list["Token"]) -> bool:
    # One long definition can be used thousands of times.
    linked = sum(
        len(str(value)) for it in tokens for each in it.children or () for value in each.attrs.values()
    )
    deepest = max((each.level for each in tokens), default=0)
    return len(tokens) <= _MOST_TOKENS and deepest <= _DEEPEST and linked <= LONGEST_PARSED


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # With HTML off, a placeholder such as <your-id> stays the text that its writer meant.
    return MarkdownIt("commonmark", {"html": False}).enable("table")
