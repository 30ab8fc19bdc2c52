"""Answers one issue on GitHub: checks the guards, decides afresh, and makes our comments agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from issuekb.config import Config
from issuekb.failure import IssuekbError
from issuekb.github import posting
from issuekb.github.client import Client
from issuekb.github.reader import fetch_thread
from issuekb.github.repository import Remote, look_up
from issuekb.matching.judgements import Judging
from issuekb.progress import Warn
from issuekb.reading.digests import report_digest
from issuekb.store.source import Store
from issuekb.threads import Author, Ref, Thread, is_closing_comment, timestamp
from issuekb.triage import closing, freshness, guards
from issuekb.triage.comment import suggested_issues
from issuekb.triage.event import Event
from issuekb.triage.outcome import Outcome
from issuekb.triage.recorded_verdicts import recorded_judgements
from issuekb.triage.suggestion import Suggestion

_ANOTHER_ACCOUNT = "issuekb has commented already, from another account. Only that account corrects it."


@dataclass(frozen=True)
class Delivery:
    client: Client
    store: Store
    config: Config
    warn: Warn
    repositories: Sequence[str] | None = None
    """The others to consult. None means all that are stored."""
    dry_run: bool = False
    judging: Judging | None = None

    def answer(self, issue: Ref, event: Event | None = None) -> Outcome:
        remote = look_up(self.client, issue.repository, self.config.changelog, self.config.guides)
        report = fetch_thread(self.client, Ref(remote.name, issue.number))
        if report is None:
            if event is None:
                raise IssuekbError(
                    f"GitHub has no issue {issue}. Check the number: it may be a pull request."
                )
            return Outcome.skipped("The issue was deleted or transferred.")
        report = self.store.with_permissions(report)
        own = posting.find_own_comment(self.client, report.ref)
        closed_by = event.closed_by if event else None
        is_corrected = own is not None and closing.is_corrected(own.body)
        has_closing = guards.bot_comments(report, self.config.curation, closing=True)
        if closed_by or (report.state == "closed" and (is_corrected or has_closing)):
            try:
                outcome = self._on_closing(report, remote, own, closed_by)
            except posting.CannotComment as refusal:
                outcome = Outcome.skipped(str(refusal))
            if closed_by or own is None or is_corrected:
                return outcome
        # The guards keep us from starting. A comment that is there must stay open to correction.
        if own is None and (reason := self._reason_not_to_start(report, event, remote)):
            return Outcome.skipped(reason)
        # With only part of the history stored, a good comment would otherwise lose its match.
        needed = [*(suggested_issues(own.body) if own else ())]
        needed += [each.issue for each in self.config.curation.answers if each.triggers]
        freshness.catch_up(self.client, self.store, self.config, remote, needed, self.warn)
        others = self._others(remote)
        judging = self._judging(report, own)
        suggestion = freshness.checked_suggestion(
            self.client, self.store, self.config, report, others, judging
        )
        try:
            return self._correct(report, own, suggestion) if own else self._start(report, suggestion)
        except posting.CannotComment as reason:
            return Outcome.skipped(str(reason))

    def _on_closing(
        self, report: Thread, remote: Remote, first: posting.OwnComment | None, closed_by: Author | None
    ) -> Outcome:
        """Only the closing itself starts a comment. Any later run may correct it."""
        config, own = self.config, posting.find_own_comment(self.client, report.ref, closing=True)
        if closed_by and closed_by.login == report.author.login:
            return Outcome.skipped("The reporter closed the issue.")
        if own is None and closed_by is None:
            return Outcome.skipped("The issue is closed.")
        if own is None and guards.bot_comments(report, config.curation, closing=True):
            return Outcome.skipped(_ANOTHER_ACCOUNT)
        if closed_by and (reason := guards.unwelcome_at_closing(report, config, timestamp(remote.seen_at))):
            return Outcome.skipped(reason)
        # Besides its reporter, only those who may triage can close an issue. A bot may act for anyone.
        is_team = closed_by is None or not (closed_by.is_bot or closed_by == Author())
        target = closing.closed_for(report, config.curation, closed_by_team=is_team)
        if target is None:
            return Outcome.skipped("No maintainer closed the issue for another one of this repository.")
        freshness.catch_up(self.client, self.store, config, remote, [target], self.warn)
        corrected = first and closed_by and closing.correction(self.store, config, first.body, target)
        if first and corrected:
            # What it said is about to go, so it no longer counts as given.
            report = replace(report, comments=tuple(it for it in report.comments if it.id != first.id))
            if not self.dry_run and corrected != first.body:
                posting.update_comment(self.client, first, corrected)
        suggestion = freshness.checked(
            self.client,
            self.store,
            config,
            lambda it: closing.closing_suggestion(self.store, it, report, target),
        )
        if first and corrected and not (own or suggestion.comment or self.dry_run):
            return Outcome("updated", suggestion, report.comment_url(first.id))
        return self._correct(report, own, suggestion) if own else self._start(report, suggestion)

    def _judging(self, report: Thread, own: posting.OwnComment | None) -> Judging | None:
        """A comment keeps its verdicts until the report changes. One that was made without stays so."""
        judging = self.judging
        if own is None:
            return judging
        kept = recorded_judgements(own.body)
        if judging is None or all(each.report == report_digest(report) for each in kept.values()):
            return lambda *_: kept
        return lambda *asked: judging(*asked) or kept

    def _reason_not_to_start(self, report: Thread, event: Event | None, remote: Remote) -> str | None:
        if guards.bot_comments(report, self.config.curation):
            return _ANOTHER_ACCOUNT
        announced = event.report if event and event.report else report
        return (
            guards.unwelcome(report, self.config)
            or guards.unwelcome(announced, self.config)
            or (event.not_new if event else None)
            or guards.too_old(announced, self.config, timestamp(remote.seen_at))
        )

    def _others(self, remote: Remote) -> list[str]:
        stored = [each.name for each in self.store.repositories()]
        names = stored if self.repositories is None else self.repositories
        others = [
            each for each in names if each.lower() not in (remote.name.lower(), remote.asked_as.lower())
        ]
        return freshness.readable_repositories(self.client, self.store, self.config, others, self.warn)

    def _start(self, report: Thread, suggestion: Suggestion) -> Outcome:
        if suggestion.comment is None:
            return Outcome.unposted(suggestion)
        cap = self.config.comment.daily_cap
        if posting.count_recent_comments(self.client, report.repository) >= cap:
            return Outcome.skipped(f"The last 24 hours have used up `daily_cap` ({cap}).")
        if self.dry_run:
            return Outcome.unposted(suggestion)
        posted = posting.create_comment(self.client, report.ref, suggestion.comment)
        if self._another_account_was_first(posted):
            posting.delete_comment(self.client, posted)
            return Outcome.skipped(_ANOTHER_ACCOUNT)
        # Only now, so that a label which a maintainer takes off stays off.
        label = self.config.comment.label if report.state == "open" else None
        if label and any(it.tier == "likely" for it in suggestion.matches[:1]):
            try:
                posting.add_label(self.client, report.ref, label)
            except IssuekbError as error:
                self.warn(f"The comment was posted, but the label was not added. {error}")
        return Outcome("created", suggestion, report.comment_url(posted.id))

    def _another_account_was_first(self, posted: posting.OwnComment) -> bool:
        """A workflow and a maintainer's own run can both find no comment, and both post."""
        try:
            thread = fetch_thread(self.client, posted.issue)
        except IssuekbError as error:
            self.warn(f"The comment was posted, but the issue could not be checked for a second one. {error}")
            return False
        if thread is None:
            return False
        thread, is_closing = self.store.with_permissions(thread), is_closing_comment(posted.body)
        marked = guards.bot_comments(thread, self.config.curation, closing=is_closing)
        return any(each.id < posted.id for each in marked)

    def _correct(self, report: Thread, own: posting.OwnComment, suggestion: Suggestion) -> Outcome:
        url = report.comment_url(own.id)
        if not self.dry_run:
            posting.delete_repeats(self.client, report.ref, closing=is_closing_comment(own.body))
        if suggestion.comment and suggestion.comment.strip() == own.body.replace("\r\n", "\n").strip():
            return Outcome("unchanged", suggestion, url)
        if self.dry_run:
            removal = f"{suggestion.reason} The comment that is there would be removed."
            return Outcome.unposted(suggestion if suggestion.comment else replace(suggestion, reason=removal))
        if suggestion.comment is None:
            posting.delete_comment(self.client, own)
            return Outcome("removed", suggestion)
        posting.update_comment(self.client, own, suggestion.comment)
        return Outcome("updated", suggestion, url)
