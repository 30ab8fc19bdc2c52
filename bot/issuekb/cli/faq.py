"""`issuekb faq`."""

import re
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
@click.option(
    "--base-url",
    metavar="URL",
    help="Where the site will be published. With it, a sitemap and an Atom feed are written too.",
)
@click.pass_obj
def command(context: Context, out: Path, form: str, repos: tuple[str, ...], base_url: str | None) -> None:
    """Write the known problems as a searchable site.

    The site needs no server and makes no outside request. Private repositories are left out unless the
    config lists them in allow_private. One that may be private is written only if it is named with --repo,
    or is the only one.

    \b
    Examples:
      issuekb faq --out site
      issuekb faq --out docs/guides --format markdown --repo owner/repo
    """
    from issuekb.config.settings import WEB_FOLDER
    from issuekb.faq.collection import collect
    from issuekb.faq.markdown_page import write_markdown_page
    from issuekb.faq.site import write_site

    if base_url is not None and not re.fullmatch(WEB_FOLDER, base_url):
        raise click.BadParameter("write it like https://owner.github.io/repo/", param_hint="--base-url")
    with context.store() as store, store.atomic(), progress_bars() as progress:
        faq = collect(store, context.config, repos, progress)
        withheld = [store.require_repository(name).why_private for name in faq.withheld]
    for why in withheld:
        warn(f"{why}, so it is left out. To publish it, list it in allow_private in the config.")
    if form == "html":
        page = write_site(faq, out.expanduser(), base_url or context.config.faq.base_url)
    else:
        page = write_markdown_page(faq, out.expanduser())
    note(f"Wrote {counted(len(faq.entries), 'known problem')} to {page}")
