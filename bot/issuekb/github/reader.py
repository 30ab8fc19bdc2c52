"""Reads whole threads, fitting its queries to what the server has, can finish and charges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from issuekb.failure import IssuekbError
from issuekb.github import queries
from issuekb.github.client import Client, Inaccessible, Json, MissingFields, Overloaded, Postponed, Reply
from issuekb.github.nodes import comment_id, present, thread_from_node
from issuekb.github.page_size import PageSize
from issuekb.github.queries import Shape
from issuekb.threads import Ref, Thread

_FAIR_COST = 6  # a page costs 2 points if counting reactions is free, and over 50 if not
_PAUSES_AT_SMALLEST = (1, 4)
_BATCH = 100


class Unreadable(IssuekbError):
    """GitHub sent an issue that we can't make sense of."""


@dataclass(frozen=True)
class Page:
    threads: tuple[Thread, ...]
    unread: tuple[int, ...]
    """Issues that are in the list but could not be read."""
    next_cursor: str | None
    last_created_at: str | None
    total: int
    points_are_low: bool


def fetch_thread(client: Client, ref: Ref) -> Thread | None:
    """An issue as it is now. None if it is deleted, transferred, hidden from us or a pull request."""
    return Reader(client, ref.repository).thread(ref.number)


def name_variables(repository: str) -> Json:
    owner, _, name = repository.partition("/")
    return {"owner": owner, "name": name}


def repository_node(reply: Reply, name: str) -> Json:
    node: Json | None = reply.body["data"].get("repository")
    if node is None:
        raise Inaccessible(
            f"GitHub has no repository {name} that this token can read. "
            "Check the spelling and the token's access."
        )
    return node


class Reader:
    def __init__(
        self,
        client: Client,
        repository: str,
        *,
        page_size: PageSize | None = None,
        reactions_apart: bool = False,
    ) -> None:
        self._client = client
        self._repository = repository
        self._named = name_variables(repository)
        self.page_size = page_size or PageSize()
        self.shape = Shape(reactions_apart=reactions_apart)

    def page(self, order: str, since: str | None, cursor: str | None) -> Page:
        """The next issues, newest first by `order`."""
        variables = {**self._named, "order": order, "since": since, "after": cursor}
        try:
            reply = self._ask(Shape.issues, variables)
        except Overloaded:
            # Even one issue is too much. Step over it, unless GitHub fails at that too.
            reply = self._client.query(queries.NUMBERS, {**variables, "issues": 1})
            return self._page(reply, [])
        repository = repository_node(reply, self._repository)
        self.page_size = self.page_size.after_page()
        nodes, threads = present(repository["issues"]), []
        self._add_reactions(nodes)
        for node in nodes:
            try:
                threads.append(self._thread(node, repository["nameWithOwner"]))
            except (Overloaded, Unreadable):
                continue  # _page() lists it as unread
        if (reply.body["data"].get("rateLimit") or {}).get("cost", 0) > _FAIR_COST:
            self.shape = replace(self.shape, reactions_apart=True)
        return self._page(reply, threads)

    def thread(self, number: int) -> Thread | None:
        node = self._issue(Shape.issue, number)
        return self._thread(node, node["repository"]["nameWithOwner"]) if node else None

    def comments(self, number: int) -> list[Json] | None:
        """An issue's comment nodes, or None if the issue is not there."""
        node = self._issue(Shape.comments, number)
        return present(self._whole(node["comments"], "comments", Shape.comments, number)) if node else None

    def absent(self, numbers: Sequence[int]) -> list[int]:
        """Those of the numbers that are not issues of this repository now."""
        gone = []
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            found = repository_node(
                self._client.query(queries.presence(batch), self._named), self._repository
            )
            gone += [number for number in batch if not _at_home(found, f"n{number}")]
        return gone

    def outdated(self, threads: Sequence[Thread]) -> list[int]:
        """Those whose comments have since been pinned, hidden, edited, added or deleted."""
        if not threads:
            return []
        reply = self._ask(lambda shape: shape.comment_states(it.number for it in threads), self._named)
        if _points_are_low(reply):
            raise Postponed("GitHub's hourly rate limit is nearly reached. Run this again in an hour.")
        found, changed = repository_node(reply, self._repository), []
        for thread in threads:
            if issue := _at_home(found, f"n{thread.number}"):
                nodes = self._whole(issue["comments"], "comments", Shape.comments, thread.number)["nodes"]
                now = [
                    (
                        comment_id(it),
                        it["updatedAt"],
                        it["isMinimized"],
                        bool(it.get("isPinned")),
                        it.get("pinnedAt"),
                    )
                    for it in nodes
                ]
                then = [
                    (it.id, it.updated_at, it.minimized, it.pinned, it.pinned_at) for it in thread.comments
                ]
                changed += [thread.number] if now != then else []
        return changed

    def _page(self, reply: Reply, threads: list[Thread]) -> Page:
        issues = repository_node(reply, self._repository)["issues"]
        nodes, read = present(issues), {thread.number for thread in threads}
        return Page(
            threads=tuple(threads),
            unread=tuple(node["number"] for node in nodes if node["number"] not in read),
            next_cursor=issues["pageInfo"]["endCursor"] if issues["pageInfo"]["hasNextPage"] else None,
            last_created_at=nodes[-1]["createdAt"] if nodes else None,
            total=issues["totalCount"],
            points_are_low=_points_are_low(reply),
        )

    def _thread(self, node: Json, repository: str) -> Thread:
        number = node["number"]
        node["comments"] = self._whole(node["comments"], "comments", Shape.comments, number)
        node["timelineItems"] = self._whole(node["timelineItems"], "timelineItems", Shape.events, number)
        self._add_reactions([node])
        try:
            return thread_from_node(node, repository)
        except (IssuekbError, KeyError, TypeError, ValueError) as error:
            raise Unreadable(
                f"GitHub sent {repository}#{number} in a form that issuekb can't read. Please report this."
            ) from error

    def _whole(self, connection: Json, field: str, build: Callable[[Shape], str], number: int) -> Json:
        nodes = present(connection)
        while connection["pageInfo"]["hasNextPage"]:
            issue = self._issue(build, number, after=connection["pageInfo"]["endCursor"])
            if issue is None:
                raise Unreadable(f"{self._repository}#{number} was removed as we read it. Run this again.")
            connection = issue[field]
            nodes += present(connection)
        return {"nodes": nodes}

    def _add_reactions(self, issues: list[Json]) -> None:
        bare = [each for node in issues for each in present(node["comments"]) if "reactionGroups" not in each]
        for start in range(0, len(bare), _BATCH):
            batch = bare[start : start + _BATCH]
            reply = self._client.query(queries.REACTIONS, {"ids": [each["id"] for each in batch]})
            for comment, found in zip(batch, reply.body["data"]["nodes"], strict=True):
                comment["reactionGroups"] = (found or {}).get("reactionGroups")

    def _issue(self, build: Callable[[Shape], str], number: int, **variables: str) -> Json | None:
        reply = self._ask(build, {**self._named, "number": number, **variables})
        if any(each.get("type") == "FORBIDDEN" and len(each.get("path", ())) == 2 for each in reply.errors):
            raise self._client.refusal(reply, "show an issue", "Give the token `issues: read`.")
        return _at_home(repository_node(reply, self._repository), "issue")

    def _ask(self, build: Callable[[Shape], str], variables: Json) -> Reply:
        pauses = list(_PAUSES_AT_SMALLEST)
        while True:
            size = self.page_size.issues
            sizes = {"issues": size, "comments": min(100, 10 * size)}
            try:
                return self._client.query(build(self.shape), {**variables, **sizes}, shrinkable=True)
            except MissingFields as error:
                if not error.names <= queries.NEWER_FIELDS - self.shape.missing:
                    raise
                self.shape = replace(self.shape, missing=self.shape.missing | error.names)
            except Overloaded:
                if size > 1:
                    self.page_size = self.page_size.after_timeout()
                elif pauses:
                    self._client.pause(pauses.pop(0))
                else:
                    raise


def _points_are_low(reply: Reply) -> bool:
    """A repository's workflows share one allowance, and new issues still need their answers."""
    limit, left = (reply.header_number(f"x-ratelimit-{name}") for name in ("limit", "remaining"))
    return limit is not None and left is not None and left < limit / 10


def _at_home(repository: Json, field: str) -> Json | None:
    issue: Json | None = repository[field]
    return issue if issue and issue["repository"]["nameWithOwner"] == repository["nameWithOwner"] else None
