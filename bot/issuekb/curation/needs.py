"""Which problems most need an answer, which comments could be it, and whom an answer reaches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from issuekb.config import CommentRef, Config
from issuekb.curation.triggers import caught_by
from issuekb.matching.groups import Grouping
from issuekb.problems.advice import advice_from
from issuekb.problems.choice import every_comment
from issuekb.problems.growth import YEAR_DAYS, GroupCounts, most_reported
from issuekb.problems.known import KnownProblems
from issuekb.problems.records import Advice, Answer, Problem
from issuekb.store.search import SearchIndex
from issuekb.store.source import Store
from issuekb.threads import Ref, seconds

MOST_NAMED = 10
"""Problems to answer in one sitting."""
_WORTH_PROPOSING = 0.2
"""Where the bot has no answer, a comment with a lower score is hardly ever one."""
_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class ReportedProblem:
    problem: Problem
    counts: GroupCounts
    is_answered: bool
    candidate: Advice | None = None
    """The best comment to pin, where it still needs an answer."""


def reported_problems(
    store: Store, config: Config, repository: str, moment: str | None = None
) -> Iterator[ReportedProblem]:
    """The most reported lately, answered or not, down to the tenth that needs an answer."""
    problems, needing = KnownProblems(store, config, moment), 0
    for counts in most_reported(store, problems.grouping, repository, moment):
        if needing == MOST_NAMED or not counts.in_year:
            return
        problem = problems.of(Ref(repository, counts.group.canonical))
        if config.curation.ignores(problems.thread(problem.home)):
            continue
        if _is_answered(problem.answer):
            yield ReportedProblem(problem, counts, True)
            continue
        needing += 1
        best = next((each for each in proposals(problems, problem) if each.link_only != "secret"), None)
        is_likely = best and (problem.answer.lead or best.score >= _WORTH_PROPOSING)
        yield ReportedProblem(problem, counts, False, best if is_likely else None)


def is_curated(answer: Answer) -> bool:
    return bool(answer.official or (answer.lead and answer.lead.pinned and answer.lead.is_vouched))


def proposals(problems: KnownProblems, problem: Problem) -> list[Advice]:
    """Today's lead, then every other comment that is not hidden, however poor, the likeliest first.

    `link_only` says what the bot would do with it once the config had pinned it.
    """
    lead, found = problem.answer.lead, []
    for member, each in every_comment(problems.sources(problem)):
        pin = CommentRef(member.thread.ref, each.post.comment_id)
        trusting = replace(member, curation=replace(member.curation, pin=(pin,)))
        kind = lead.kind if lead and lead.post == pin else each.kind
        if advice := advice_from(member, each, kind, max(each.answer, each.step)):
            pinned = advice_from(trusting, each, kind, 0) or advice
            found.append(replace(advice, link_only=pinned.link_only))
    return sorted(found, key=lambda each: not (lead and each.post == lead.post))


def reach(store: Store, config: Config, repository: str, answered: Iterable[Ref]) -> tuple[int, int]:
    """How many problems these are, and how many people reported one again last year, or had its trigger."""
    grouping, issues = Grouping(store, config), SearchIndex(store).outlines(repository)
    groups = {grouping.of(ref).issues for ref in answered}
    numbers = {number for group in groups for number in group[1:]}
    for answer in config.curation.answers:
        for group in (each for each in groups if answer.issue in (Ref(repository, it) for it in each)):
            caught = (
                it
                for phrase in answer.triggers
                for it in caught_by(store, repository, phrase, answer.resource)
            )
            numbers.update(each.number for each in caught if each.number > group[0])
    start = max(seconds(each.created_at) for each in issues.values()) - YEAR_DAYS * _DAY
    recent = (number for number in numbers if seconds(issues[number].created_at) > start)
    authors = {store.require_thread(Ref(repository, number)).author for number in recent}
    return len(groups), len(
        {it.login for it in authors if not (it.is_bot or config.curation.is_maintainer(it))}
    )


def _is_answered(answer: Answer) -> bool:
    """A maintainer's comment that nothing speaks against is quoted everywhere, so a pin would add nothing."""
    lead = answer.lead
    return bool(is_curated(answer) or answer.fixed_in or (lead and lead.is_vouched and not lead.doubts))
