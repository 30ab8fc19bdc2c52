"""Decides which problems get an entry. What an entry says of one is the problem's own record."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from issuekb.config import Config
from issuekb.faq.entries import FaqEntry
from issuekb.faq.problem_text import errors_in, own_errors, problem_in
from issuekb.matching.matches import Group
from issuekb.problems.demand import Audience, Demand
from issuekb.problems.known import KnownProblems
from issuekb.problems.records import Answer
from issuekb.progress import Progress
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref

_MOST_POINTERS = 300
"""Each adds to the search index, which a phone has to load."""
_OLD_FIX_YEARS = 2
"""After so long, few run a version without the fix."""


class Selection:
    """Of one repository. Counts decide first, since reading a thread takes a thousand times as long."""

    def __init__(self, store: Store, config: Config, repository: str) -> None:
        self._config, self._repository = config, repository
        self._problems = KnownProblems(store, config)
        self._audience = Audience(store, config.curation, repository)
        self._boilerplate = Derived(store).boilerplate(repository)
        self._ignored = Derived(store).ignored(repository, config.curation)
        self._reviewed = {it.issue for it in config.curation.pin} | {
            it.issue for it in config.curation.answers
        }
        self._headings = {each.issue: each.text for each in config.curation.headings}

    def addresses(self) -> dict[Ref, str]:
        issues = self._audience.outlines
        return {Ref(self._repository, n): issues[n].url for n in sorted(issues.keys() - self._ignored)}

    def entries(self, progress: Progress) -> Iterator[FaqEntry]:
        met = self._audience.problems(self._problems.grouping.all(self._repository))
        wanted = sorted((each for each in met if self._is_wanted(*each)), key=lambda each: -each[1].weight)
        found = []
        for done, (group, demand) in enumerate(wanted, 1):
            found.append(self._entry(group, demand))
            progress(f"Answering {self._repository}", done, len(wanted))
        yield from (each for each in found if not each.is_pointer)
        if not self._config.faq.reviewed_only:
            yield from islice((each for each in found if each.is_pointer), _MOST_POINTERS)

    def _is_wanted(self, group: Group, demand: Demand) -> bool:
        if group.canonical in self._ignored:
            return False
        is_pinned = any(self._audience.outlines[number].has_pinned_comment for number in group.issues)
        if is_pinned or any(Ref(group.repository, number) in self._reviewed for number in group.issues):
            return True
        is_met = len(group.issues) > 1 or demand.is_common or (demand.is_repeated and demand.is_current)
        return is_met and not (demand.is_stale or self._config.faq.reviewed_only)

    def _entry(self, group: Group, demand: Demand) -> FaqEntry:
        problem = self._problems.of(Ref(group.repository, group.canonical))
        members = [self._problems.member(each.ref) for each in problem.reports]
        home = next(each for each in members if each.thread.ref == problem.home)
        answer, threads = self._publishable(problem.answer), [each.thread for each in members]
        errors = {each.ref: errors_in(each) for each in threads}
        quoted = () if self._config.comment.links_only else members
        texts = {each.thread.ref: problem_in(each, self._boilerplate) for each in quoted}
        fixed = (
            it.closed_at or it.created_at for it in threads if answer.fixed_in and it.ref == answer.fix_from
        )
        is_news = (answer.fixed_in or answer.unreleased) and not self._config.faq.reviewed_only
        return FaqEntry(
            reports=tuple(threads),
            home=home.thread,
            status=problem.status,
            answer=replace(answer, errors=own_errors(home.thread, errors)),
            problem=texts.get(problem.home, ""),
            wordings=tuple(texts.values()),
            written_heading=next(
                (self._headings[it.ref] for it in threads if it.ref in self._headings), None
            ),
            signatures=tuple(each for found in errors.values() for each in found),
            weight=demand.weight,
            is_history=any(self._audience.years_since(at) > _OLD_FIX_YEARS for at in fixed),
            is_pointer=not (answer.lead or answer.official or is_news),
        )

    def _publishable(self, answer: Answer) -> Answer:
        """An entry stands for years, so it asks that nothing speak against its answer."""
        is_fixed = {"may-be-outdated"} if answer.has_word_of_fix else set()
        fit = [
            each
            for each in filter(None, (answer.lead, *answer.workarounds))
            if each.pinned or not (self._config.faq.reviewed_only or set(each.doubts) - is_fixed)
        ]
        lead = answer.lead if answer.lead in fit else None
        return replace(
            answer, lead=lead, workarounds=tuple(it for it in answer.workarounds if lead and it in fit)
        )
