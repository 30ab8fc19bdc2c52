"""A text as its reader ends up seeing and copying it. Every check of what we print judges this."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from issuekb.reading.invisible import without_invisible
from issuekb.reading.markdown import Document, read_markdown
from issuekb.reading.withdrawn import without_struck

if TYPE_CHECKING:
    from markdown_it.token import Token

__all__ = ["PrintedBlock", "Span", "as_printed", "printed_blocks", "simplified", "without_struck"]

_MAY_BE_MARKUP = re.compile(r"[`*~<>&\\\[|\x1b\x9b]|(?<![^\W_])_|^\s*+(?:[-+#=]|\d++[.)])|\n", re.MULTILINE)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_BLANK_BRAILLE = "\u2800"


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    is_code: bool = False


@dataclass(frozen=True, slots=True)
class PrintedBlock:
    """A paragraph, a heading, a cell or a code block."""

    spans: tuple[Span, ...]
    addresses: tuple[str, ...] = ()
    """Of its links and images."""
    language: str | None = None
    """None unless it is a code block."""

    @property
    def text(self) -> str:
        # The addresses come last, so that a link cannot break up a word or a command.
        return "".join(each.text for each in self.spans) + "".join(f" ({each})" for each in self.addresses)


def as_printed(markdown: str) -> str:
    """Plain text: no marks, entities, escapes, invisible characters, compatibility forms or struck-out words.

    Do not read the result as Markdown again.
    """
    if not _MAY_BE_MARKUP.search(without_invisible(markdown, keep_spelling=False)) and markdown.isprintable():
        return simplified(markdown).strip()
    return "\n\n".join(each.text for each in printed_blocks(read_markdown(markdown)))


def simplified(text: str) -> str:
    """The same for text that is not Markdown: wide letters and fixed spaces become ordinary ones."""
    visible = without_invisible(text, keep_spelling=False).replace(_BLANK_BRAILLE, " ")
    # Python sorts a run of accents in quadratic time, so the text goes in pieces.
    return "".join(unicodedata.normalize("NFKC", each) for each in re.findall(r"(?s).{1,500}", visible))


def printed_blocks(document: Document) -> Iterator[PrintedBlock]:
    """All that any of our renderers shows."""
    lines = document.source.split("\n")
    columns = 0
    for token in document.tokens:
        if token.type in ("fence", "code_block"):
            language, _, remark = simplified(token.info).strip().partition(" ")
            if remark:
                yield PrintedBlock((Span(remark),))
            code = Span(simplified(token.content).removesuffix("\n"), is_code=True)
            yield PrintedBlock((code,), language=language.lower())
        elif token.type == "inline":
            yield from _paragraph(token)
        elif token.type == "thead_open" and token.map:
            columns = len(_cells(lines[token.map[0]]))
        elif token.type == "tr_open" and token.map:
            # A table drops the cells beyond its heading's, and a terminal shows them.
            yield from (PrintedBlock((Span(simplified(it)),)) for it in _cells(lines[token.map[0]])[columns:])
    yield from (PrintedBlock((Span(simplified(each)),)) for each in document.definitions)


def _cells(row: str) -> list[str]:
    return _CELL_BORDER.split(row.strip("|> \t"))


def _paragraph(inline: "Token") -> Iterator[PrintedBlock]:
    spans, addresses, titles = [], [], []
    for token in inline.children or ():
        if token.type.endswith("break"):
            spans.append(Span("\n"))
        elif token.content:
            spans.append(Span(simplified(token.content), token.type == "code_inline"))
        if token.type in ("link_open", "image") and token.markup != "autolink":
            addresses.append(str(token.attrs.get("href", token.attrs.get("src"))))
            titles.append(str(token.attrs.get("title", "")))
    yield PrintedBlock(tuple(spans), tuple(addresses))
    yield from (PrintedBlock((Span(simplified(each)),)) for each in titles if each)
