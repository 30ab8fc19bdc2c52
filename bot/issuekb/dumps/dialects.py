"""Translates what `gh` and the REST API print into our records.

A field that the source does not carry stays absent, so that an import keeps what is stored for it.
"""

import re
from typing import Any

from issuekb.dumps.records import Record, objects, optional
from issuekb.failure import IssuekbError
from issuekb.threads import REPOSITORY, Ref

_ISSUE_URL = re.compile(rf"/({REPOSITORY})/(issues|pulls?)/([0-9]{{1,9}})(?:#|/?$)")
_REPOSITORY_URL = re.compile(rf"/repos/({REPOSITORY})$")
_COMMENT_ANCHOR = re.compile(r"#issuecomment-([0-9]{1,18})$")

GH_FIELDS = (
    "number,title,body,url,state,createdAt,updatedAt,comments,author,labels,closedAt,stateReason,"
    "milestone,reactionGroups,closedByPullRequestsReferences"
)
"""With fewer, we would lose what tells which release fixed an issue."""

_GH_NAMES = {
    "createdAt": "created_at",
    "updatedAt": "updated_at",
    "closedAt": "closed_at",
    "lastEditedAt": "edited_at",
    "stateReason": "state_reason",
    "authorAssociation": "author_association",
    "isLocked": "locked",
    "isPinned": "pinned",
    "url": "html_url",
}
_GH_NEVER = "0001-01-01T00:00:00Z"
_GH_REACTIONS = {"THUMBS_UP": "+1", "THUMBS_DOWN": "-1"}
_GH_COMMENTS_LISTED = 100


def page_items(record: Record) -> list[Record]:
    """The issues in a page of search results, or else the record itself."""
    if "number" in record:
        return [record]
    if "message" in record and "documentation_url" in record:
        raise IssuekbError(f"this is GitHub's error reply {str(record['message'])[:120]!r}")
    return objects(record, "items") if "items" in record else [record]


def is_pull_request(record: Record) -> bool:
    """True for a pull request and for a comment on one."""
    address = _address(record, "html_url", "url")
    flagged = record.get("pull_request") is not None or record.get("isPullRequest") is True
    return flagged or (address is not None and address[2] != "issues")


def commented_issue(record: Record) -> Ref | None:
    """The issue that a record from a REST page of comments belongs to. None for any other record."""
    if "number" in record or "issue_url" not in record:
        return None
    address = _address(record, "issue_url")
    if address is None:
        raise IssuekbError("`issue_url` must be the address of an issue")
    return Ref(address[1], int(address[3]))


def may_lack_comments(record: Record) -> bool:
    """True unless the record lists the whole conversation. `gh issue list` stops at a hundred comments."""
    comments = record.get("comments")
    if not isinstance(comments, list) or not comments:
        return True
    return "createdAt" in record and len(comments) >= _GH_COMMENTS_LISTED


def issue_record(record: Record, repository: str | None) -> dict[str, Any]:
    """An issue of any dialect in our field names. `repository` counts only where the record names none."""
    if "created_at" not in record and "createdAt" not in record:
        raise IssuekbError(f"`created_at` is missing (with gh, ask for --json {GH_FIELDS})")
    name = _repository(record) or repository
    if name is None:
        raise IssuekbError("`repository` is missing (name it with --repo OWNER/REPO)")
    issue = dict(record) if "created_at" in record else _gh_issue(record, name)
    issue["repository"] = name
    if isinstance(count := issue.get("comments"), int | float | str) and str(count)[:1].isdecimal():
        del issue["comments"]
    if isinstance(owner := record.get("repository"), dict) and isinstance(owner.get("private"), bool):
        issue["repository_private"] = owner["private"] or issue.get("repository_private") or False
    return issue


def _repository(record: Record) -> str | None:
    named = record.get("repository")
    if isinstance(named, dict):
        name = optional(named, "full_name", str) or optional(named, "nameWithOwner", str)
    else:
        name = optional(record, "repository", str)
    if name:
        return name
    found = _REPOSITORY_URL.search(optional(record, "repository_url", str) or "")
    found = found or _address(record, "html_url", "url")
    return found[1] if found else None


def _address(record: Record, *keys: str) -> re.Match[str] | None:
    return next(
        (found for key in keys if (found := _ISSUE_URL.search(optional(record, key, str) or ""))), None
    )


def _gh_issue(record: Record, repository: str) -> dict[str, Any]:
    issue = _gh_post(record)
    if "state" not in issue and "closed" in issue:
        issue["state"] = "closed" if issue["closed"] else "open"
    if isinstance(record.get("comments"), list):
        issue["comments"] = [_gh_comment(each) for each in objects(record, "comments")]
    if "closedByPullRequestsReferences" in record:
        issue["closing_pull_requests"] = [
            {"number": each.get("number")}
            for each in objects(record, "closedByPullRequestsReferences")
            if (_repository(each) or repository).lower() == repository.lower()
        ]
    return issue


def _gh_comment(record: Record) -> dict[str, Any]:
    comment = _gh_post(record)
    # gh's `id` is a GraphQL node id; only the address has the number that links use.
    anchor = _COMMENT_ANCHOR.search(optional(record, "url", str) or "")
    if anchor is None:
        raise IssuekbError("a comment has no `url` that ends in its id (a newer gh prints one)")
    comment["id"] = int(anchor[1])
    if record.get("includesCreatedEdit") is True and not record.get("updatedAt"):
        comment["edit_time_unknown"] = True
    if "isMinimized" in record:
        reason = record.get("minimizedReason") or None
        comment["minimized"] = {"reason": reason} if record["isMinimized"] else None
    return comment


def _gh_post(record: Record) -> dict[str, Any]:
    post = {_GH_NAMES.get(key, key): value for key, value in record.items()}
    if post.get("closed_at") == _GH_NEVER:
        post["closed_at"] = None
    if "author" in record:
        author = optional(record, "author", dict) or {}
        login = optional(author, "login", str) or ""
        if login.startswith("app/"):  # how gh writes a bot, and with no name a deleted account
            post["user"] = {"login": f"{login[4:]}[bot]"} if login[4:] else None
        else:
            post["user"] = {"login": login, **({"type": "Bot"} if author.get("is_bot") else {})}
    if "reactionGroups" in record:
        post["reactions"] = {}
        for group in objects(record, "reactionGroups"):
            content = optional(group, "content", str) or ""
            count = (optional(group, "users", dict) or {}).get("totalCount")
            post["reactions"][_GH_REACTIONS.get(content, content.lower())] = count
    return post
