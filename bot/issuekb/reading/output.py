"""A program's output as it printed it: without the colours, frames and prefixes added on the way here."""

import re
from typing import NamedTuple

from issuekb.patterns import regex

LONGEST_LINE = 4000
FRAME_END = "╵"
FENCE = "```"

_NARROWEST_TERMINAL = 60
"""A shorter line ended because its text did."""

_COLOUR = regex(
    r"""(?:\x1b|\\x1b|\\u001b|\\033|\\e|\^\[|[␛←�]) \[[0-9;]{0,20}[A-Za-z]   # the escape, in any spelling
      | \[\d[0-9;]{0,12}m                                                    # [31m, the escape lost
    """,
    re.VERBOSE,
)
_PREFIX = regex(
    r"""(?:[ \t]*+(?:
        >(?!>)                                                      # a Markdown quotation
      | [│╷╵┃]                                                      # Terraform's frame
      | \[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d[\d:.,]*+(?:Z|\ ?[+-]\d\d:?\d\d)?\]?:?   # 2024-03-01T10:00:00Z
      | \[?\d\d:\d\d:\d\d[\d.,]*+\]?                                # [10:00:00]
      | \[(?:DEBUG|TRACE|INFO|WARN)\]
      | (?:plugin|provider)\.terraform-provider-\S{1,80}:           # Terraform's log
      | plugin:\ terraform[\w.-]{0,80}:
      | Step\ \#\d+(?:\ -\ "[^"]{0,80}")?:                          # Cloud Build
      | \#\d{1,3}\ \d+\.\d+(?=\ )                                   # Docker
      | \#\#\[\w+\] | ::error::                                     # Azure Pipelines, GitHub Actions
      | (?:ERR|STDERR|STDOUT)\b(?![!:])                             # Terragrunt: STDERR [unit] tofu:
        (?:\ +\[[^\]]{1,200}\])? (?:\ +(?:terraform|tofu)[\w.-]{0,12}:)?
      | Test\w{1,100}\ (?:\S{1,30}\ )?\w{1,40}\.go:\d+:             # Terratest
      | \[[\w./-]{1,100}\](?=\ +[│╷╵]|\ Error:)                     # [unit] │
      | [\w.-]{1,60}\ +\|(?=\ +[│╷╵]|\ Error:)                      # Compose: service | │
      | \|(?=\ [A-Z]|\ +with\ |\ +on\ |$)                           # a frame in ASCII, as in a log
    ))*+""",
    re.VERBOSE,
)
_GLUED_FENCE = regex(r"\s*+`{3,}+(?![\w+-]{0,20}\s*$)")
_FRESH_START = regex(r"\s*+(?:[A-Z`#$]|\.\.\.|…|\[\.|$)")


class Line(NamedTuple):
    text: str
    """Bare, but still indented. A fence and the end of a frame each have a line to themselves."""
    framed: bool = False


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text)


def printed_lines(text: str) -> list[str]:
    return [line.text for line in output_lines(text)]


def output_lines(text: str) -> list[Line]:
    """A frame that was collapsed onto one line is unfolded."""
    lines: list[Line] = []
    for line in _rejoined(without_colour(text).replace("\xa0", " ").splitlines()):
        if FENCE not in line:
            lines += _bare(line)
            continue
        if glued := _GLUED_FENCE.match(line):
            lines.append(Line(FENCE))
            line = line[glued.end() :]
        unclosed = line.rstrip().rstrip("`")
        is_closed = line.rstrip().endswith(FENCE) and unclosed.strip(" \t>")
        lines += [*_bare(unclosed), Line(FENCE)] if is_closed else _bare(line)
    return lines


def _bare(line: str) -> list[Line]:
    prefix = _PREFIX.match(line)
    before, bare = (prefix[0], line[prefix.end() :]) if prefix else ("", line)
    if FRAME_END in before:
        return [Line(FRAME_END), Line(bare[:LONGEST_LINE].rstrip())]
    if "│" not in bare or bare.lstrip().startswith("├"):
        return [Line(bare[:LONGEST_LINE].rstrip(), "│" in before)]
    lines = []
    for place, part in enumerate(bare.split("│")):
        inside, end, after = part[:LONGEST_LINE].partition(FRAME_END)
        lines.append(Line(inside.rstrip(" ╷"), place > 0 or "│" in before))
        if end:
            lines += [Line(FRAME_END), Line(after.rstrip(" ╷"))]
    return lines


def _rejoined(lines: list[str]) -> list[str]:
    """A terminal breaks a long line anywhere, even inside a word. In a frame, the rest then has no bar."""
    joined: list[str] = []
    rest: list[str] = []
    for line in lines:
        if rest and line.lstrip().startswith(("│", FRAME_END)):
            joined[-1] += "".join(rest)
            rest = []
        above = rest[-1] if rest else joined[-1] if joined and "│" in joined[-1][:8] else ""
        is_rest = len(above) >= _NARROWEST_TERMINAL and "│" not in line and "╷" not in line
        if is_rest and FRAME_END not in line and not _FRESH_START.match(line):
            rest.append(line)
        else:
            joined += [*rest, line]
            rest = []
    return joined + rest
