"""The `gh` command that would close an entry of the clean-up list. We print it, and never run it."""

import shlex

from issuekb.cleanup.records import Closable
from issuekb.render.plain import one_line


def close_command(closable: Closable) -> str:
    """One line for a POSIX shell. No title or comment goes into it, and every word is quoted."""
    thread = closable.thread
    reason = "not planned" if closable.ground == "duplicate" else "completed"
    options = ["--repo", thread.repository, "--reason", reason, "--comment", _farewell(closable)]
    return shlex.join(map(one_line, ["gh", "issue", "close", str(thread.number), *options]))


def _farewell(closable: Closable) -> str:
    original = closable.original.ref.short(closable.thread.repository) if closable.original else None
    if closable.ground == "duplicate":
        # GitHub marks the issue when a maintainer's comment is just these words.
        return f"Duplicate of {original}"
    done = "has shipped" if closable.ground == "shipped" else f"has been {closable.ground}"
    release = f" in {closable.fix.version}" if closable.fix else ""
    source = original or closable.answer_url or (closable.fix.fix.url if closable.fix else None)
    see = f" (see {source})" if source else ""
    return f"This {done}{release}{see}. If something is left to do, please say so."
