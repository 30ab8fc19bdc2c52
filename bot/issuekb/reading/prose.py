"""Separates what a person wrote from what they pasted, and drops what a template wrote."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from issuekb.patterns import regex
from issuekb.reading.fences import fenced_lines
from issuekb.reading.output import without_colour

_FURNITURE = regex(
    r"""\#{1,6} \s .{0,60} $            # "### Expected behaviour"
      | [-*•] \s \[[ xX]\]              # "- [x] I have searched"
      | _No\ response_$                 # a form's empty field: "_No response_"
      | \*\* [^*]{1,50} \*\* :? $       # "**Version**:"
      | [-=_*]{3,} $                    # "-----"
      | </?details>$ | <summary>        # "<details>"
    """,
    re.VERBOSE,
)
_PASTED = regex(
    r"""\s{4} | \t                                      # "    indented"
      | \s* (?: [│╷╵}\]$]                               # "│ Error", "}", "$ make"
              | [\w.\"-]{1,80} \s{1,80} = \s            # "retries = 3"
              | \d{4}-\d\d-\d\d                         # "2024-01-31 started"
            )
    """,
    re.VERBOSE,
)
_IMAGE = regex(
    r"""!\[ [^\[\]]{0,200} \] \( [^()\s]{0,500} \)      # "![screenshot](a.png)"
      | <img \s [^<>]{0,800} >                          # "<img src=a.png>"
    """,
    re.VERBOSE,
)
# Of an address, only the host is kept.
_URL = regex(r"https?://([^\s/)>]{1,100})[^\s)>]*")
_LINE_CHARACTERS = 2000  # bounds the work on a minified file or an encoded blob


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
