"""What a report would get by the database alone, with no word to GitHub."""

from collections.abc import Sequence

from issuekb.config import Config
from issuekb.matching.judgements import Judging
from issuekb.progress import Warn
from issuekb.store.source import Store
from issuekb.threads import Thread
from issuekb.triage.guards import unwelcome
from issuekb.triage.outcome import Outcome
from issuekb.triage.suggestion import suggest


def unposted_outcome(
    store: Store,
    config: Config,
    report: Thread,
    consult: Sequence[str],
    judging: Judging | None,
    warn: Warn,
    *,
    is_event: bool,
) -> Outcome:
    """An event is answered as the Action would. An issue named by hand shows its comment in any case."""
    if is_event and (reason := unwelcome(store.with_permissions(report), config)):
        return Outcome.skipped(reason)
    for name in dict.fromkeys([report.repository, *consult]):
        if store.repository(name) is None:
            warn(f"{name} is not in the database, so none of its issues can match. Sync or import it.")
    return Outcome.unposted(suggest(store, config, report, consult or None, judging))
