"""Who may write to a repository, as a field of its first record in a dump."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from issuekb.dumps.records import Record, objects, optional_time, required
from issuekb.threads import Permission


def permission_fields(permissions: Sequence[Permission]) -> dict[str, Any]:
    return {"repository_permissions": list(map(asdict, permissions))} if permissions else {}


def permissions_from_record(record: Record) -> tuple[Permission, ...]:
    """One without a time is due for a new lookup."""
    return tuple(
        Permission(login, required(each, "can_write", bool), optional_time(each, "checked_at") or "")
        for each in objects(record, "repository_permissions")
        if not (login := required(each, "login", str)).endswith("[bot]")
    )
