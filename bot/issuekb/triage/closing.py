"""Decides what a report gets when a maintainer closes it for a known problem. It reads only the database."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.config import CommentRef, Config, Curation
from issuekb.config.triggers import has_phrase, words_of
from issuekb.matching.evidence import Evidence
from issuekb.matching.matches import Match
from issuekb.problems.choice import may_answer
from issuekb.problems.fixes.upgrade import offered, upgrade_advice
from issuekb.problems.known import KnownProblems
from issuekb.problems.records import Advice, Answer, Problem
from issuekb.problems.repeats import is_said_in
from issuekb.reading.marks import redirects
from issuekb.reading.references import references
from issuekb.store.source import Store
from issuekb.threads import CLOSING_MARKER, Comment, Ref, Thread
from issuekb.triage import guards
from issuekb.triage.comment import Citation, render_comment, suggested_issues
from issuekb.triage.suggestion import Suggestion

_CORRECTED_MARKER = "<!-- issuekb:corrected -->"
_TOO_DOUBTFUL = {"unsure", "leans-on-thread"}


def closed_for(report: Thread, curation: Curation, *, closed_by_team: bool) -> Ref | None:
    """The issue of its own repository that a maintainer sent it to.

    GitHub's own duplicate field does not say who set it, so it counts only if the team did the closing.
    """
    marks = redirects(report, curation) if report.state == "closed" else ()
    sure = [it.target for it in marks if it.trusted or (closed_by_team and it.target == report.duplicate_of)]
    return next((ref for ref in reversed(sure) if ref == Ref(report.repository, ref.number)), None)


def closing_suggestion(
    store: Store, config: Config, report: Thread, target: Ref, moment: str | None = None
) -> Suggestion:
    """The parts of the problem's answer that nobody has given in the report's thread."""
    problems = KnownProblems(store, config, moment)
    if store.thread(target) is None or config.curation.ignores(problems.thread(target)):
        return Suggestion(reason="It was closed for something that is not a stored issue, or is ignored.")
    problem = problems.of(target, without=report.ref)
    answer = _news(problem.answer_for(target), report, config.curation)
    lead = answer.lead
    is_stored = store.thread(report.ref) is not None
    if (
        lead
        and not lead.pinned
        and (_is_weak(lead, problem) or (is_stored and _was_answered(problems, report, lead)))
    ):
        answer = replace(answer, lead=None)
    # Named even in silence, so that they are read again: the pin may be a minute old.
    read = (target, problem.home, *filter(None, [answer.fix_from]))
    if not answer.tells_something:
        reason = f"#{target.number} has no answer that the reporter has not been given."
        return Suggestion(reason=reason, fix_sources=read)
    match = Match(target, 1.0, "likely", evidence=frozenset({Evidence.DECIDED_SAME}))
    home = problem.home if problem.home != target else None
    citation = Citation(match, problems.thread(target), answer, home)
    # The team's own opening and closing are written for a report that still waits for them.
    settings = replace(config.comment, opening=None, closing=None)
    advice, record = upgrade_advice(answer, report), f"{CLOSING_MARKER}\n"
    return Suggestion(
        render_comment(report, [citation], "answer", advice, settings, record),
        (match,),
        sources=(CommentRef(answer.lead.issue, answer.lead.comment_id),) if answer.lead else (),
        level="answer",
        fix_sources=read,
    )


def correction(store: Store, config: Config, first_comment: str, target: Ref) -> str | None:
    """What our first comment should say instead, if it led with another problem.

    Its hidden line still names what it suggested, so that `issuekb report` counts the mistake.
    """
    suggested = suggested_issues(first_comment)
    if not suggested or store.thread(target) is None:
        return None
    group = KnownProblems(store, config).grouping.of(target)
    if suggested[0] in (Ref(group.repository, it) for it in group.issues) and not is_corrected(first_comment):
        return None
    said = f"This report was closed for #{target.number}, so an automated suggestion here was withdrawn."
    return "\n".join([*first_comment.splitlines()[:2], _CORRECTED_MARKER, said, ""])


def is_corrected(comment: str) -> bool:
    return comment.splitlines()[2:3] == [_CORRECTED_MARKER]


def _is_weak(lead: Advice, problem: Problem) -> bool:
    """The maintainer has linked the thread already, so another notification must bring a clear answer."""
    is_settled = problem.status != "open" and lead.issue == problem.home
    is_bare_link = not (lead.is_vouched or lead.confirmations or (lead.step and lead.step.names))
    is_mere_reason = lead.kind == "explanation" and not is_settled
    return bool(_TOO_DOUBTFUL & set(lead.doubts)) or is_bare_link or is_mere_reason


def _was_answered(problems: KnownProblems, report: Thread, lead: Advice) -> bool:
    """A maintainer's own answer to this reporter, or the comment that they chose, beats our choice.

    An explanation still leaves room for a step.
    """
    replies = (each for each in problems.member(report.ref).assessed if each.post.by_maintainer)
    return any(
        (may_answer(each) and (each.kind != "explanation" or lead.kind == "explanation"))
        or "#issuecomment-" in each.post.text
        for each in replies
    )


def _news(answer: Answer, report: Thread, curation: Curation) -> Answer:
    replies = _replies(report, curation)
    told = "\n\n".join(each.body for each in replies)
    upgrade, words = upgrade_advice(answer, report), words_of(told)
    is_fix_news = upgrade and upgrade.kind != "regression" and not has_phrase(words, upgrade.version)
    planned, merged = answer.planned, answer.unreleased
    named = references(told, report.repository)
    lead = offered(answer, upgrade)
    if lead and lead.quote:
        # In our list of links, an answer is only mentioned.
        ours = guards.bot_comments(report, curation)
        replies = [replace(it, body=it.body.partition(":\n\n- [")[0]) if it in ours else it for it in replies]
    texts = [each.body for each in replies]
    is_known = lead and (
        lead.author == report.author.login
        or (lead.comment_id and any(f"#issuecomment-{lead.comment_id}" in it for it in (report.body, *texts)))
        or (not lead.comment_id and any(f"]({lead.url})" in each for each in texts))
        or any(is_said_in(lead.markdown, each) for each in texts)
    )
    official = answer.official
    return Answer(
        answer.issue,
        fixed_in=answer.fixed_in if is_fix_news else None,
        planned=planned if planned and not has_phrase(words, planned.version) else None,
        unreleased=merged if merged and merged.pull_request not in named else None,
        official=official if official and not any(is_said_in(official, each) for each in texts) else None,
        lead=None if is_known else lead,
        fix_from=answer.fix_from,
    )


def _replies(report: Thread, curation: Curation) -> Sequence[Comment]:
    """What we and the maintainers wrote before our closing comment."""
    closing = guards.bot_comments(report, curation, closing=True)
    earlier = report.comments[: report.comments.index(closing[0])] if closing else report.comments
    ours = guards.bot_comments(report, curation)
    return [each for each in earlier if each in ours or curation.is_maintainer(each.author)]
