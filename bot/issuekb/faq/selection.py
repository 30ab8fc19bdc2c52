"""Decides which problems get an entry, and which a link. What is said of one is the problem's own record."""

from dataclasses import replace
from heapq import nlargest

from issuekb.config import Config
from issuekb.faq.entries import FaqEntry
from issuekb.faq.problem_text import errors_in, own_errors, problem_in, serves
from issuekb.matching.matches import Group
from issuekb.problems.demand import Audience, Demand
from issuekb.problems.known import KnownProblems
from issuekb.problems.records import Advice, Answer
from issuekb.progress import Progress
from issuekb.reading.labels import intent_of, is_bug, is_question, is_request
from issuekb.reading.marks import is_trusted
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_MOST_SELDOM_MET = 200
"""Of the problems that few have met, only so many of the latest are read, which takes 0.1 s each."""
_MOST_LINKS = 400
"""Each adds to the search index, which a phone has to load."""
_STILL_MET = 1
"""The weight from which a closed problem matters: one person today, or four people four years ago."""
_WIDELY_MET = 4
"""The weight from which a wish, or a maintainer's own issue, is more than an item on a to-do list."""
_LONG_REPLY = 700
"""A reply of more characters works through the reporter's own example, and cannot be read without it."""
_LATELY_YEARS = 2
"""After so long, few run a version without the fix, unless their reports show it."""
_OFTEN = 3
"""So many reports make "known, and closed" worth saying even where the record does not tell why."""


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

    def choose(self, progress: Progress) -> tuple[list[FaqEntry], list[FaqEntry]]:
        """The entries, and the problems that only the search offers, as links to their threads."""
        entries: list[FaqEntry] = []
        links: list[FaqEntry] = []
        candidates = sorted(self._candidates(), key=lambda each: -each[1].weight)
        changes = set()
        for done, (group, demand) in enumerate(candidates, 1):
            entry = self._entry(group, demand)
            # One change often closes reports that nobody marked as duplicates.
            change = entry.status_label, entry.changelog_line
            is_repeat = entry.changelog_line and change in changes and not entry.answer.lead
            if self._is_reviewed(group) or (self._matters(entry, demand) and not is_repeat):
                entries.append(entry)
                changes.add(change)
            else:
                links.append(entry)
            progress(f"Answering {self._repository}", done, len(candidates))
        return entries, nlargest(_MOST_LINKS, links, key=lambda each: each.weight)

    def _candidates(self) -> list[tuple[Group, Demand]]:
        sure, seldom = [], []
        for group, demand in self._audience.problems(self._problems.grouping.all(self._repository)):
            if group.canonical in self._ignored:
                continue
            home = self._audience.outlines[group.canonical]
            if self._is_reviewed(group):
                sure.append((group, demand))
            elif self._config.faq.reviewed_only or demand.is_stale:
                continue
            elif len(group.issues) > 1 or demand.is_common or demand.sent > 1:
                sure.append((group, demand))
            elif (demand.is_current or home.is_open) and (demand.is_repeated or home.holds_an_error):
                seldom.append((group, demand))
        return sure + nlargest(_MOST_SELDOM_MET, seldom, key=lambda each: each[1].weight)

    def _is_reviewed(self, group: Group) -> bool:
        return any(
            self._audience.outlines[it].has_pinned_comment or Ref(group.repository, it) in self._reviewed
            for it in group.issues
        )

    def _matters(self, entry: FaqEntry, demand: Demand) -> bool:
        answer, home = entry.answer, entry.home
        is_reported_again = len(entry.reports) > 1 or demand.sent > 0
        if all(is_trusted(it.author, self._config.curation) for it in entry.reports) and not demand.sent:
            return home.state == "open" and demand.weight >= _WIDELY_MET
        # What only one or two met is worth a page if a record, or the reporter's thanks, shows its cure.
        is_cured = answer.fixed_in or (answer.lead and answer.lead.quote and answer.lead.confirmations)
        if home.state == "open" and not answer.fixed_in:
            return bool(_is_met(home, demand) or demand.sent > 1 or len(entry.reports) > 1 or is_cured)
        if not (is_reported_again or demand.is_common or is_cured):
            return False
        is_reported = self._is_recent(entry.latest)
        if answer.has_word_of_fix:
            return is_reported or self._is_recent(home.closed_at or home.created_at)
        if entry.status != "closed" or entry.shown_lead:
            return is_reported or demand.weight >= _STILL_MET
        return is_reported and max(len(entry.reports), demand.sent + 1) >= _OFTEN

    def _is_recent(self, time: str) -> bool:
        return self._audience.years_since(time) <= _LATELY_YEARS

    def _entry(self, group: Group, demand: Demand) -> FaqEntry:
        problem = self._problems.of(Ref(group.repository, group.canonical))
        members = [self._problems.member(each.ref) for each in problem.reports]
        threads = [each.thread for each in members]
        home = next(each for each in threads if each.ref == problem.home)
        errors = {each.ref: errors_in(each) for each in threads}
        answer = replace(self._publishable(problem.answer), errors=own_errors(home, errors))
        quoted = () if self._config.comment.links_only else members
        texts = {each.thread.ref: problem_in(each, self._boilerplate) for each in quoted}
        text = texts.get(problem.home, "")
        lead, is_whole = answer.lead, bool(text) and serves(text, home, answer)
        if (
            lead
            and not (is_whole or lead.pinned or lead.confirmations)
            and len(lead.quote or "") > _LONG_REPLY
        ):
            answer = replace(answer, lead=replace(lead, link_only="too-long"))
        linked = (it for it in self._audience.sent_to(group.issues) if it not in self._ignored)
        return FaqEntry(
            reports=tuple(threads),
            home=home,
            status=problem.status,
            answer=answer,
            problem=text if serves(text, home, answer) else "",
            wordings=(text, *texts.values()),
            written_heading=next(
                (self._headings[it.ref] for it in threads if it.ref in self._headings), None
            ),
            signatures=tuple(each for found in errors.values() for each in found),
            weight=demand.weight,
            sent=demand.sent,
            linked=tuple(self._problems.thread(Ref(group.repository, each)) for each in linked),
        )

    def _publishable(self, answer: Answer) -> Answer:
        """An entry stands for years, so it asks that nothing speak against its advice."""

        def is_fit(advice: Advice) -> bool:
            # Beside word of a fix, a workaround is marked as for those who cannot upgrade.
            excused = {"may-be-outdated"} if answer.has_word_of_fix else set()
            # A user's step is read in its thread, and the page says for whom it failed.
            excused |= set() if advice.is_vouched else {"leans-on-thread", "asks", "failed-for-some"}
            return advice.pinned or (not self._config.faq.reviewed_only and set(advice.doubts) <= excused)

        lead = answer.lead if answer.lead and is_fit(answer.lead) else None
        return replace(
            answer,
            lead=lead,
            workarounds=tuple(each for each in answer.workarounds if lead and is_fit(each)),
            verdict=None if self._config.faq.reviewed_only else answer.verdict,
        )


def _is_met(home: Thread, demand: Demand) -> bool:
    """Whether those who joined one open report show a known problem. A wish or a question draws mere talk."""
    if is_question(home):
        return False
    if is_request(home) or intent_of(home) == "request" or (home.labels and not is_bug(home)):
        return demand.weight >= _WIDELY_MET
    return demand.is_common or (demand.is_repeated and demand.weight >= _STILL_MET)
