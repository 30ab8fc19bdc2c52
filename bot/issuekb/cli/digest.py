"""`issuekb digest`."""

from dataclasses import replace
from pathlib import Path

import click

from issuekb.cli.context import (
    Context,
    RepositoryType,
    answer_threshold_option,
    no_judge_option,
    note,
    progress_bars,
    threshold_option,
    warn,
)
from issuekb.failure import IssuekbError
from issuekb.render.plain import plain


@click.command("digest")
@click.option("--repo", type=RepositoryType(), help="The repository, if the database has several.")
@click.option(
    "--days", type=click.IntRange(1, 36_500), metavar="N", default=7, help="The period.  [default: 7]"
)
@threshold_option
@answer_threshold_option
@click.option(
    "--out", type=click.Path(path_type=Path, dir_okay=False, readable=False), help="Write it to this file."
)
@no_judge_option
@click.pass_obj
def command(
    context: Context,
    repo: str | None,
    days: int,
    threshold: float | None,
    answer_threshold: float | None,
    out: Path | None,
    no_judge: bool,
) -> None:
    """Name the problems that most need an answer, in Markdown.

    Each comes with the best comment to pin on GitHub. Below them are the problems that grew fast in the
    period, and the preview of its issues. It reads the database, and posts nothing.

    \b
    Examples:
      issuekb digest
      issuekb digest --days 30 --out digest.md
    """
    if out and not out.parent.is_dir():
        raise IssuekbError(f"Cannot write {out}: there is no folder {out.parent}.")

    from issuekb.digest.page import digest_page, gather
    from issuekb.judge.judge import Judge
    from issuekb.replay.pages import without_mentions
    from issuekb.replay.preview import latest, preview

    config = without_mentions(context.config.with_thresholds(threshold, answer_threshold))
    with context.store() as store, store.atomic(), progress_bars() as progress:
        name = context.indexed_repository(store, repo)
        digest = gather(store, config, name, days)
        judge = None if no_judge else Judge.if_set(store, config, warn)
        numbers = latest(store, name, None, days)
        found = preview(store, config, name, numbers, progress, judge.judgements if judge else None)
    found = replace(found, about_the_judge=judge.account(len(found.issues))) if judge else found
    page = digest_page(digest, found)
    if out:
        out.write_text(page, encoding="utf-8", newline="\n")
        note(f"Wrote {out}.")
    else:
        click.echo(plain(page), nl=False)
