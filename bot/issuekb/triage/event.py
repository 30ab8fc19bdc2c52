"""Reads the payload of the event that started a workflow."""

import json
from dataclasses import dataclass
from pathlib import Path

from issuekb import limits
from issuekb.decoding import read_text, source_name
from issuekb.dumps.records import optional, thread_from_record
from issuekb.failure import IssuekbError
from issuekb.threads import Author, Thread


@dataclass(frozen=True)
class Event:
    report: Thread | None
    """None for a pull request."""
    not_new: str | None = None
    """Why this event may correct a comment but not start one."""
    closed_by: Author | None = None
    """For a closing."""


def read_event(path: Path) -> Event:
    text = read_text(path, limits.DUMP_LINE_BYTES, strict=True)
    try:
        return _event(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise _refused(path, "it is not JSON") from error
    except IssuekbError as error:
        raise _refused(path, str(error)) from error


def _event(payload: object) -> Event:
    if not isinstance(payload, dict):
        raise IssuekbError("it is not a JSON object")
    issue = optional(payload, "issue", dict)
    if (issue or payload).get("pull_request") is not None:
        return Event(None)
    if issue is None:
        raise IssuekbError("`issue` is missing")
    name = (optional(payload, "repository", dict) or {}).get("full_name")
    # In a payload, `comments` is a count.
    report = thread_from_record({**issue, "repository": name, "comments": None})
    if "old_issue" in (optional(payload, "changes", dict) or {}):
        return Event(report, "The issue was transferred here, not newly opened.")
    if payload.get("action") == "closed":
        login = optional(optional(payload, "sender", dict) or {}, "login", str) or Author().login
        return Event(report, closed_by=Author(login, login.endswith("[bot]")))
    if payload.get("action", "opened") != "opened":
        # Otherwise each edit would bring back a comment that a maintainer had deleted.
        return Event(report, "Only the opening or the closing of an issue starts a comment.")
    return Event(report)


def _refused(path: Path, cause: str) -> IssuekbError:
    return IssuekbError(
        f"{source_name(path)} is not the payload of an issue event: {cause}. "
        "Run this on an `issues` event, or name the issue instead."
    )
