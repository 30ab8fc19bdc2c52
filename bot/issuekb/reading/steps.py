"""Names the step that a comment gives, by its kind, its versions and its identifiers, and by nothing else.

A comment and a page say this of a user's workaround in place of quoting it. So a wrong name is worse than
none, and nothing here may carry a value, a command or an address.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from issuekb.patterns import regex
from issuekb.reading.blocks import Block
from issuekb.reading.cues import OFFERS, cues_in
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.sentences.mood import is_ruled_out, mood_of
from issuekb.reading.sentences.reader import read_blocks
from issuekb.reading.sentences.records import Mood, Says
from issuekb.reading.visible import simplified

StepKind = Literal[
    "goes-through",
    "pins",
    "imports-again",
    "uses",
    "calls",
    "sets",
    "unsets",
    "passes",
    "clears-cache",
    "involves",
    "configures",
]

MOST_NAMES = 2
_SHORT_CODE_LINES = 12
"""In a longer listing, nothing shows which line is the step."""
_SHORT_SENTENCES = 3
"""A longer comment names much in passing, so there only a sentence that offers a remedy counts."""

_VERSION = r"(?<![\w.])v?(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)(?![\w-]|\.[\w*])"
_NAME = r"(?<![\w./:@$-])([A-Za-z_][A-Za-z0-9_]{1,39}(?:-[a-z]{1,15}){0,3})"
_FLAG = r"(?<![\w-])(--[a-z][a-z0-9-]{1,38}|-[a-z][a-z-]{4,38})(?![\w/-]|\.\w)"
_GAP = r"(?:(?!\bfrom\b|\bbut\b|\band\b)[^,;:!?\d]){0,50}?"

_PINS = regex(
    rf"""\b(?: pin(?:ned|ning)? | downgrad\w+ | (?:roll|go|went|revert|switch|mov)\w*\ back | revert\w*\ to
             | (?:stay|stick|hold)\w*\ (?:on|with|to|at) | (?:lock|limit)\w*\ (?:\w+\ ){{0,3}}(?:to|at) )\b
        (?: {_GAP} \bfrom\ \S+\ to\b )? {_GAP} (?<![<>!]) (?<![<>!]=) (?<![<>]\ ) (?<![<>!]=\ ) {_VERSION}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MOVES = regex(rf"\b(?:upgrad|updat|mov|go|went|bump|switch|migrat)\w*\b{_GAP}\bto\b{_GAP}(\d)", re.I)
_THROUGH = regex(rf"\b(?:go|going|went|upgrad\w+|stepp?\w*) (?:through|via)\b{_GAP}{_VERSION}", re.I)
_IMPORTS_AGAIN = regex(
    r"\bre-?import|\bimport\w* (?:\w+ ){1,3}(?:again|back)\b|\bstate rm\b(?=.*\bimport\b)", re.I | re.S
)
_META_ARGUMENT = regex(r"\b(ignore_changes|depends_on|create_before_destroy|replace_triggered_by)\b")
_CALLS = regex(
    rf"""\b(?:us(?:e|ed|ing)|wrap\w*|with|call\w*)\b {_GAP} {_NAME} (?: \(\) | `?\(?\)?`?\ function\b )
      | `{_NAME} \( [^`]{{0,80}} \)`
    """,
    re.VERBOSE | re.IGNORECASE,
)
_VERB = (
    r"(?:sett?|add|us|pass|export|enabl|disabl|specify|putt?|chang|increas|rais|lower|tr[yi])(?:e|ed|ing)?"
)
_FILLER = r"(?:(?:the|an?|my|your|env\w*|var\w*|flag|option|argument|explicit\w*)\ ){0,3}"
_SETS = regex(
    rf"""\b{_VERB}\ {_FILLER} `? (?:export\ )? {_NAME} \ ?=(?!=)                  # add `retries = 3`
      | \b(?:set|setting|increas\w+|rais\w+|lower\w+)\ {_FILLER} `{_NAME}`          # set `retries` to 3
      | \b(?:set|setting)\ {_FILLER} {_NAME} (?<=\w) \ (?:to|env\w*)\b              # set MAX_RETRIES to 3
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNSETS = regex(rf"\bunset(?:ting)? {_FILLER}`?{_NAME}".replace("\\ ", " "), re.IGNORECASE)
_PASSES = regex(rf"\b(?:{_VERB}|with)\ {_FILLER} `? {_FLAG}", re.VERBOSE | re.IGNORECASE)
_CLEARS_CACHE = regex(
    r"\b(?:clear|clean|delet|remov|purg|wip)\w* (?:\w+ ){0,3}cache\b(?![-_/.]\w)"
    r"|\bcache (?:clean|clear|purge)\b",
    re.IGNORECASE,
)
_ASSIGNMENT = regex(
    rf"""^[ \t+]* (?:\$\ )? (?:export\ |ENV\ |set\ |\$env:)? "?{_NAME}"? \ * (?:=(?!=)|:\ ) \ *
        (?: "[^"\n]*" | [^\s"{{\[]+ | \[[^\]\n]*\] ) ,? \ *$
    """,
    re.VERBOSE | re.MULTILINE,
)
# Inline code that is a name, with or without its value, where no word before it makes it a value itself.
_NAMED_IN_CODE = regex(rf"(?<!\bto )(?<!\bas )(?<!\bis )(?<!= )`{_NAME}(?: ?[=:][^`]{{1,80}})?`")
_VARIABLE = regex(r"(?<![\w./:@$-])([A-Z][A-Z0-9]{1,15}(?:_[A-Z0-9]{1,15}){1,4})(?==(?!=)|\ to\ )")
_CONFIGURATION = regex(r"```+ ?(?:hcl|terraform|tf|toml|ya?ml|ini|json)\b")
_INLINE_CODE = regex(r"`([^`]{1,200})`")


@dataclass(frozen=True)
class NamedStep:
    kind: StepKind
    names: tuple[str, ...] = ()
    """Versions for the first two kinds. Otherwise identifiers."""


def named_step(parts: Sequence[Block]) -> NamedStep | None:
    """None where no kind of step is recognised beyond doubt."""
    parts = [Block(each.kind, simplified(mask_secrets(each.text))) for each in parts]
    read = read_blocks(parts, "")
    said = [each.text for each in read if not (each.asserts(Says.FAILED, Says.WARNS) or each.asks)]
    is_short = len(read) <= _SHORT_SENTENCES
    offers = (
        it.text for it in read if it.asserts(Says.WORKED) or cues_in(it.plain) & {*OFFERS, "you_can", "try"}
    )
    offered = said if is_short else [each for each in offers if each in said]
    code = [each.text for each in parts if each.kind == "code"] if len(said) == len(read) else []
    short = code if len(code) == 1 and code[0].count("\n") <= _SHORT_CODE_LINES else []
    commands = _found(_INLINE_CODE, said) if is_short else []
    candidates: list[tuple[StepKind, list[str]]] = [
        ("goes-through", _found(_THROUGH, said) or _stepping_stone(said)),
        ("pins", _found(_PINS, offered)),
        ("imports-again", [""] if _found(_IMPORTS_AGAIN, [*said, *code]) else []),
        ("uses", _found(_META_ARGUMENT, [*said, *code])),
        ("calls", _found(_CALLS, offered)),
        ("unsets", _identifiers(_found(_UNSETS, offered), said)),
        ("sets", _identifiers(_found(_SETS, offered), said)),
        ("passes", _found(_PASSES, offered)),
        ("clears-cache", [""] if _found(_CLEARS_CACHE, [*said, *short]) else []),
        # What is done with these is not sure, and the sentence does not say.
        ("involves", [each for each in _found(_NAMED_IN_CODE, offered) if "_" in each]),
        ("sets", _identifiers(_found(_ASSIGNMENT, short), ()) if _is_one_setting(short) else []),
        ("involves", _found(_VARIABLE, [*offered, *short])),
        ("involves", _found(re.compile(_FLAG), commands)),
        ("configures", [""] if code and offered and all(map(_CONFIGURATION.match, code)) else []),
    ]
    named = (NamedStep(kind, tuple(filter(None, it))) for kind, it in candidates if 0 < len(it) <= MOST_NAMES)
    return next(named, None)


def _is_one_setting(code: Sequence[str]) -> bool:
    """And not a whole new resource, of which a setting is only a detail."""
    return len(_found(_ASSIGNMENT, code)) <= MOST_NAMES and not any('resource "' in each for each in code)


def _meant(pattern: re.Pattern[str], texts: Iterable[str]) -> Iterator[re.Match[str]]:
    """Where it is not denied, as in "no need to re-import" or "I did not pin it"."""
    for text in texts:
        for found in pattern.finditer(text):
            lowered = text.lower().replace("’", "'")
            if mood_of(lowered, *found.span()) != Mood.DENIED and not is_ruled_out(lowered, found.start()):
                yield found


def _found(pattern: re.Pattern[str], texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(each[each.lastindex or 0] for each in _meant(pattern, texts)))


def _stepping_stone(said: Sequence[str]) -> list[str]:
    """The first of two moves, if the second goes further."""
    moves = [re.match(r"\d+\.\d+(?:\.\d+)?", each.string[each.start(1) :]) for each in _meant(_MOVES, said)]
    versions = [each[0] for each in moves if each]
    order = [tuple(map(int, each.split(".")[:2])) for each in versions]
    return (
        versions[:1]
        if len(order) == 2 and order[0] < order[1] and re.fullmatch(_VERSION, versions[0])
        else []
    )


def _identifiers(names: Sequence[str], said: Sequence[str]) -> list[str]:
    """Less the plain words, such as "it" in "set it to 3"."""
    return [it for it in names if "_" in it or it.isupper() or any(f"`{it}" in each for each in said)]
