"""The settings and curation of `.github/issuekb.toml`."""

from dataclasses import dataclass

from issuekb.threads import MAINTAINER_ASSOCIATIONS, Author, Ref, Thread

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class CommentSettings:
    threshold: float = 0.8
    links_only: bool = False
    daily_cap: int = 20
    max_age_days: int = 3
    skip_labels: tuple[str, ...] = ()
    label: str | None = None
    opening: str | None = None
    closing: str | None = None


@dataclass(frozen=True)
class CommentRef:
    """A comment, or with no id the issue's own body."""

    issue: Ref
    comment_id: int | None


@dataclass(frozen=True)
class OfficialAnswer:
    issue: Ref
    text: str


@dataclass(frozen=True)
class Curation:
    maintainers: tuple[str, ...] = ()
    pin: tuple[CommentRef, ...] = ()
    hide: tuple[CommentRef, ...] = ()
    answers: tuple[OfficialAnswer, ...] = ()
    merge: tuple[tuple[Ref, ...], ...] = ()
    split: tuple[tuple[Ref, ...], ...] = ()
    """Each entry lists issues of which no two may share a group."""
    ignore_issues: tuple[Ref, ...] = ()
    ignore_labels: tuple[str, ...] = ()

    def is_maintainer(self, author: Author) -> bool:
        listed = author.login.lower() in (login.lower() for login in self.maintainers)
        return listed or author.association in MAINTAINER_ASSOCIATIONS

    def ignores(self, thread: Thread) -> bool:
        labels = {label.lower() for label in self.ignore_labels}
        return thread.ref in self.ignore_issues or any(label.lower() in labels for label in thread.labels)


@dataclass(frozen=True)
class Config:
    repository: str | None = None
    """The repository that bare issue numbers refer to."""
    model: str = DEFAULT_MODEL
    changelog: str = "CHANGELOG.md"
    group_threshold: float = 0.8
    """The confidence at which a match puts two issues in one group."""
    allow_private: tuple[str, ...] = ()
    """Private repositories whose text may appear on the FAQ and in other repositories' comments."""
    comment: CommentSettings = CommentSettings()
    curation: Curation = Curation()
