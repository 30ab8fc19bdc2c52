"""Writes styled lines to a terminal, and the same lines plain and unwrapped to a pipe.

Users' text enters only through `said`, `link` and `Terminal.quote`, which never read it as markup.
"""

import os
import re
import sys

from rich.console import Console
from rich.style import Style
from rich.text import Text

from issuekb.reading.markdown import standing
from issuekb.render.plain import one_line, plain
from issuekb.threads import Thread

_WIDEST = 120
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n){3,}+")
_ADDRESS = re.compile(r"https?://[!-~]+")


def said(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def link(text: str, url: str, style: str = "") -> Text:
    linked = said(text, style)
    if _ADDRESS.fullmatch(url):
        linked.stylize(Style(link=url))
    return linked


def state(thread: Thread) -> Text:
    if thread.state == "open":
        return Text("open", "green")
    return Text("not planned", "dim") if thread.state_reason == "not_planned" else Text("closed", "magenta")


class Terminal:
    def __init__(self) -> None:
        # As in gh, NO_COLOR takes away every style, not only the colours.
        self._console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
        self._wraps = sys.stdout.isatty()

    def width(self, indent: int = 0) -> int:
        return max(20, min(self._console.width, _WIDEST) - indent)

    def line(self, *parts: Text | str, indent: int = 0) -> None:
        """Strings must be our own words."""
        text = Text.assemble(*parts)
        width = self.width(indent)
        # An address is left for the terminal to fold, so that it can be copied whole.
        lines = text.wrap(self._console, width, overflow="fold") if self._wraps and " " in text else [text]
        for each in lines:
            each.rstrip()
            self._print(Text.assemble(" " * indent, each))

    def excerpt(self, lines: int, *parts: Text | str, indent: int = 0) -> int:
        """At most this many lines of it, with a mark where it is cut. Returns how many it took."""
        width = self.width(indent)
        wrapped = list(Text.assemble(*parts).wrap(self._console, width, overflow="fold"))
        if wrapped[lines:]:
            wrapped[lines - 1].truncate(width - 1)
            wrapped[lines - 1].append("…")
        for each in wrapped[:lines]:
            self._print(Text.assemble(" " * indent, each))
        return len(wrapped[:lines])

    def row(self, *parts: Text | str) -> None:
        """Cut to a terminal's width, so that the columns stay in line."""
        text = Text.assemble(*parts)
        if self._wraps:
            text.truncate(self._console.width, overflow="ellipsis")
        self._print(text)

    def address(self, url: str, indent: int = 0) -> None:
        if url:
            self.line(link(url, url, "dim"), indent=indent)

    def quote(self, text: str, indent: int = 0) -> None:
        """Code keeps its lines whole, since people copy it."""
        fence = ""
        for line in _BLANK_LINES.sub("\n\n\n", plain(standing(text))).expandtabs(4).strip("\n").splitlines():
            mark = re.fullmatch(r"\s*+(`{3,}+|~{3,}+)([^`]*+)", line)
            if mark and not fence:
                fence = mark[1]
            elif mark and mark[1].startswith(fence) and not mark[2].strip():
                fence = ""
            elif fence:
                self._print(Text.assemble(" " * (indent + 2), (line, "cyan")))
            else:
                self.line(Text(line), indent=indent)

    def _print(self, text: Text) -> None:
        text.rstrip()
        self._console.print(text, soft_wrap=True)
