"""`issuekb sync`: crawl what changed, then index it."""

import time
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, counted, note, progress_bars, warn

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
    hourly allowance keeps what it has, and the next one continues.

    \b
    Examples:
      issuekb sync hashicorp/terraform-provider-azurerm
      issuekb sync
      issuekb sync --full --max-minutes 45
    """
    from issuekb.github.client import connect
    from issuekb.github.crawl import Budget, crawl
    from issuekb.index.encoders import load_encoder
    from issuekb.service.refresh import refresh

    started, config = time.monotonic(), context.config
    deadline = None if max_minutes is None else started + 60 * max_minutes
    # An issue is no use until it is indexed, and indexing takes about as long as crawling.
    budget = Budget(None if deadline is None else (started + deadline) / 2)
    stored = _stored_repositories(context)
    names = list(repositories) or stored or [_default_repository(context)]
    client = connect()
    with client.until(budget.deadline):
        remotes = _look_up(client, names, config.changelog, may_postpone=bool(stored))
    load_encoder(config.model)
    with context.store(create=True) as store:
        for remote in remotes:
            with progress_bars() as progress:
                outcome = crawl(client, store, remote, full=full, budget=budget, progress=progress)
            _report(remote, outcome, *store.counts(outcome.repository))
            if remote.changelog_oid is None and not store.changelog(remote.name):
                note(
                    f"{remote.name} shows no {config.changelog}. Set `changelog` in the config if it has one."
                )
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


def _look_up(client: "Client", names: list[str], changelog: str, *, may_postpone: bool) -> list["Remote"]:
    from issuekb.github.client import Postponed
    from issuekb.github.repository import look_up

    remotes = []
    for name in dict.fromkeys(names):
        try:
            remotes.append(look_up(client, name, changelog))
        except Postponed as reason:
            if not may_postpone:
                raise
            warn(f"The crawl of {name} is incomplete. {reason}")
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
