"""Decides what one problem gets: an entry, a pointer to its thread, or nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from issuekb.answers.advice import unhidden
from issuekb.answers.answer import Answerer, links_only
from issuekb.answers.fixes.group import fix_finder
from issuekb.answers.leading.choice import may_answer
from issuekb.answers.members import Member
from issuekb.answers.records import Answer
from issuekb.answers.stored import assessed_threads, member
from issuekb.config import Config
from issuekb.matching.matches import Group
from issuekb.render.faq.entries import FaqEntry
from issuekb.service.faq.answering import Case, fixed_long_ago, is_sure
from issuekb.service.faq.demand import Audience, Demand
from issuekb.service.faq.telling import (
    clearest,
    errors_in,
    intent_of,
    own_errors,
    problem_in,
    says_the_problem,
)
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref

_MOST_POINTERS = 300
"""Each adds to the search index, which a phone has to load."""


class Editor:
    """Of one repository. Counts decide first, since reading a thread takes a thousand times as long."""

    def __init__(self, store: Store, config: Config, repository: str) -> None:
        self._store, self._config = store, config
        self.audience = Audience(store, config.curation, repository)
        self._assessed = assessed_threads(store, config.curation, repository)
        self._boilerplate = Derived(store).boilerplate(repository)
        self._answerer = Answerer(store, config)
        self._finder = fix_finder(store, config, repository)
        self._reviewed = {it.issue for it in config.curation.pin} | {
            it.issue for it in config.curation.answers
        }
        self._headings = {each.issue: each.text for each in config.curation.headings}

    def entry(self, group: Group) -> FaqEntry | None:
        demand = self.audience.demand(group.issues)
        is_curated = any(Ref(group.repository, number) in self._reviewed for number in group.issues)
        if is_curated and (entry := self._reviewed_entry(self._reports(group), demand)):
            return entry
        if self._config.faq.reviewed_only:
            return None
        judgement = self._answerer.standing_judgement(Ref(group.repository, group.canonical))
        if not (judgement or self._is_worth_reading(group, demand)) or not (reports := self._reports(group)):
            return None
        answer = Case(self._trusted(reports), demand, self.audience, self._finder, judgement).answer()
        if answer is None or not (demand.is_repeated or _waits_for_everyone(answer, reports[0])):
            return None
        entry = self._told(reports, links_only(answer) if self._config.comment.links_only else answer, demand)
        is_only_a_link = answer.lead and not (answer.lead.quote or answer.fixed_in or answer.unreleased)
        return entry and replace(entry, is_pointer=bool(is_only_a_link))

    def pointers(self, unanswered: Iterable[Group]) -> list[FaqEntry]:
        """Problems that people will search for, though there is nothing to publish. They claim nothing."""
        if self._config.faq.reviewed_only:
            return []
        asked = ((group, self.audience.demand(group.issues)) for group in unanswered)
        wanted = [(g, d) for g, d in asked if d.is_common or len(g.issues) > 1 or self._is_open_bug(g, d)]
        wanted.sort(key=lambda pair: pair[1].weight, reverse=True)
        return list(islice(filter(None, (self._pointer(*each) for each in wanted)), _MOST_POINTERS))

    def _is_worth_reading(self, group: Group, demand: Demand) -> bool:
        outlines = [self.audience.outlines[number] for number in group.issues]
        if any(each.has_pinned_comment for each in outlines):
            return True
        if not demand.is_current and (not demand.is_repeated or demand.is_stale):
            return False
        assessed = [self._assessed[number] for number in group.issues]
        if any(each is None or any(map(is_sure, each)) for each in assessed):
            return True
        is_wanted = demand.is_common or len(outlines) > 1 or (demand.is_repeated and demand.is_current)
        return is_wanted and not all(each.is_open for each in outlines)

    def _is_open_bug(self, group: Group, demand: Demand) -> bool:
        outline = self.audience.outlines[group.canonical]
        return demand.is_current and outline.is_open and outline.holds_an_error

    def _reports(self, group: Group) -> list[Member]:
        """The canonical one first."""
        numbers = sorted(group.issues, key=lambda number: number != group.canonical)
        threads = (self._store.require_thread(Ref(group.repository, number)) for number in numbers)
        curation = self._config.curation
        return [member(self._store, curation, each) for each in threads if not curation.ignores(each)]

    def _trusted(self, reports: Sequence[Member]) -> list[Member]:
        """Anyone can join a group by calling their issue a duplicate. That must not put words on a page."""
        threads = [each.thread for each in reports]
        return self._answerer.lending(threads[0], threads) if len(reports) > 1 else list(reports)

    def _reviewed_entry(self, reports: Sequence[Member], demand: Demand) -> FaqEntry | None:
        if not reports:
            return None
        threads, pins = [each.thread for each in reports], self._config.curation.pin
        answer = self._answerer.answer_threads(threads[0], threads)
        lead = answer.lead if answer.lead and answer.lead.pinned else None
        pinned = tuple(each for each in answer.workarounds if each.post in pins)
        answer = replace(answer, lead=lead, workarounds=pinned, verdict=None)
        return self._told(reports, answer, demand, is_reviewed=True) if lead or answer.official else None

    def _pointer(self, group: Group, demand: Demand) -> FaqEntry | None:
        reports = self._reports(group)
        if not reports or not (demand.is_repeated or intent_of(reports[0].thread) != "request"):
            return None
        entry = self._told(
            reports, Answer(reports[0].thread.ref, resources=reports[0].facts.resources), demand
        )
        return entry and replace(entry, is_pointer=True, likely_answer=self._likely_answer(reports))

    def _likely_answer(self, reports: Sequence[Member]) -> str | None:
        """The address of the comment that the bot would lead with, near enough. Quoting it would be slow."""
        found = (
            (assessed.answer, report.thread.comment_url(assessed.comment_id))
            for report in self._trusted(reports)
            for assessed, _ in unhidden(report)
            if assessed.comment_id and may_answer(assessed)
        )
        return max(found, default=(0, None))[1]

    def _told(
        self, reports: Sequence[Member], answer: Answer, demand: Demand, *, is_reviewed: bool = False
    ) -> FaqEntry | None:
        """None where no report says clearly what the problem is."""
        threads = [each.thread for each in reports]
        written = next((self._headings[each.ref] for each in threads if each.ref in self._headings), None)
        is_vouched = is_reviewed or bool(written)
        source = answer.lead or answer.fixed_in
        ranked = clearest(self._trusted(reports), source.issue if source else None)
        ranked += reports[:1] if is_vouched else ()
        if not ranked:
            return None
        problems = {each.thread.ref: problem_in(each, self._boilerplate) for each in reports}
        shown = next((each for each in ranked if problems[each.thread.ref]), ranked[0]).thread
        problem, may_quote = problems[shown.ref], not self._config.comment.links_only
        errors = {each.ref: errors_in(each) for each in threads}
        # An answer may lean on its own thread's example, and a changelog's line on its own issue's title.
        stands_on_it = source is None or (
            source.issue in (shown.ref, None) and says_the_problem(problem, shown)
        )
        if not (is_vouched or stands_on_it):
            return None
        return FaqEntry(
            reports=tuple(sorted(threads, key=lambda each: (each.created_at, each.number))),
            canonical=threads[0],
            answer=replace(answer, errors=own_errors(shown, errors)),
            clearest=shown,
            problem=problem if may_quote else "",
            wordings=tuple(problems.values()) if may_quote else (),
            written_heading=written,
            signatures=tuple(each for found in errors.values() for each in found),
            weight=demand.weight,
            is_history=fixed_long_ago(answer.fixed_in, threads, self.audience),
        )


def _waits_for_everyone(answer: Answer, report: Member) -> bool:
    """One person's question is theirs alone. A bug that is open or just fixed is not."""
    lead, is_live = answer.lead, answer.fixed_in or answer.unreleased or report.thread.state == "open"
    return bool(lead and (lead.pinned or (lead.kind == "workaround" and is_live)))
