"""Makes other people's text harmless in a terminal and in the log of a GitHub Actions runner."""

import json
import os
import re
import unicodedata
from collections.abc import Mapping

from issuekb.reading.invisible import ESCAPE_SEQUENCE, LINE_END

_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# At the start of any word, since wrapping can move a word to the start of a line.
_COMMAND_START = re.compile(r"(?<!\S):{2,}")


def in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS", "").lower() not in ("", "false")


def plain(text: str) -> str:
    """Remove escape sequences, controls and direction overrides. On a runner, also break up its commands."""
    text = _CONTROL.sub("", LINE_END.sub("\n", ESCAPE_SEQUENCE.sub("", text)))
    if not in_actions():
        return text
    # The runner's string comparison may skip invisible characters, so they must not hide a command from us.
    text = "".join(each for each in text if unicodedata.category(each) not in ("Cf", "Mn"))
    return _COMMAND_START.sub(lambda colons: " ".join(colons[0]), text).replace("##[", "## [")


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def annotation(level: str, message: str) -> str:
    """The one line that makes a runner show an `error` or a `warning`."""
    return f"::{level}::" + plain(message).replace("%", "%25").replace("\n", "%0A")


def inert_json(record: Mapping[str, object]) -> str:
    """One line of printable ASCII that parses to `record` and holds no runner command."""
    return json.dumps(record).replace("##[", "#\\u0023[")
