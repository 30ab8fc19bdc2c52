"""What every command shares: the database, the config, and how it prints."""

import json
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from issuekb.config import Config
from issuekb.progress import Progress, silent
from issuekb.threads import Ref

if TYPE_CHECKING:
    from issuekb.store.source import Store


@dataclass
class Context:
    db: Path
    config_path: Path | None

    @cached_property
    def config(self) -> Config:
        return Config()

    def store(self, *, write: bool = False, create: bool = False) -> AbstractContextManager["Store"]:
        from issuekb.store.database import open_store

        return open_store(self.db, write=write, create=create)

    def default_repository(self, store: "Store | None" = None) -> str | None:
        names = [each.name for each in store.repositories()] if store else []
        return names[0] if len(names) == 1 else self.config.repository

    def issue(self, text: str, store: "Store") -> Ref:
        return Ref.parse(text, self.default_repository(store))


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record))


def note(message: str) -> None:
    click.echo(message, err=True)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    yield silent
