"""Tells a clause that advises from one that only says what went wrong."""

import re
from collections.abc import Sequence
from typing import Literal

from issuekb.answers.harmless import english
from issuekb.reading.names import word_set

Mood = Literal["instruction", "statement", "symptom"]
"""A symptom is what a thing did, with no hint that anyone should: "the plan wanted to delete it"."""

NEEDS = word_set("need needs needed require requires want recommend suggest")
ADVERTISES = word_set("solves solved fixes fixed works worked helps helped handles supports")

_STEP_VERBS = english.ADJUSTS.union(
    english.PINS, english.BRINGS, english.INSTALLS, english.TAKES_AWAY, english.CHOOSES
)
_INSTRUCTS = {verb for verb in _STEP_VERBS if not re.search("[^s]s$", verb)} | NEEDS | ADVERTISES
_STARTS_WITH_A_THING = re.compile(r"(?:the|our|my|its?|terraform|§own) ")
_HINTS_AT_A_STEP = re.compile(
    r"""
    \b(?: i | we | you | your | me | us | they | please | if | once | after | until | unless
        | can | could | should | must | may | might | will
        | fix | cure | trick | answer | way | solution | workaround | step | thing | option | remedy | advice
        | help | enough | safe | fine | ok | okay | best | better | easiest | time\ to | worth
        | (?:is|was|has|have|had)\ (?:just\ |simply\ )?to     # the key is to ...
        | (?:is|was)\ \w+ing | by\ \w+ing | to\ be            # what did it was wiping ...
        | (?:goes|went|go)\ away | gone | disappear\w* | stop\w* | when )\b
    """,
    re.VERBOSE,
)


def mood_of(said: Sequence[str], *, has_unknown_verb: bool) -> Mood:
    clause = " ".join(said)
    is_neutral = (NEEDS | ADVERTISES).isdisjoint(said) and not _HINTS_AT_A_STEP.search(clause)
    if is_neutral and _STARTS_WITH_A_THING.match(clause):
        return "symptom"
    return "instruction" if has_unknown_verb or not _INSTRUCTS.isdisjoint(said) else "statement"
