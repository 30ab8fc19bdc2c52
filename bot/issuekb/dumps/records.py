"""A thread as a JSON record, in the field names of GitHub's REST API."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, TypeVar

from issuekb import limits
from issuekb.failure import IssuekbError
from issuekb.threads import (
    ACTIONS_LOGIN,
    REPOSITORY,
    Author,
    Comment,
    PullRequest,
    Reactions,
    Ref,
    Thread,
    storable,
    timestamp,
)

T = TypeVar("T")
Record = Mapping[str, Any]

REACTION_NAMES = ("+1", "-1", "confused", "eyes", "heart", "hooray", "laugh", "rocket")
_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
_WHOLE = re.compile(r"([0-9]{1,19})(?:\.0)?")


def repository_of(record: Record) -> str:
    repository = required(record, "repository", str)
    if not re.fullmatch(REPOSITORY, repository):
        raise IssuekbError(f"`repository` must be owner/name, not {repository[:80]!r}")
    return repository


def thread_from_record(record: Record) -> Thread:
    """Check and convert a record. The error names the field at fault."""
    repository, number = repository_of(record), _identifier(record, "number", 10**9)
    created_at = optional_time(record, "created_at")
    if created_at is None:
        raise IssuekbError("`created_at` is missing")
    closed_at = optional_time(record, "closed_at")
    state = (optional(record, "state", str) or ("closed" if closed_at else "open")).lower()
    if state not in ("open", "closed"):
        raise IssuekbError(f"`state` must be open or closed, not {state[:40]!r}")
    url = optional(record, "html_url", str) or ""
    original = optional(record, "duplicate_of", str)
    comments = [comment_from_record(each, created_at) for each in objects(record, "comments")]
    return Thread(
        repository=repository,
        number=number,
        title=required(record, "title", str),
        created_at=created_at,
        body=optional(record, "body", str) or "",
        url=url
        if re.fullmatch(r"https?://[\w.:@%/~+-]+", url)
        else f"https://github.com/{repository}/issues/{number}",
        author=_author(record),
        title_at_open=optional(record, "title_at_open", str),
        state=state,
        state_reason=(optional(record, "state_reason", str) or "").lower() or None,
        updated_at=optional_time(record, "updated_at"),
        closed_at=closed_at,
        edited_at=optional_time(record, "edited_at"),
        locked=bool(optional(record, "locked", bool)),
        labels=tuple(_name(label, "name") for label in optional(record, "labels", list) or ()),
        milestone=_name(record["milestone"], "title") if record.get("milestone") else None,
        reactions=_reactions(record),
        duplicate_of=Ref.parse(original, repository) if original else None,
        relates_to=tuple(_identifier(each, "number", 10**9) for each in objects(record, "relates_to")),
        is_discussion=bool(optional(record, "is_discussion", bool)),
        closing_pull_requests=_pulls(record, "closing_pull_requests"),
        mentioning_pull_requests=_pulls(record, "mentioning_pull_requests"),
        comments=tuple({comment.id: comment for comment in comments}.values()),
    )


def record_from_thread(thread: Thread) -> dict[str, Any]:
    return {
        "repository": thread.repository,
        "number": thread.number,
        "html_url": thread.url,
        "title": thread.title,
        "title_at_open": thread.title_at_open,
        "state": thread.state,
        "state_reason": thread.state_reason,
        **_post_record(thread),
        "closed_at": thread.closed_at,
        **({"edited_at": thread.edited_at} if thread.edited_at else {}),
        "locked": thread.locked,
        "labels": [{"name": label} for label in thread.labels],
        "milestone": {"title": thread.milestone} if thread.milestone else None,
        "duplicate_of": str(thread.duplicate_of) if thread.duplicate_of else None,
        **({"relates_to": [{"number": each} for each in thread.relates_to]} if thread.relates_to else {}),
        **({"is_discussion": True} if thread.is_discussion else {}),
        "closing_pull_requests": [each.as_record() for each in thread.closing_pull_requests],
        "mentioning_pull_requests": [each.as_record() for each in thread.mentioning_pull_requests],
        "comments": [comment_record(comment) for comment in thread.comments],
    }


def comment_record(comment: Comment) -> dict[str, Any]:
    hidden = {"reason": comment.minimized_reason} if comment.minimized else None
    rare = {
        key: value for key in ("pinned", "pinned_at", "edit_time_unknown") if (value := getattr(comment, key))
    }
    return {"id": comment.id, **_post_record(comment), "minimized": hidden, **rare}


def _post_record(post: Thread | Comment) -> dict[str, Any]:
    return {
        "body": post.body,
        "user": {"login": post.author.login, "type": "Bot" if post.author.is_bot else "User"},
        "author_association": post.author.association,
        "created_at": post.created_at,
        "updated_at": post.updated_at,
        "reactions": dict(post.reactions),
    }


def comment_from_record(record: Record, opened_at: str) -> Comment:
    hidden = record.get("minimized")
    return Comment(
        id=_identifier(record, "id", 2**63),
        body=optional(record, "body", str) or "",
        created_at=optional_time(record, "created_at") or opened_at,
        author=_author(record),
        updated_at=optional_time(record, "updated_at"),
        reactions=_reactions(record),
        minimized=isinstance(hidden, dict) or bool(hidden),
        minimized_reason=optional(hidden, "reason", str) if isinstance(hidden, dict) else None,
        pinned=bool(optional(record, "pinned", bool)),
        pinned_at=optional_time(record, "pinned_at"),
        edit_time_unknown=bool(optional(record, "edit_time_unknown", bool)),
    )


def _pulls(record: Record, key: str) -> tuple[PullRequest, ...]:
    return tuple(
        PullRequest(
            _identifier(each, "number", 10**9),
            optional_time(each, "merged_at"),
            "merged_at" in each,
            (optional(each, "state", str) or "").lower() == "open",
        )
        for each in objects(record, key)
    )


def _author(record: Record) -> Author:
    user = optional(record, "user", dict) or {}
    login = optional(user, "login", str) or "ghost"
    association = optional(record, "author_association", str) or "NONE"
    is_bot = user.get("type") == "Bot" or login.endswith("[bot]") or login == ACTIONS_LOGIN
    return Author(login, is_bot, association.upper())


def _reactions(record: Record) -> Reactions:
    counts = optional(record, "reactions", dict) or {}
    return tuple((name, count) for name in REACTION_NAMES if (count := optional(counts, name, int)))


def _name(value: object, key: str) -> str:
    return required(value if isinstance(value, dict) else {key: value}, key, str)


def objects(record: Record, key: str) -> list[Record]:
    items = optional(record, key, list) or []
    if not all(isinstance(item, dict) for item in items):
        raise IssuekbError(f"`{key}` must be a list of objects")
    return items


def _identifier(record: Record, key: str, bound: int) -> int:
    value = required(record, key, int)
    if not 0 < value < bound:
        raise IssuekbError(f"`{key}` must be between 1 and {bound - 1}")
    return value


def optional_time(record: Record, key: str) -> str | None:
    text = optional(record, key, str)
    try:
        return timestamp(datetime.fromisoformat(text)) if text else None
    except (ValueError, OverflowError):
        raise IssuekbError(f"`{key}` must be a time such as 2024-08-23T09:00:00Z") from None


def required(record: Record, key: str, kind: type[T]) -> T:
    value = optional(record, key, kind)
    if value is None:
        raise IssuekbError(f"`{key}` is missing")
    return value


def optional(record: Record, key: str, kind: type[T]) -> T | None:
    value: Any = record.get(key)
    if value is None:
        return None
    if isinstance(value, str) and kind is str:
        if len(value) > limits.BODY_CHARACTERS:
            raise IssuekbError(f"`{key}` is over the limit of {limits.BODY_CHARACTERS:,} characters")
        value = storable(value)
    # Data frames write 12 as 12.0, and some tools quote ids.
    if kind is int and isinstance(value, str | float) and (whole := _WHOLE.fullmatch(str(value))):
        value = int(whole[1])
    if type(value) is not kind:
        raise IssuekbError(f"`{key}` must be {_KINDS[kind]}")
    return value
