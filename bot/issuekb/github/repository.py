"""What GitHub says about a repository itself: its present name, its visibility, its changelogs and guides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from issuekb.config.changelogs import DEFAULT_GUIDES, ChangelogPlace, Changelogs, changelog_places
from issuekb.failure import IssuekbError
from issuekb.github import queries
from issuekb.github.client import Client, Inaccessible, Json
from issuekb.github.reader import name_variables, repository_node
from issuekb.threads import REPOSITORY

_MOST_FILES = 50  # each costs a request, and some projects keep a file for every change


@dataclass(frozen=True)
class Remote:
    asked_as: str
    name: str
    id: str
    private: bool
    changelogs: tuple[tuple[str, str], ...]
    """The path and Git's hash of each one that the token sees, the main one first."""
    seen_at: datetime
    """By GitHub's clock."""
    guides: tuple[tuple[str, str], ...] = ()


def look_up(client: Client, name: str, changelogs: Changelogs, guides: Changelogs = DEFAULT_GUIDES) -> Remote:
    """One request, which needs no database: an unknown repository fails before anything is written."""
    if not re.fullmatch(REPOSITORY, name):
        raise IssuekbError(f"{name[:80]!r} is not a repository. Write it as owner/name.")
    places = [*changelog_places(changelogs), *changelog_places(guides)]
    paths = dict.fromkeys(map(_path_to_ask_for, places))
    aliases = {path: f"path{index}" for index, path in enumerate(paths)}
    variables = {**name_variables(name), **{alias: f"HEAD:{path}" for path, alias in aliases.items()}}
    reply = client.query(queries.repository(len(aliases)), variables)
    node = repository_node(reply, name)
    if not node["hasIssuesEnabled"]:
        raise Inaccessible(f"{name} has issues switched off. If it is a fork, name the original instead.")

    def files(setting: Changelogs) -> tuple[tuple[str, str], ...]:
        nodes = ((each, node[aliases[_path_to_ask_for(each)]] or {}) for each in changelog_places(setting))
        return tuple(dict(file for each in nodes for file in _files(*each)).items())[:_MOST_FILES]

    return Remote(
        asked_as=name,
        name=node["nameWithOwner"],
        id=node["id"],
        private=node["isPrivate"],
        changelogs=files(changelogs),
        seen_at=datetime.fromtimestamp(reply.time, UTC),
        guides=files(guides),
    )


def _path_to_ask_for(place: ChangelogPlace) -> str:
    return place.folder if place.is_pattern else place.path(place.name)


def _files(place: ChangelogPlace, node: Json) -> Iterator[tuple[str, str]]:
    if place.is_pattern:
        hashes = {each["name"]: each["oid"] for each in node.get("entries") or () if each["type"] == "blob"}
        yield from ((place.path(name), hashes[name]) for name in place.matching(hashes))
    elif "oid" in node:
        yield place.path(place.name), node["oid"]
