"""Crawls several repositories. One that cannot be read stops nothing; all of them is a failure."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.config import Config
from issuekb.config.changelogs import Changelogs
from issuekb.failure import IssuekbError
from issuekb.github.client import Client, Inaccessible, Postponed, Unavailable
from issuekb.github.crawl import Budget, Crawled, crawl
from issuekb.github.permissions import update_permissions
from issuekb.github.repository import Remote, look_up
from issuekb.progress import Progress, Warn
from issuekb.store.source import Store
from issuekb.sync.rechecking import recheck


class Crawling:
    def __init__(self, client: Client, names: Sequence[str], stored: Sequence[str], warn: Warn) -> None:
        self._client, self._names, self._warn = client, list(dict.fromkeys(names)), warn
        self._stored = {each.lower() for each in stored}
        self._unread = 0
        self.closed: list[str] = []
        """The stored ones that GitHub no longer shows. They may have gone private."""

    def look_up(self, changelogs: Changelogs, guides: Changelogs) -> list[Remote]:
        remotes = []
        for name in self._names:
            try:
                remotes.append(look_up(self._client, name, changelogs, guides))
            except (Inaccessible, Unavailable) as error:
                self._could_not_read(name, error)
            except Postponed as reason:
                if self._stored:
                    self._warn(f"The crawl of {name} is incomplete. {reason}")
                else:
                    self._could_not_read(name, reason)
        return remotes

    def crawl(
        self,
        store: Store,
        config: Config,
        remote: Remote,
        budget: Budget,
        deadline: float | None,
        progress: Progress,
        *,
        full: bool,
    ) -> Crawled | None:
        """None if it could not be read. `deadline` is for looking up permissions, which comes after."""
        is_known = bool((stored := store.repository(remote.name)) and stored.sync_state.get("since"))
        try:
            outcome = crawl(self._client, store, remote, full=full, budget=budget, progress=progress)
        except (Inaccessible, Unavailable) as error:
            self._could_not_read(remote.name, error)
            return None
        if is_known and not (full and outcome.complete):
            try:
                with self._client.until(budget.deadline):
                    changed = recheck(self._client, store, config, remote, budget.deadline)
                outcome = replace(outcome, changed=outcome.changed + changed)
            except IssuekbError as error:
                if outcome.complete:
                    self._warn(f"{remote.name}: Some pins and hidden comments may be missing. {error}")
        update_permissions(self._client, store, remote, deadline)
        return outcome

    def _could_not_read(self, name: str, error: IssuekbError) -> None:
        self._unread += 1
        message = str(error)
        if isinstance(error, Inaccessible) and name.lower() in self._stored:
            self.closed.append(name)
            message += f" What is stored now counts as private; `issuekb forget {name}` removes it."
        if len(self._names) == 1:
            raise IssuekbError(message) from error
        self._warn(f"Could not sync {name}. {message}")
        if self._unread == len(self._names):
            raise IssuekbError(
                f"None of the {self._unread} repositories could be read. The warnings say why."
            )
