"""`issuekb demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from issuekb import bundled
from issuekb.cli.context import counted, note, progress_bars
from issuekb.config import Config
from issuekb.render.plain import plain
from issuekb.threads import Thread, now

if TYPE_CHECKING:
    from issuekb.store.source import Store


@click.command("demo")
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path, readable=False),
    default="issuekb-demo",
    show_default=True,
    help="The folder for the FAQ.",
)
def command(out: Path) -> None:
    """Answer two new reports on an invented tracker, and write its FAQ.

    It needs no token, and uses neither your database nor your config. The first run downloads the embedding
    model.

    \b
    Examples:
      issuekb demo
      issuekb demo --out /tmp/faq
    """
    from issuekb.faq.collection import collect
    from issuekb.faq.site import write_site
    from issuekb.store.database import open_store
    from issuekb.sync.refresh import refresh
    from issuekb.triage.suggestion import suggest

    config = Config()
    with TemporaryDirectory() as scratch, open_store(Path(scratch, "demo.db"), create=True) as store:
        repository = _load_sample(store)
        issues, _ = store.counts(repository)
        note(f"Indexing {counted(issues, 'invented issue')} of {repository}.")
        with progress_bars() as progress:
            refresh(store, config, progress)
        number = max(store.numbers(repository)) + 1
        reports = [_new_report(repository, number, each) for each in ("new-report.md", "upgrade-report.md")]
        comments = [suggest(store, config, each).comment for each in reports]
        faq = collect(store, config)
    for report, comment in zip(reports, comments, strict=True):
        note(f"\nA new report arrives: {report.title}\nIt would get {'this' if comment else 'no'} comment.\n")
        if comment:
            click.echo(plain(comment))
    page = write_site(faq, out.expanduser())
    note(f"\nThe FAQ has {counted(len(faq.entries), 'known problem')}. Open {page.resolve().as_uri()}")


def _load_sample(store: "Store") -> str:
    from issuekb.dumps.files import read_threads
    from issuekb.dumps.guides import read_guides
    from issuekb.store.releases import ReleaseTables

    store.save_threads(read_threads(bundled.SAMPLE / "threads.jsonl"))
    repository = store.repositories()[0].name
    store.save_repository(repository, changelog=(bundled.SAMPLE / "CHANGELOG.md").read_text(encoding="utf-8"))
    ReleaseTables(store).save_guides(repository, read_guides(bundled.SAMPLE, Config.guides))
    return repository


def _new_report(repository: str, number: int, file: str) -> Thread:
    heading, _, body = (bundled.SAMPLE / file).read_text(encoding="utf-8").partition("\n")
    return Thread(repository, number, heading.removeprefix("# "), now(), body.strip())
