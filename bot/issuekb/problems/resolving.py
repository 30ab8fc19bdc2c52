"""Resolves a problem from its reports. Every status and every answer that anyone sees comes from here."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.config import Config
from issuekb.matching.matches import Judgement
from issuekb.problems.choice import leading_answer, workarounds_of
from issuekb.problems.errors import errors_of
from issuekb.problems.fixes.finder import FixFinder
from issuekb.problems.fixes.group import group_fix, outlives
from issuekb.problems.members import Member
from issuekb.problems.records import Advice, Answer, Problem, ReportSummary, Status
from issuekb.problems.repeats import without_repeats
from issuekb.problems.sharing import Sharing, Source
from issuekb.problems.verdicts import find_verdict, solved_elsewhere
from issuekb.reading.inactivity import closed_for_inactivity
from issuekb.reading.references import references
from issuekb.threads import Ref

_MOST_LINKS = 20


def resolve(
    members: Sequence[Member],
    alike: Sequence[tuple[int, int]],
    finder: FixFinder,
    config: Config,
    judgement: Judgement | None = None,
) -> Problem:
    """The first member is the home issue. `alike` holds the pairs that the matcher is sure of."""
    home, sharing = members[0], Sharing(members, alike)
    is_ignored = config.curation.ignores(home.thread)
    answer = (
        Answer(home.thread.ref) if is_ignored else _answer(sharing.sources(home), finder, config, judgement)
    )
    circle = _circle(members)
    if circle and answer.verdict and answer.verdict.kind == "tracked-elsewhere":
        answer = replace(answer, verdict=None)

    def summary(member: Member) -> ReportSummary:
        thread, redirect = member.thread, None if member.thread.ref in circle else member.redirect
        is_outweighed = answer.fixed_in and answer.fix_from == thread.ref and redirect and not redirect.leads
        return ReportSummary(
            thread.ref,
            thread.title,
            thread.url,
            thread.state,
            thread.created_at,
            closed_for=redirect.target if redirect and not (is_outweighed or is_ignored) else None,
            links=() if is_ignored else _links(member),
            shares_answer=member is home or (sharing.borrows(member, home) and not outlives(member, answer)),
        )

    reports = list(map(summary, members))
    answer = replace(answer, see_instead=reports[0].closed_for, links=reports[0].links)
    return Problem(
        home.thread.ref,
        tuple(sorted(reports, key=lambda each: (each.created_at, each.ref))),
        _status(home, answer),
        _without_quotes(answer) if config.comment.links_only else answer,
    )


def only_linked(advice: Advice) -> Advice:
    """As the links-only setting leaves it."""
    return replace(advice, link_only="links-only", step=None)


def _answer(
    sources: Sequence[Source], finder: FixFinder, config: Config, judgement: Judgement | None
) -> Answer:
    members = [each.member for each in sources]
    home, (status, fix_from) = members[0], group_fix(finder, members)
    written = {each.issue: each.text for each in config.curation.answers if each.text}
    official = next((written[each.thread.ref] for each in members if each.thread.ref in written), None)
    lead = leading_answer(sources, status, judgement)
    found = [it for source in sources for it in workarounds_of(source.member) if source.lends(it)]
    found.sort(key=lambda each: (each.pinned, each.is_vouched), reverse=True)
    if official:
        # The maintainers' own answer takes the place of all that they have not pinned.
        lead, found = lead if lead and lead.pinned else None, [each for each in found if each.pinned]
    workarounds = without_repeats([lead, *found] if lead and lead.kind == "workaround" else found)
    verdict = None
    if not status.fixed_in and (lead is None or lead.kind == "explanation"):
        # Another report's "duplicate of" only points back into the group, and its verdict is its own.
        verdict = find_verdict(home)
    return Answer(
        home.thread.ref,
        **vars(status),
        lead=lead,
        workarounds=workarounds,
        official=official,
        verdict=verdict,
        solved_elsewhere=None if lead or official or status.has_word_of_fix else solved_elsewhere(home),
        errors=errors_of([each.thread for each in members]),
        resources=tuple(dict.fromkeys(name for each in members for name in each.facts.resources)),
        versions=tuple(map(str, sorted({each.version for each in members if each.version}))),
        fix_from=fix_from,
    )


def _circle(members: Sequence[Member]) -> set[Ref]:
    """The issues that were closed for each other, with the home among them. None is the one to follow."""
    closed_for = {each.thread.ref: each.redirect.target for each in members if each.redirect}
    path = [members[0].thread.ref]
    while path[-1] in closed_for and closed_for[path[-1]] not in path:
        path.append(closed_for[path[-1]])
    return set(path) if closed_for.get(path[-1]) == path[0] else set()


def _status(home: Member, answer: Answer) -> Status:
    verdict = answer.verdict.kind if answer.verdict else None
    holds: dict[Status, object] = {
        "fixed": answer.fixed_in,
        "planned": answer.planned,
        "merged": answer.unreleased,
        "possibly-fixed": answer.possibly_fixed_in,
        "said-fixed": answer.said_fixed,
        "open": home.thread.state == "open",
        "discussion": home.thread.is_discussion,
        "elsewhere": answer.see_instead,
        "upstream": verdict == "upstream",
        "by-design": verdict == "by-design",
        "inactive": closed_for_inactivity(home.thread, home.curation),
        "not-planned": home.thread.state_reason == "not_planned",
    }
    return next((status for status, is_so in holds.items() if is_so), "closed")


def _links(member: Member) -> tuple[Ref, ...]:
    thread = member.thread
    said = (ref for post in member.posts for sentence in post.sentences for ref in sentence.refs)
    named = dict.fromkeys([*references(thread.body, thread.repository), *said])
    return tuple(ref for ref in named if ref not in (thread.ref, *member.curation.ignore_issues))[
        :_MOST_LINKS
    ]


def _without_quotes(answer: Answer) -> Answer:
    fixed_in, planned, possibly_fixed_in = (
        each and replace(each, entry=None, sentence=None)
        for each in (answer.fixed_in, answer.planned, answer.possibly_fixed_in)
    )
    return replace(
        answer,
        lead=answer.lead and only_linked(answer.lead),
        workarounds=tuple(map(only_linked, answer.workarounds)),
        verdict=answer.verdict and replace(answer.verdict, quote=None),
        fixed_in=fixed_in,
        planned=planned,
        possibly_fixed_in=possibly_fixed_in,
    )
