"""`issuekb status`."""

from typing import TYPE_CHECKING, Any

import click

from issuekb.cli.context import Context, counted, json_option, note, print_json
from issuekb.render.plain import plain

if TYPE_CHECKING:
    from issuekb.store.source import Store


@click.command("status")
@json_option
@click.pass_obj
def command(context: Context, as_json: bool) -> None:
    """Show what the database holds.

    \b
    Examples:
      issuekb status
      issuekb status --json | jq .issues
    """
    from issuekb.sync.maintainers import missing_maintainers

    with context.store(indexed=False) as store, store.atomic():
        status = {"database": str(context.db), **_contents(store)}
        names = [] if as_json else [each.name for each in store.repositories()]
        advice = [missing_maintainers(store, context.config.curation, name) for name in names]
    if as_json:
        print_json(status)
        return
    lines = [f"{context.db}: {_sizes(status)}", f"Model: {status['model'] or 'none yet'}"]
    for each in status["repositories"]:
        marks = [mark for mark in ("private", "changelog") if each[mark]]
        if not each["privacy_known"]:
            marks[0] = "may be private"
        if each["changelogs"] > 1:
            marks[-1] = counted(each["changelogs"], "changelog")
        marks += [counted(each["release_notes"], "release note")] if each["release_notes"] else []
        lines.append(f"  {each['repository']}: {', '.join([_sizes(each), *marks])}")
    if status["unindexed"]:
        lines.append(f"Not indexed yet: {counted(status['unindexed'], 'issue')}. Run sync or import again.")
    click.echo(plain("\n".join(lines)))
    for message in filter(None, advice):
        note(message)


def _contents(store: "Store") -> dict[str, Any]:
    from issuekb.store.derived import Derived
    from issuekb.store.releases import ReleaseTables

    derived, tables = Derived(store), ReleaseTables(store)
    repositories: list[dict[str, Any]] = []
    for each in store.repositories():
        issues, comments = store.counts(each.name)
        changelogs = tables.changelogs(each.name)
        repositories.append(
            {
                "repository": each.name,
                "issues": issues,
                "comments": comments,
                "unindexed": len(derived.stale(each.name)),
                "private": each.private,
                "privacy_known": each.privacy_known,
                "changelog": bool(changelogs),
                "changelogs": len(changelogs),
                "guides": len(tables.guides(each.name)),
                "release_notes": len(tables.notes(each.name)),
            }
        )
    totals = {key: sum(each[key] for each in repositories) for key in ("issues", "comments", "unindexed")}
    return {**totals, "model": derived.model(), "repositories": repositories}


def _sizes(counts: dict[str, Any]) -> str:
    return f"{counted(counts['issues'], 'issue')}, {counted(counts['comments'], 'comment')}"
