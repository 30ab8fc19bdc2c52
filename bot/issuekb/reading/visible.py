"""A text as its reader ends up seeing and copying it. Every check of what we print judges this."""

import re
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from issuekb.patterns import regex
from issuekb.reading.invisible import without_invisible
from issuekb.reading.markdown import Document, read_markdown

if TYPE_CHECKING:
    from markdown_it.token import Token

_MAY_BE_MARKUP = regex(r"[`*~<>&\\\[|\x1b\x9b]|(?<![^\W_])_|^\s*+(?:[-+#=]|\d++[.)])|\n", re.MULTILINE)
_CELL_BORDER = regex(r"(?<!\\)\|")
_BLANK_BRAILLE = "\u2800"


def as_printed(markdown: str) -> str:
    """Plain text: no marks, entities, escapes, invisible characters, compatibility forms or struck-out words.

    Do not read the result as Markdown again.
    """
    if not _MAY_BE_MARKUP.search(without_invisible(markdown, keep_spelling=False)) and markdown.isprintable():
        return simplified(markdown).strip()
    return "\n\n".join(_printed_blocks(read_markdown(markdown)))


def simplified(text: str) -> str:
    """The same for text that is not Markdown: wide letters and fixed spaces become ordinary ones."""
    visible = without_invisible(text, keep_spelling=False).replace(_BLANK_BRAILLE, " ")
    # Python sorts a run of accents in quadratic time, so the text goes in pieces.
    return "".join(unicodedata.normalize("NFKC", each) for each in re.findall(r"(?s).{1,500}", visible))


def _printed_blocks(document: Document) -> Iterator[str]:
    """Each paragraph, heading, cell and code block that any of our renderers shows."""
    lines = document.source.split("\n")
    columns = 0
    for token in document.tokens:
        if token.type in ("fence", "code_block"):
            if remark := simplified(token.info).strip().partition(" ")[2]:
                yield remark
            yield simplified(token.content).removesuffix("\n")
        elif token.type == "inline":
            yield from _paragraph(token)
        elif token.type == "thead_open" and token.map:
            columns = len(_cells(lines[token.map[0]]))
        elif token.type == "tr_open" and token.map:
            # A table drops the cells beyond its heading's, and a terminal shows them.
            yield from map(simplified, _cells(lines[token.map[0]])[columns:])
    yield from map(simplified, document.definitions)


def _cells(row: str) -> list[str]:
    return _CELL_BORDER.split(row.strip("|> \t"))


def _paragraph(inline: "Token") -> Iterator[str]:
    spans, addresses, titles = [], [], []
    for token in inline.children or ():
        if token.type.endswith("break"):
            spans.append("\n")
        elif token.content:
            spans.append(simplified(token.content))
        if token.type in ("link_open", "image") and token.markup != "autolink":
            addresses.append(str(token.attrs.get("href", token.attrs.get("src"))))
            titles.append(str(token.attrs.get("title", "")))
    # The addresses come last, so that a link cannot break up a word or a command.
    yield "".join(spans) + "".join(f" ({each})" for each in addresses)
    yield from map(simplified, filter(None, titles))
