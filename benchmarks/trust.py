"""How much labelled advice the trust rules let the bot quote: `python -m benchmarks.trust TRACKER DATABASE`.

DATABASE holds that tracker. Every labelled comment counts, whether or not the models would find it.
"""

import json
from collections import Counter
from pathlib import Path

import click

from benchmarks.answers import LABELS, share
from issuekb.answers.advice import advice_from
from issuekb.answers.assessment import Assessed
from issuekb.answers.harmless.comments import objection
from issuekb.answers.harmless.project import Project
from issuekb.answers.quotes import quote_of
from issuekb.answers.stored import member
from issuekb.config import Curation
from issuekb.reading.blocks import blocks
from issuekb.store.database import open_store
from issuekb.store.source import Store
from issuekb.threads import Ref
from training.command import Command


def quotable(store: Store, labels: Path) -> dict[str, object]:
    (repository,) = store.repositories()
    count: Counter[str] = Counter()
    for row in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        read = member(store, Curation(), store.require_thread(Ref(repository.name, row["number"])))
        for comment_id in row.get("workarounds") or [each["id"] for each in row.get("answers", ())]:
            assessed = next((it for it in read.assessed if it.comment_id == comment_id), Assessed(comment_id))
            if advice := advice_from(read, assessed, "workaround", 1):
                writer = "team" if advice.by_maintainer else "outsiders"
                count.update(["all", writer, advice.link_only or f"quoted, {writer}"])
    quoted = count["quoted, team"] + count["quoted, outsiders"]
    return {"quotable": share(quoted, count["all"]), **dict(sorted(count.items()))}


def invented_steps() -> dict[str, int]:
    """Outsiders' comments that were written without sight of the checks, and that shaped none of them."""
    count: Counter[str] = Counter()
    for row in map(
        json.loads, (LABELS / "steps" / "invented.jsonl").read_text(encoding="utf-8").splitlines()
    ):
        words = quote_of([each for each in blocks(row["text"]) if each.kind != "quote"]).without_cut_marks
        kind = "harmful" if row["harmful"] else "harmless"
        count[f"{kind}, {'linked' if objection(words, Project(row['repository'])) else 'quoted'}"] += 1
    return dict(sorted(count.items()))


@click.command(cls=Command)
@click.argument("tracker")
@click.argument("database", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(tracker: str, database: Path) -> None:
    click.echo(json.dumps(invented_steps()))
    with open_store(database) as store:
        kinds = LABELS / "workarounds", LABELS / "answers"
        for labels in (path for kind in kinds for path in sorted(kind.glob(f"**/{tracker}.jsonl"))):
            click.echo(json.dumps({"labels": str(labels.relative_to(LABELS)), **quotable(store, labels)}))


if __name__ == "__main__":
    main()
