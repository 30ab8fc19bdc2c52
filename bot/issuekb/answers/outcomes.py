"""Whether one sentence says that something worked or failed, and does not just hope, ask or suppose so."""

import re

from issuekb.answers.cues import CUES, cues_in

_UNREAL = re.compile(
    r"""\b(?: if | whether | hope | hopefully           # "hopefully that works"
            | should | would | could | might | may | will   # "this should work"
            | once | until | unless | before | used\ to     # "it used to work"
        )\b
      | n't\b | \bnot\b                                 # "i don't think it helps"
    """,
    re.VERBOSE,
)
# What stands before a failure that is only supposed: "if" in "if that does not help".
_CONDITIONAL = re.compile(r"\b(?:if|whether|unless|in case|without)\b|\b(?:would|may|might|should) ?$")
# "Worked for all six", but not "worked for a day".
_WORKED_FOR = re.compile(r"\b(?:work(?:s|ed)|helped) (?:for (?!an? |about |only |\d)|fine\b|well\b)")
_THEIRS_WORKS = re.compile(
    r"(?<!if the )\b(?:solution|work-?around|suggestion) (?:of|from|by) @\S+ work(?:s|ed)[:.,!]"
)
_SHORT_LIVED = re.compile(
    r"""\b(?:work|help|fix|(?:re)?solv)\w* (?:\ \w+){0,3}?
            \ (?: at\ first | initially | briefly       # "that fixed it at first"
                | once(?=\W*$|,) | until\b              # "it worked once.", "it helped until today"
                # "it worked for a couple of days", but not: it has worked for a week now
                | for\ (?:(?:about|only|just|an?|one|two|few|couple|of|little|short|\d+)\ ){1,4}
                    (?:while|bit|moment|minute|hour|day|week|run)s?\b (?!\ now|\ so\ far)
              )
      | \b(?:at\ first|initially),?\ (?:\w+\ ){1,3} (?:worked|helped)   # "at first it worked"
    """,
    re.VERBOSE,
)
_HARM = re.compile(
    r"""\b(?:this|that|it|workaround|steps?|command)\ (?:\w+ly\ |just\ |also\ |has\ )?
        (?:deleted|destroyed|wiped|corrupted|bricked|erased|broke|took\ down)\ (?:all\ (?:of\ )?)?(?:my|our)\b
        # "that wiped our database", but not: that deleted the lock
      | \b(?:lost|lose)\ (?:all\ )?(?:my\ |our\ )?(?:data|state|files|funds)\b   # "we lost our data"
    """,
    re.VERBOSE,
)
_STOPPED_WORKING = re.compile(r"\b(?:this|that|it|workaround) (?:has )?stopped (?:work|help)ing")
_STOPPED = re.compile(r"\b(?:no longer|any ?more|stopped|came back|is back|spoke too soon)\b")
_RESERVATION = re.compile(r"\b(?:but|only|except|however)\b|\?")


def tells_success(sentence: str) -> bool:
    found = "succeeded" in cues_in(sentence) and CUES["succeeded"].search(sentence)
    if not found or sentence.rstrip().endswith("?"):
        return False
    return not _UNREAL.search(sentence[: found.end()].rpartition(", ")[2])


def confirms(sentence: str) -> bool:
    """Success, also as in "Removing it worked for all six", where the step itself is the subject."""
    if _SHORT_LIVED.search(sentence):
        return False
    if tells_success(sentence) or _THEIRS_WORKS.search(sentence):
        return True
    named = "doing_helps" in cues_in(sentence) and _WORKED_FOR.search(sentence)
    return bool(named) and not (_UNREAL.search(sentence) or _RESERVATION.search(sentence))


def tells_failure(sentence: str) -> bool:
    found = "failed" in cues_in(sentence) and CUES["failed"].search(sentence)
    found = found or _STOPPED_WORKING.search(sentence)
    if not found or sentence.rstrip().endswith("?"):
        return False
    return not _CONDITIONAL.search(sentence[: found.start()])


def tells_harm(sentence: str) -> bool:
    found = _HARM.search(sentence)
    return found is not None and not _UNREAL.search(sentence[: found.start()])


def tells_it_stopped(sentence: str) -> bool:
    return bool(_STOPPED.search(sentence))
