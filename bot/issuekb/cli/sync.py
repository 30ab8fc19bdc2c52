"""`issuekb sync`: crawl what changed, then index it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, counted, note, progress_bars, warn
from issuekb.config.changelogs import Changelogs
from issuekb.failure import IssuekbError

if TYPE_CHECKING:
    from issuekb.github.client import Client
    from issuekb.github.crawl import Crawled
    from issuekb.github.repository import Remote


@click.command("sync")
@click.argument("repositories", metavar="[OWNER/REPO]...", nargs=-1, type=RepositoryType())
@click.option("--full", is_flag=True, help="Read every issue again, and drop what was deleted or moved.")
@click.option(
    "--max-minutes",
    type=click.FloatRange(min=0),
    metavar="N",
    help="Stop after about this long, with at most half of it spent crawling.",
)
@click.option(
    "--cached-in",
    type=RepositoryType(),
    help="The database goes into this repository's Actions cache. Sync it too, and forget those that are not "
    "named. If it is public, refuse and forget private ones.",
)
@click.pass_obj
def command(
    context: Context,
    repositories: tuple[str, ...],
    full: bool,
    max_minutes: float | None,
    cached_in: str | None,
) -> None:
    """Crawl what changed on GitHub, then index it.

    With no name, syncs the repositories in the database, or else the current one. The token comes from
    GITHUB_TOKEN, GH_TOKEN or `gh auth token`. A sync that is interrupted, out of time or out of GitHub's
    hourly allowance keeps what it has, and the next one continues. A repository that cannot be read gets a
    warning, stays stored and counts as private; the sync fails only if none can be read. It also looks up
    which commenters may write to the repository, and they count as maintainers.

    \b
    Examples:
      issuekb sync hashicorp/terraform-provider-azurerm
      issuekb sync
      issuekb sync --full --max-minutes 45
    """
    from issuekb.github.client import Inaccessible, Unavailable, connect
    from issuekb.github.crawl import Budget, crawl
    from issuekb.github.permissions import update_permissions
    from issuekb.index.encoders import load_encoder
    from issuekb.service.actions_cache import fit_for_cache
    from issuekb.service.refresh import refresh
    from issuekb.store.releases import ReleaseTables

    started, config = time.monotonic(), context.config
    deadline = None if max_minutes is None else started + 60 * max_minutes
    # An issue is no use until it is indexed, and indexing takes about as long as crawling.
    budget = Budget(None if deadline is None else (started + deadline) / 2)
    stored = _stored_repositories(context)
    names = [*filter(None, [cached_in]), *repositories] or stored or [_default_repository(context)]
    client, unread = connect(), _Unread(len(set(names)), stored)
    with client.until(budget.deadline), _marking_privacy(context, unread):
        remotes = _look_up(client, names, config.changelog, unread)
    load_encoder(config.model)
    with _marking_privacy(context, unread), context.store(create=True) as store:
        if cached_in:
            remotes = fit_for_cache(store, cached_in, names, remotes, warn)
        for remote in remotes:
            try:
                with progress_bars() as progress:
                    outcome = crawl(client, store, remote, full=full, budget=budget, progress=progress)
            except (Inaccessible, Unavailable) as error:
                unread.add(remote.name, error)
                continue
            update_permissions(client, store, remote, deadline)
            _report(remote, outcome, *store.counts(outcome.repository))
            if not remote.changelogs and not ReleaseTables(store).know_of_releases(remote.name):
                note(f"{remote.name} shows no changelog or release. Set `changelog` if it has one.")
        with progress_bars() as progress:
            indexed = refresh(store, config, progress, deadline)
    note(f"Indexed {counted(indexed.threads, 'issue')}; encoded {indexed.encoded:,}.")
    if not indexed.complete:
        warn("The index is incomplete: time ran out. Run `issuekb sync` to continue.")


def _stored_repositories(context: Context) -> list[str]:
    """Also finds out that the file is unusable before any request is spent."""
    if not context.db.exists():
        return []
    with context.store(create=True) as store:
        return [each.name for each in store.repositories()]


def _default_repository(context: Context) -> str:
    name = context.default_repository()
    if name is None:
        raise click.UsageError("Name a repository: issuekb sync OWNER/REPO")
    return name


@dataclass
class _Unread:
    """Counts the repositories that could not be read. One of them stops nothing; all of them is a failure."""

    asked: int
    stored: list[str]
    count: int = 0
    closed: list[str] = field(default_factory=list)
    """The stored ones that GitHub no longer shows, until their privacy is marked as unknown."""

    def add(self, name: str, error: IssuekbError) -> None:
        from issuekb.github.client import Inaccessible

        self.count += 1
        message = str(error)
        if isinstance(error, Inaccessible) and name.lower() in map(str.lower, self.stored):
            self.closed.append(name)
            message += f" What is stored now counts as private; `issuekb forget {name}` removes it."
        if self.asked == 1:
            raise IssuekbError(message) from error
        warn(f"Could not sync {name}. {message}")
        if self.count == self.asked:
            raise IssuekbError(f"None of the {self.asked} repositories could be read. The warnings say why.")


@contextmanager
def _marking_privacy(context: Context, unread: _Unread) -> Iterator[None]:
    """A repository that was closed to us may have gone private. Note that, even if the sync fails."""
    try:
        yield
    finally:
        if unread.closed:
            with context.store(write=True) as store:
                while unread.closed:
                    store.mark_privacy_unknown(unread.closed.pop())


def _look_up(client: "Client", names: list[str], changelogs: Changelogs, unread: _Unread) -> list["Remote"]:
    from issuekb.github.client import Inaccessible, Postponed, Unavailable
    from issuekb.github.repository import look_up

    remotes = []
    for name in dict.fromkeys(names):
        try:
            remotes.append(look_up(client, name, changelogs))
        except (Inaccessible, Unavailable) as error:
            unread.add(name, error)
        except Postponed as reason:
            if unread.stored:
                warn(f"The crawl of {name} is incomplete. {reason}")
            else:
                unread.add(name, reason)
    return remotes


def _report(remote: "Remote", outcome: "Crawled", issues: int, comments: int) -> None:
    if remote.asked_as.lower() != remote.name.lower():
        note(f"{remote.asked_as} is now called {remote.name}.")
    note(
        f"{remote.name}: {outcome.changed:,} new or changed, {outcome.removed:,} removed; "
        f"{counted(issues, 'issue')} and {counted(comments, 'comment')} stored."
    )
    for warning in outcome.warnings:
        warn(f"{remote.name}: {warning}")
    if not outcome.complete:
        warn(f"The crawl of {remote.name} is incomplete. {outcome.stopped}")
