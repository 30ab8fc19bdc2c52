"""`issuekb review`."""

import sys
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, counted, note, progress_bars, warn
from issuekb.failure import IssuekbError

if TYPE_CHECKING:
    from issuekb.config import Config
    from issuekb.review.questions import Topic
    from issuekb.review.session import ReviewSession
    from issuekb.store.source import Store


@click.command("review")
@click.option("-R", "--repo", type=RepositoryType(), help="The repository, if the database has several.")
@click.option(
    "--only",
    type=click.Choice(["pairs", "cleanup", "answers"]),
    multiple=True,
    help="Ask only this kind of question. Repeat it for more.",
)
@click.option("--skipped", is_flag=True, help="Ask the questions that were skipped, too.")
@click.option(
    "--gh", is_flag=True, help="Ask nothing, and print the `gh` commands for the accepted clean-ups."
)
@click.pass_obj
def command(context: Context, repo: str | None, only: tuple["Topic", ...], skipped: bool, gh: bool) -> None:
    """Settle open questions, one key each.

    It asks first for the answers to the most reported problems, then about probable duplicates and issues
    that could be closed. Each decision is saved in the config at once. Nothing is sent to GitHub.

    \b
    Examples:
      issuekb review
      issuekb review --only pairs
      issuekb review --gh > close.sh
    """
    from issuekb.config.file import ConfigFile
    from issuekb.index.build import require_model
    from issuekb.review.keys import KeyLoop
    from issuekb.review.questions import TOPICS
    from issuekb.review.session import ReviewSession

    if not (gh or (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())):
        raise IssuekbError("A review needs a terminal. In a script or a pipe, use `issuekb curate`.")
    file = ConfigFile(context.config_path)
    with context.store() as store:
        config = context.config = file.load()
        name = context.indexed_repository(store, repo)
        require_model(store, config.model)
        if gh:
            _print_commands(store, config, name)
            return
        with progress_bars() as progress:
            review = ReviewSession(store, file, name, only or TOPICS, progress, with_skipped=skipped)
        if review.question is None:
            note(
                "There is nothing to ask." + " Try --skipped." * bool(config.curation.skipped and not skipped)
            )
            return
        KeyLoop(store, review).run()
        context.config = review.config
        _sum_up(store, review, name)


def _print_commands(store: "Store", config: "Config", repository: str) -> None:
    from issuekb.cleanup.commands import close_command
    from issuekb.review.accepted import accepted_closables

    with progress_bars() as progress:
        listed, lapsed = accepted_closables(store, config, repository, progress)
    for each in listed:
        click.echo(close_command(each))
    for issue in lapsed:
        warn(f"{issue} is no longer on the clean-up list, so there is no command for it. Look at it again.")
    if not (listed or lapsed):
        note("No open issue has been accepted for closing.")


def _sum_up(store: "Store", review: "ReviewSession", repository: str) -> None:
    from issuekb.cleanup.commands import close_command
    from issuekb.curation.needs import reach
    from issuekb.review.calibration import calibrate

    if not review.steps:
        note("\nNothing was changed.")
        return
    skips = sum(bool(step.option.saves.skipped) for step in review.steps)
    saved = counted(len(review.steps) - skips, "decision") + f" and {counted(skips, 'skip')}" * bool(skips)
    note(f"\nSaved {saved} in {review.file.path}. Commit it for the Action.")
    if answered := review.answered():
        answers, reporters = reach(store, review.config, repository, answered)
        these = "This answer" if answers == 1 else f"These {answers:,} answers"
        note(f"{these} would have reached {reporters:,} of last year's reporters.")
    if joined := sum(bool(step.option.saves.merge) for step in review.steps):
        note(f"{counted(joined, 'report')} now {'has' if joined == 1 else 'have'} a confirmed problem.")
    found = calibrate(store, review.config, repository)
    if found.decided:
        when = f"After {counted(found.needed, 'more pair')}," if found.needed else "Now"
        note(f"{when} `issuekb backtest` can say how right each threshold is.")
    if accepted := review.to_close():
        note("\nNothing was closed. To do that, run these. `issuekb review --gh` prints them again.\n")
        for each in accepted:
            click.echo(close_command(each))
