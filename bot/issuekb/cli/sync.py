"""`issuekb sync`: crawl what changed, then index it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, counted, note, progress_bars, warn

if TYPE_CHECKING:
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
    which commenters may write to the repository, and they count as maintainers. And it looks for comments
    that were pinned, hidden or edited: in the most reported problems each time, elsewhere every ten hours.

    \b
    Examples:
      issuekb sync hashicorp/terraform-provider-azurerm
      issuekb sync
      issuekb sync --full --max-minutes 45
    """
    from issuekb.github.client import connect
    from issuekb.github.crawl import Budget
    from issuekb.index.encoders import load_encoder
    from issuekb.store.releases import ReleaseTables
    from issuekb.sync.actions_cache import fit_for_cache
    from issuekb.sync.crawling import Crawling
    from issuekb.sync.refresh import refresh

    started, config = time.monotonic(), context.config
    deadline = None if max_minutes is None else started + 60 * max_minutes
    # An issue is no use until it is indexed, and indexing takes about as long as crawling.
    budget = Budget(None if deadline is None else (started + deadline) / 2)
    stored = _stored_repositories(context)
    names = [*filter(None, [cached_in]), *repositories] or stored
    names = names or [context.repository(None, None, "Name a repository: issuekb sync OWNER/REPO")]
    client = connect()
    crawling = Crawling(client, names, stored, warn)
    with client.until(budget.deadline), _marking_privacy(context, crawling.closed):
        remotes = crawling.look_up(config.changelog, config.guides)
    load_encoder(config.model)
    with _marking_privacy(context, crawling.closed), context.store(create=True) as store:
        if cached_in:
            remotes = fit_for_cache(store, cached_in, names, remotes, warn)
        for remote in remotes:
            with progress_bars() as progress:
                outcome = crawling.crawl(store, config, remote, budget, deadline, progress, full=full)
            if outcome is None:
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


@contextmanager
def _marking_privacy(context: Context, closed: list[str]) -> Iterator[None]:
    """A repository that was closed to us may have gone private. Note that, even if the sync fails."""
    try:
        yield
    finally:
        if closed:
            with context.store(write=True, indexed=False) as store:
                while closed:
                    store.mark_privacy_unknown(closed.pop())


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
