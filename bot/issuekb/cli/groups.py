"""`issuekb groups`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, json_option, note, print_json, progress_bars

if TYPE_CHECKING:
    from issuekb.cleanup.records import Closable
    from issuekb.problems.growth import GroupCounts

_SHOWN = 30


@click.command("groups")
@click.option("-R", "--repo", type=RepositoryType(), help="Only this repository.")
@click.option("--growing", is_flag=True, help="List the fastest growing groups instead of the largest.")
@click.option(
    "--days",
    type=click.IntRange(1, 100_000),
    metavar="N",
    default=90,
    help="The period of growth, up to the repository's newest issue.  [default: 90]",
)
@click.option("--cleanup", is_flag=True, help="List open issues that are fixed, answered or duplicates.")
@click.option(
    "--gh", "as_commands", is_flag=True, help="With --cleanup: print the gh commands that close them."
)
@click.option(
    "--ignore-links", is_flag=True, help="Group by text alone, without the duplicates people marked."
)
@click.option(
    "-L",
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=f"The most entries.  [default: {_SHOWN}, or all with --json]",
)
@json_option
@click.pass_obj
def command(
    context: Context,
    repo: str | None,
    growing: bool,
    days: int,
    cleanup: bool,
    as_commands: bool,
    ignore_links: bool,
    limit: int | None,
    as_json: bool,
) -> None:
    """List groups of duplicates, or issues to clean up.

    The clean-up list is advice, with the strongest evidence first: nothing is closed. It leaves out issues
    that people reopened, kept open or filed apart on purpose.

    \b
    Examples:
      issuekb groups
      issuekb groups --growing --days 30
      issuekb groups --cleanup
      issuekb groups --cleanup --gh --limit 10 > close.sh
      issuekb groups --json | jq -c .issues
    """
    from issuekb.cleanup.commands import close_command
    from issuekb.cleanup.listing import closables
    from issuekb.cleanup.printing import print_closables
    from issuekb.matching.groups import Grouping
    from issuekb.problems.growth import fastest_growing, group_counts, largest
    from issuekb.render.terminal.lists import print_groups
    from issuekb.render.terminal.screen import Terminal

    if growing and cleanup:
        raise click.UsageError("--growing and --cleanup are different lists. Give one of them.")
    if as_commands and (as_json or not cleanup):
        raise click.UsageError(
            "--gh prints the clean-up list as commands. Give it with --cleanup and no --json."
        )
    config = context.config
    limit = limit or (None if as_json else _SHOWN)
    groups: list[GroupCounts] = []
    issues: list[Closable] = []
    with context.store() as store, store.atomic():
        home = repo or context.default_repository(store) or ""
        grouping = Grouping(store, config, ignore_links=ignore_links)
        for each in [store.require_repository(repo)] if repo else store.repositories():
            if cleanup:
                with progress_bars() as progress:
                    issues += closables(store, config, grouping, each.name, progress)
            else:
                groups += group_counts(store, grouping, each.name, days)
    groups = fastest_growing(groups) if growing else largest(groups)
    issues.sort(key=lambda each: -each.strength)
    if as_commands:
        for closable in issues[:limit]:
            click.echo(close_command(closable))
    elif as_json:
        for record in [*map(_group_fields, groups), *map(_closable_fields, issues)][:limit]:
            print_json(record)
    elif groups:
        print_groups(Terminal(), groups[:limit], home, days)
    else:
        print_closables(Terminal(), issues[:limit], home)
    total = len(groups) + len(issues)
    if not total:
        note("Nothing to clean up." if cleanup else "No group has grown." if growing else "No groups found.")
    elif limit and total > limit:
        note(f"Showing {limit:,} of {total:,}. For more, use --limit.")


def _group_fields(counts: "GroupCounts") -> dict[str, object]:
    group = counts.group
    return {
        "repository": group.repository,
        "issues": list(group.issues),
        "canonical": group.canonical,
        "label": group.label,
        "url": counts.url,
        "open": counts.open,
        "recent": counts.recent,
        "latest": counts.latest,
    }


def _closable_fields(closable: "Closable") -> dict[str, object]:
    thread, fix = closable.thread, closable.fix
    return {
        "repository": thread.repository,
        "number": thread.number,
        "title": thread.title,
        "url": thread.url,
        "ground": closable.ground,
        "strength": closable.strength,
        "evidence": [asdict(each) for each in closable.signs],
        "original": closable.original.number if closable.original else None,
        "confidence": closable.confidence,
        "fixed_in": fix.version if fix and fix.certain else None,
        "possibly_fixed_in": fix.version if fix and not fix.certain else None,
    }
