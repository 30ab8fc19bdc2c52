"""`issuekb mcp`."""

import sys

import click

from issuekb.cli.context import Context, note
from issuekb.failure import IssuekbError


@click.command("mcp")
@click.option("--allow-private", is_flag=True, help="Let the assistant read private repositories too.")
@click.pass_obj
def command(context: Context, allow_private: bool) -> None:
    """Give an assistant read-only tools, over MCP.

    The assistant starts this itself, and talks to it on standard input and output. It can search, read a
    problem or a thread, match a draft report and list groups. It needs issuekb's `mcp` extra.

    \b
    Examples:
      issuekb --db ~/widgets/issuekb.db mcp
    """
    try:
        from issuekb.mcp.server import serve
        from issuekb.mcp.tools import Tools
    except ImportError as error:
        raise IssuekbError(
            "`issuekb mcp` needs the MCP SDK. Install issuekb with its `mcp` extra: "
            "in a checkout, `pip install '.[mcp]'`."
        ) from error

    # A wrong path or config should stop the server as it starts, where the assistant's set-up shows it.
    with context.store() as store:
        context.default_repository(store)
    if sys.stdin.isatty():
        note("Waiting for an MCP client. Add this command to your assistant's settings; Ctrl-D ends it.")
    serve(Tools(context.db, context.config_path, allow_private=allow_private))
