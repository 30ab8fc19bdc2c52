"""`issuekb export`."""

import gzip
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path

import click

from issuekb.atomic_write import atomic_write
from issuekb.cli.context import Context, RepositoryType, counted, note, print_json
from issuekb.failure import IssuekbError
from issuekb.render.plain import inert_json


@click.command("export")
@click.option("-R", "--repo", type=RepositoryType(), help="Only this repository.")
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False, readable=False, allow_dash=True),
    default="-",
    help="Write this file instead of standard output, gzipped if it ends in .gz.",
)
@click.pass_obj
def command(context: Context, repo: str | None, out: Path) -> None:
    """Write the stored issues, one JSON object a line.

    Importing the result restores them, with each repository's changelogs, guides and release notes, who
    may write to it, whether it is private, and the judge's verdicts.

    \b
    Examples:
      issuekb export --out threads.jsonl.gz
      issuekb export --repo owner/repo | jq .title
    """
    from issuekb.dumps.files import export_records

    with context.store(indexed=False) as store, store.atomic():
        records = export_records(store, repo)
        if out == Path("-"):
            for record in records:
                print_json(record)
        elif out.exists() and out.samefile(context.db):
            raise click.UsageError("--out names the database itself. Choose another file.")
        else:
            note(f"Wrote {counted(_write(records, out), 'issue')} to {out}.")


def _write(records: Iterable[Mapping[str, object]], out: Path) -> int:
    """Replace a file only once the new one is whole. A device or a pipe is written in place."""
    in_place = out.exists() and not out.is_file()
    count = 0
    try:
        with (
            out.open("wb") if in_place else atomic_write(out.resolve()) as file,
            # With no name or time in the header, the same data gives the same bytes.
            gzip.GzipFile("", "wb", 6, file, mtime=0) if out.suffix == ".gz" else nullcontext(file) as stream,
        ):
            for record in records:
                stream.write(f"{inert_json(record)}\n".encode())
                count += "number" in record
    except OSError as error:
        raise IssuekbError(
            f"Cannot write {out} ({error.strerror}). Check its folder and the disk."
        ) from error
    return count
