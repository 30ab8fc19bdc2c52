"""From tests/: `python -m fake_github THREADS_FILE` serves a dump and prints the variables that reach it."""

import signal
from contextlib import suppress
from pathlib import Path

import click

from fake_github import FakeGitHub
from issuekb.dumps.files import read_threads


@click.command()
@click.argument("threads_file", type=click.Path(exists=True, path_type=Path))
@click.option("--changelog", type=click.Path(exists=True, path_type=Path), help="Serve it as CHANGELOG.md.")
@click.option("--port", default=0)
@click.option("--fault-rate", default=0.0, help="The share of replies that fail.")
def main(threads_file, changelog, port, fault_rate):
    """Serve THREADS_FILE as GitHub would, until interrupted."""
    with FakeGitHub(read_threads(threads_file), port=port) as github, suppress(KeyboardInterrupt):
        github.faults.rate = fault_rate
        for repository in github.repositories if changelog else ():
            repository.files["CHANGELOG.md"] = changelog.read_text(encoding="utf-8")
        click.echo(" ".join(["export", *(f"{name}={value}" for name, value in github.environment().items())]))
        signal.pause()


main()
