"""`issuekb backtest`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from issuekb.cli.context import (
    Context,
    RepositoryType,
    answer_threshold_option,
    json_option,
    print_json,
    progress_bars,
    threshold_option,
)
from issuekb.failure import IssuekbError
from issuekb.render.plain import plain


@click.command("backtest")
@click.option("--repo", type=RepositoryType(), help="The repository to replay, if the database has several.")
@click.option(
    "--truth",
    type=click.Path(path_type=Path, dir_okay=False),
    help="A CSV file of `duplicate,original` to score by, instead of the repository's own marks.",
)
@click.option(
    "--predictions",
    "out",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write a line of JSON for each issue to this file: `ranked`, `confidences`, `shown` and `level`.",
)
@threshold_option
@answer_threshold_option
@json_option
@click.pass_obj
def command(
    context: Context,
    repo: str | None,
    truth: Path | None,
    out: Path | None,
    threshold: float | None,
    answer_threshold: float | None,
    as_json: bool,
) -> None:
    """Replay history to see how often the bot would have been right.

    \b
    Examples:
      issuekb backtest
      issuekb backtest --truth duplicates.csv --predictions predictions.jsonl
    """
    from issuekb.service import truth as known
    from issuekb.service.backtest import predictions, replayable, summarise
    from issuekb.service.review.calibration import calibrate
    from issuekb.terminal.backtest import report_lines
    from issuekb.terminal.calibration import calibration_lines

    config = context.config.with_thresholds(threshold, answer_threshold)
    thresholds = config.comment.thresholds
    pairs = known.read_pairs(truth) if truth else None
    if out and not out.parent.is_dir():
        raise IssuekbError(f"Cannot write {out}: there is no folder {out.parent}.")
    with context.store() as store, store.atomic():
        chosen = repo or context.default_repository(store)
        if not chosen:
            raise click.UsageError("Name the repository to replay with --repo.")
        name = replayable(store, chosen)
        with progress_bars() as progress:
            predicted = list(predictions(store, config, name, progress))
        if out:
            out.write_text("".join(json.dumps(each.record(thresholds)) + "\n" for each in predicted), "utf-8")
        if pairs is None:
            pairs = known.marked_pairs(store, name, config.curation)
        summary = summarise(store, name, predicted, known.questions(store, name, pairs), thresholds)
        decided = calibrate(store, config, name)
        if as_json:
            print_json({**asdict(summary), "decisions": asdict(decided)})
        else:
            lines = [*report_lines(store, summary), *calibration_lines(decided, thresholds)]
            click.echo(plain("\n".join(lines)))
