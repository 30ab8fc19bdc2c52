"""Whether some words of a sentence are asserted, doubted, asked or denied."""

import re

from issuekb.patterns import regex
from issuekb.reading.sentences.records import Mood

_REACH = 200
"""Characters on each side of a claim in which a doubt or a question still bears on it."""
_STEP_REACH = 50

_CLAUSE_END = regex(r"[,;:—–(!] | \ --?\  | \b(?:but|so|since|because|and|though)\b", re.VERBOSE)
_DENIES = regex(
    r"""\b(?: not (?!\ only|\ sure|\ certain) | never (?!\ ?mind) | cannot | nothing | none | neither | nor
            | no\ (?:need|longer|sign|evidence) | instead\ of | rather\ than | without\ (?:having|need\w*)
            | wrongly | incorrectly | mistakenly
        )\b | n't\b
    """,
    re.VERBOSE,
)
_DOUBTS = regex(
    r"""\b(?: doubt\w* | maybe | may | might | perhaps | possibl[ey] | potential(?:ly)? | chance | guess
            | suspect | hop(?:e|ed|ing|efully) | wish | assum\w+ | supposed(?:ly)? | claims? | allegedly
            | partial(?:ly)? | partly | almost | sort\ of | kind\ of | kinda
            | once | until | should\ have | used\ to | unlikely
        )\b
    """,
    re.VERBOSE,
)
# These reach past a comma: "If so, this is a duplicate".
_SUPPOSES = regex(
    r"\b(?:if|unless|whether|in case|wonder\w*|not (?:\w+ )?(?:sure|certain|convinced)|unsure|thought)\b"
)
_DOUBTS_AFTER = regex(r",? ?\(?(?:maybe|perhaps|i guess|i hope|hopefully|sort of|or not)\b")
_ASKS_BEFORE = regex(
    r"\W*(?:is|isn't|was|wasn't|has|can|should|shall|does|doesn't|did|why) (?:this|that|it|we|i|you)\b"
)
_ASKS_AFTER = regex(r"(?:(?! --? | but | and )[^,;—(:]){0,120}(?:, ?(?:right|no|correct))?\?")
_RULES_OUT = regex(
    r"""(?: \bwithout | \bno(?:\ need)? | \binstead\ of | \brather\ than | \bavoids? | \bnever
          | (?:\bnot|n't)\ (?:need|have|require|necessary) \w* )
        (?:\ (?:having|needing|to|for|do|doing|run|running|an?|any|the|terraform|even))* \ $
    """,
    re.VERBOSE,
)


def is_ruled_out(lowered: str, start: int) -> bool:
    """Whether the step at `start` is named only as one to do without: "no need to re-import"."""
    return bool(_RULES_OUT.search(lowered[max(0, start - _STEP_REACH) : start].replace("’", "'")))


def clause_before(plain: str, start: int) -> str:
    return _CLAUSE_END.split(plain[max(0, start - _REACH) : start])[-1]


def mood_of(plain: str, start: int, end: int, *, despite_conditions: bool = False) -> Mood:
    """Of the words from `start` to `end`. Some things, such as a warning, hold `despite_conditions`."""
    clause, after = clause_before(plain, start), plain[end : end + _REACH]
    if _ASKS_BEFORE.match(clause + plain[start:end]) or _ASKS_AFTER.match(after):
        return Mood.ASKED
    if _DENIES.search(clause):
        return Mood.DENIED
    is_supposed = _SUPPOSES.search(clause if despite_conditions else plain[max(0, start - _REACH) : start])
    if is_supposed or _DOUBTS.search(clause) or _DOUBTS_AFTER.match(after):
        return Mood.DOUBTED
    return Mood.ASSERTED
