"""What kind of issue its labels and its title say that it is, whatever the project calls them."""

import re
from collections.abc import Iterable

from issuekb.patterns import regex
from issuekb.reading.subject import read_subject
from issuekb.threads import Thread

_KINDS = {
    name: regex(pattern, re.IGNORECASE)
    for name, pattern in {
        "question": r"question|^(?:\w+[:/] ?)?(?:support|usage|help|how.?to)$",
        "declined": "won.?t.?fix|invalid|not.a.bug|by.design|as.intended|external|upstream",
        "bug": r"(?<!not.a.)\bbug|crash|regression",
        "request": "enhancement|feature|wish|new-(?:resource|data-?source)",
        "duplicate": "duplicate",
    }.items()
}
LABEL_KINDS = tuple(_KINDS)
_REQUEST_TITLE = regex(
    r"""(?:^|[:\]-][ ]) \W{0,3} (?:please[ ])?                                    # "acme_disk: add `tags`"
        (?:add|support|allow|expose|implement|provide|new)\b
      | \b(?:feature|enhancement|request|proposal)\W{0,2}[:\]] | \bfeature[ ]request\b
      | \bsupport[ ]for\b | \bnew[ ](?:resource|data[ ]?source)\b
      | \b(?:does[ ]?n[o']t[ ](?:support|expose)|is[ ]missing)\b
    """,
    re.VERBOSE,
)


def label_kinds(labels: Iterable[str]) -> set[str]:
    return {name for label in labels for name, pattern in _KINDS.items() if pattern.search(label)}


def intent_of(thread: Thread) -> str:
    """By its own words alone."""
    return read_subject(thread.title, thread.body, "", thread.repository).intent


def is_bug(thread: Thread) -> bool:
    return "bug" in label_kinds(thread.labels)


def is_request(thread: Thread) -> bool:
    kinds = label_kinds(thread.labels)
    return "bug" not in kinds and ("request" in kinds or bool(_REQUEST_TITLE.search(thread.title.lower())))


def is_question(thread: Thread) -> bool:
    """Some projects also label a request "question" while they have not decided on it."""
    kinds, intent = label_kinds(thread.labels), read_subject(thread.title, "", "", thread.repository).intent
    return not kinds & {"bug", "request"} and (
        intent == "question" or ("question" in kinds and intent != "request")
    )
