"""The Python API: open a database, search it, and draft the comment for a report. It never posts."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Literal

from issuekb import naming
from issuekb.config import Config, load_config
from issuekb.curation.faults import faults
from issuekb.failure import IssuekbError
from issuekb.search.results import Finding, Result, search
from issuekb.store.search import Filters
from issuekb.store.source import Store
from issuekb.sync.opening import open_indexed
from issuekb.triage.suggestion import Suggestion, suggest

__all__ = ["Finding", "KnowledgeBase", "Result", "Suggestion", "open_database"]


@contextmanager
def open_database(
    path: str | os.PathLike[str] = "issuekb.db", config: str | os.PathLike[str] | None = None
) -> Iterator["KnowledgeBase"]:
    """Open a database to read. Without `config`, the config file is looked for as the command line does."""
    settings = load_config(Path(config).expanduser() if config else None)
    with open_indexed(Path(path).expanduser(), lambda: settings) as store:
        for fault in faults(store, settings.curation):
            warnings.warn(f"In the config: {fault}", stacklevel=3)
        yield KnowledgeBase(store, settings)


class KnowledgeBase:
    """Made by `open_database`. Use it in the thread that opened it."""

    def __init__(self, store: Store, config: Config) -> None:
        self._store = store
        self._config = config

    def search(
        self,
        query: str,
        *,
        repository: str | None = None,
        state: Literal["open", "closed"] | None = None,
        labels: Iterable[str] = (),
        resource: str | None = None,
        since: date | None = None,
        has_workaround: bool = False,
        limit: int | None = None,
    ) -> list[Finding]:
        """One finding for words or an issue (`#123`, `owner/repo#123`, a URL), or for each error of a log."""
        if state not in (None, "open", "closed"):
            raise IssuekbError(f"The state {state!r} is unknown. Give 'open', 'closed' or None.")
        if limit is not None and limit < 1:
            raise IssuekbError(f"The limit {limit} is too low. Give 1 or more.")
        wanted = (labels,) if isinstance(labels, str) else tuple(labels)
        filters = Filters(repository, state, wanted, resource, since.isoformat()[:10] if since else None)
        asked = naming.issue_or_words(self._store, self._config, query, repository)
        return search(self._store, self._config, asked, filters, has_workaround=has_workaround, limit=limit)

    def triage(self, title: str, body: str = "", *, repository: str | None = None) -> Suggestion:
        """What the bot would say to a new report."""
        name = repository or naming.default_repository(self._config, self._store)
        if name is None:
            raise IssuekbError("Name the report's repository with repository='owner/name'.")
        report = naming.draft(self._store, self._store.require_repository(name).name, title, body)
        return suggest(self._store, self._config, report)
