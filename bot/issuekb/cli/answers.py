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
    from issuekb.service.answers import leading_answers
    from issuekb.terminal.answer import print_answer
    from issuekb.terminal.lists import print_heading
    from issuekb.terminal.screen import Terminal

    listed, terminal = 0, Terminal()
    with context.store() as store, store.atomic():
        name = store.require_repository(repo).name if repo else None
        threads = (
            iter([store.require_thread(context.issue(issue, store, name))]) if issue else store.threads(name)
        )
        for thread, answer, lead in leading_answers(store, context.config, threads):
            listed += 1
            if as_json:
                print_json(
                    {
                        "repository": thread.repository,
                        "number": thread.number,
                        "comment_id": lead.comment_id,
                        "kind": lead.kind,
                        "text": lead.text,
                        "url": lead.url,
                        "link_only": lead.advice.link_only if lead.advice else None,
                        "cautions": list(lead.advice.cautions) if lead.advice else [],
                    }
                )
            else:
                print_heading(terminal, thread, "")
                print_answer(terminal, answer, others=False)
                terminal.line()
    if not listed:
        note("No answers found.")
