"""Every GraphQL query that we send. Names and cursors travel as variables, never in the text."""

from collections.abc import Iterable
from dataclasses import dataclass

NEWER_FIELDS = frozenset(
    {
        "closedByPullRequestsReferences",
        "duplicateOf",
        "enableDuplicate",
        "fullDatabaseId",
        "isPinned",
        "pinnedAt",
        "relatesTo",
        "stateReason",
    }
)
"""Fields and arguments that we can do without, on an Enterprise server that lacks them."""

_REPOSITORY = "repository(owner: $owner, name: $name)"
_NAMED = "$owner: String!, $name: String!"
_PAGE_INFO = "pageInfo { hasNextPage endCursor }"
_REACTIONS = "reactionGroups { content reactors { totalCount } }"
_POST = "body createdAt updatedAt author { __typename login } authorAssociation"
_REFERENCE = "number repository { nameWithOwner isPrivate }"
_ORIGINAL = f"... on Issue {{ {_REFERENCE} }} ... on PullRequest {{ {_REFERENCE} }}"
_ISSUES = (
    "issues(first: $issues, after: $after, filterBy: {since: $since},"
    " orderBy: {field: $order, direction: DESC})"
)
_LISTED = f"{_NAMED}, $issues: Int!, $after: String, $since: DateTime, $order: IssueOrderField!"

RELEASES = f"""query Releases({_NAMED}, $releases: Int!, $after: String) {{
  {_REPOSITORY} {{
    releases(first: $releases, after: $after, orderBy: {{field: CREATED_AT, direction: DESC}}) {{
      {_PAGE_INFO}
      nodes {{ tagName description publishedAt isDraft isPrerelease }}
    }}
  }}
}}"""

NUMBERS = f"""query Numbers({_LISTED}) {{
  {_REPOSITORY} {{ {_ISSUES} {{ totalCount {_PAGE_INFO} nodes {{ number createdAt }} }} }}
}}"""

REACTIONS = f"""query Reactions($ids: [ID!]!) {{
  nodes(ids: $ids) {{ ... on IssueComment {{ {_REACTIONS} }} }}
}}"""

RECENT_COMMENTS = f"""query RecentComments({_LISTED}) {{
  {_REPOSITORY} {{
    {_ISSUES} {{
      {_PAGE_INFO}
      nodes {{ comments(last: 100) {{ nodes {{ viewerDidAuthor createdAt body }} }} }}
    }}
  }}
}}"""


def repository(paths: int) -> str:
    """With the file or the folder at each of `$path0`, `$path1` and so on."""
    declared = "".join(f", $path{index}: String!" for index in range(paths))
    found = "... on Blob { oid } ... on Tree { entries { name oid type } }"
    objects = " ".join(
        f"path{index}: object(expression: $path{index}) {{ {found} }}" for index in range(paths)
    )
    return f"""query Repository({_NAMED}{declared}) {{
      {_REPOSITORY} {{ id nameWithOwner isPrivate hasIssuesEnabled {objects} }}
    }}"""


def presence(numbers: Iterable[int]) -> str:
    issues = " ".join(f"n{number:d}: issue(number: {number:d}) {{ {_REFERENCE} }}" for number in numbers)
    return f"query Presence({_NAMED}) {{ {_REPOSITORY} {{ nameWithOwner {issues} }} }}"


@dataclass(frozen=True)
class Shape:
    """The queries for whole threads, fitted to what a server has and what it charges."""

    missing: frozenset[str] = frozenset()
    reactions_apart: bool = False
    """Leave comments' reactions to the REACTIONS query, which pays only for comments that exist."""

    def issues(self) -> str:
        return f"""query Issues({_LISTED}, $comments: Int!) {{
          rateLimit {{ cost }}
          {_REPOSITORY} {{
            nameWithOwner
            {_ISSUES} {{ totalCount {_PAGE_INFO} nodes {{ {self._issue()} }} }}
          }}
        }}"""

    def issue(self) -> str:
        return _one_issue("Issue", "$comments: Int!", self._issue())

    def comments(self) -> str:
        return _one_issue("Comments", "$comments: Int!, $after: String", self._comments(", after: $after"))

    def comment_states(self, numbers: Iterable[int]) -> str:
        """What can change about a comment and leave its issue's update time alone. No text is sent."""
        identity = self._if_known("fullDatabaseId", "fullDatabaseId") or "url"
        pin = f"{self._if_known('isPinned', 'isPinned')} {self._if_known('pinnedAt', 'pinnedAt')}"
        state = f"""repository {{ nameWithOwner }}
          comments(first: $comments) {{ {_PAGE_INFO} nodes {{ {identity} updatedAt isMinimized {pin} }} }}"""
        issues = " ".join(f"n{number:d}: issue(number: {number:d}) {{ {state} }}" for number in numbers)
        return (
            f"query CommentStates({_NAMED}, $comments: Int!) {{ {_REPOSITORY} {{ nameWithOwner {issues} }} }}"
        )

    def events(self) -> str:
        return _one_issue("Events", "$after: String", self._events(", after: $after"))

    def _issue(self) -> str:
        reason = f"stateReason{self._if_known('enableDuplicate', '(enableDuplicate: true)')}"
        pulls = "closedByPullRequestsReferences"
        closing = f"{pulls}(first: 100, includeClosedPrs: true) {{ nodes {{ {_REFERENCE} mergedAt state }} }}"
        return f"""
          {_REFERENCE} title url state closedAt lastEditedAt locked milestone {{ title }} {_POST} {_REACTIONS}
          labels(first: 100) {{ nodes {{ name }} }}
          {self._if_known("stateReason", reason)}
          {self._if_known("duplicateOf", f"duplicateOf {{ {_REFERENCE} }}")}
          {self._if_known(pulls, closing)}
          {self._if_known("relatesTo", f"relatesTo(first: 20) {{ nodes {{ {_REFERENCE} }} }}")}
          {self._events()}
          {self._comments()}"""

    def _comments(self, after: str = "") -> str:
        identity = self._if_known("fullDatabaseId", "fullDatabaseId") or "url"
        return f"""comments(first: $comments{after}) {{
          {_PAGE_INFO}
          nodes {{
            {identity} {_POST} isMinimized minimizedReason viewerDidAuthor
            {self._if_known("isPinned", "isPinned")} {self._if_known("pinnedAt", "pinnedAt")}
            {"id" if self.reactions_apart else _REACTIONS}
          }}
        }}"""

    def _events(self, after: str = "") -> str:
        kinds = (
            "RENAMED_TITLE_EVENT, CLOSED_EVENT, MARKED_AS_DUPLICATE_EVENT, UNMARKED_AS_DUPLICATE_EVENT,"
            " CROSS_REFERENCED_EVENT, CONVERTED_TO_DISCUSSION_EVENT"
        )
        return f"""timelineItems(first: 100, itemTypes: [{kinds}]{after}) {{
          {_PAGE_INFO}
          nodes {{
            __typename
            ... on RenamedTitleEvent {{ previousTitle }}
            ... on MarkedAsDuplicateEvent {{ canonical {{ {_ORIGINAL} }} }}
            ... on UnmarkedAsDuplicateEvent {{ canonical {{ {_ORIGINAL} }} }}
            ... on CrossReferencedEvent {{ source {{ ... on PullRequest {{ {_REFERENCE} mergedAt }} }} }}
            ... on ClosedEvent {{
              closer {{ ... on PullRequest {{ {_REFERENCE} mergedAt }} }}
              {self._if_known("duplicateOf", f"duplicateOf {{ {_ORIGINAL} }}")}
            }}
          }}
        }}"""

    def _if_known(self, name: str, selection: str) -> str:
        return "" if name in self.missing else selection


def _one_issue(operation: str, variables: str, selection: str) -> str:
    return f"""query {operation}({_NAMED}, $number: Int!, {variables}) {{
      {_REPOSITORY} {{
        nameWithOwner
        issue(number: $number) {{ repository {{ nameWithOwner }} {selection} }}
      }}
    }}"""
