"""Characters that nobody sees, and that could hide a word from a check."""

import re
import unicodedata

from issuekb.patterns import regex

# Whatever is left of an unfinished sequence is ordinary text once its ESC is gone.
ESCAPE_SEQUENCE = regex(
    r"""
    (?:\x1b\[|\x9b) [0-?]*+ [ -/]*+ [@-~]                     # colours and cursor moves
    | \x1b[\]PX^_] [^\x07\x1b\x9c\n]*+ (?:\x07|\x9c|\x1b\\)   # titles and links
    | \x1b[()][0-~]                                           # character sets
    """,
    re.VERBOSE,
)
LINE_END = regex("\r\n?|[\x0b\x0c\x85\u2028\u2029]")

_NOT_PLAIN = regex(r"[^\n\t -~]")
_SPELLING = regex("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Joiners and variation selectors, with which emoji and several scripts are spelled."""
_BLANK = regex("[\u034f\u115f\u1160\u17b4\u17b5\u2065\u3164\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]")
"""Drawn as nothing, though Unicode files them as letters, marks or unassigned."""


def without_invisible(text: str, *, keep_spelling: bool = True) -> str:
    """With every kind of line end as a line feed."""

    def shown(found: re.Match[str]) -> str:
        character = found[0]
        if _SPELLING.match(character):
            return character if keep_spelling else ""
        hidden = _BLANK.match(character) or unicodedata.category(character) in ("Cc", "Cf", "Cs")
        return "" if hidden else character

    return _NOT_PLAIN.sub(shown, LINE_END.sub("\n", text))
