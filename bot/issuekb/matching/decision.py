"""Decides how much may be said of each candidate, and what a comment shows. Nothing else decides that."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from issuekb.config import Thresholds
from issuekb.matching.evidence import Evidence, LineEvidence
from issuekb.matching.matches import Level, Match, Tier

MOST_SHOWN = 3

_SAME_FAULT = {Evidence.SAME_ERROR, Evidence.SAME_CHANGE}
_WORTH_A_LOOK = {Evidence.NEAR_COPY, Evidence.ERROR_ELSEWHERE, Evidence.SIMILAR_SYMPTOM}
_AGAINST = {
    Evidence.OTHER_RESOURCE,
    Evidence.OTHER_SUBJECT,
    Evidence.OTHER_INTENT,
    Evidence.OTHER_ERROR,
    Evidence.OTHER_SYMPTOM,
}
_FROM_THE_JUDGE = {
    Evidence.JUDGED_SAME,
    Evidence.JUDGED_ANSWER,
    Evidence.JUDGED_USEFUL,
    Evidence.JUDGED_NOISE,
    Evidence.NOT_JUDGED,
}
_SETTLES = {
    LineEvidence.REJECTED_NAME,
    LineEvidence.SAME_NAME,
    LineEvidence.SPELT_OUT,
    LineEvidence.SAME_WORDS,
}
_RULES_OUT = {
    LineEvidence.OTHER_VERSION,
    LineEvidence.OTHER_BLOCK,
    LineEvidence.OTHER_VALUE,
    LineEvidence.UNDONE,
    LineEvidence.JUDGED_NOISE,
}
_IN_DOUBT = {LineEvidence.NO_VERSION, LineEvidence.NO_UPGRADE, LineEvidence.OTHER_SYMPTOM}
_USEFUL_SHARE = 1 / 3
"""Of the threshold for links, what `useful` needs. A judge finds something useful for most issues."""


@dataclass(frozen=True)
class Decision:
    level: Level
    shown: tuple[Match, ...] = ()
    """Best first. An answer is about the first."""


def level(confidence: float, evidence: Set[Evidence], thresholds: Thresholds) -> Level:
    """Thresholds apply to the confidence alone, so no setting switches a rule off."""
    if Evidence.DECIDED_DIFFERENT in evidence:
        return "silence"
    if Evidence.TRIGGER in evidence:
        return "answer"
    if Evidence.NOTHING_NEW in evidence:
        return "silence"
    if evidence & {Evidence.DECIDED_SAME, Evidence.DECIDED_RELATED}:
        return "answer" if Evidence.DECIDED_SAME in evidence else "links"
    alone = _by_the_matcher(confidence, evidence, thresholds)
    if evidence.isdisjoint(_FROM_THE_JUDGE):
        return alone
    is_barred = _by_the_matcher(1, evidence, thresholds) == "silence"
    if is_barred or evidence & {Evidence.JUDGED_NOISE, Evidence.NOT_JUDGED}:
        return "silence"
    if Evidence.JUDGED_USEFUL in evidence:
        is_near = confidence >= thresholds.links * _USEFUL_SHARE
        return "links" if is_near or alone != "silence" else "silence"
    # Another resource or project has its own fixes, however alike the reports are.
    return "links" if Evidence.ERROR_ELSEWHERE in evidence and alone != "answer" else "answer"


def _by_the_matcher(confidence: float, evidence: Set[Evidence], thresholds: Thresholds) -> Level:
    if evidence & _SAME_FAULT and Evidence.FOLLOW_UP not in evidence:
        return "answer"
    # Whoever links an issue and still opens another has usually seen a difference.
    if evidence & {Evidence.NAMED, Evidence.FOLLOW_UP, Evidence.SAYS_LITTLE}:
        return "silence"
    is_confident = confidence >= thresholds.answer and Evidence.ONLY_WORDS not in evidence
    if (is_confident or Evidence.NEAR_COPY in evidence) and not evidence & _AGAINST:
        return "answer"
    # A provider's reports all read alike, so across resources or symptoms a link needs more.
    is_unlike = evidence & {Evidence.OTHER_RESOURCE, Evidence.OTHER_SYMPTOM}
    needed = max(thresholds.answer, thresholds.links) if is_unlike else thresholds.links
    return "links" if confidence >= needed or evidence & _WORTH_A_LOOK else "silence"


def line_level(evidence: Set[LineEvidence]) -> Level:
    """Of a line of the release notes. Only an answer is posted: `links` is for a reader who can tell."""
    if evidence & _RULES_OUT:
        return "silence"
    if LineEvidence.JUDGED_SAME in evidence and LineEvidence.NO_VERSION not in evidence:
        return "answer"
    settles = evidence & _SETTLES or evidence >= {LineEvidence.NAMED_IN_PASSING, LineEvidence.SAME_SYMPTOM}
    return "answer" if settles and not evidence & _IN_DOUBT else "links"


def decide(candidates: Sequence[Match], thresholds: Thresholds) -> Decision:
    """Each issue that is shown has earned its place itself. Among equals, the given order stands."""
    levels = [(each, level(each.confidence, each.evidence, thresholds)) for each in candidates]
    answers = [each for each, earned in levels if earned == "answer"]
    links = [each for each, earned in levels if earned == "links"]
    # Only an answer can tell a reporter something new about an issue that they linked.
    shown = [*answers[:1], *(each for each in (*answers[1:], *links) if Evidence.NAMED not in each.evidence)]
    worded = tuple(replace(each, tier=_tier(each, thresholds)) for each in shown[:MOST_SHOWN])
    return Decision("answer" if answers else "links" if links else "silence", worded)


def _tier(match: Match, thresholds: Thresholds) -> Tier:
    """A lowered threshold brings more answers, but does not make them any likelier."""
    strict = replace(thresholds, answer=max(thresholds.answer, Thresholds.answer))
    if (
        level(match.confidence, match.evidence, strict) == "answer"
        and Evidence.JUDGED_ANSWER not in match.evidence
    ):
        return "likely"
    return "same-error" if Evidence.ERROR_ELSEWHERE in match.evidence else "related"
