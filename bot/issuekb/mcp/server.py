"""Hands the tools to the official SDK."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from inspect import getdoc

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from issuekb.failure import IssuekbError
from issuekb.mcp.replies import NOTICE
from issuekb.mcp.tools import Tools
from issuekb.render.plain import plain

_INSTRUCTIONS = f"A local, read-only copy of a project's GitHub issues, as of its last sync. {NOTICE}"
_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


def serve(tools: Tools) -> None:
    """Answer on standard input and output until the client closes them."""
    server = MCPServer("issuekb", instructions=_INSTRUCTIONS, version=version("issuekb"), log_level="WARNING")
    for tool in (tools.search, tools.show_problem, tools.show_thread, tools.match_report, tools.list_groups):
        # A structured copy of each reply would double its size.
        server.add_tool(
            _explaining(tool), description=getdoc(tool), annotations=_READ_ONLY, structured_output=False
        )
    server.run("stdio")


def _explaining(tool: Callable[..., str]) -> Callable[..., str]:
    """The SDK passes on the message of its own error alone."""

    @wraps(tool)
    def call(**arguments: object) -> str:
        try:
            return tool(**arguments)
        except IssuekbError as error:
            raise ToolError(plain(str(error))) from error

    return call
