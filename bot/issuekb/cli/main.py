"""The `issuekb` command. Each subcommand is the `command` of the module that COMMANDS names."""

import io
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from issuekb.cli.context import Context, show_error
from issuekb.failure import IssuekbError
from issuekb.render.plain import plain

COMMANDS = (
    "demo",
    "init",
    "sync",
    "import",
    "export",
    "status",
    "forget",
    "search",
    "show",
    "triage",
    "preview",
    "digest",
    "review",
    "curate",
    "judge",
    "groups",
    "answers",
    "workarounds",
    "faq",
    "backtest",
    "report",
    "mcp",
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
        except click.UsageError as error:
            if (harmless := plain(error.format_message())) == error.format_message():
                raise
            raise click.UsageError(harmless, error.ctx) from error

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Turn each expected failure into one message. Click itself handles Ctrl-C and a closed pipe."""
        sys.excepthook = _show_crash
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our sums are too small for threads
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Windows would write a file or a pipe in its legacy code page.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        try:
            return super().main(*args, **kwargs)
        except IssuekbError as error:
            show_error(str(error))
        except UnicodeEncodeError as error:
            show_error(f"{error.object[:80]!r} is not valid text. Check the terminal's encoding.")
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
            show_error(f"{cause}. Check the path, its permissions and the free disk space.")
            _drop_unwritable_output()
        sys.exit(1)


def _show_crash(_kind: object, error: BaseException, _trace: object) -> None:
    """The message may hold an issue's text, which Python would print as it is."""
    click.echo(plain("".join(traceback.format_exception(error))), err=True, nl=False)


def _drop_unwritable_output() -> None:
    """Python would try again as it exits, and complain a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group("issuekb", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    type=click.Path(path_type=Path, readable=False),
    envvar="ISSUEKB_DB",
    default="issuekb.db",
    show_default=True,
    show_envvar=True,
    help="The database file.",
)
@click.option(
    "--config",
    type=click.Path(path_type=Path, readable=False),
    help="The config file.  [default: .github/issuekb.toml, else issuekb.toml]",
)
@click.version_option(package_name="issuekb", message="issuekb %(version)s")
@click.pass_context
def main(ctx: click.Context, db: Path, config: Path | None) -> None:
    """Find the known problem behind a GitHub issue, its workaround and the release that fixed it.

    An ISSUE is 123, #123, owner/repo#123 or a URL. The exit code is 0 for success (no match included), 1 for
    a failure and 2 for wrong usage. NO_COLOR switches colours off.

    \b
    Examples:
      issuekb demo
      issuekb sync hashicorp/terraform-provider-azurerm
      issuekb search 'missing expected ['
      terraform plan 2>&1 | issuekb search -

    \b
    Shell completion, for your shell's start-up file:
      eval "$(_ISSUEKB_COMPLETE=bash_source issuekb)"
      eval "$(_ISSUEKB_COMPLETE=zsh_source issuekb)"
      _ISSUEKB_COMPLETE=fish_source issuekb | source
    """
    ctx.obj = Context(db.expanduser(), config.expanduser() if config else None)
