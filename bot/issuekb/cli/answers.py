"""`issuekb answers`."""

import click

from issuekb.cli.context import Context, RepositoryType, json_option, note, print_json


@click.command("answers")
@click.argument("issue", required=False)
@click.option("-R", "--repo", type=RepositoryType(), help="Only this repository.")
@json_option
@click.pass_obj
def command(context: Context, issue: str | None, repo: str | None, as_json: bool) -> None:
    """List the leading answer of each thread that has one.

    Its kind is workaround, solution, explanation or fixed. Each thread is read alone; `show` draws on the
    whole group.

    \b
    Examples:
      issuekb answers 212
      issuekb answers --json | jq -r 'select(.kind == "solution") | .url'
    """
    from issuekb.problems.known import KnownProblems
    from issuekb.problems.leads import lead_of
    from issuekb.render.terminal.answer import print_answer
    from issuekb.render.terminal.lists import print_heading
    from issuekb.render.terminal.screen import Terminal

    listed, terminal = 0, Terminal()
    with context.store() as store, store.atomic():
        problems = KnownProblems(store, context.config)
        for ref in context.issues(issue, store, repo):
            problem = problems.alone(ref)
            if not (lead := lead_of(problem)):
                continue
            listed += 1
            if as_json:
                print_json(
                    {
                        "repository": problem.home.repository,
                        "number": ref.number,
                        "comment_id": lead.comment_id,
                        "kind": lead.kind,
                        "text": lead.text,
                        "url": lead.url,
                        "link_only": lead.advice.link_only if lead.advice else None,
                        "cautions": list(lead.advice.cautions) if lead.advice else [],
                    }
                )
            else:
                print_heading(terminal, problems.thread(ref), "")
                print_answer(terminal, problem.answer, others=False)
                terminal.line()
    if not listed:
        note("No answers found.")
