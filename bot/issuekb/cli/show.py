"""`issuekb show`."""

import click

from issuekb.cli.context import Context, RepositoryType, json_option, note, print_json


@click.command("show")
@click.argument("issue")
@click.option("-R", "--repo", type=RepositoryType(), help="The repository that a bare number refers to.")
@json_option
@click.pass_obj
def command(context: Context, issue: str, repo: str | None, as_json: bool) -> None:
    """Print one problem whole: errors, answer and reports.

    The answer is drawn from every report in the issue's group.

    \b
    Examples:
      issuekb show 212
      issuekb show https://github.com/owner/repo/issues/212
      issuekb show owner/repo#212 --json | jq -r .fixed_in
    """
    from issuekb.render.fields import answer_fields
    from issuekb.service.problems import problem_of
    from issuekb.terminal.answer import print_problem
    from issuekb.terminal.screen import Terminal

    config = context.config
    with context.store() as store, store.atomic():
        problem = problem_of(store, config, context.issue(issue, store, repo))
    thread, answer = problem.thread, problem.answer
    if config.curation.ignores(thread):
        note(f"The config ignores {thread.ref}, so nothing is drawn from it.")
    if as_json:
        issue_fields = {"title": thread.title, "url": thread.url, "state": thread.state}
        print_json(
            {**answer_fields(answer), **issue_fields, "group": [each.number for each in problem.reports]}
        )
    else:
        print_problem(Terminal(), thread, answer, problem.reports)
