"""What GitHub says about a repository itself: its present name, its visibility and its changelog."""

import base64
import re
from dataclasses import dataclass
from datetime import UTC, datetime

from issuekb.failure import IssuekbError
from issuekb.github import queries
from issuekb.github.client import Client, Unavailable
from issuekb.github.reader import name_variables, repository_node
from issuekb.threads import REPOSITORY


@dataclass(frozen=True)
class Remote:
    asked_as: str
    name: str
    id: str
    private: bool
    changelog_oid: str | None
    """Git's hash of the changelog, or None if the token sees no such file."""
    seen_at: datetime
    """By GitHub's clock."""


def look_up(client: Client, name: str, changelog_path: str) -> Remote:
    """One request, which needs no database: an unknown repository fails before anything is written."""
    if not re.fullmatch(REPOSITORY, name):
        raise IssuekbError(f"{name[:80]!r} is not a repository. Write it as owner/name.")
    path = changelog_path.removeprefix("./").lstrip("/")
    reply = client.query(queries.REPOSITORY, {**name_variables(name), "changelog": f"HEAD:{path}"})
    node = repository_node(reply, name)
    if not node["hasIssuesEnabled"]:
        raise IssuekbError(f"{name} has issues switched off. If it is a fork, name the original instead.")
    return Remote(
        asked_as=name,
        name=node["nameWithOwner"],
        id=node["id"],
        private=node["isPrivate"],
        changelog_oid=(node["object"] or {}).get("oid"),
        seen_at=datetime.fromtimestamp(reply.time, UTC),
    )


def fetch_changelog(client: Client, remote: Remote) -> str | None:
    """The changelog's text, or None if GitHub won't give it now."""
    # GraphQL cuts a long file short, and so does the REST call for a path. This one doesn't.
    try:
        reply = client.rest("GET", f"/repos/{remote.name}/git/blobs/{remote.changelog_oid}")
    except Unavailable:
        return None
    if reply.status != 200:
        return None
    return base64.b64decode(reply.body["content"]).decode("utf-8-sig", errors="replace").replace("\0", "")
