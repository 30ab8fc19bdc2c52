"""An error as people are shown it: short, with its cause, and without what belongs to one reporter."""

import re
from difflib import SequenceMatcher

from issuekb.patterns import regex
from issuekb.reading.errors.keys import is_context
from issuekb.reading.errors.names import REQUEST_ID
from issuekb.reading.secrets import mask_secrets

PROMPT = r"""(?:
    (?:\([\w.-]{1,40}\)\ )?\[?[\w.-]{1,40}@[\w.-]{1,60}[:\ ][^$#%]{0,120}[$#%](?:\ |$)   # me@host:~/code$
  | (?:PS\ )?[A-Z]:\\[^>]{0,200}> | PS\ /[^>]{0,200}>                                    # PS C:\code>
  | (?:ba|z)?sh-[\d.]{1,8}[$#] | [~/][\w/.-]{0,120}\ ?[$#%](?:\ |$) | [$%](?:\ |$) | [❯➜λ]
)"""

LONGEST_ERROR = 240
_LONGEST_IN_A_COMMENT = 140
_LONGEST_CONTEXT = 60
"""What was being done gets this much of a line that is too long. The cause gets the rest."""

_NOISE = tuple(
    regex(pattern, re.VERBOSE)
    for pattern in (
        # Output with no final line break runs into the next prompt.
        r"\ (?:\[?[\w.-]{1,40}@[\w.-]{1,60}[:\ ][~/\w][^\s$#%]{0,120}\ ?[$#%](?:\ |$)|PS\ [A-Z]:\\|[❯➜]\ ).*",
        # Which of the reporter's things it was.
        r""":?\ \((?:Subscription|Name\ "|[A-Z][\w\ ]{0,40}:?\ ")[^()]*\)""",
        r"(?<=[A-Za-z])(?<!from\ server)\ \((?![a-z]+\ )[^()\s]*[\w*>]\)(?=:|\ [a-z]+:)(?<!\(s\))",
        # How the call travelled.
        r"operation\ error\ [\w\ ]{1,40}:\ \w+,\ | https\ response\ error\ StatusCode:\ \d+,[ ]",
        r"\bapi\ error[ ]",
        r"[\w.]{0,80}Client\#\w+:\ | Failure\ (?:sending|responding\ to)\ request:[ ]",
        r"StatusCode=\d+\ --\ Original\ Error:\ | autorest/\w+:\ (?:Service\ returned\ an\ error\.\ )?",
        r"(?:performing\ \w+|executing\ request):\ | (?<=status\ \d{3})\ \(\d{3}\ [^()]*\)",
        rf",?\ ?{REQUEST_ID}(?=,|\s|$)",
        r"\ (?:Time|Help\ Token):\ ?\S+ | \ status\ code:\ \d+(?=$|,) | (?<=:),",
    )
)
_LONG_ID = regex(r"""((?:arn:|https?://|(?<![\w.])/)[^\s"'`]{24})[^\s"'`]{16,}(?<![:,.])""")
_RESPONSE = regex(r'\{[^:]{1,40}:.{0,600}?"(?:message|detail|\w{0,10}description)": ?("[^"]{8,}").*')
_TOKEN = regex(r"\w+|\W")
_ELISIONS = regex(r"…(?:[\W_]{0,3}…)+")


def shown(message: str, attribute: str | None = None) -> str:
    """`attribute` is added if the message does not name it, as where only the source excerpt did."""
    # A secret is known by what surrounds it, which shortening may remove.
    message = mask_secrets(message)
    for pattern in _NOISE:
        message = pattern.sub("", message)
    if attribute and attribute.rpartition(".")[2] not in message:
        summary, colon, detail = message.partition(": ")
        message = f"{summary} ({attribute}){colon}{detail}"
    return _shortened(" ".join(message.split()).rstrip(":, "), LONGEST_ERROR)


def in_common(own: str, theirs: str) -> str:
    """Two wordings of one error, with an ellipsis for whatever only the first has."""
    ours = _TOKEN.findall(own)
    changes = SequenceMatcher(None, ours, _TOKEN.findall(theirs), autojunk=False).get_opcodes()
    parts = (
        "".join(ours[start:end]) if change == "equal" else "…" * (end > start)
        for change, start, end, _, _ in changes
    )
    # Where they differ only in a line break inside a word, either wording will do.
    is_same = own.replace(" ", "") == theirs.replace(" ", "")
    common = min(own, theirs, key=len) if is_same else _ELISIONS.sub("…", "".join(parts)).strip(":, ")
    return _shortened(common, _LONGEST_IN_A_COMMENT)


def _shortened(message: str, limit: int) -> str:
    """Long ids and the bulk of a JSON body go first, then the middle of the chain, and the cause last."""
    if len(message) <= limit:
        return message
    first, *rest = _RESPONSE.sub(r"\1", _LONG_ID.sub(r"\1…", message)).split(": ")
    gap: list[str] = []
    while len(": ".join([first, *gap, *rest])) > limit and len(rest) > 1 and is_context(rest[0]):
        gap, rest = ["…"], rest[1:]
    if rest and len(": ".join([first, *gap, *rest])) > limit and is_context(first):
        first = _cut(first, _LONGEST_CONTEXT)
    return _cut(": ".join([first, *gap, *rest]), limit)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rsplit(" ", 1)[0] + "…"
