"""`issuekb workarounds`."""

from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, counted, json_option, note, print_json
from issuekb.render.plain import one_line, plain

if TYPE_CHECKING:
    from issuekb.problems.records import Advice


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
    from issuekb.problems.known import KnownProblems
    from issuekb.render.fields import workaround_fields

    config = context.config
    listed = 0
    with context.store() as store:
        problems = KnownProblems(store, config)
        for ref in context.issues(issue, store, repo):
            found = problems.workarounds(ref)
            if found and not as_json:
                click.secho(one_line(f"{ref} {problems.thread(ref).title}"), bold=True)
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
        "" if workaround.is_vouched else "not vouched for",
    ]
    words = "" if workaround.link_only in ("secret", "links-only") else workaround.markdown
    steps = [f"    | {line}" for line in plain(words).splitlines()]
    heading = [f"  {one_line(each)}" for each in (workaround.url, ", ".join(filter(None, marks)))]
    return "\n".join([*heading, *steps, ""])
