"""`issuekb workarounds`."""

from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, counted, json_option, note, print_json
from issuekb.render.plain import one_line, plain

if TYPE_CHECKING:
    from issuekb.answers.records import Advice


@click.command("workarounds")
@click.argument("issue", required=False)
@click.option("-R", "--repo", type=RepositoryType(), help="Only this repository.")
@json_option
@click.pass_obj
def command(context: Context, issue: str | None, repo: str | None, as_json: bool) -> None:
    """List every workaround, best first within an issue.

    A workaround that several people wrote down is listed each time; `show` merges them.

    \b
    Examples:
      issuekb workarounds
      issuekb workarounds 212
      issuekb workarounds --repo owner/repo --json | jq -r .url
    """
    from issuekb.render.fields import workaround_fields
    from issuekb.service.answers import thread_workarounds

    config = context.config
    listed = 0
    with context.store() as store:
        name = store.require_repository(repo).name if repo else None
        ref = context.issue(issue, store, name) if issue else None
        for thread in [store.require_thread(ref)] if ref else store.threads(name):
            found = thread_workarounds(store, config, thread)
            if found and not as_json:
                click.secho(one_line(f"{thread.ref} {thread.title}"), bold=True)
            for each in found:
                listed += 1
                if as_json:
                    print_json(workaround_fields(each))
                else:
                    click.echo(_described(each))
    if not listed:
        note("No workarounds found.")


def _described(workaround: "Advice") -> str:
    marks = [
        f"by {workaround.author}{' (maintainer)' if workaround.by_maintainer else ''}",
        "pinned" if workaround.pinned else "",
        counted(workaround.confirmations, "confirmation") if workaround.confirmations else "",
        "has a caveat" if workaround.partial else "",
        f"caution: {' and '.join(workaround.cautions)}" if workaround.cautions else "",
        f"not quoted: {workaround.link_only}" if workaround.link_only else "",
    ]
    steps = [f"    | {line}" for line in plain(workaround.quote or "").splitlines()]
    heading = [f"  {one_line(each)}" for each in (workaround.url, ", ".join(filter(None, marks)))]
    return "\n".join([*heading, *steps, ""])
