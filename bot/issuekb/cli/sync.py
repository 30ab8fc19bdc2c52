"""`issuekb sync`: crawl what changed, then index it."""

import time
from dataclasses import dataclass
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
@click.pass_obj
def command(context: Context, repositories: tuple[str, ...], full: bool, max_minutes: float | None) -> None:
    """Crawl what changed on GitHub, then index it.

    With no name, syncs the repositories in the database, or else the current one. The token comes from
    GITHUB_TOKEN, GH_TOKEN or `gh auth token`. A sync that is interrupted, out of time or out of GitHub's
    hourly allowance keeps what it has, and the next one continues. A repository that cannot be read gets a
    warning and stays as it is stored; the sync fails only if none can be read.

    \b
    Examples:
      issuekb sync hashicorp/terraform-provider-azurerm
      issuekb sync
      issuekb sync --full --max-minutes 45
    """
    from issuekb.github.client import Inaccessible, Unavailable, connect
    from issuekb.github.crawl import Budget, crawl
    from issuekb.index.encoders import load_encoder
    from issuekb.service.refresh import refresh
    from issuekb.store.releases import ReleaseTables

    started, config = time.monotonic(), context.config
    deadline = None if max_minutes is None else started + 60 * max_minutes
    # An issue is no use until it is indexed, and indexing takes about as long as crawling.
    budget = Budget(None if deadline is None else (started + deadline) / 2)
    stored = _stored_repositories(context)
    names = list(repositories) or stored or [_default_repository(context)]
    client, unread = connect(), _Unread(len(set(names)), stored)
    with client.until(budget.deadline):
        remotes = _look_up(client, names, config.changelog, unread)
    load_encoder(config.model)
    with context.store(create=True) as store:
        for remote in remotes:
            try:
                with progress_bars() as progress:
                    outcome = crawl(client, store, remote, full=full, budget=budget, progress=progress)
            except (Inaccessible, Unavailable) as error:
                unread.add(remote.name, error)
                continue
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

    def add(self, name: str, error: IssuekbError) -> None:
        from issuekb.github.client import Inaccessible

        self.count += 1
        message = str(error)
        if isinstance(error, Inaccessible) and name.lower() in map(str.lower, self.stored):
            message += f" What is stored is kept; `issuekb forget {name}` removes it."
        if self.asked == 1:
            raise IssuekbError(message) from error
        warn(f"Could not sync {name}. {message}")
        if self.count == self.asked:
            raise IssuekbError(f"None of the {self.asked} repositories could be read. The warnings say why.")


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
