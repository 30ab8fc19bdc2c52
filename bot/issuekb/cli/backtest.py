"""`issuekb backtest`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import (
    Context,
    RepositoryType,
    answer_threshold_option,
    counted,
    json_option,
    note,
    print_json,
    progress_bars,
    threshold_option,
    warn,
)
from issuekb.config import Config
from issuekb.failure import IssuekbError
from issuekb.render.plain import plain

if TYPE_CHECKING:
    from issuekb.replay.backtest import Questions
    from issuekb.store.source import Store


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
@click.option(
    "--judge",
    "sample",
    type=click.IntRange(min=1),
    metavar="N",
    help="Replay only a sample of N issues, with the judge and without it. Each takes one request.",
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
    sample: int | None,
    threshold: float | None,
    answer_threshold: float | None,
    as_json: bool,
) -> None:
    """Replay history to see how often the bot would have been right.

    \b
    Examples:
      issuekb backtest
      issuekb backtest --truth duplicates.csv --predictions predictions.jsonl
      issuekb backtest --judge 100
    """
    from issuekb.replay import truth as known
    from issuekb.replay.backtest import predictions, summarise
    from issuekb.replay.print_backtest import report_lines
    from issuekb.review.calibration import calibrate
    from issuekb.review.print_calibration import calibration_lines

    config = context.config.with_thresholds(threshold, answer_threshold)
    thresholds = config.comment.thresholds
    pairs = known.read_pairs(truth) if truth else None
    if out and not out.parent.is_dir():
        raise IssuekbError(f"Cannot write {out}: there is no folder {out.parent}.")
    with context.store() as store, store.atomic():
        name = context.indexed_repository(store, repo)
        if pairs is None:
            pairs = known.marked_pairs(store, name, config.curation)
        questions = known.questions(store, name, pairs)
        if sample:
            _try_the_judge(store, config, name, questions, sample, out, as_json)
            return
        with progress_bars() as progress:
            predicted = list(predictions(store, config, name, progress))
        if out:
            out.write_text("".join(json.dumps(each.record(thresholds)) + "\n" for each in predicted), "utf-8")
        summary = summarise(store, name, predicted, questions, thresholds)
        decided = calibrate(store, config, name)
        if as_json:
            print_json({**asdict(summary), "decisions": asdict(decided)})
        else:
            lines = [*report_lines(store, summary), *calibration_lines(decided, thresholds)]
            click.echo(plain("\n".join(lines)))


def _try_the_judge(
    store: "Store",
    config: Config,
    name: str,
    questions: "Questions",
    size: int,
    out: Path | None,
    as_json: bool,
) -> None:
    from issuekb.judge import trial
    from issuekb.judge.judge import Judge
    from issuekb.judge.print_trial import trial_lines

    judge = Judge.required(store, config, warn, name)
    sample = trial.replays(store, config, name, trial.sample_of(store.numbers(name), questions, size))
    note(f"{counted(trial.requests_needed(judge, sample), 'request')} for {counted(len(sample), 'issue')}.")
    with progress_bars() as progress:
        results = list(trial.tried(judge, config, sample, progress))
    if out:
        out.write_text("".join(json.dumps(each.record()) + "\n" for each in results), "utf-8")
    summary = trial.summarise_trial(name, judge, results, questions)
    print_json(asdict(summary)) if as_json else click.echo(plain("\n".join(trial_lines(summary))))
