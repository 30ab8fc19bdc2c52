"""What issues would have got when they were opened."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from issuekb.config import Config
from issuekb.matching.judgements import Judging
from issuekb.progress import Progress, silent
from issuekb.reading.marks import originals
from issuekb.replay.records import Preview, Replayed
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread, timestamp
from issuekb.triage.guards import unwelcome
from issuekb.triage.suggestion import suggestion_at
from issuekb.triage.weighing import Weigher


def latest(store: Store, repository: str, last: int | None, days: int | None) -> list[int]:
    """The newest issues first: at most `last`, and only those of the past `days`."""
    since = None if days is None else timestamp(datetime.now(UTC) - timedelta(days=days))
    in_period = len(store.numbers_created(repository, since=since, before=None))
    return Derived(store).newest(repository, min(in_period, last or in_period))


def preview(
    store: Store,
    config: Config,
    repository: str,
    numbers: Sequence[int],
    progress: Progress = silent,
    judging: Judging | None = None,
) -> Preview:
    """As in the backtest, no other repository is consulted."""
    with store.atomic():
        threads = [store.require_thread(Ref(repository, number)) for number in dict.fromkeys(numbers)]
        weigher = Weigher(store, config, repository, others=(), judging=judging)
        issues = []
        for thread in threads:
            issues.append(_replayed(weigher, thread))
            progress(f"Replaying {repository}", len(issues), len(threads))
    return Preview(repository, config.comment.thresholds, tuple(issues))


def _replayed(weigher: Weigher, thread: Thread) -> Replayed:
    report = thread.as_opened()
    suggestion = suggestion_at(weigher, report, thread.created_at, explained=False)
    return Replayed(
        report=report,
        level=suggestion.level,
        comment=suggestion.comment,
        reason=suggestion.reason,
        shown=suggestion.matches,
        candidates=suggestion.candidates,
        # Nothing says when a label was added, and an issue form adds its own at once.
        skipped=unwelcome(replace(report, labels=thread.labels), weigher.config),
        marked=tuple(originals(thread, weigher.config.curation)),
        release_lines=suggestion.release_lines,
    )
