"""`issuekb judge`."""

import time
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import (
    Context,
    RepositoryType,
    counted,
    json_option,
    note,
    print_json,
    progress_bars,
    warn,
)

if TYPE_CHECKING:
    from issuekb.judge.questions import JudgeQuestion
    from issuekb.review.questions import Topic
    from issuekb.store.rulings import Ruling

_TOPICS = ("pairs", "cleanup", "answers")
_RELATIONS = {
    "same": "is the same problem as",
    "answer": "is another problem, but answered in",
    "useful": "is only related to",
    "noise": "is unrelated to",
}


@click.command("judge")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Send at most N requests.")
@click.option("--max-minutes", type=click.FloatRange(min=0), metavar="N", help="Stop after about this long.")
@click.option("-R", "--repo", type=RepositoryType(), help="The repository, if the database has several.")
@click.option(
    "--only",
    "topics",
    type=click.Choice(_TOPICS),
    multiple=True,
    default=_TOPICS,
    help="Ask only questions of this kind.",
)
@click.option("--dry-run", is_flag=True, help="Say how many requests it would take, and send none.")
@click.option(
    "--undo", is_flag=True, help="Take all its verdicts out of groups, the clean-up list and the FAQ."
)
@json_option
@click.pass_obj
def command(
    context: Context,
    limit: int | None,
    max_minutes: float | None,
    repo: str | None,
    topics: tuple["Topic", ...],
    dry_run: bool,
    undo: bool,
    as_json: bool,
) -> None:
    """Have a language model work through the questions of `review`.

    Its verdicts count in groups, the clean-up list and the FAQ, unless a maintainer decides otherwise.
    ISSUEKB_JUDGE_URL, ISSUEKB_JUDGE_MODEL and ISSUEKB_JUDGE_KEY name it. The next run carries on.

    \b
    Examples:
      issuekb judge --limit 200 --dry-run
      issuekb judge --limit 50 --only pairs
      issuekb judge --undo
    """
    if undo and (limit or dry_run):
        raise click.UsageError("--undo takes neither --limit nor --dry-run.")
    if not (undo or limit):
        raise click.UsageError("Say how many requests it may send, with --limit N.")

    from issuekb.judge.judge import Judge
    from issuekb.judge.questions import ask_all, schedule
    from issuekb.review.questions import open_questions
    from issuekb.store.rulings import RulingTable

    started, config = time.monotonic(), context.config
    with context.store(write=not dry_run) as store:
        name = context.indexed_repository(store, repo)
        if limit is None:
            RulingTable(store).discard(name)
            note(f"Groups, the clean-up list and the FAQ of {name} now do without the judge.")
            return
        judge = Judge.required(store, config, warn, name)
        if max_minutes is not None:
            judge.deadline = started + 60 * max_minutes
        with progress_bars() as progress:
            planned = schedule(store, judge, open_questions(store, config, name, topics, progress), limit)
        questions, requests = counted(len(planned.asked), "question"), counted(planned.requests, "request")
        note(f"{requests} for {questions}. {'More' if planned.has_more else 'No more'} are waiting.")
        if dry_run or not (planned.asked or judge.is_out_of_time):
            return
        with progress_bars() as progress:
            ruled = list(ask_all(store, judge, planned.asked, progress))
    for question, ruling in ruled:
        print_json(_record(question, ruling)) if as_json else click.echo(_line(question, ruling))
    tokens = f", for {counted(judge.spent.tokens, 'token')}" if judge.spent.tokens else ""
    note(f"The judge ruled on {len(ruled):,} of {questions}{tokens}.")
    if judge.is_out_of_time:
        note("The time is up. The next run carries on.")


def _record(question: "JudgeQuestion", ruling: "Ruling") -> dict[str, object]:
    is_pair = question.subject == "pair"
    return {
        "repository": question.report.repository,
        "number": question.report.number,
        "topic": question.topic,
        "older": question.candidate.number if is_pair else None,
        "verdict": ruling.verdict if is_pair else None,
        "comment_id": ruling.comment_id,
    }


def _line(question: "JudgeQuestion", ruling: "Ruling") -> str:
    issue = f"#{question.report.number}"
    if question.subject == "pair":
        return f"{issue} {_RELATIONS[ruling.verdict]} #{question.candidate.number}"
    if not ruling.offered:
        return f"{issue} stays as it was: the judge did not take up the question"
    chosen = next((each for each in question.comments if each.comment_id == ruling.comment_id), None)
    if chosen is None:
        return f"{issue} is answered by none of the comments that were proposed"
    return f"{issue} is answered by {chosen.issue.number}#issuecomment-{chosen.comment_id}"
