"""A program's output as it printed it: without the colours, frames and prefixes added on the way here."""

import re

LONGEST_LINE = 4000

_COLOUR = re.compile(r"(?:\x1b|\\x1b|\\u001b|\\033|\\e|\^\[|[␛←�])\[[0-9;]{0,20}[A-Za-z]|\[\d[0-9;]{0,12}m")
_PREFIX = re.compile(
    r"(?:[ \t]*+(?:>(?!>)|[│╷╵┃]|\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d[\d:.,]*+"
    r"(?:Z|[+-]\d\d:?\d\d)?\]?:?"
    r"|\[?\d\d:\d\d:\d\d[\d.,]*+\]?|\[(?:DEBUG|TRACE|INFO|WARN)\]"
    r"|(?:plugin|provider)\.terraform-provider-\S{1,80}:"
    r"|Step #\d+(?: - \"[^\"]{0,80}\")?:|#\d{1,3} \d+\.\d+(?= )"
    r"|(?:ERR|STDERR|STDOUT)\b(?![!:])(?: terraform:)?"
    r"|##\[\w+\]|::error::|\[[\w./-]{1,60}\](?= +[│╷╵]| Error:)|[\w.-]{1,60} +\|(?= +[│╷╵]| Error:)"
    r"|\|(?= Error:| +with | +on |$)))*+"
)


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text)


def printed_lines(text: str) -> list[str]:
    """Bare lines, still indented. A frame that was collapsed onto one line is unfolded."""
    lines = []
    for line in without_colour(text).splitlines():
        prefix = _PREFIX.match(line)
        bare = line[prefix.end() :] if prefix else line
        if "│" in bare and not bare.lstrip().startswith("├"):
            lines += [part[:LONGEST_LINE].rstrip(" ╷╵") for part in bare.split("│")]
        else:
            lines.append(bare[:LONGEST_LINE].rstrip())
    return lines
