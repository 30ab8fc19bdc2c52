"""`issuekb faq`."""

from pathlib import Path

import click

from issuekb.cli.context import Context, RepositoryType, counted, note, progress_bars, warn


@click.command("faq")
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(path_type=Path, readable=False),
    help="The folder to write into. Files that issuekb did not write are left alone.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["html", "markdown"]),
    default="html",
    show_default=True,
    help="A static site, or one page, known-issues.md, for your own docs.",
)
@click.option(
    "-R", "--repo", "repos", type=RepositoryType(), multiple=True, help="Only this repository. Repeatable."
)
@click.pass_obj
def command(context: Context, out: Path, form: str, repos: tuple[str, ...]) -> None:
    """Write the known problems as a searchable site.

    The site needs no server and makes no outside request. Private repositories are left out unless the
    config lists them in allow_private.

    \b
    Examples:
      issuekb faq --out site
      issuekb faq --out docs/guides --format markdown --repo owner/repo
    """
    from issuekb.render.faq.markdown_page import write_markdown_page
    from issuekb.render.faq.site import write_site
    from issuekb.service.faq import collect

    with context.store() as store, store.atomic(), progress_bars() as progress:
        faq = collect(store, context.config, repos, progress)
    for name in faq.withheld:
        warn(f"{name} is private, so it is left out. To publish it, list it in allow_private in the config.")
    write = write_site if form == "html" else write_markdown_page
    page = write(faq, out.expanduser())
    note(f"Wrote {counted(len(faq.entries), 'known problem')} to {page}")
