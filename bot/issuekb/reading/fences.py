"""Which lines are fenced code. A Markdown parser would say the same, at many times the cost."""

from collections.abc import Iterator

from issuekb.patterns import regex

_FENCE = regex(r"[ \t>]*+(?:[-*] +|\d{1,3}\. +)?(`{3,}+|~{3,}+)(.*)")


def fenced_lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is a fence or inside one."""
    opener = ""
    for line in text.splitlines():
        fence = _FENCE.match(line)
        if opener:
            yield line, True
            closes = fence and fence[1].startswith(opener) and not fence[2].strip()
            # People often close a fence at the end of the last line of code.
            if closes or (not fence and line.rstrip().endswith(opener)):
                opener = ""
        elif fence and "`" not in fence[2]:
            opener = fence[1]
            yield line, True
        else:
            yield line, False
