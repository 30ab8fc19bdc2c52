"""The bot's own comments on GitHub: find, count, create, change and delete them. And its label.

An issue has at most one of each kind: the comment on its opening, and the `closing` one.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from issuekb import limits
from issuekb.failure import IssuekbError
from issuekb.github import queries
from issuekb.github.client import Client, Json, Postponed, Reply, Throttled, Unavailable
from issuekb.github.nodes import comment_id, present
from issuekb.github.page_size import PAGE_SIZE
from issuekb.github.reader import Reader, name_variables, repository_node
from issuekb.threads import MARKER, Ref, is_closing_comment, timestamp

_ADVICE = "Check that the token has `issues: write`."
_SENDS = 5
_LOOK_PAUSES = (2, 8, 20, 30)  # a minute in all: six times as long as GitHub lets a request run


class CannotComment(IssuekbError):
    """The issue is locked or gone: a reason to skip rather than a fault."""


@dataclass(frozen=True)
class OwnComment:
    issue: Ref
    id: int
    body: str


def find_own_comment(client: Client, issue: Ref, *, closing: bool = False) -> OwnComment | None:
    """Our comment on an issue. Anyone can paste the marker, so GitHub must also say that we wrote it."""
    return next(iter(_own_comments(client, issue, closing) or ()), None)


def count_recent_comments(client: Client, repository: str) -> int:
    """How many comments we posted in the last day. It costs a point for every 50 issues active in it."""
    since = timestamp(datetime.now(UTC) - timedelta(days=1))
    variables = {**name_variables(repository), "issues": PAGE_SIZE, "since": since, "order": "CREATED_AT"}
    count = 0
    while True:
        issues = repository_node(client.query(queries.RECENT_COMMENTS, variables), repository)["issues"]
        comments = [each for issue in present(issues) for each in present(issue["comments"])]
        count += sum(_is_ours(each) and each["createdAt"] >= since for each in comments)
        if not issues["pageInfo"]["hasNextPage"]:
            return count
        variables["after"] = issues["pageInfo"]["endCursor"]


def create_comment(client: Client, issue: Ref, body: str) -> OwnComment:
    """Post our one comment on an issue. If we have one there already, return that, unchanged.

    GitHub may store a POST that it reported as failed, even some time later, and has no way to send one
    exactly once. So a failed one is looked for before the next is sent.
    """
    _check(body)
    closing = is_closing_comment(body)
    posted, sent, lost, waits = _first_comment(client, issue, closing), 0, 0, 0
    while posted is None:
        sent += 1
        try:
            reply = client.rest_once("POST", f"{_issue_path(issue)}/comments", {"body": body}, waits)
        except Unavailable as error:
            if isinstance(error, Throttled):
                posted, waits = _first_comment(client, issue, closing), waits + 1
            else:
                posted, lost = _watch_for_comment(client, issue, closing), lost + 1
            if posted is None and sent == _SENDS:
                raise Unavailable(f"Could not comment on {issue}. {error}") from error
        else:
            _expect(client, reply, 201, issue, "comment on")
            posted = OwnComment(issue, reply.body["id"], body)
    if lost and sent > 1:
        client.pause(sum(_LOOK_PAUSES))
    if sent:
        # The comment is there, so a failure to look again is not a failure to post. The next run looks too.
        with suppress(Postponed, Unavailable):
            return _only_comment(client, posted)
    return posted


def _only_comment(client: Client, posted: OwnComment) -> OwnComment:
    """Another run may have posted since we looked. Every run keeps the earliest, so they agree."""
    closing = is_closing_comment(posted.body)
    comments = _own_comments(client, posted.issue, closing) or []
    for seconds in _LOOK_PAUSES[:2]:
        # A list without even our own comment is behind.
        if comments:
            break
        client.pause(seconds)
        comments = _own_comments(client, posted.issue, closing) or []
    first, *repeats = sorted({each.id: each for each in (*comments, posted)}.values(), key=lambda it: it.id)
    for repeat in repeats:
        delete_comment(client, repeat)
    return first


def update_comment(client: Client, comment: OwnComment, body: str) -> OwnComment:
    _check(body)
    reply = client.rest("PATCH", _comment_path(comment), {"body": body})
    _expect(client, reply, 200, comment.issue, "change our comment on")
    return OwnComment(comment.issue, comment.id, body)


def delete_comment(client: Client, comment: OwnComment) -> None:
    reply = client.rest("DELETE", _comment_path(comment))
    # An attempt whose reply was lost may have deleted it already.
    closing = is_closing_comment(comment.body)
    if reply.status != 404 or comment in (_own_comments(client, comment.issue, closing) or ()):
        _expect(client, reply, 204, comment.issue, "delete our comment on")


def delete_repeats(client: Client, issue: Ref, *, closing: bool = False) -> OwnComment | None:
    """Keep only our first comment, and return it. A failed POST can surface after we have sent another."""
    comments = _own_comments(client, issue, closing) or []
    for repeat in comments[1:]:
        delete_comment(client, repeat)
    return next(iter(comments), None)


def add_label(client: Client, issue: Ref, label: str) -> None:
    reply = client.rest("POST", f"{_issue_path(issue)}/labels", {"labels": [label]})
    _expect(client, reply, 200, issue, "label")


def _own_comments(client: Client, issue: Ref, closing: bool) -> list[OwnComment] | None:
    nodes = Reader(client, issue.repository, reactions_apart=True).comments(issue.number)
    if nodes is None:
        return None
    ours = (OwnComment(issue, comment_id(node), node["body"]) for node in nodes if _is_ours(node))
    return [each for each in ours if is_closing_comment(each.body) == closing]


def _first_comment(client: Client, issue: Ref, closing: bool) -> OwnComment | None:
    comments = _own_comments(client, issue, closing)
    if comments is None:
        raise CannotComment(f"{issue} was deleted or transferred, or is a pull request.")
    return next(iter(comments), None)


def _watch_for_comment(client: Client, issue: Ref, closing: bool) -> OwnComment | None:
    for seconds in _LOOK_PAUSES:
        client.pause(seconds)
        if found := _first_comment(client, issue, closing):
            return found
    return None


def _is_ours(node: Json) -> bool:
    return bool(node["viewerDidAuthor"]) and _is_marked(node["body"])


def _is_marked(body: str) -> bool:
    return body.partition("\n")[0].rstrip() == MARKER


def _check(body: str) -> None:
    if not _is_marked(body):
        raise ValueError("a comment without the marker as its first line could never be found again")
    if len(body) > limits.COMMENT_CHARACTERS:
        raise IssuekbError(
            f"The comment is over GitHub's limit of {limits.COMMENT_CHARACTERS:,} characters. "
            "Shorten the texts in the config file."
        )


def _expect(client: Client, reply: Reply, status: int, issue: Ref, action: str) -> None:
    if reply.status == status:
        return
    if reply.status == 410:
        raise CannotComment(f"{issue} was deleted.")
    if reply.status in (403, 422) and "locked" in reply.message.lower().replace("blocked", ""):
        raise CannotComment(f"{issue} is locked.")
    raise client.refusal(reply, f"{action} {issue}", _ADVICE)


def _issue_path(issue: Ref) -> str:
    return f"/repos/{issue.repository}/issues/{issue.number}"


def _comment_path(comment: OwnComment) -> str:
    return f"/repos/{comment.issue.repository}/issues/comments/{comment.id}"
