"""The settings and curation of `.github/issuekb.toml`."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Annotated

from msgspec import Meta

from issuekb.config.changelogs import DEFAULT_CHANGELOGS, DEFAULT_GUIDES
from issuekb.threads import MAINTAINER_ASSOCIATIONS, Author, Ref, Thread

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
WEB_FOLDER = r"^https?://[^\s/?#@]+(/[^\s?#]*)?$"

# A description completes the message "`key` must be ...".
Share = Annotated[float, Meta(ge=0, le=1, description="a number from 0 to 1")]
Count = Annotated[int, Meta(ge=0, le=100_000, description="a whole number from 0 to 100000")]
Flag = Annotated[bool, Meta(description="true or false")]
Text = Annotated[str, Meta(min_length=1, description="text in quotes")]
Login = Annotated[str, Meta(pattern=r"^@?[\w.-]+(\[bot\])?$", description="the logins of single accounts")]
Paths = Annotated[
    Text | tuple[Text, ...], Meta(description="a path or a pattern in quotes, or a list of them")
]
WebAddress = Annotated[
    str, Meta(pattern=WEB_FOLDER, description='a web address, such as "https://owner.github.io/repo/"')
]
RepositoryName = Annotated[str, Meta(description='"owner/name"')]
Issues = Annotated[
    tuple[Ref, ...],
    Meta(min_length=2, description="lists of two or more issues, such as [[12, 34], [56, 78]]"),
]


@dataclass(frozen=True)
class Thresholds:
    """The confidence that each level of comment needs. docs/accuracy.md shows what the defaults give."""

    links: float = 0.3
    answer: float = 0.75


@dataclass(frozen=True)
class CommentSettings:
    threshold: Share | None = None
    answer_threshold: Share | None = None
    links_only: Flag = False
    daily_cap: Count = 20
    max_age_days: Count = 3
    skip_labels: tuple[Text, ...] = ()
    label: Text | None = None
    opening: Text | None = None
    closing: Text | None = None

    @property
    def thresholds(self) -> Thresholds:
        answer = Thresholds.answer if self.answer_threshold is None else self.answer_threshold
        return Thresholds(min(Thresholds.links, answer) if self.threshold is None else self.threshold, answer)


@dataclass(frozen=True)
class FaqSettings:
    reviewed_only: Flag = False
    """Publish only the entries whose answer a maintainer has pinned or written."""
    base_url: WebAddress | None = None
    """Where the site is published. A sitemap and a feed need it."""


@dataclass(frozen=True)
class CommentRef:
    """A comment, or with no id the issue's own body."""

    issue: Ref
    comment_id: int | None

    def __str__(self) -> str:
        return str(self.issue) if self.comment_id is None else f"{self.issue}#issuecomment-{self.comment_id}"


@dataclass(frozen=True)
class OfficialAnswer:
    issue: Ref
    text: Text = ""
    """Without one, the triggers lead to the answer that the problem has anyway, such as a pinned comment."""
    triggers: tuple[Text, ...] = ()
    """Error texts or phrases. A report with any of them gets this answer, whatever the confidence."""
    resource: Text | None = None
    """The triggers then count only in a report that names it."""


@dataclass(frozen=True)
class FaqHeading:
    issue: Ref
    text: Text


@dataclass(frozen=True)
class Curation:
    maintainers: tuple[Login, ...] = ()
    pin: tuple[CommentRef, ...] = ()
    hide: tuple[CommentRef, ...] = ()
    answers: tuple[OfficialAnswer, ...] = ()
    merge: tuple[Issues, ...] = ()
    split: tuple[Issues, ...] = ()
    """Each entry lists issues of which no two may share a group."""
    ignore_issues: tuple[Ref, ...] = ()
    ignore_labels: tuple[Text, ...] = ()
    related: tuple[Issues, ...] = ()
    """As `split`, but one is still worth a link from another."""
    close: tuple[Ref, ...] = ()
    """Clean-up suggestions that were accepted. Nothing closes them but the maintainer."""
    keep_open: tuple[Ref, ...] = ()
    skipped: tuple[Text, ...] = ()
    """The keys of the questions that were passed over in a review."""
    headings: tuple[FaqHeading, ...] = ()
    ignore_lines: tuple[Text, ...] = ()
    """Words from lines of a changelog or an upgrade guide that are never to be shown."""

    @property
    def apart(self) -> tuple[tuple[Ref, ...], ...]:
        """The lists of issues of which no two may share a group."""
        return (*self.split, *self.related)

    def is_maintainer(self, author: Author) -> bool:
        listed = author.login.lower() in (login.lower() for login in self.maintainers)
        return listed or author.can_write or author.association in MAINTAINER_ASSOCIATIONS

    def hides_line(self, line: str) -> bool:
        return any(_as_read(each) in _as_read(line) for each in self.ignore_lines)

    def ignores(self, thread: Thread) -> bool:
        labels = {label.lower() for label in self.ignore_labels}
        return thread.ref in self.ignore_issues or any(label.lower() in labels for label in thread.labels)


def _as_read(markdown: str) -> str:
    """Words that were copied from a rendered comment have lost their marks."""
    return " ".join(markdown.lower().replace("`", "").replace("*", "").split())


@dataclass(frozen=True)
class Config:
    repository: RepositoryName | None = None
    """The repository that bare issue numbers refer to."""
    model: Text = DEFAULT_MODEL
    changelog: Paths = DEFAULT_CHANGELOGS
    group_threshold: Share | None = None
    """The confidence at which a match puts two issues in one group."""
    allow_private: tuple[RepositoryName, ...] = ()
    """Private repositories whose text may appear on the FAQ and in other repositories' comments."""
    comment: CommentSettings = CommentSettings()
    curation: Curation = Curation()
    faq: FaqSettings = FaqSettings()
    guides: Paths = DEFAULT_GUIDES

    @property
    def group_thresholds(self) -> Thresholds:
        """A match joins a group if it would be given as the answer."""
        chosen = self.comment.answer_threshold if self.group_threshold is None else self.group_threshold
        return Thresholds() if chosen is None else Thresholds(answer=chosen)

    def with_thresholds(self, threshold: float | None, answer_threshold: float | None) -> "Config":
        """As if those that are given stood in the file. Groups stay as they are."""
        comment = self.comment if threshold is None else replace(self.comment, threshold=threshold)
        if answer_threshold is not None:
            comment = replace(comment, answer_threshold=answer_threshold)
        return replace(self, comment=comment, group_threshold=self.group_thresholds.answer)


Entry = Ref | CommentRef | OfficialAnswer | FaqHeading | tuple[Ref, ...] | str


def entries(curation: Curation) -> Iterator[tuple[str, Entry]]:
    """Each with its key."""
    return ((key.name, entry) for key in fields(curation) for entry in getattr(curation, key.name))


def issues_of(entry: Entry) -> tuple[Ref, ...]:
    if isinstance(entry, str | tuple):
        return () if isinstance(entry, str) else entry
    return (entry if isinstance(entry, Ref) else entry.issue,)
