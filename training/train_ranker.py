"""Trains the ranker: `python -m training.train_ranker DATA CORPORA INDEXES`."""

import csv
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from issuekb.config import Config
from issuekb.dumps.files import read_threads
from issuekb.failure import IssuekbError
from issuekb.index.build import build
from issuekb.matching.ranker import WEIGHTS
from issuekb.replay.truth import Pair, read_pairs
from issuekb.store.database import open_store
from training.command import FOLDER, Command
from training.fit_ranker import fit
from training.ranker_examples import Example, examples


def indexed(dump: Path, indexes: Path) -> Path:
    """The database of a dump, named after its folder. Indexing takes minutes, so it is kept."""
    path = indexes / f"{dump.parent.name}.db"
    with open_store(path, create=True) as store:
        store.save_threads(read_threads(dump))
        build(store, Config())
    return path


def real_trackers(data: Path) -> list[str]:
    return sorted(path.parent.name for path in data.glob("labels/duplicates/*/judged.csv"))


def labelled_examples(data: Path, corpora: Path, indexes: Path) -> Iterator[Example]:
    real = [
        (corpora / name / "threads.jsonl.gz", data / "labels/duplicates" / name)
        for name in real_trackers(data)
    ]
    if not real:
        raise IssuekbError(f"{data} holds no labels. Name the data folder of a checkout.")
    invented = [(dump, dump.parent) for dump in sorted(data.glob("training/*/threads.jsonl"))]
    for dump, labels in (*real, *invented):
        is_invented = labels == dump.parent
        judged = {} if is_invented else _judged(labels / "judged.csv")
        with open_store(indexed(dump, indexes)) as store, store.atomic():
            pairs = read_pairs(labels / "duplicates.csv")
            yield from examples(store, store.repositories()[0].name, pairs, judged, invented=is_invented)


def _judged(path: Path) -> dict[Pair, str]:
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    return {(int(row["issue"]), int(row["older"])): row["verdict"] for row in rows}


@click.command(cls=Command)
@click.argument("data", type=FOLDER)
@click.argument("corpora", type=FOLDER)
@click.argument("indexes", type=click.Path(file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
def main(data: Path, corpora: Path, indexes: Path, out: Path) -> None:
    """Train on the labels in DATA and the dumps in CORPORA, keeping their databases in INDEXES."""
    found = list(labelled_examples(data, corpora, indexes))
    out.write_text(json.dumps(asdict(fit(found)), indent=1) + "\n", encoding="utf-8")
    click.echo(f"Trained on {len(found):,} replayed issues and wrote {out}.", err=True)


if __name__ == "__main__":
    main()
