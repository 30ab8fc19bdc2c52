"""Decides what to say about a report. It reads the database only: no token, no network, no writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from issuekb.answers.answer import Answerer
from issuekb.answers.fixes.upgrade import upgrade_advice
from issuekb.config import CommentRef, Config
from issuekb.matching.decision import MOST_SHOWN, decide
from issuekb.matching.groups import Grouping
from issuekb.matching.matcher import Matcher
from issuekb.matching.matches import Level, Match
from issuekb.reading.references import references
from issuekb.render.comment import Citation, render_comment
from issuekb.service import privacy
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread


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


def suggest(
    store: Store, config: Config, report: Thread, repositories: Sequence[str] | None = None
) -> Suggestion:
    """The comment for a report, stored or not. `repositories` are the others to consult; None means all."""
    withheld = privacy.withheld(store, config, report.repository)
    asked = None if repositories is None else {name.lower() for name in repositories}
    others = [
        each.name
        for each in store.repositories()
        if each.name.lower() not in {*withheld, report.repository.lower()}
        and (asked is None or each.name.lower() in asked)
    ]
    ranking = Matcher(store, config, others).match(report)
    best = tuple((each, store.require_thread(each.ref)) for each in ranking.ranked[:MOST_SHOWN])
    silent = Suggestion(ranked=ranking.ranked, candidates=best)
    thresholds = config.comment.thresholds
    if not ranking.shown:
        needed = f"the confidence needed ({thresholds.links:g})"
        return replace(silent, reason=f"No earlier issue that the report does not link has {needed}.")

    answerer, grouping = Answerer(store, config), Grouping(store, config)

    @cache
    def citation(match: Match) -> Citation:
        target = match.see_instead
        if target and (target in config.curation.ignore_issues or target.repository.lower() in withheld):
            target = None
        # The report may be stored and grouped already, and must not be quoted back to its writer.
        group = [n for n in grouping.of(match.ref).issues if Ref(match.ref.repository, n) != report.ref]
        answer = answerer.answer(match.ref, group)
        # The answer drops an outsider's mark that the issue's own fix outweighs.
        return Citation(match, store.require_thread(match.ref), answer, answer.see_instead and target)

    linked = set(references(f"{report.title}\n\n{report.body}", report.repository))
    level, shown = ranking.level, ranking.shown
    if any(each.ref in linked for each in shown):
        news = [each for each in shown if each.ref not in linked or _adds_something(citation(each), linked)]
        decision = decide(news, thresholds)
        level, shown = decision.level, decision.shown
    if not shown:
        name = ranking.shown[0].ref.short(report.repository)
        return replace(silent, reason=f"The reporter already linked {name}, and it has no answer to add.")

    citations = list(map(citation, shown))
    answer = citations[0].answer
    posts = [each.answer.lead for each in citations]
    verdict = answer.verdict if level == "answer" else None
    return replace(
        silent,
        comment=render_comment(report, citations, level, upgrade_advice(answer, report), config.comment),
        matches=shown,
        sources=tuple(CommentRef(each.issue, each.comment_id) for each in (*posts, verdict) if each),
        level=level,
        fix_sources=tuple(each.answer.fix_from for each in citations if each.answer.fix_from),
    )


def _adds_something(citation: Citation, linked: set[Ref]) -> bool:
    answer = citation.answer
    fix = answer.fixed_in or answer.possibly_fixed_in or answer.unreleased
    elsewhere = citation.see_instead is not None and citation.see_instead not in linked
    return bool(fix or answer.lead or answer.official or elsewhere)
