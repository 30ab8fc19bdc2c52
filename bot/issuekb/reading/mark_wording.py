"""How people say that one issue belongs to another.

It reads sentences in lower case with single spaces, in which "§N" stands for the comment's Nth reference.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

Kind = Literal["duplicate", "tracked"]

CUES = ("dup", "the same", "favo", "track", "super", "subsum", " into ")
"""A comment with none of these holds no mark, and need not be read."""

_TARGET = r"[ :(<]{0,4} (?:(?:the\ )?(?:issue|bug|ticket)\ )? §(?P<target>\d+)"
_DUPLICATE = r"\b(?:duplicate|dupe?)"
_CLOSE = r"\bclos(?:e|ed|ing)\b"
_IN_FAVOUR = r"\ in\ favou?r\ of"

BARE_NUMBER = re.compile(
    rf"""
    ({_DUPLICATE}\ of | in\ favou?r\ of(?=\ issue)) \ (?:issue\ |bug\ )?
    (?= [1-9]\d{{1,8}} [.,;!)]? (?:\s|$) )                            # dupe of 26
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORDINGS: dict[Kind, tuple[str, ...]] = {
    "duplicate": (
        rf"{_DUPLICATE} (?:\ issue|\ report|\ bug)? (?:\ of|\ to|\ with|:) {_TARGET}  # duplicate of #26",
        rf"\b(?:duplicates|dupes|duplicate) {_TARGET}  # this duplicates #26",
        rf"\bthis\ (?:is|looks\ like)\ the\ same (?:\ issue|\ bug|\ problem)? \ as {_TARGET}",
    ),
    "tracked": (
        rf"{_CLOSE} [^§]{{0,60}}? {_IN_FAVOUR} [a-z -]{{0,40}}? {_TARGET}  # closing in favour of #26",
        rf"\btrack(?:ed|ing)? (?:\ [a-z]+){{0,3}}? \ (?:in|at|by|under|via|here) {_TARGET}  # tracked in #26",
        rf"\b(?:superseded|superceded|subsumed)\ by {_TARGET}",
        rf"\b(?:merg|fold|consolidat)(?:e|ing)\ (?:this|it) (?:\ \w+)? \ into {_TARGET}",
        rf"""
        §(?P<target>\d+) [^§]{{0,250}}?                               # I have opened #26, and will
        {_CLOSE}\ (?:this|it) [a-z ]{{0,20}} {_IN_FAVOUR}             # close this in favour of
        (?:\ (?:that|it)(?:\ one|\ issue)?)? (?=\ ?[,.;!-]|$)         # that one.
        """,
    ),
}
_PATTERNS = [(kind, re.compile(each, re.VERBOSE)) for kind, listed in _WORDINGS.items() for each in listed]
_FURTHER_TARGET = re.compile(
    r"\ ?(?:,\ and|,|and|&|/)\ ? §(\d+) (?=\ ?(?:[,.;!&/]|and\b|$))  # #26, #27 and #28.", re.VERBOSE
)
_CLAUSE_END = re.compile(r"[,;:—–(] | \ --?\  | \b(?:but|so|since|because|and)\b", re.VERBOSE)
_CONDITION = re.compile(r"\b(?:if|unless|whether|wonder\w*|not sure|unsure|thought)\b")
_DOUBT = re.compile(
    r"""
    \b(?: not | no | never | cannot
        | maybe | may | might | could | would | perhaps | possibl[ey] | potential(?:ly)? | probabl[ey]
        | likely | guess | suspect
        | partial(?:ly)? | partly | near(?:ly)? | almost | sort\ of | kind\ of | kinda | related
        | wrongly | incorrectly | mistakenly | reopen\w* )\b
    | n't\b
    """,
    re.VERBOSE,
)
_OPINION = re.compile(r"\b(?:think|believe|looks?|seems?|sounds?|appears?|apparently|afaict|imo)\b")
_OTHER_SUBJECT = re.compile(
    r"""
    §                                                                 # #25 is a duplicate of #26
    | \b(?:which|that|that's|those|these|other|another|second|first|latter|former|rest|remaining|part|your)\b
      (?!\ (?:this|it)\b)                                             # the second problem is tracked in
    | ^\W*the\ (?!issue\ |bug\ |problem\ |report\ )                   # the crash is tracked in
    """,
    re.VERBOSE,
)
_OWN_SUBJECT = re.compile(
    r"\b(?:this(?:\ one|\ issue)?|it) (?:\ is|'s|\ as)\b [a-z ]{0,30}$  # this one is really a", re.VERBOSE
)
_ASKS_BEFORE = re.compile(r"\W*(?:is|was|can|should|shall|does|why) (?:this|it|we|i)\b")
_ASKS_AFTER = re.compile(r"[^,;]{0,40}\?|,? ?(?:right|no|maybe|perhaps|i guess|sort of)\b")
_DENIAL = re.compile(
    rf"(?:\bnot|n't) (?:\ [a-z']+){{0,4}} \ {_DUPLICATE}\ of {_TARGET}  # not really a dupe of #26",
    re.VERBOSE,
)
_CLOSING = re.compile(r"\bclosing\b|(?:going to|'ll|will) close")
_CONTEXT = 200
"""Characters on each side of a mark in which a doubt or a question still bears on it."""


class WordedMark(NamedTuple):
    reference: int
    kind: Kind
    is_firm: bool
    """More than an opinion."""


def worded_marks(sentences: Sequence[str]) -> Iterator[WordedMark]:
    closing = any(map(_CLOSING.search, sentences))
    for sentence in (each for each in sentences if "§" in each):
        for kind, pattern in _PATTERNS:
            for found in pattern.finditer(sentence):
                before = sentence[max(0, found.start() - _CONTEXT) : found.start()]
                after = sentence[found.end() : found.end() + _CONTEXT]
                clause = _CLAUSE_END.split(before)[-1]
                if _asserts(before, clause, found[0], after):
                    is_opinion = _OPINION.search(clause + after[:12]) or "the same" in found[0]
                    for reference in _targets(found["target"], after):
                        yield WordedMark(reference, kind, closing or not is_opinion)


def denied_references(sentences: Sequence[str]) -> list[int]:
    return [int(found["target"]) for each in sentences for found in _DENIAL.finditer(each)]


def _asserts(before: str, clause: str, claim: str, after: str) -> bool:
    """False for a question, a doubt, a denial, and a remark about some other issue."""
    if claim.startswith("§"):
        verb_clause = _CLAUSE_END.split(claim)[-1]
        return not (_DOUBT.search(verb_clause) or _CONDITION.search(verb_clause) or after.startswith("?"))
    if _CONDITION.search(before) or _DOUBT.search(clause) or _ASKS_AFTER.match(after):
        return False
    if _ASKS_BEFORE.match(clause):
        return False
    if claim.startswith("this"):
        return True
    if claim.startswith("clos"):
        return not re.search(r"§\d+ (?:\w+ ){1,3}$", clause)
    if claim.startswith("track") and re.search(r"\btrack(?:ing)? (?:that|the|those|support)\b", claim):
        return False
    return bool(_OWN_SUBJECT.search(clause)) or not _OTHER_SUBJECT.search(clause)


def _targets(first: str, after: str) -> Iterator[int]:
    yield int(first)
    position = 0
    while further := _FURTHER_TARGET.match(after, position):
        yield int(further[1])
        position = further.end()
