"""A repository's changelogs, guides and release notes, as fields of its first record in a dump."""

from collections.abc import Sequence
from typing import Any

from issuekb.dumps.records import Record, objects, optional, optional_time, required
from issuekb.failure import IssuekbError
from issuekb.threads import ChangelogFile, ReleaseNote, storable


def release_fields(
    changelogs: Sequence[ChangelogFile], notes: Sequence[ReleaseNote], guides: Sequence[ChangelogFile]
) -> dict[str, Any]:
    fields = {
        "repository_changelog": changelogs[0].text if changelogs else None,
        "repository_changelog_path": changelogs[0].path if changelogs else None,
        "repository_further_changelogs": [{"path": each.path, "text": each.text} for each in changelogs[1:]],
        "repository_guides": [{"path": each.path, "text": each.text} for each in guides],
        "repository_releases": [
            {"tag_name": each.tag, "published_at": each.published_at, "body": each.text}
            | ({"prerelease": True} if each.is_prerelease else {})
            for each in notes
        ],
    }
    return {key: value for key, value in fields.items() if value}


def changelogs_from_record(record: Record) -> tuple[ChangelogFile, ...]:
    if record.get("repository_changelog") is None:
        return ()
    path = optional(record, "repository_changelog_path", str)
    further = files_from_record(record, "repository_further_changelogs")
    return ChangelogFile(path, _long_text(record, "repository_changelog")), *further


def files_from_record(record: Record, key: str) -> tuple[ChangelogFile, ...]:
    return tuple(
        ChangelogFile(required(it, "path", str), _long_text(it, "text")) for it in objects(record, key)
    )


def notes_from_record(record: Record) -> tuple[ReleaseNote, ...]:
    """As in the REST API, a release without a time is a draft."""
    return tuple(
        ReleaseNote(
            required(each, "tag_name", str),
            published_at,
            optional(each, "body", str) or "",
            bool(optional(each, "prerelease", bool)),
        )
        for each in objects(record, "repository_releases")
        if (published_at := optional_time(each, "published_at"))
    )


def _long_text(record: Record, key: str) -> str:
    text = record.get(key)
    if not isinstance(text, str):
        raise IssuekbError(f"`{key}` must be text")
    return storable(text)
