"""Separates what a person wrote from what they pasted, and drops what a template wrote."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from issuekb.reading.fences import fenced_lines
from issuekb.reading.output import without_colour

_FURNITURE = re.compile(
    r"#{1,6}\s.{0,60}$|[-*•]\s\[[ xX]\]|_No response_$|\*\*[^*]{1,50}\*\*:?$"
    r"|[-=_*]{3,}$|</?details>$|<summary>"
)
_PASTED = re.compile(r"\s{4}|\t|\s*(?:[│╷╵}\]$]|[\w.\"-]{1,80}\s{1,80}=\s|\d{4}-\d\d-\d\d)")
_IMAGE = re.compile(r"!\[[^\[\]]{0,200}\]\([^()\s]{0,500}\)|<img\s[^<>]{0,800}>")
_URL = re.compile(r"https?://([^\s/)>]{1,100})[^\s)>]*")
_LINE_CHARACTERS = 2000


@dataclass(frozen=True)
class Writing:
    prose: str
    pasted: str
    """Code, configuration and output."""


def line_key(line: str) -> str:
    return " ".join(line.lower().split())


def lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line that says something, and whether it was pasted."""
    for whole, fenced in fenced_lines(_without_html_comments(without_colour(text))):
        line = whole[:_LINE_CHARACTERS].rstrip()
        bare = line.lstrip()
        if bare and not (bare.startswith(("```", "~~~")) if fenced else _FURNITURE.match(bare)):
            yield bare, bool(fenced or _PASTED.match(line) or line.endswith("{"))


def writing(text: str, boilerplate: Container[str] = (), *, keep_quotes: bool = True) -> Writing:
    prose: list[str] = []
    pasted: list[str] = []
    for line, is_pasted in lines(text):
        if is_pasted:
            pasted.append(line)
        elif line_key(line) not in boilerplate and (keep_quotes or not line.startswith(">")):
            prose.append(_URL.sub(r"\1", _IMAGE.sub("", line)))
    return Writing("\n".join(prose), "\n".join(pasted))


def _without_html_comments(text: str) -> str:
    kept = []
    position = 0
    while (start := text.find("<!--", position)) >= 0 and (end := text.find("-->", start)) >= 0:
        kept.append(text[position:start])
        position = end + 3
    return "".join(kept) + text[position:]
