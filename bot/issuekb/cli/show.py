"""`issuekb show`."""

from dataclasses import asdict

import click

from issuekb.cli.context import Context, RepositoryType, json_option, note, print_json


@click.command("show")
@click.argument("issue")
@click.option("-R", "--repo", type=RepositoryType(), help="The repository that a bare number refers to.")
@click.option("--thread", "whole", is_flag=True, help="Also print the report and every comment.")
@json_option
@click.pass_obj
def command(context: Context, issue: str, repo: str | None, whole: bool, as_json: bool) -> None:
    """Print one problem whole: errors, answer and reports.

    The answer is drawn from every report in the issue's group.

    \b
    Examples:
      issuekb show 212
      issuekb show 212 --thread
      issuekb show https://github.com/owner/repo/issues/212
      issuekb show owner/repo#212 --json | jq -r .fixed_in
    """
    from issuekb.render.fields import answer_fields
    from issuekb.service.problems import problem_of
    from issuekb.service.transcript import transcript
    from issuekb.terminal.answer import print_problem
    from issuekb.terminal.screen import Terminal
    from issuekb.terminal.thread import print_thread

    config = context.config
    with context.store() as store, store.atomic():
        problem = problem_of(store, config, context.issue(issue, store, repo))
        posts = transcript(store, config, problem.thread) if whole else []
    thread, answer = problem.thread, problem.answer
    if config.curation.ignores(thread):
        note(f"The config ignores {thread.ref}, so nothing is drawn from it.")
    if as_json:
        issue_fields = {"title": thread.title, "url": thread.url, "state": thread.state}
        record = {**answer_fields(answer), **issue_fields, "group": [each.number for each in problem.reports]}
        print_json({**record, "posts": [asdict(each) for each in posts]} if whole else record)
    else:
        terminal = Terminal()
        print_problem(terminal, thread, answer, problem.reports)
        print_thread(terminal, posts)
