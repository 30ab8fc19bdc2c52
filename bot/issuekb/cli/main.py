"""The `issuekb` command. Each subcommand is the `command` of the module that COMMANDS names."""

from importlib import import_module
from pathlib import Path

import click

from issuekb.cli.context import Context
from issuekb.failure import IssuekbError

COMMANDS = (
    "demo",
    "init",
    "sync",
    "import",
    "export",
    "status",
    "search",
    "show",
    "triage",
    "groups",
    "workarounds",
    "faq",
    "backtest",
    "report",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"issuekb.cli.{cmd_name.replace('import', 'import_')}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except IssuekbError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.option("--db", type=click.Path(path_type=Path), envvar="ISSUEKB_DB", default="issuekb.db")
@click.option("--config", type=click.Path(path_type=Path))
@click.pass_context
def main(ctx: click.Context, db: Path, config: Path | None) -> None:
    ctx.obj = Context(db, config)
