"""The clean-up suggestions that a maintainer has accepted, and that still wait to be closed."""

from issuekb.cleanup.listing import closables
from issuekb.cleanup.records import Closable
from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.progress import Progress, silent
from issuekb.store.source import Store
from issuekb.threads import Ref


def accepted_closables(
    store: Store, config: Config, repository: str, progress: Progress = silent
) -> tuple[list[Closable], list[Ref]]:
    """Those that the clean-up list still holds, and the open ones that it has dropped since."""
    threads = (store.thread(ref) for ref in config.curation.close if ref == Ref(repository, ref.number))
    waiting = {each.ref for each in threads if each and each.state == "open"}
    listed = closables(store, config, Grouping(store, config), repository, progress) if waiting else []
    held = [each for each in listed if each.thread.ref in waiting]
    return held, sorted(waiting - {each.thread.ref for each in held})
