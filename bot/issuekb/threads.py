"""What a crawl knows about an issue. Every stage takes these records.

Times are UTC strings such as `2024-08-23T09:00:00Z`, so they sort as text.
"""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from issuekb.failure import IssuekbError

MARKER = "<!-- issuekb:answer -->"
"""The first line of every comment that the bot posts."""
CLOSING_MARKER = "<!-- issuekb:closing -->"
"""The third line of the one that it posts when a report is closed. No quote can reach that line."""

REPOSITORY = r"[A-Za-z0-9_.-]{1,100}/[A-Za-z0-9_.-]{1,100}"
ACTIONS_LOGIN = "github-actions"
"""The account of every workflow. `gh` writes it without `[bot]`, and GitHub gives no user that name."""
MAINTAINER_ASSOCIATIONS = frozenset({"OWNER", "MEMBER", "COLLABORATOR"})

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_ISSUE = re.compile(
    rf"(?:https?://[^/\s]+/(?P<in_url>{REPOSITORY})/(?:issues|pull)/|(?P<named>{REPOSITORY})#|#)?"
    r"(?P<number>[0-9]{1,9})(?(in_url)(?:[/?#]\S*)?)"
)

Reactions = tuple[tuple[str, int], ...]
"""Sorted pairs of a REST reaction name (`+1`, `heart`) and its count, without zeros."""


def is_closing_comment(body: str) -> bool:
    return body.splitlines()[2:3] == [CLOSING_MARKER]


def storable(text: str) -> str:
    """Replace what SQLite's text cannot hold: NUL and halves of surrogate pairs."""
    return _UNSTORABLE.sub("\ufffd", text)


def timestamp(moment: datetime) -> str:
    aware = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return aware.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def now() -> str:
    return timestamp(datetime.now(UTC))


def seconds(time: str) -> int:
    return int(datetime.fromisoformat(time).timestamp())


@dataclass(frozen=True, order=True, slots=True)
class Ref:
    """Names an issue or a pull request, stored or not. As on GitHub, letter case makes no difference."""

    repository: str = field(compare=False)
    _folded: str = field(init=False, repr=False)
    number: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "_folded", self.repository.lower())

    def __str__(self) -> str:
        return f"{self.repository}#{self.number}"

    def short(self, within: str) -> str:
        return f"#{self.number}" if self.repository.lower() == within.lower() else str(self)

    @classmethod
    def parse(cls, text: str, repository: str | None = None) -> "Ref":
        """Read `123`, `#123`, `owner/repo#123` or a URL."""
        found = _ISSUE.fullmatch(text.strip())
        if not found:
            raise IssuekbError(f"{text[:80]!r} is not an issue. Write 123, owner/repo#123 or its URL.")
        name = found["in_url"] or found["named"] or repository
        if not name:
            raise IssuekbError(f"{text!r} names no repository. Write owner/repo#{found['number']}.")
        return cls(name, int(found["number"]))


@dataclass(frozen=True, slots=True)
class Author:
    login: str = "ghost"
    is_bot: bool = False
    association: str = "NONE"
    can_write: bool = field(default=False, compare=False)
    """By the repository's permissions, as far as `sync` has looked them up. The store fills it in."""


@dataclass(frozen=True, slots=True)
class Permission:
    """What GitHub last said about one person's access to a repository."""

    login: str
    can_write: bool
    checked_at: str


@dataclass(frozen=True, slots=True)
class Comment:
    id: int
    body: str
    created_at: str
    author: Author = Author()
    updated_at: str | None = None
    reactions: Reactions = ()
    minimized: bool = False
    minimized_reason: str | None = None
    pinned: bool = False
    """On GitHub, by someone who may triage the repository."""
    pinned_at: str | None = None
    edit_time_unknown: bool = False
    """It was edited, and the source, such as `gh`, does not say when."""

    def edited_after(self, moment: str) -> bool:
        """Whether its words may have changed since then."""
        return self.edit_time_unknown or (self.updated_at or "") > max(self.created_at, moment)

    @property
    def pin_holds(self) -> bool:
        """Pinned, with the words that it has now. Any edit voids a pin of unknown time."""
        return self.pinned and not self.edited_after(self.pinned_at or self.created_at)

    @property
    def is_evidence(self) -> bool:
        """False for hidden comments and for ours, whichever account posted them."""
        return not self.minimized and not self.body.startswith(MARKER)


@dataclass(frozen=True, slots=True)
class PullRequest:
    number: int
    merged_at: str | None = None
    merge_is_known: bool = True
    """False where the source, such as `gh`, does not say whether it was merged."""
    is_open: bool = False

    def as_record(self) -> dict[str, object]:
        merge = {"merged_at": self.merged_at} if self.merge_is_known else {}
        return {"number": self.number, **merge, **({"state": "open"} if self.is_open else {})}


@dataclass(frozen=True, slots=True)
class ChangelogFile:
    """Or an upgrade guide."""

    path: str | None
    """In the repository. None where that was not recorded: the config then says."""
    text: str


@dataclass(frozen=True, slots=True)
class ReleaseNote:
    """A release that was published on GitHub."""

    tag: str
    published_at: str
    text: str
    is_prerelease: bool = False


@dataclass(frozen=True, slots=True)
class Thread:
    repository: str
    number: int
    title: str
    created_at: str
    body: str = ""
    url: str = ""
    author: Author = Author()
    title_at_open: str | None = None
    state: str = "open"
    state_reason: str | None = None
    updated_at: str | None = None
    closed_at: str | None = None
    locked: bool = False
    labels: tuple[str, ...] = ()
    milestone: str | None = None
    reactions: Reactions = ()
    duplicate_of: Ref | None = None
    closing_pull_requests: tuple[PullRequest, ...] = ()
    comments: tuple[Comment, ...] = ()
    mentioning_pull_requests: tuple[PullRequest, ...] = ()
    """Merged ones of the same repository that name the issue without closing it."""
    edited_at: str | None = None
    """When the report's own text was last changed, where the source says."""
    relates_to: tuple[int, ...] = ()
    """The issues of its repository that people linked to it with GitHub's "relates to"."""
    is_discussion: bool = False
    """It was converted to one, and its address now leads there."""

    @property
    def ref(self) -> Ref:
        return Ref(self.repository, self.number)

    @property
    def report(self) -> str:
        return f"{self.title}\n\n{self.body}"

    @property
    def last_active(self) -> str:
        return max([self.updated_at or self.created_at, *(it.created_at for it in self.comments)])

    def comment_url(self, comment_id: int | None) -> str:
        return self.url if comment_id is None else f"{self.url}#issuecomment-{comment_id}"

    def as_opened(self) -> "Thread":
        """The report as it arrived: its first title, and nothing that happened afterwards."""
        title = self.title_at_open or self.title
        return Thread(self.repository, self.number, title, self.created_at, self.body, self.url, self.author)

    def before(self, moment: str) -> "Thread":
        """The thread without what is known to have come later. It is equal to this one if nothing did.

        Labels, reactions and the body carry no time, so they stay. A comment that was edited later is left
        out, since its earlier words are lost.
        """
        then = replace(
            self,
            comments=tuple(it for it in self.comments if max(it.created_at, it.updated_at or "") < moment),
            closing_pull_requests=_merged_before(self.closing_pull_requests, moment),
            mentioning_pull_requests=_merged_before(self.mentioning_pull_requests, moment),
        )
        if (self.closed_at if self.state == "closed" and self.closed_at else self.last_active) < moment:
            return then
        # Renaming, reopening and setting a milestone have no time of their own, so they may be later too.
        return replace(
            then,
            title=self.title_at_open or self.title,
            state="open",
            state_reason=None,
            closed_at=None,
            milestone=None,
            duplicate_of=None,
            is_discussion=False,
            closing_pull_requests=tuple(each for each in then.closing_pull_requests if each.merged_at),
        )


def _merged_before(pulls: tuple[PullRequest, ...], moment: str) -> tuple[PullRequest, ...]:
    """With those that name no time. Nothing says when an open one was opened."""
    return tuple(each for each in pulls if (each.merged_at or "") < moment and not each.is_open)
