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

    The answer comes from every report in the issue's group.

    \b
    Examples:
      issuekb show 212
      issuekb show 212 --thread
      issuekb show https://github.com/owner/repo/issues/212
      issuekb show owner/repo#212 --json | jq -r .fixed_in
    """
    from issuekb.problems.known import KnownProblems
    from issuekb.problems.transcript import transcript
    from issuekb.render.fields import answer_fields
    from issuekb.render.terminal.answer import print_problem
    from issuekb.render.terminal.screen import Terminal
    from issuekb.render.terminal.thread import print_thread

    config = context.config
    with context.store() as store, store.atomic():
        problems, ref = KnownProblems(store, config), context.issue(issue, store, repo)
        problem, thread = problems.of(ref), problems.thread(ref)
    posts = transcript(config, thread) if whole else []
    if config.curation.ignores(thread):
        note(f"The config ignores {thread.ref}, so no answer is taken from it.")
    if as_json:
        issue_fields = {
            "title": thread.title,
            "url": thread.url,
            "state": thread.state,
            "status": problem.status,
        }
        record = {
            **answer_fields(problem.answer_for(ref)),
            **issue_fields,
            "group": [each.ref.number for each in problem.reports],
        }
        print_json({**record, "posts": [asdict(each) for each in posts]} if whole else record)
    else:
        terminal = Terminal()
        print_problem(terminal, thread, problem)
        print_thread(terminal, posts)
