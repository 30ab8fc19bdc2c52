"""What every command shares: the database, the config, and how it prints."""

import math
import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from issuekb import naming
from issuekb.config import Config, Curation, load_config
from issuekb.config.checkout import repository_name
from issuekb.failure import IssuekbError
from issuekb.progress import Progress
from issuekb.render.plain import annotation, in_actions, inert_json, one_line, plain
from issuekb.threads import Ref

if TYPE_CHECKING:
    from issuekb.store.source import Store

_SECONDS_BETWEEN_LINES = 30
_MOST_WARNINGS = 3
_NAME_IT = "Name the repository with --repo OWNER/REPO."


@dataclass
class Context:
    db: Path
    config_path: Path | None
    _has_warned: bool = False

    @cached_property
    def config(self) -> Config:
        return load_config(self.config_path)

    @contextmanager
    def store(self, *, write: bool = False, create: bool = False, indexed: bool = True) -> Iterator["Store"]:
        """A command that does not read the index leaves one of an older release as it is."""
        from issuekb.store.database import open_store
        from issuekb.sync.opening import open_indexed

        if indexed and not create:
            opened = open_indexed(self.db, lambda: self.config, write=write, showing=progress_bars)
        else:
            opened = open_store(self.db, write=write, create=create)
        with opened as store:
            yield store
            # Afterwards, since the command may have fetched what was missing.
            self._warn_of_faults(store)

    def _warn_of_faults(self, store: "Store") -> None:
        """Once, and only if the command has read the config."""
        if "config" not in vars(self) or self._has_warned or self.config.curation == Curation():
            return
        from issuekb.curation.faults import faults

        self._has_warned = True
        found = faults(store, self.config.curation)
        for fault in found[:_MOST_WARNINGS]:
            warn(f"In the config: {fault}")
        if found[_MOST_WARNINGS:]:
            warn(f"Run `issuekb curate check` to see all {len(found):,} faults of the config.")

    def default_repository(self, store: "Store | None" = None) -> str | None:
        return naming.default_repository(self.config, store)

    def repository(self, store: "Store | None", named: str | None, how: str = _NAME_IT) -> str:
        """The one that is named, or else the default. `how` tells the user the way to name one."""
        if name := named or self.default_repository(store):
            return name
        raise click.UsageError(how)

    def indexed_repository(self, store: "Store", named: str | None) -> str:
        from issuekb.index.build import require_indexed

        return require_indexed(store, self.repository(store, named))

    def issue(self, text: str, store: "Store", repository: str | None = None) -> Ref:
        config = self.config
        with _as_wrong_usage():
            return naming.named_issue(store, config, text, repository)

    def issues(self, text: str | None, store: "Store", repository: str | None) -> list[Ref]:
        """The one that is named, or else all of that repository, or of the database."""
        chosen = [store.require_repository(repository)] if repository else store.repositories()
        if text:
            return [self.issue(text, store, repository and chosen[0].name)]
        return [Ref(each.name, number) for each in chosen for number in store.numbers(each.name)]

    def issue_or_words(self, query: str, store: "Store", repository: str | None) -> Ref | str:
        config = self.config
        with _as_wrong_usage():
            return naming.issue_or_words(store, config, query, repository)


@contextmanager
def _as_wrong_usage() -> Iterator[None]:
    try:
        yield
    except IssuekbError as error:
        raise click.UsageError(str(error), click.get_current_context(silent=True)) from error


class RepositoryType(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    """`owner/name`, also written as its address."""

    name = "owner/repo"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return repository_name(value) or self.fail(f"{value[:80]!r} is not owner/repo.", param, ctx)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def _confidence(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:  # unlike click's FloatRange, this refuses "nan"
        raise click.BadParameter("It must be from 0 to 1.")
    return value


threshold_option = click.option(
    "--threshold",
    type=float,
    callback=_confidence,
    metavar="0..1",
    help="The confidence that a link needs.",
)
answer_threshold_option = click.option(
    "--answer-threshold",
    type=float,
    callback=_confidence,
    metavar="0..1",
    help="The confidence that an answer needs.",
)
no_judge_option = click.option("--no-judge", is_flag=True, help="Do without the judge, even if one is set.")


def print_json(record: Mapping[str, object]) -> None:
    click.echo(inert_json(record))


def note(message: str) -> None:
    click.echo(plain(message), err=True)


def warn(message: str) -> None:
    _announce("warning", message)


def show_error(message: str) -> None:
    _announce("error", message)


def _announce(level: str, message: str) -> None:
    click.echo(annotation(level, message) if in_actions() else plain(f"{level.title()}: {message}"), err=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Show progress on stderr: bars in a terminal, otherwise an occasional line."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield _progress_lines()
        return

    from rich import progress as bars
    from rich.console import Console

    tasks: dict[str, bars.TaskID] = {}
    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:

        def report(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = display.add_task(one_line(stage), total=None)
            display.update(tasks[stage], completed=done, total=total or None)

        yield report


def _progress_lines() -> Progress:
    """A line when a stage starts, when it ends, and now and then between, with the time left."""
    first: dict[str, tuple[float, int]] = {}
    last: dict[str, tuple[float, int]] = {}

    def report(stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        began, before = first.setdefault(stage, (now, done))
        shown_at, shown = last.get(stage, (float("-inf"), -1))
        if (done == total or now - shown_at >= _SECONDS_BETWEEN_LINES) and done != shown and (done or total):
            last[stage], left = (now, done), ""
            if before < done < total:
                left = f", about {math.ceil((now - began) * (total - done) / (done - before) / 60)} min left"
            note(f"{stage}: {done:,} of {total:,}{left}" if total else f"{stage}: {done:,}")

    return report
