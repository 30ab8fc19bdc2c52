"""Gets verdicts from the store, or else from the model. A failure is a warning and no verdicts."""

import math
import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from issuekb.config import CommentRef, Config
from issuekb.failure import IssuekbError
from issuekb.judge import protocol
from issuekb.judge.endpoint import Endpoint
from issuekb.judge.failures import NoVerdict, QuotaUsedUp, ReportRefused
from issuekb.judge.request import INSTRUCTIONS, RequestWriter
from issuekb.matching.groups import Grouping
from issuekb.matching.judgements import JudgedLines, Verdicts
from issuekb.matching.matches import Judgement
from issuekb.reading.digests import digest, report_digest
from issuekb.store.judgements import JudgementTable, StoredJudgement
from issuekb.store.source import Repository, Store
from issuekb.threads import Ref, Thread, now

_FAILURES_IN_A_ROW = 3
"""After so many the rest of a run does without, so that a dead server does not cost a timeout an issue."""


@dataclass
class Spending:
    """What a run has asked of the judge."""

    requests: int = 0
    failures: int = 0
    tokens: int = 0
    """By the server's count. 0 if it gives none."""


class Judge:
    def __init__(self, endpoint: Endpoint, store: Store, config: Config, warn: Callable[[str], None]):
        self.model, self.spent = endpoint.model, Spending()
        self.warnings: list[str] = []
        """Each is given once. None holds text from an issue or from the server."""
        self.deadline = math.inf
        """On the monotonic clock. No request outlasts it."""
        self._endpoint, self._store, self._warn = endpoint, store, warn
        self._writer, self._table = RequestWriter(store, config), JudgementTable(store)
        self._grouping = Grouping(store, config)
        self._name = digest(endpoint.url.partition("?")[0], endpoint.model)
        self._refused = self._table.refused_settings(self._name)
        self._judged: set[Ref] = set()
        self._failed: set[str] = set()
        self._failures_in_a_row = 0

    @classmethod
    def if_set(cls, store: Store, config: Config, warn: Callable[[str], None]) -> "Judge | None":
        """For work that can do without one."""
        try:
            endpoint = Endpoint.from_environment()
        except IssuekbError as error:
            warn(f"{error} Going on without the judge.")
            return None
        return cls(endpoint, store, config, warn) if endpoint else None

    @classmethod
    def required(cls, store: Store, config: Config, warn: Callable[[str], None], sent: str) -> "Judge":
        """For work that is nothing but judging the repository `sent`."""
        endpoint = Endpoint.from_environment()
        if endpoint is None:
            raise IssuekbError(
                "No judge is set. Set ISSUEKB_JUDGE_URL and ISSUEKB_JUDGE_MODEL, and ISSUEKB_JUDGE_KEY "
                "if the server needs one."
            )
        judge = cls(endpoint, store, config, warn)
        if not judge._may_send(sent):
            raise IssuekbError(_not_sent(store.require_repository(sent)))
        return judge

    @property
    def has_given_up(self) -> bool:
        return self._failures_in_a_row >= _FAILURES_IN_A_ROW

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() >= self.deadline

    def account(self, reports: int) -> tuple[str, ...]:
        """For the reader of a page, who does not see the warnings."""
        return (
            f"The judge's verdicts count as well, on {len(self._judged):,} of {reports:,}.",
            *self.warnings,
        )

    def needs_request(
        self,
        report: Thread,
        candidates: Sequence[Ref],
        moment: str | None = None,
        comments: Sequence[CommentRef] = (),
    ) -> bool:
        return len(self._stored(report, candidates, moment, comments)) < len(candidates)

    def judgements(
        self,
        report: Thread,
        candidates: Sequence[Ref],
        moment: str | None = None,
        lines: JudgedLines | None = None,
        comments: Sequence[CommentRef] = (),
    ) -> Verdicts:
        """In at most one request, knowing only what was written before `moment` (default: now).

        `comments` are offered in place of a candidate's own likeliest answers.
        """
        if not (candidates or lines) or self._store.repository(report.repository) is None:
            return {}  # of a repository that is not stored, nothing says whether it is private
        barred = {ref.repository for ref in (report.ref, *candidates) if not self._may_send(ref.repository)}
        for name in sorted(barred):
            self._note(_not_sent(self._store.require_repository(name)))
        if report.repository in barred:
            return {}
        candidates = [each for each in candidates if each.repository not in barred]
        known = self._stored(report, [*candidates, *(lines or ())], moment, comments)
        missing = [each for each in candidates if each not in known]
        unread = {name: each for name, each in (lines or {}).items() if name not in known}
        if (missing or unread) and not self.has_given_up and report_digest(report) not in self._failed:
            known |= self._ask(report, missing, moment, comments, unread)
        self._judged |= {report.ref} if known else set()
        read = report_digest(report)
        return {ref: replace(each, report=read) for ref, each in known.items()}

    def _ask(
        self,
        report: Thread,
        candidates: Sequence[Ref],
        moment: str | None,
        comments: Sequence[CommentRef],
        lines: JudgedLines,
    ) -> dict[Ref | str, Judgement]:
        request = self._writer.write(report, candidates, moment, comments, lines)
        self.spent.requests += 1
        deadline = min(self.deadline, time.monotonic() + self._endpoint.seconds)
        try:
            completion, refused = protocol.ask(self._endpoint, request, self._refused, deadline)
            is_news, self._refused = refused != self._refused, refused
            self.spent.tokens += completion.tokens
            found = protocol.judgements_in(completion, request)
        except NoVerdict as error:
            if not self.is_out_of_time:
                self._fail(report, error)
            return {}
        self._failures_in_a_row = 0
        try:
            self._table.save(
                (
                    self._table.holder(ref, report.repository),
                    StoredJudgement(
                        self._digest(report, ref, comments),
                        request.known_until[ref],
                        now(),
                        it.verdict,
                        it.comment,
                        it.offered,
                    ),
                )
                for ref, it in found.items()
            )
            if is_news:
                self._table.save_refused_settings(self._name, refused)
        except sqlite3.OperationalError as error:
            self._note(f"The judge's verdicts cannot be stored ({error}), so the next run will ask again.")
        return found

    def _fail(self, report: Thread, error: NoVerdict) -> None:
        self.spent.failures += 1
        self._failed.add(report_digest(report))
        self._note(f"{error} Going on without its verdicts.")
        if isinstance(error, QuotaUsedUp):
            self._failures_in_a_row = _FAILURES_IN_A_ROW
        elif not isinstance(error, ReportRefused):
            self._failures_in_a_row += 1
            if self.has_given_up:
                self._note(f"The judge failed {_FAILURES_IN_A_ROW} times in a row, and is not asked again.")

    def _stored(
        self,
        report: Thread,
        candidates: Sequence[Ref | str],
        moment: str | None,
        comments: Sequence[CommentRef],
    ) -> dict[Ref | str, Judgement]:
        known = {}
        for each in candidates:
            holder = self._table.holder(each, report.repository)
            found = self._table.find(holder, self._digest(report, each, comments), moment)
            if found and not self._was_rewritten(holder, found):
                known[each] = Judgement(found.verdict, found.comment_id, found.offered)
        return known

    def _was_rewritten(self, ref: Ref, found: StoredJudgement) -> bool:
        """The judge chose other words than the comment has now, in any report of the problem."""
        numbers = self._grouping.of(ref).issues if found.comment_id else ()
        threads = (self._store.require_thread(Ref(ref.repository, number)) for number in numbers)
        chosen = (each for thread in threads for each in thread.comments if each.id == found.comment_id)
        return any((each.updated_at or "") > found.judged_at for each in chosen)

    def _digest(self, report: Thread, candidate: Ref | str, comments: Sequence[CommentRef]) -> str:
        offered = sorted(str(each.comment_id) for each in comments)
        read = candidate if isinstance(candidate, str) else self._store.require_thread(candidate).body
        return digest(self.model, INSTRUCTIONS, report_digest(report), read, *offered)

    def _may_send(self, name: str) -> bool:
        return not self._store.require_repository(name).private or name.lower() in self._endpoint.private

    def _note(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
            self._warn(message)


def _not_sent(repository: Repository) -> str:
    return (
        f"{repository.why_private}, so the judge does not read it. "
        "To allow that, name it in ISSUEKB_JUDGE_PRIVATE."
    )
