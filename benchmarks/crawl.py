"""What crawling a corpus costs, in requests and in points by GitHub's documented formula.

    python benchmarks/crawl.py CORPUS_DIR [--reaction-counts-cost]

The corpus is served by the tests' fake GitHub. Nothing is indexed.
"""

import sys
import tempfile
from pathlib import Path

import click

from issuekb.dumps.files import read_threads
from issuekb.github.access import Access
from issuekb.github.client import Client
from issuekb.github.crawl import crawl
from issuekb.github.repository import look_up
from issuekb.store.database import open_store

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from fake_github import ACTIONS_TOKEN, FakeGitHub


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--reaction-counts-cost", is_flag=True, help="Charge for each count of reactions.")
def main(corpus: Path, reaction_counts_cost: bool) -> None:
    dump = next(corpus.glob("threads.jsonl*"), None)
    if dump is None:
        raise click.UsageError(f"{corpus} has no threads.jsonl or threads.jsonl.gz.")
    with (
        FakeGitHub(read_threads(dump)) as github,
        tempfile.TemporaryDirectory() as folder,
        open_store(Path(folder, "crawl.db"), create=True) as store,
    ):
        github.reaction_counts_cost = reaction_counts_cost
        github.points_per_hour = 1_000_000  # to measure the whole cost, even if it is over one hour's
        client = Client(Access(github.api_url, f"{github.api_url}/graphql", ACTIONS_TOKEN))
        for name in [each.name for each in github.repositories]:
            for run in ("first", "second"):
                github.requests.clear()
                crawl(client, store, look_up(client, name, "CHANGELOG.md"))
                issues, comments = store.counts(name)
                click.echo(
                    f"{name}, {run} sync: {len(github.requests):,} requests, {github.points:,} points, "
                    f"{issues:,} issues and {comments:,} comments stored"
                )


if __name__ == "__main__":
    main()
