"""The one place where a report's candidates are weighed, for triage, the preview and the backtest alike.

`decide` then needs nothing but those candidates and the thresholds, so the three cannot disagree.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from issuekb import privacy
from issuekb.config import Config, Curation, Thresholds
from issuekb.matching.decision import level
from issuekb.matching.evidence import Evidence
from issuekb.matching.judgements import Judging, Verdicts, judged, worth_judging
from issuekb.matching.matcher import Matcher
from issuekb.matching.matches import Match
from issuekb.matching.ranker import Ranker
from issuekb.matching.relations import with_decisions
from issuekb.matching.report import Report
from issuekb.problems.known import KnownProblems
from issuekb.reading.references import references
from issuekb.release_notes.lookup import candidate_lines
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread
from issuekb.triage.comment import Citation

_LOWEST = Thresholds(0, 0)
"""What is not shown even at these is not shown at any setting."""


class Weigher:
    """For the reports of one repository. A `moment` is the time from which nothing is known; None is now."""

    def __init__(
        self,
        store: Store,
        config: Config,
        repository: str,
        others: Collection[str] | None = None,
        ranker: Ranker | None = None,
        judging: Judging | None = None,
    ) -> None:
        """`others` are the repositories to consult for the same error. None means all."""
        self.store, self.config, self._judging = store, config, judging
        self._withheld = privacy.withheld(store, config, repository)
        stored = {each.name.lower() for each in store.repositories()}
        asked = stored if others is None else stored & {name.lower() for name in others}
        self.matcher = Matcher(store, config, asked - self._withheld, ranker)

    def weigh(self, report: Report, moment: str | None, *, with_signals: bool = False) -> Sequence[Match]:
        """The candidates, best first, with all that counts for and against them at any threshold."""
        return self.with_verdicts(report, moment, with_signals)[0]

    def with_verdicts(
        self, report: Report, moment: str | None, with_signals: bool
    ) -> tuple[Sequence[Match], Verdicts]:
        """The same, and all that the judge said, which is also about lines of the release notes."""
        weighed, thread = self._without_judge(report, moment, with_signals), report.reading.thread
        if self._judging is None:
            return weighed, {}
        asked = self.for_the_judge(thread, weighed, moment)
        verdicts = self._judging(
            thread, list(asked), moment, candidate_lines(self.store, self.config, thread, moment)
        )
        return judged(weighed, asked, verdicts), verdicts

    def for_the_judge(self, report: Thread, weighed: Sequence[Match], moment: str | None) -> dict[Ref, Ref]:
        problems = KnownProblems(self.store, self.config, moment)

        def home_of(ref: Ref) -> Ref:
            is_home = problems.grouping.of(ref).canonical == ref.number  # far quicker than resolving it
            return ref if is_home else problems.of(ref, without=report.ref).home

        return worth_judging(weighed, home_of)

    def _without_judge(self, report: Report, moment: str | None, with_signals: bool) -> Sequence[Match]:
        weighed = self.matcher.weigh(report, with_signals=with_signals)
        thread = report.reading.thread
        linked, curation = set(references(thread.report, thread.repository)), self._curation_at(moment)
        weighed = self._by_home(thread, with_decisions(self.store, curation, thread, weighed), linked, moment)
        return [
            replace(each, evidence=each.evidence | {Evidence.NOTHING_NEW})
            if each.ref in linked
            and level(each.confidence, each.evidence, _LOWEST) != "silence"
            and not _adds_something(
                self.citation(thread, self.matcher.describe(report, each), moment), linked
            )
            else each
            for each in weighed
        ]

    def _by_home(
        self, report: Thread, weighed: Sequence[Match], linked: set[Ref], moment: str | None
    ) -> list[Match]:
        """Each problem once, under its home issue, with what its best report has in its favour."""
        curation = self._curation_at(moment)
        problems = KnownProblems(self.store, replace(self.config, curation=curation), moment)
        apart = {ref for refs in curation.apart if report.ref in refs for ref in refs}
        found: dict[Ref, Match] = {}
        for match in weighed:
            is_itself = Evidence.TRIGGER in match.evidence or match.ref in apart
            home = match.ref if is_itself else problems.home(match.ref)
            if home != match.ref and (
                home in apart or self.store.require_thread(home).created_at >= report.created_at
            ):
                home = match.ref
            named = {Evidence.NAMED} if home in linked - {match.ref} else set()
            found.setdefault(home, replace(match, ref=home, evidence=match.evidence | named))
        return list(found.values())

    def _curation_at(self, moment: str | None) -> Curation:
        """A replay must not be told the truth by a `merge`. What the config keeps apart is never shown."""
        return replace(self.config.curation, merge=()) if moment else self.config.curation

    def replay(self, thread: Thread) -> Sequence[Match]:
        """The candidates of a stored issue when it was opened."""
        return self.weigh(self.matcher.read(thread.as_opened(), thread.created_at), thread.created_at)

    def thread(self, ref: Ref, moment: str | None) -> Thread:
        return KnownProblems(self.store, self.config, moment).thread(ref)

    def citation(self, report: Thread, match: Match, moment: str | None) -> Citation:
        target, ignored = match.see_instead, self.config.curation.ignore_issues
        if target and (target in ignored or target.repository.lower() in self._withheld):
            target = None
        # The report may be stored and grouped already, and must not be quoted back to its writer.
        problems = KnownProblems(self.store, self.config, moment)
        problem = problems.of(match.ref, without=report.ref, judgement=match.judgement)
        answer, status = problem.answer_for(match.ref), problem.status if problem.home == match.ref else None
        # The answer drops an outsider's mark that the issue's own fix outweighs.
        return Citation(match, self.thread(match.ref, moment), answer, answer.see_instead and target, status)


def _adds_something(citation: Citation, linked: set[Ref]) -> bool:
    answer = citation.answer
    elsewhere = citation.see_instead is not None and citation.see_instead not in linked
    return answer.tells_something or elsewhere
