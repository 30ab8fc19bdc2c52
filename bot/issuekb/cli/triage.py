"""`issuekb triage`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from issuekb import limits, naming
from issuekb.cli.context import (
    Context,
    RepositoryType,
    answer_threshold_option,
    json_option,
    no_judge_option,
    note,
    print_json,
    threshold_option,
    warn,
)
from issuekb.render.plain import one_line, plain
from issuekb.threads import Ref, Thread

if TYPE_CHECKING:
    from issuekb.matching.matches import Match
    from issuekb.store.source import Store
    from issuekb.triage.outcome import Outcome

_FILE = click.Path(path_type=Path, readable=False, allow_dash=True)


@click.command("triage")
@click.argument("issue", required=False)
@click.option("--event", "event_file", type=_FILE, metavar="FILE", help="The payload of an `issues` event.")
@click.option("--repo", type=RepositoryType(), help="The report's repository.  [default: the current one]")
@click.option("--title", help="The title of a report that is not on GitHub.")
@click.option("--body-file", type=_FILE, metavar="FILE", help="That report's body; - for standard input.")
@click.option("--post", is_flag=True, help="Post, correct or remove the comment on GitHub.")
@click.option("--dry-run", is_flag=True, help="Do all that --post does, but write nothing to GitHub.")
@threshold_option
@answer_threshold_option
@click.option(
    "--consult",
    type=RepositoryType(),
    multiple=True,
    help="Look for the same error only in these other repositories.  [default: all stored]",
)
@click.option("--explain", is_flag=True, help="Also show the best candidates and what their scores rest on.")
@no_judge_option
@json_option
@click.pass_obj
def command(
    context: Context,
    issue: str | None,
    event_file: Path | None,
    repo: str | None,
    title: str | None,
    body_file: Path | None,
    post: bool,
    dry_run: bool,
    threshold: float | None,
    answer_threshold: float | None,
    consult: tuple[str, ...],
    explain: bool,
    no_judge: bool,
    as_json: bool,
) -> None:
    """Print the comment that a report would get, or why it gets none.

    Without --post or --dry-run it needs no token and reads only the database. With either, it first catches
    up on what changed on GitHub. An issue gets one comment: posting again corrects or removes it. With
    the event of its closing as a duplicate, it may get one more, with the answer that it still lacks.

    It uses all that is known today. For what an issue would have got when it was opened, see `preview`.
    If ISSUEKB_JUDGE_URL names a judge, the report and its best candidates are sent there.

    \b
    Examples:
      issuekb triage 212 --explain
      issuekb triage --title 'Plan fails after upgrade' --body-file report.md
      issuekb triage 212 --post
      issuekb triage --event "$GITHUB_EVENT_PATH" --post
    """
    draft, online = title is not None or body_file is not None, post or dry_run
    if [issue is not None, event_file is not None, draft].count(True) != 1:
        raise click.UsageError("Give one of ISSUE, --event FILE, or --title with --body-file.")
    if draft and online:
        raise click.UsageError("--post and --dry-run need an issue on GitHub: give ISSUE or --event FILE.")
    context.config = context.config.with_thresholds(threshold, answer_threshold)

    from issuekb.judge.judge import Judge
    from issuekb.problems.known import KnownProblems
    from issuekb.triage.event import read_event
    from issuekb.triage.offline import unposted_outcome
    from issuekb.triage.outcome import Outcome, tell_runner

    event = read_event(event_file) if event_file else None
    titles: dict[Ref, str] = {}
    if event and event.report is None:
        outcome = Outcome.skipped("This is a pull request.")
    else:
        with context.store(create=online) as store:
            judge = None if no_judge else Judge.if_set(store, context.config, warn)
            config, judging = context.config, judge.judgements if judge else None
            report = event.report if event else None
            if online:
                from issuekb.github.client import connect
                from issuekb.triage.delivery import Delivery

                ref = report.ref if report else context.issue(issue or "", store, repo)
                outcome = Delivery(connect(), store, config, warn, consult or None, dry_run, judging).answer(
                    ref, event
                )
            else:
                if issue is not None:
                    report = store.require_thread(context.issue(issue, store, repo))
                report = report or _draft(context, store, repo, title, body_file)
                outcome = unposted_outcome(
                    store, config, report, consult, judging, warn, is_event=bool(event)
                )
            if judge:
                outcome = replace(outcome, judge_warnings=tuple(judge.warnings))
            if explain:
                problems = KnownProblems(store, config)
                titles = {each.ref: problems.thread(each.ref).title for each in _candidates(outcome)}
    tell_runner(outcome)
    (_print_record if as_json else _print_text)(outcome, titles if explain else None)


def _draft(
    context: Context, store: "Store", repo: str | None, title: str | None, body_file: Path | None
) -> Thread:
    from issuekb.decoding import read_text

    name = context.repository(store, repo, "Name the report's repository with --repo OWNER/REPO.")
    body = read_text(body_file, limits.BODY_CHARACTERS) if body_file else ""
    return naming.draft(store, name, title or "", body)


def _candidates(outcome: "Outcome") -> list["Match"]:
    shown = {each.ref for each in outcome.suggestion.matches}
    return [
        *outcome.suggestion.matches,
        *(each for each in outcome.suggestion.ranked if each.ref not in shown),
    ]


def _print_record(outcome: "Outcome", titles: dict[Ref, str] | None) -> None:
    from issuekb.triage.outcome import match_fields

    suggestion = outcome.suggestion
    record: dict[str, object] = {
        "comment": suggestion.comment,
        "matches": [match_fields(each) for each in suggestion.matches],
        "release_lines": list(map(asdict, suggestion.release_lines)),
        "level": suggestion.level,
        "result": outcome.result,
        "reason": suggestion.reason,
        "url": outcome.url,
    }
    if outcome.judge_warnings:
        record["judge_warnings"] = outcome.judge_warnings
    if titles is not None:
        record["candidates"] = [
            {**match_fields(each), "title": titles[each.ref], "signals": dict(each.signals)}
            for each in _candidates(outcome)
        ]
    print_json(record)


def _print_text(outcome: "Outcome", titles: dict[Ref, str] | None) -> None:
    if outcome.suggestion.comment:
        click.echo(plain(outcome.suggestion.comment), nl=False)
    note(outcome.headline)
    if not titles:
        return
    click.secho("\nCandidates: confidence, tier if shown, and what each signal adds to the score", bold=True)
    for match in _candidates(outcome):
        tier = match.tier if match in outcome.suggestion.matches else "not shown"
        click.echo(f"{match.confidence:5.2f}  {tier:<10}  {match.ref} {one_line(titles[match.ref])[:100]}")
        reason = match.reason
        shared = dict.fromkeys(
            filter(None, (reason.error, *reason.resources, *reason.attributes, *reason.words))
        )
        signals = (f"{name} {value:+.2f}" for name, value in match.signals)
        for heading, items in (
            ("evidence", sorted(match.evidence)),
            ("signals", signals),
            ("shared", shared),
        ):
            if listed := one_line(", ".join(items)):
                click.echo(f"{'':7}{heading:<12}{listed}")
