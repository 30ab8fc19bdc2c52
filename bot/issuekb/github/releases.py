"""Brings a repository's stored changelogs, guides and release notes up to date."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from issuekb import limits
from issuekb.github import queries
from issuekb.github.client import Client, Inaccessible, Json, MissingFields, Overloaded, Unavailable
from issuekb.github.nodes import present
from issuekb.github.reader import name_variables, repository_node
from issuekb.github.repository import Remote
from issuekb.threads import ChangelogFile, ReleaseNote, storable

Warn = Callable[[str], None]

_FIRST_PAGE = 10  # releases; most syncs read only this page, and find nothing new in it
_PAGE = 50
_MOST_RELEASES = 1000  # a project that publishes nightly builds has thousands, and old ones answer nothing


def changed_files(
    client: Client,
    remote: Remote,
    noun: Literal["changelog", "guide"],
    stored: Callable[[str], list[ChangelogFile]],
    known: Mapping[str, str],
    warn: Warn,
) -> tuple[list[ChangelogFile], dict[str, str]] | None:
    """The files to store and their hashes, or None if none has changed. `known` holds the stored hashes."""
    listed = remote.guides if noun == "guide" else remote.changelogs
    limit = limits.GUIDE_CHARACTERS if noun == "guide" else limits.CHANGELOG_CHARACTERS
    if list(listed) == list(known.items()):
        return None
    held = {each.path: each for each in stored(remote.name)}
    files: list[ChangelogFile] = []
    hashes: dict[str, str] = {}
    for path, oid in listed:
        file = held.get(path) if known.get(path) == oid else None
        file = file or _fetch(client, remote, path, oid)
        if file is None:
            warn(f"Could not fetch the {noun} {path}. Check that the token has `contents: read`.")
            return None
        if sum(len(each.text) for each in (*files, file)) > limit:
            warn(f"Skipped the {noun} {path}: all must fit {limit:,} characters.")
            continue
        files += [file] if file.text else []
        hashes[path] = oid
    return (files, hashes) if files or known else None


def _fetch(client: Client, remote: Remote, path: str, oid: str) -> ChangelogFile | None:
    # GraphQL cuts a long file short, and so does the REST call for a path. This one doesn't.
    try:
        reply = client.rest("GET", f"/repos/{remote.name}/git/blobs/{oid}")
    except Unavailable:
        return None
    if reply.status != 200:
        return None
    text = base64.b64decode(reply.body["content"]).decode("utf-8-sig", errors="replace")
    return ChangelogFile(path, text.replace("\0", ""))


@dataclass(frozen=True)
class Notes:
    notes: list[ReleaseNote]
    """All that are to be stored."""
    finished: bool


def read_notes(
    client: Client, remote: Remote, stored: list[ReleaseNote], *, whole: bool, must_stop: Callable[[], bool]
) -> Notes | None:
    """Walk the releases, newest first, until a page holds no news. None if GitHub will not list them.

    With `whole` the walk goes to the end. Only a walk that gets there sees which releases were deleted.
    """
    held = {each.tag: each for each in stored}
    seen: list[ReleaseNote] = []
    variables = {**name_variables(remote.name), "releases": _FIRST_PAGE}
    walked = 0
    while (releases := _page(client, remote, variables)) is not None:
        nodes = present(releases)
        page = [_note(each) for each in nodes if each["publishedAt"] and not each["isDraft"]]
        seen, walked = seen + page, walked + len(nodes)
        if not releases["pageInfo"]["hasNextPage"] or walked >= _MOST_RELEASES or _fitting(seen) != seen:
            return Notes(_fitting(seen), finished=True)
        caught_up = not whole and bool(page) and all(held.get(each.tag) == each for each in page)
        if caught_up or must_stop():
            tags = {each.tag for each in seen}
            return Notes(_fitting(seen + [each for each in stored if each.tag not in tags]), caught_up)
        variables.update(after=releases["pageInfo"]["endCursor"], releases=_PAGE)
    return None


def _page(client: Client, remote: Remote, variables: Json) -> Json | None:
    try:
        try:
            reply = client.query(queries.RELEASES, variables, shrinkable=True)
        except Overloaded:
            reply = client.query(queries.RELEASES, {**variables, "releases": _FIRST_PAGE})
        releases: Json = repository_node(reply, remote.name)["releases"]
    except (Inaccessible, MissingFields, Unavailable):
        return None
    return releases


def _note(node: Json) -> ReleaseNote:
    return ReleaseNote(
        storable(node["tagName"]),
        node["publishedAt"],
        storable(node["description"] or ""),
        node["isPrerelease"],
    )


def _fitting(notes: list[ReleaseNote]) -> list[ReleaseNote]:
    size = 0
    return [each for each in notes if (size := size + len(each.text)) <= limits.RELEASE_NOTE_CHARACTERS]
