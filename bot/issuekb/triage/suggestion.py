"""Decides what to say about a report. It reads only the database, unless it is given a judge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from issuekb.config import CommentRef, Config, Thresholds
from issuekb.matching.decision import MOST_SHOWN
from issuekb.matching.evidence import Evidence
from issuekb.matching.judgements import Judging
from issuekb.matching.matches import Level, Match
from issuekb.problems.fixes.upgrade import upgrade_advice
from issuekb.release_notes.lookup import settling_lines
from issuekb.release_notes.records import ReleaseLine
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread
from issuekb.triage.comment import not_yet_said, render_comment
from issuekb.triage.recorded_verdicts import record_line
from issuekb.triage.weighing import Weigher


@dataclass(frozen=True)
class Suggestion:
    comment: str | None = None
    matches: tuple[Match, ...] = ()
    """What the comment shows, best first."""
    reason: str | None = None
    """Why there is no comment. It holds no text from any issue."""
    ranked: tuple[Match, ...] = ()
    """The best candidates, shown or not."""
    sources: tuple[CommentRef, ...] = ()
    """The posts that the comment's advice is taken from."""
    level: Level = "silence"
    candidates: tuple[tuple[Match, Thread], ...] = ()
    """The best three, for a maintainer to judge where the bot is silent."""
    fix_sources: tuple[Ref, ...] = ()
    """The threads that its word on a fix comes from, which may be other reports of a group."""
    release_lines: tuple[ReleaseLine, ...] = ()
    """The lines of the changelog or an upgrade guide that settle it. They need no earlier issue."""


def suggest(
    store: Store,
    config: Config,
    report: Thread,
    repositories: Sequence[str] | None = None,
    judging: Judging | None = None,
) -> Suggestion:
    """The comment for a report, stored or not. `repositories` are the others to consult; None means all."""
    with store.atomic():
        return suggestion_at(
            Weigher(store, config, report.repository, repositories, judging=judging), report, None
        )


def suggestion_at(
    weigher: Weigher, report: Thread, moment: str | None, *, explained: bool = True
) -> Suggestion:
    """From what was known before `moment`, or now. It is quicker if only those shown are `explained`."""
    config, read = weigher.config, weigher.matcher.read(report, moment)
    weighed, verdicts = weigher.with_verdicts(read, moment, explained)
    ranking = weigher.matcher.ranking(read, weighed, explained=explained)
    level, shown = ranking.level, ranking.shown
    best = tuple((each, weigher.thread(each.ref, moment)) for each in ranking.ranked[:MOST_SHOWN])
    silent = Suggestion(ranked=ranking.ranked, candidates=best)
    lines = tuple(settling_lines(weigher.store, config, report, moment, verdicts))
    record = record_line(weighed, verdicts)
    if lines and not shown:
        comment = render_comment(report, (), level, None, config.comment, record, lines)
        return replace(silent, comment=comment, level="answer", release_lines=lines)
    if not shown:
        return replace(silent, reason=_why_silent(report, weighed, config.comment.thresholds))

    citations = [weigher.citation(report, each, moment) for each in shown]
    answer = citations[0].answer
    posts = [each.answer.lead for each in citations]
    verdict = answer.verdict if level == "answer" else None
    advice = upgrade_advice(answer, report)
    unsaid = not_yet_said(lines, advice if level == "answer" else None, shown[0].tier == "likely")
    return replace(
        silent,
        comment=render_comment(report, citations, level, advice, config.comment, record, unsaid),
        matches=shown,
        sources=tuple(CommentRef(each.issue, each.comment_id) for each in (*posts, verdict) if each),
        level="answer" if lines else level,
        release_lines=lines,
        fix_sources=tuple(each.answer.fix_from for each in citations if each.answer.fix_from),
    )


def _why_silent(report: Thread, weighed: Sequence[Match], thresholds: Thresholds) -> str:
    if weighed and Evidence.DECIDED_DIFFERENT in weighed[0].evidence:
        return f"The config splits it from its best match, {weighed[0].ref.short(report.repository)}."
    for each in weighed:
        if Evidence.NOTHING_NEW in each.evidence:
            name = each.ref.short(report.repository)
            return f"The reporter already linked {name}, and it has no answer to add."
    if any(each.judgement for each in weighed):
        return "The judge found no earlier issue near enough to show."
    return f"No earlier issue that the report does not link has the confidence needed ({thresholds.links:g})."
