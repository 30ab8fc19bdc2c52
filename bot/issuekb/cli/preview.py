"""`issuekb preview`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import (
    Context,
    RepositoryType,
    answer_threshold_option,
    counted,
    json_option,
    no_judge_option,
    note,
    print_json,
    progress_bars,
    threshold_option,
    warn,
)
from issuekb.failure import IssuekbError

if TYPE_CHECKING:
    from issuekb.replay.records import Replayed

_LAST = 50
_MOST_DAYS = 36_500


@click.command("preview")
@click.argument("issues", metavar="[ISSUE]...", nargs=-1)
@click.option("--repo", type=RepositoryType(), help="The repository, if the database has several.")
@click.option(
    "--last", type=click.IntRange(min=1), metavar="N", help=f"The newest N issues.  [default: {_LAST}]"
)
@click.option(
    "--days", type=click.IntRange(1, _MOST_DAYS), metavar="N", help="The issues of the past N days."
)
@threshold_option
@answer_threshold_option
@click.option(
    "--only-comments", is_flag=True, help="Count the issues that get no comment, but do not list them."
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    metavar="FILE",
    help="Write one page instead of listing the issues: FILE.html or FILE.md.",
)
@no_judge_option
@json_option
@click.pass_obj
def command(
    context: Context,
    issues: tuple[str, ...],
    repo: str | None,
    last: int | None,
    days: int | None,
    threshold: float | None,
    answer_threshold: float | None,
    only_comments: bool,
    out: Path | None,
    no_judge: bool,
    as_json: bool,
) -> None:
    """Show what the latest issues would have got when they were opened.

    Each has its level, its comment and its best three candidates, from nothing that came later. It reads
    the database, asks the judge if one is set, and posts nothing.

    \b
    Examples:
      issuekb preview
      issuekb preview --last 200 --threshold 0.2 --only-comments
      issuekb preview --days 7 --out preview.html
      issuekb preview 212 245
    """
    if issues and (last or days):
        raise click.UsageError("Name issues, or choose them with --last and --days, but not both.")
    is_markdown = out is not None and _is_markdown(out, as_json)

    from issuekb.judge.judge import Judge
    from issuekb.render.terminal.screen import Terminal
    from issuekb.replay import pages, wording
    from issuekb.replay.preview import latest, preview
    from issuekb.replay.print_preview import print_preview

    config = context.config.with_thresholds(threshold, answer_threshold)
    config = pages.without_mentions(config) if is_markdown else config
    with context.store() as store, store.atomic(), progress_bars() as progress:
        refs = [context.issue(each, store, repo) for each in issues]
        if len({each.repository.lower() for each in refs}) > 1:
            raise click.UsageError("Name issues of one repository at a time.")
        name = context.indexed_repository(store, refs[0].repository if refs else repo)
        numbers = [each.number for each in refs] or latest(
            store, name, last or (None if days else _LAST), days
        )
        judge = None if no_judge else Judge.if_set(store, config, warn)
        if judge:
            note(f"The judge gets at most {counted(len(numbers), 'request')}. --no-judge sends none.")
        found = preview(store, config, name, numbers, progress, judge.judgements if judge else None)
    found = replace(found, about_the_judge=judge.account(len(found.issues))) if judge else found
    listed = [each for each in found.issues if each.comment or not only_comments]
    if out:
        page = (pages.markdown_page if is_markdown else pages.html_page)(found, listed)
        out.write_text(page, encoding="utf-8", newline="\n")
        note(f"{wording.tally(found)}\nWrote {out}.")
    elif as_json:
        for each in listed:
            print_json(_record(each))
    else:
        print_preview(Terminal(), found, listed)


def _is_markdown(out: Path, as_json: bool) -> bool:
    """Refuses a page that could not be written, before the work is done."""
    if as_json:
        raise click.UsageError("Give --out or --json, but not both.")
    if out.suffix.lower() not in (".html", ".htm", ".md", ".markdown"):
        raise click.BadParameter("The name must end in .html or .md.", param_hint="--out")
    if not out.parent.is_dir():
        raise IssuekbError(f"Cannot write {out}: there is no folder {out.parent}.")
    return out.suffix.lower() in (".md", ".markdown")


def _record(issue: "Replayed") -> dict[str, object]:
    from issuekb.replay.wording import title
    from issuekb.triage.outcome import match_fields

    report = issue.report
    return {
        "repository": report.repository,
        "number": report.number,
        "title": title(report),
        "url": report.url,
        "created_at": report.created_at,
        "level": issue.level,
        "comment": issue.comment,
        "reason": issue.reason,
        "matches": [match_fields(each) for each in issue.shown],
        "release_lines": list(map(asdict, issue.release_lines)),
        "candidates": [
            {**match_fields(match), "title": title(thread), "url": thread.url, "state": thread.state}
            for match, thread in issue.candidates
        ],
        "skipped": issue.skipped,
        "marked": list(issue.marked),
    }
