"""The answer that an entry may publish without a maintainer's review."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from issuekb.answers.assessment import Assessed
from issuekb.answers.fixes.finder import FixFinder, FixStatus
from issuekb.answers.fixes.group import group_fix
from issuekb.answers.leading.choice import THRESHOLD, answers_of, leading_answer
from issuekb.answers.leading.judged import judged_lead
from issuekb.answers.members import Member
from issuekb.answers.model import probability
from issuekb.answers.records import Advice, Answer, Fix
from issuekb.answers.verdicts import find_verdict
from issuekb.answers.workarounds.finder import best_first, workarounds_of
from issuekb.answers.workarounds.repeats import led_by, merge_repeats
from issuekb.matching.matches import Judgement
from issuekb.reading.terms import words
from issuekb.service.faq.demand import Audience, Demand
from issuekb.service.faq.fitness import faults, with_losses_marked
from issuekb.service.faq.sequel import was_taken_back
from issuekb.service.faq.telling import errors_in, intent_of
from issuekb.threads import Thread

_SURE = 0.8
"""The score that an answer needs. The bot's own bar lets one wrong answer in six through."""
_SURE_IF_BACKED = 0.6
"""The same for an answer that someone confirmed."""
_OLD_FIX_YEARS = 2
"""After so long, few run a version that needs the workaround."""

# "This introduces a new bug: #12"
_CAUSES = r"\bintroduc\w+\s+an?\s[^#.(]{0,30}:\s+\[?"
_DOCS = re.compile(r"\b(?:docs?|document\w*|clarif\w+|readme)\b", re.IGNORECASE)


def is_sure(assessed: Assessed) -> bool:
    """Where users help each other, the workaround model knows a step that the answer model doubts."""
    answer, workaround = probability(assessed.answer), probability(assessed.workaround)
    if assessed.confirmed_by or assessed.endorsed_at:
        return answer >= _SURE_IF_BACKED or workaround >= _SURE
    return answer >= _SURE or (workaround >= _SURE and answer >= _SURE_IF_BACKED)


def fixed_long_ago(fix: Fix | None, threads: Sequence[Thread], audience: Audience) -> bool:
    closed = (each.closed_at or each.created_at for each in threads if fix and each.ref == fix.issue)
    return any(audience.years_since(at) > _OLD_FIX_YEARS for at in closed)


@dataclass(frozen=True)
class Case:
    """One problem, read only as far as the decision needs."""

    reports: Sequence[Member]
    """The canonical one, then those that may lend it their words."""
    demand: Demand
    audience: Audience
    finder: FixFinder
    judgement: Judgement | None
    """The optional judge's choice of answer. It stands in for our score, but not for the other checks."""

    def answer(self) -> Answer | None:
        threads = [each.thread for each in self.reports]
        may_be_fixed = self.finder.changelog.latest or any(each.milestone for each in threads)
        if not (self._sure or self.judgement or may_be_fixed):
            return None
        status, own = self._status, self.reports[0]
        is_history = fixed_long_ago(status.fixed_in, threads, self.audience)
        lead = None if is_history else self._lead()
        if not (lead or (self._is_still_asked() if is_history else self._is_news())):
            return None
        if lead and not lead.quote and status.fixed_in and not self._is_news():
            return None
        workarounds: tuple[Advice, ...] = ()
        if lead and lead.kind == "workaround":
            others = merge_repeats(found for each in self._sure for found in workarounds_of(each))
            workarounds = led_by(lead, (it for it in map(self._fit, others) if it and it.quote))
        # A verdict is one sentence. It may name the status, but only beside the whole of its comment.
        explained = (
            it
            for it in self.reports
            if lead
            and lead.kind == "explanation"
            and it.thread.ref == lead.issue
            and own.thread.state == "closed"
        )
        verdict = next((find_verdict(each.thread, each.posts, None) for each in explained), None)
        return Answer(
            issue=own.thread.ref,
            lead=lead,
            workarounds=workarounds,
            fixed_in=status.fixed_in,
            possibly_fixed_in=status.possibly_fixed_in,
            unreleased=status.unreleased,
            verdict=verdict if verdict and lead and verdict.url == lead.url else None,
            see_instead=own.redirect.target if own.redirect and not status.fixed_in else None,
            resources=tuple(dict.fromkeys(name for each in self.reports for name in each.facts.resources)),
            versions=tuple(map(str, sorted({each.version for each in self.reports if each.version}))),
        )

    @cached_property
    def _sure(self) -> list[Member]:
        """The reports with a comment that is sure enough, less their other comments: quoting one is slow."""
        narrowed = (replace(it, stored=[a for a in it.assessed if is_sure(a)]) for it in self.reports)
        return [each for each in narrowed if each.stored or any(it.pinned for it in each.thread.comments)]

    @cached_property
    def _status(self) -> FixStatus:
        status, _ = group_fix(self.finder, self.reports)
        fix = status.fixed_in
        # Better docs close an issue, but upgrading then helps nobody.
        only_explained = fix and _is_about_docs(fix) and not _DOCS.search(self._fixed(fix).title)
        caused_it = fix and re.search(
            rf"{_CAUSES}#{self._fixed(fix).number}\b", fix.entry or "", re.IGNORECASE
        )
        return FixStatus() if only_explained or caused_it else status

    def _fixed(self, fix: Fix) -> Thread:
        return next((it.thread for it in self.reports if it.thread.ref == fix.issue), self.reports[0].thread)

    def _lead(self) -> Advice | None:
        """The group's leading answer or, if that is not fit to publish or quote, the best that is."""
        first = leading_answer(self._sure) if self._sure else None
        if self.judgement:
            first = judged_lead(self.reports, first, self.judgement)
        if first is None or first.pinned:
            return first
        if self.demand.is_stale and len(self.reports) == 1:
            return None
        rest = (it for each in self._sure for it in answers_of(each) if it.post != first.post)
        fit = self._fit(first)
        if fit and fit.quote:
            return fit
        others = list(filter(None, map(self._fit, best_first(rest))))
        return next((each for each in others if each.quote), fit or next(iter(others), None))

    def _fit(self, advice: Advice) -> Advice | None:
        status = self._status
        if (status.fixed_in and advice.kind == "explanation") or self._has_shipped_since(advice):
            return None
        source = next(each for each in self.reports if each.thread.ref == advice.issue)
        marked, age = with_losses_marked(advice, source), self.audience.years_since(advice.written_at)
        is_fixed = bool(status.fixed_in or status.unreleased)
        return None if any(faults(marked, source, age, is_fixed=is_fixed)) else marked

    def _has_shipped_since(self, advice: Advice) -> bool:
        """A later comment says so, though no release is known and that comment may not be fit to quote."""
        for report in self.reports if not self._status.fixed_in and advice.kind != "fixed" else ():
            said = {
                it.comment_id
                for it in report.assessed
                if it.kind == "fixed" and probability(it.answer) >= THRESHOLD
            }
            if any(
                each.id in said and each.created_at > advice.written_at for each in report.thread.comments
            ):
                return True
        return False

    def _is_news(self) -> bool:
        """Whether a recent fix makes an entry by itself."""
        if fix := self._status.fixed_in:
            # Every finished task has a milestone, and "fixed in 1.2" may be said of another project.
            is_cited = fix.evidence not in ("milestone", "maintainer")
            return is_cited or (len(self.reports) > 1 and bool(errors_in(self._fixed(fix))))
        # Without a changelog, nothing says whether the fix came out long ago.
        return bool(self._status.unreleased and self.finder.changelog.latest)

    def _is_still_asked(self) -> bool:
        """Whether an old fix makes an entry. People go on asking for a feature that they have not found."""
        fix = self._status.fixed_in
        if not (fix and fix.entry and self.demand.is_common) or _is_about_docs(fix):
            return False
        fixed = self._fixed(fix)
        if any(was_taken_back(each, fixed.closed_at or "") for each in self.reports):
            return False
        says_what_changed = len(set(words(f"{fixed.title} {fixed.number}")) & set(words(fix.entry))) > 1
        return says_what_changed and (len(self.reports) > 1 or intent_of(fixed) == "request")


def _is_about_docs(fix: Fix) -> bool:
    """By its first sentence: the next may only say where to read more."""
    return bool(_DOCS.search((fix.entry or "").partition(". ")[0]))
