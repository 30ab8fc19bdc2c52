"""The `gh` command that would close an entry of the clean-up list. We print it, and never run it."""

import re
import shlex

from issuekb.cleanup.records import Closable
from issuekb.render.plain import one_line

_SERVER = re.compile(r"https?://(?!(?:www\.)?github\.com/)(\w[\w.-]*(?::\d+)?)/", re.ASCII | re.IGNORECASE)
"""An Enterprise server's host, in an issue's address."""


def close_command(closable: Closable) -> str:
    """One line for a POSIX shell. No title or comment goes into it, and every word is quoted."""
    thread = closable.thread
    server = _SERVER.match(thread.url)
    repository = f"{server[1]}/{thread.repository}" if server else thread.repository
    original = closable.original if closable.ground == "duplicate" else None
    reason = ["--duplicate-of", str(original.number)] if original else ["--reason", "completed"]
    options = ["--repo", repository, *reason, "--comment", _farewell(closable)]
    return shlex.join(map(one_line, ["gh", "issue", "close", str(thread.number), *options]))


def _farewell(closable: Closable) -> str:
    original = closable.original.ref.short(closable.thread.repository) if closable.original else None
    if closable.ground == "duplicate":
        # GitHub's own field does not say who set it, and only a maintainer's mark passes answers on.
        return f"Duplicate of {original}"
    done = "has shipped" if closable.ground == "shipped" else f"has been {closable.ground}"
    release = f" in {closable.fix.version}" if closable.fix else ""
    source = original or closable.answer_url or (closable.fix.fix.url if closable.fix else None)
    see = f" (see {source})" if source else ""
    return f"This {done}{release}{see}. If something is left to do, please say so."
