"""Turns the nodes of a GraphQL reply into threads, by way of the record that a dump holds."""

from issuekb.dumps.records import thread_from_record
from issuekb.github.client import Json
from issuekb.threads import Thread

_REACTION_NAMES = {"THUMBS_UP": "+1", "THUMBS_DOWN": "-1"}


def present(connection: Json | None) -> list[Json]:
    """A connection's nodes, without those that the token may not see."""
    return [node for node in (connection or {}).get("nodes") or () if node]


def comment_id(node: Json) -> int:
    return int(node.get("fullDatabaseId") or node["url"].rpartition("-")[2])


def thread_from_node(node: Json, repository: str) -> Thread:
    events = present(node["timelineItems"])
    closings = [event for event in events if event["__typename"] == "ClosedEvent"]
    closing = closings[-1] if closings and node["state"] == "CLOSED" else {}
    pulls = [*present(node.get("closedByPullRequestsReferences")), closing.get("closer")]
    # Another repository's pull request would be mistaken for ours with the same number.
    merges = {each["number"]: each for each in pulls if each and _home(each) == repository}
    # The source of a mention is empty where it is an issue.
    mentions = {
        each["number"]: each["mergedAt"]
        for each in (event.get("source") or {} for event in events)
        if each.get("mergedAt") and _home(each) == repository and each["number"] not in merges
    }
    return thread_from_record(
        {
            **_post(node),
            "repository": repository,
            "number": node["number"],
            "html_url": node["url"],
            "title": node["title"],
            "title_at_open": next(
                (each["previousTitle"] for each in events if "previousTitle" in each), None
            ),
            "state": node["state"],
            "state_reason": node.get("stateReason"),
            "closed_at": node["closedAt"],
            "edited_at": node["lastEditedAt"],
            "locked": node["locked"],
            "labels": present(node["labels"]),
            "milestone": node["milestone"],
            "duplicate_of": _original(node, closing, events, repository),
            "relates_to": [each for each in present(node.get("relatesTo")) if _home(each) == repository],
            "is_discussion": any(each["__typename"] == "ConvertedToDiscussionEvent" for each in events),
            "closing_pull_requests": [
                {"number": n, "merged_at": it["mergedAt"], "state": it.get("state")}
                for n, it in merges.items()
            ],
            "mentioning_pull_requests": [{"number": n, "merged_at": time} for n, time in mentions.items()],
            "comments": [_comment(each) for each in present(node["comments"])],
        }
    )


def _original(node: Json, closing: Json, events: list[Json], repository: str) -> str | None:
    marked: list[Json] = []
    for event in events:
        if event["__typename"] == "MarkedAsDuplicateEvent":
            marked.append(event["canonical"])
        elif event["__typename"] == "UnmarkedAsDuplicateEvent":
            marked = [each for each in marked if each != event["canonical"]]
    for each in filter(None, [node.get("duplicateOf"), closing.get("duplicateOf"), *reversed(marked)]):
        # An original's timeline has the event too, and a private repository's name is not ours to spread.
        if _home(each) == repository:
            if each["number"] != node["number"]:
                return f"{repository}#{each['number']}"
        elif not each["repository"]["isPrivate"]:
            return f"{_home(each)}#{each['number']}"
    return None


def _home(node: Json) -> str:
    return str(node["repository"]["nameWithOwner"])


def _comment(node: Json) -> Json:
    reason = (node["minimizedReason"] or "").lower() or None
    return {
        **_post(node),
        "id": comment_id(node),
        "minimized": {"reason": reason} if node["isMinimized"] else None,
        "pinned": node.get("isPinned"),
        "pinned_at": node.get("pinnedAt"),
    }


def _post(node: Json) -> Json:
    return {
        "body": node["body"],
        "created_at": node["createdAt"],
        "updated_at": node["updatedAt"],
        "user": _user(node["author"]) if node["author"] else None,
        "author_association": node["authorAssociation"],
        "reactions": {
            _REACTION_NAMES.get(group["content"], group["content"].lower()): group["reactors"]["totalCount"]
            for group in node.get("reactionGroups") or ()
        },
    }


def _user(author: Json) -> Json:
    """Spell a bot's login as REST, event payloads and dumps do."""
    if author["__typename"] == "Bot":
        return {"login": author["login"].removesuffix("[bot]") + "[bot]"}
    return {"login": author["login"]}
