"""`issuekb report`."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, counted, json_option, print_json, progress_bars
from issuekb.threads import timestamp

if TYPE_CHECKING:
    from issuekb.triage.feedback import Feedback


@click.command("report")
@click.option("--repo", type=RepositoryType(), help="The repository.  [default: the current one]")
@click.option(
    "--days", type=click.IntRange(1, 10_000), default=90, show_default=True, help="How far to look back."
)
@json_option
@click.pass_obj
def command(context: Context, repo: str | None, days: int, as_json: bool) -> None:
    """Show how the posted comments fared.

    Reads them back from GitHub, so it needs a token but no database.

    \b
    Examples:
      issuekb report
      issuekb report --repo owner/repo --days 30
      issuekb report --json | jq -r '.issues[] | select(.thumbs_down > 0) | .url'
    """
    from issuekb.github.client import connect
    from issuekb.triage.feedback import read_feedback

    with context.store(indexed=False) if context.db.exists() and not repo else nullcontext() as store:
        name = context.repository(store, repo)
    since = timestamp(datetime.now(UTC) - timedelta(days=days))
    with progress_bars() as progress:
        found = list(read_feedback(connect(), name, context.config.curation, since, progress))
    totals = {
        "comments": len(found),
        "thumbs_up": sum(each.thumbs_up for each in found),
        "thumbs_down": sum(each.thumbs_down for each in found),
        "closed_as_suggested": sum(each.confirmed for each in found),
        "closed_as_other": sum(bool(each.originals) and not each.confirmed for each in found),
    }
    if as_json:
        print_json({"repository": name, "since": since, **totals, "issues": list(map(_fields, found))})
        return
    click.echo(f"{name}: {counted(len(found), 'comment')} in the last {counted(days, 'day')}")
    if not found:
        return
    click.echo(f"  Reactions: {totals['thumbs_up']:,} 👍, {totals['thumbs_down']:,} 👎")
    click.echo(f"  Closed as a duplicate of a suggested issue: {totals['closed_as_suggested']:,}")
    click.echo(f"  Closed as a duplicate of another issue: {totals['closed_as_other']:,}")
    if disliked := [each for each in found if each.thumbs_down]:
        click.echo("\nComments with a 👎:")
        for each in sorted(disliked, key=lambda it: -it.thumbs_down):
            click.echo(f"  {each.thumbs_down:>3}  {each.url}")


def _fields(feedback: "Feedback") -> dict[str, object]:
    return {
        "number": feedback.issue.number,
        "url": feedback.url,
        "thumbs_up": feedback.thumbs_up,
        "thumbs_down": feedback.thumbs_down,
        "suggested": list(map(str, feedback.suggested)),
        "closed_in_favour_of": list(map(str, feedback.originals)),
    }
