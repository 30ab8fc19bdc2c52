"""Answers one issue on GitHub: checks the guards, decides afresh, and makes our one comment agree."""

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
from issuekb.threads import Ref, Thread, timestamp
from issuekb.triage import freshness, guards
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
        if (label := self.config.comment.label) and any(it.tier == "likely" for it in suggestion.matches[:1]):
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
        marked = (
            guards.bot_comments(self.store.with_permissions(thread), self.config.curation) if thread else []
        )
        return any(each.id < posted.id for each in marked)

    def _correct(self, report: Thread, own: posting.OwnComment, suggestion: Suggestion) -> Outcome:
        url = report.comment_url(own.id)
        if not self.dry_run:
            posting.delete_repeats(self.client, report.ref)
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
