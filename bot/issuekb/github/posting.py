"""The bot's own comments on GitHub: find, count, create, change and delete them. And its label."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from issuekb.failure import IssuekbError
from issuekb.github import queries
from issuekb.github.client import RETRY_PAUSES, Client, Json, Reply, Unavailable
from issuekb.github.nodes import comment_id, present
from issuekb.github.reader import PAGE_SIZE, Reader, name_variables, repository_node
from issuekb.threads import MARKER, Ref, timestamp

MAX_COMMENT_CHARACTERS = 65_536
_ADVICE = "Check that the token has `issues: write`."


class CannotComment(IssuekbError):
    """The issue is locked or gone: a reason to skip rather than a fault."""


@dataclass(frozen=True)
class OwnComment:
    issue: Ref
    id: int
    body: str


def find_own_comment(client: Client, issue: Ref) -> OwnComment | None:
    """Our comment on an issue. Anyone can paste the marker, so GitHub must also say that we wrote it."""
    return next(iter(_own_comments(client, issue) or ()), None)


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
    """Post our one comment on an issue. If we have one there already, return that, unchanged."""
    _check(body)
    doubt: Unavailable | None = None
    for seconds in (*RETRY_PAUSES, None):
        existing = _own_comments(client, issue)
        if existing is None:
            raise CannotComment(f"{issue} was deleted or transferred, or is a pull request.")
        if existing:
            return _keep_first(client, existing) if doubt else existing[0]
        if seconds is None:
            break
        try:
            reply = client.rest_once("POST", f"{_issue_path(issue)}/comments", {"body": body})
        except Unavailable as error:
            # GitHub may have stored it before failing. Give that time to show, then look.
            doubt = error
            client.pause(seconds + 1)
            continue
        _expect(client, reply, 201, issue, "comment on")
        posted = OwnComment(issue, reply.body["id"], body)
        return _keep_first(client, _own_comments(client, issue) or [posted]) if doubt else posted
    raise Unavailable(f"Could not comment on {issue}. {doubt}")


def update_comment(client: Client, comment: OwnComment, body: str) -> OwnComment:
    _check(body)
    reply = client.rest("PATCH", _comment_path(comment), {"body": body})
    _expect(client, reply, 200, comment.issue, "change our comment on")
    return OwnComment(comment.issue, comment.id, body)


def delete_comment(client: Client, comment: OwnComment) -> None:
    reply = client.rest("DELETE", _comment_path(comment))
    # An attempt whose reply was lost may have deleted it already.
    if reply.status != 404 or comment in (_own_comments(client, comment.issue) or ()):
        _expect(client, reply, 204, comment.issue, "delete our comment on")


def delete_repeats(client: Client, issue: Ref) -> None:
    """Keep only our first comment. A failed POST can surface after its run has ended."""
    if comments := _own_comments(client, issue):
        _keep_first(client, comments)


def add_label(client: Client, issue: Ref, label: str) -> None:
    reply = client.rest("POST", f"{_issue_path(issue)}/labels", {"labels": [label]})
    _expect(client, reply, 200, issue, "label")


def _own_comments(client: Client, issue: Ref) -> list[OwnComment] | None:
    nodes = Reader(client, issue.repository, reactions_apart=True).comments(issue.number)
    if nodes is None:
        return None
    return [OwnComment(issue, comment_id(node), node["body"]) for node in nodes if _is_ours(node)]


def _keep_first(client: Client, comments: list[OwnComment]) -> OwnComment:
    """A failed POST can surface after we have looked for it and sent another."""
    for extra in comments[1:]:
        delete_comment(client, extra)
    return comments[0]


def _is_ours(node: Json) -> bool:
    return bool(node["viewerDidAuthor"]) and _is_marked(node["body"])


def _is_marked(body: str) -> bool:
    return body.partition("\n")[0].rstrip() == MARKER


def _check(body: str) -> None:
    if not _is_marked(body):
        raise ValueError("a comment without the marker as its first line could never be found again")
    if len(body) > MAX_COMMENT_CHARACTERS:
        raise IssuekbError(
            f"The comment is over GitHub's limit of {MAX_COMMENT_CHARACTERS:,} characters. "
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
