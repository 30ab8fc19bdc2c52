"""The world as one token sees it through GraphQL. A callable value is a field that takes arguments."""

import base64
import json

from fake_github.cost import refusal
from fake_github.world import GUARDS, blob_oid
from issuekb.threads import Ref

_CONTENTS = {"THUMBS_UP": "+1", "THUMBS_DOWN": "-1"} | {
    name.upper(): name for name in ("laugh", "hooray", "confused", "heart", "rocket", "eyes")
}
_EVENT_TYPES = {
    "CLOSED_EVENT": "ClosedEvent",
    "CONVERTED_TO_DISCUSSION_EVENT": "ConvertedToDiscussionEvent",
    "CROSS_REFERENCED_EVENT": "CrossReferencedEvent",
    "MARKED_AS_DUPLICATE_EVENT": "MarkedAsDuplicateEvent",
    "RENAMED_TITLE_EVENT": "RenamedTitleEvent",
    "UNMARKED_AS_DUPLICATE_EVENT": "UnmarkedAsDuplicateEvent",
}


def reference(kind, repository, number, *, private=False, **fields):
    """The node by which an event or a field points at an issue or a pull request."""
    home = {"nameWithOwner": repository, "isPrivate": private}
    return {"__typename": kind, "number": number, "repository": home, **fields}


class View:
    def __init__(self, github, viewer):
        self.github, self.viewer = github, viewer

    def root(self, points):
        return {
            "rateLimit": {"cost": points} if self.github.points_per_hour else None,
            "repository": lambda _, owner, name: self._repository(f"{owner}/{name}"),
            "nodes": lambda _, ids: [self._comment_by_id(each) for each in ids],
        }

    def _repository(self, name):
        found = self.github.find(name)
        if found is None:
            raise refusal("NOT_FOUND", f"Could not resolve to a Repository with the name '{name}'.")
        if found.guard:
            details = {"saml_failure": found.guard == "single-sign-on"}
            raise refusal("FORBIDDEN", GUARDS[found.guard], extensions=details)
        return {
            "id": f"R_{found.id}",
            "nameWithOwner": found.name,
            "isPrivate": found.private,
            "hasIssuesEnabled": found.has_issues,
            "object": lambda _, expression: self._object(found, expression),
            "releases": lambda _, **arguments: self._releases(found, **arguments),
            "issue": lambda _, number: self._issue_by_number(found, number),
            "issues": lambda _, **arguments: self._issues(found, **arguments),
        }

    def _forbidden(self, permission):
        lacking = permission in self.viewer.forbidden
        return refusal("FORBIDDEN", "Resource not accessible by integration") if lacking else None

    def _object(self, repository, expression):
        path = expression.removeprefix("HEAD:")
        if path in repository.files:
            return self._forbidden("contents") or {
                "__typename": "Blob",
                "oid": blob_oid(repository.files[path]),
            }
        folder, entries = f"{path}/" if path else "", {}
        for inner, text in repository.files.items():
            if inner.startswith(folder):
                name, slash, _ = inner.removeprefix(folder).partition("/")
                entries[name] = {"name": name, "oid": blob_oid(text), "type": "tree" if slash else "blob"}
        tree = {"__typename": "Tree", "entries": list(entries.values())} if entries else None
        return self._forbidden("contents") or tree

    def _releases(self, repository, orderBy, **page):
        return self._forbidden("contents") or _connection(
            [((index,), each) for index, each in enumerate(repository.releases)],
            lambda note: {
                "tagName": note.tag,
                "description": note.text or None,
                "publishedAt": note.published_at,
                "isDraft": note.published_at is None,
                "isPrerelease": note.is_prerelease,
            },
            descending=orderBy["direction"] == "DESC",
            **page,
        )

    def _issue_by_number(self, repository, number):
        if number not in repository.threads:
            raise refusal("NOT_FOUND", f"Could not resolve to an Issue with the number of {number}.")
        return self._forbidden("issues") or self._issue(repository, repository.threads[number])

    def _issues(self, repository, orderBy, filterBy=None, **page):
        # Null is not the same as leaving a filter out. What it does to `since` is unknown: assume the worst.
        since = (filterBy or {}).get("since", "")
        column = orderBy["field"].lower()
        return self._forbidden("issues") or _connection(
            [
                ((getattr(t, column), t.number), t)
                for t in repository.threads.values()
                if since is not None and t.updated_at >= since
            ],
            lambda thread: self._issue(repository, thread),
            descending=orderBy["direction"] == "DESC",
            **page,
        )

    def _issue(self, repository, thread):
        reason = (thread.state_reason or "").upper() or None
        comments = [((each.created_at, each.id), each) for each in thread.comments]
        node = {
            **self._post(repository, thread),
            **reference("Issue", repository.name, thread.number, private=repository.private),
            "title": thread.title,
            "url": thread.url,
            "state": thread.state.upper(),
            "stateReason": lambda _, enableDuplicate=False: (
                "NOT_PLANNED" if reason == "DUPLICATE" and not enableDuplicate else reason
            ),
            "closedAt": thread.closed_at,
            "lastEditedAt": thread.edited_at,
            "locked": thread.locked,
            "milestone": {"title": thread.milestone} if thread.milestone else None,
            "duplicateOf": self._original(thread) if reason == "DUPLICATE" else None,
            "labels": lambda _, **page: _listed([{"name": name} for name in thread.labels], **page),
            "closedByPullRequestsReferences": lambda _, includeClosedPrs, **page: _listed(
                [
                    self._pull(thread, p)
                    for p in thread.closing_pull_requests
                    if includeClosedPrs or not p.merged_at
                ],
                **page,
            ),
            "relatesTo": lambda _, **page: _listed(
                [reference("Issue", repository.name, each) for each in thread.relates_to], **page
            ),
            "timelineItems": lambda _, itemTypes, **page: _listed(
                self._events(repository, thread, {_EVENT_TYPES[each] for each in itemTypes}), **page
            ),
            "comments": lambda _, **page: _connection(
                comments, lambda comment: self._comment(repository, thread, comment), **page
            ),
        }
        if thread.ref in self.github.broken:
            node["body"] = refusal("INTERNAL", "Something went wrong while executing your query.")
        return node

    def _original(self, thread):
        ref = thread.duplicate_of
        if ref is None:
            return None
        home = self.github.find(ref.repository)
        name, private = (home.name, home.private) if home else (ref.repository, False)
        return reference("Issue", name, ref.number, private=private)

    def _pull(self, thread, pull):
        state = "OPEN" if pull.is_open else "MERGED" if pull.merged_at else "CLOSED"
        node = reference("PullRequest", thread.repository, pull.number, mergedAt=pull.merged_at, state=state)
        return self._forbidden("pull-requests") or node

    def _events(self, repository, thread, kinds):
        events = []
        if thread.title_at_open:
            events.append({"__typename": "RenamedTitleEvent", "previousTitle": thread.title_at_open})
        if thread.duplicate_of:
            events.append({"__typename": "MarkedAsDuplicateEvent", "canonical": self._original(thread)})
        # A pull request that closes an issue mentions it too.
        for pull in (*thread.mentioning_pull_requests, *thread.closing_pull_requests):
            events.append({"__typename": "CrossReferencedEvent", "source": self._pull(thread, pull)})
        if thread.state == "closed":
            merged = [self._pull(thread, each) for each in thread.closing_pull_requests if each.merged_at]
            events.append({"__typename": "ClosedEvent", "closer": merged[-1] if merged else None})
        if thread.is_discussion:
            events.append({"__typename": "ConvertedToDiscussionEvent"})
        events += repository.events.get(thread.number, [])
        return [each for each in events if each["__typename"] in kinds]

    def _comment(self, repository, thread, comment):
        return {
            **self._post(repository, comment),
            "__typename": "IssueComment",
            "id": f"{thread.ref} {comment.id}",
            "databaseId": comment.id,
            "fullDatabaseId": str(comment.id),
            "url": thread.comment_url(comment.id),
            "isMinimized": comment.minimized,
            "isPinned": comment.pinned,
            "pinnedAt": comment.pinned_at,
            "minimizedReason": comment.minimized_reason,
            "viewerDidAuthor": comment.author.login == self.viewer.login,
        }

    def _comment_by_id(self, node_id):
        issue, comment_id = node_id.split()
        ref = Ref.parse(issue)
        repository = self.github.find(ref.repository)
        thread = repository.threads.get(ref.number)
        for comment in thread.comments if thread else ():
            if comment.id == int(comment_id):
                return self._comment(repository, thread, comment)
        return refusal("NOT_FOUND", f"Could not resolve to a node with the global id of '{node_id}'")

    def _post(self, repository, post):
        author, counts = post.author, dict(post.reactions)
        actor = {
            "__typename": "Bot" if author.is_bot else "User",
            "login": author.login.removesuffix("[bot]"),
        }
        disguised = self.viewer.is_bot and author.login in repository.private_members
        # Leaving out the eight empty groups of a post without reactions makes big crawls much quicker.
        contents = _CONTENTS if counts else {}
        return {
            "body": post.body,
            "createdAt": post.created_at,
            "updatedAt": post.updated_at,
            "author": None if author.login == "ghost" else actor,
            "authorAssociation": "CONTRIBUTOR" if disguised else author.association,
            "reactionGroups": [
                {"content": content, "reactors": {"totalCount": counts.get(name, 0)}}
                for content, name in contents.items()
            ],
        }


def _listed(nodes, **page):
    return _connection([((index,), node) for index, node in enumerate(nodes)], lambda node: node, **page)


def _connection(keyed, to_node, *, descending=False, after=None, first=None, last=None):
    """Like GitHub's, a cursor holds the sort key of an item, not its position."""
    rest = sorted(keyed, key=lambda pair: pair[0], reverse=descending)
    if after:
        try:
            mark = tuple(json.loads(base64.b64decode(after)))
        except ValueError:
            raise refusal("INVALID_CURSOR_ARGUMENTS", f"`{after}` is not a valid cursor.") from None
        rest = [(key, item) for key, item in rest if (key < mark if descending else key > mark)]
    shown = rest[-last:] if last else rest[:first]
    cursor = base64.b64encode(json.dumps(shown[-1][0]).encode()).decode() if shown else None
    return {
        "totalCount": len(keyed),
        "nodes": [to_node(item) for _, item in shown],
        "pageInfo": {"hasNextPage": not last and len(rest) > len(shown), "endCursor": cursor},
    }
