"""Turns what the optional judge chose into evidence. `decision.py` says what that is worth."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from issuekb.config import Thresholds
from issuekb.matching.decision import level
from issuekb.matching.evidence import Evidence, LineEvidence
from issuekb.matching.matches import Judgement, Match, Relation
from issuekb.store.edges import Edges
from issuekb.threads import Ref, Thread

JudgedLines = Mapping[str, Mapping[str, str]]
"""Lines of the release notes by their ids, each as the judge reads it."""
Verdicts = Mapping[Ref | str, Judgement]
"""On issues, and on those lines."""
Judging = Callable[[Thread, Sequence[Ref], str | None, JudgedLines], Verdicts]
"""Gives the verdicts on a report's candidates as of a moment, or none if it cannot."""

MOST_JUDGED = 5
"""The original is among so many four times in five. Each further one adds 350 tokens, and few originals."""

_EVIDENCE: dict[Relation, Evidence] = {
    "same": Evidence.JUDGED_SAME,
    "answer": Evidence.JUDGED_ANSWER,
    "useful": Evidence.JUDGED_USEFUL,
    "noise": Evidence.JUDGED_NOISE,
}


def worth_judging(weighed: Sequence[Match], home_of: Callable[[Ref], Ref]) -> dict[Ref, Ref]:
    """The best problems, each once: its home issue, with the best match among its reports."""
    best: dict[Ref, Ref] = {}
    settled = {each.ref for each in weighed if not _is_open(each)}
    for each in weighed:
        # Another report must not bring back a home issue that a maintainer or the reporter has ruled out.
        if each.ref not in settled and (home := home_of(each.ref)) not in settled:
            best.setdefault(home, each.ref)
        if len(best) == MOST_JUDGED:
            break
    return best


def judged(weighed: Sequence[Match], asked: Mapping[Ref, Ref], verdicts: Verdicts) -> Sequence[Match]:
    """The candidates with their verdicts as evidence, best first. With no verdicts, nothing changes."""
    judgements = {asked.get(ref, ref): each for ref, each in verdicts.items() if isinstance(ref, Ref)}
    if not judgements:
        return weighed

    def with_verdict(match: Match) -> Match:
        if not _is_open(match):
            return match
        found = judgements.get(match.ref)
        evidence = _EVIDENCE[found.verdict] if found else Evidence.NOT_JUDGED
        return replace(match, evidence=match.evidence | {evidence}, judgement=found)

    return sorted(map(with_verdict, weighed), key=_standing)


def line_evidence(line: str, verdicts: Verdicts) -> set[LineEvidence]:
    """Where the judge is in doubt, or read no line at all, the rules stand."""
    if line not in verdicts:
        return {LineEvidence.JUDGED_NOISE for each in verdicts if isinstance(each, str)}
    verdict = verdicts[line].verdict
    return {LineEvidence(f"judged-{verdict}")} if verdict in ("same", "noise") else set()


def evidence_of(edges: Edges) -> set[Evidence]:
    """Of a stored match, as to whether the two are one problem. That one answers the other is not enough."""
    evidence = set(map(Evidence, edges.evidence.split()))
    if edges.verdict:
        evidence.add(
            Evidence.JUDGED_USEFUL if edges.verdict == "answer" else Evidence(f"judged-{edges.verdict}")
        )
    return evidence


def _is_open(match: Match) -> bool:
    """Whether a verdict could change its fate. None can where a maintainer or the reporter has spoken."""
    best, worst = (match.evidence | {each} for each in (Evidence.JUDGED_SAME, Evidence.JUDGED_NOISE))
    return level(match.confidence, best, Thresholds()) != level(match.confidence, worst, Thresholds())


def _standing(match: Match) -> tuple[int, bool]:
    """Of two reports of the problem, the one that holds an answer goes first."""
    if found := match.judgement:
        return list(_EVIDENCE).index(found.verdict), found.comment is None
    is_settled_answer = level(match.confidence, match.evidence, Thresholds()) == "answer"
    return -1 if is_settled_answer else len(_EVIDENCE), True
