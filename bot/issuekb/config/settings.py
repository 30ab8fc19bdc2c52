"""The settings and curation of `.github/issuekb.toml`."""

from dataclasses import dataclass, replace

from issuekb.threads import MAINTAINER_ASSOCIATIONS, Author, Ref, Thread

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Thresholds:
    """The confidence that each level of comment needs. docs/accuracy.md shows what the defaults give."""

    links: float = 0.3
    answer: float = 0.75


@dataclass(frozen=True)
class CommentSettings:
    threshold: float | None = None
    answer_threshold: float | None = None
    links_only: bool = False
    daily_cap: int = 20
    max_age_days: int = 3
    skip_labels: tuple[str, ...] = ()
    label: str | None = None
    opening: str | None = None
    closing: str | None = None

    @property
    def thresholds(self) -> Thresholds:
        """A `threshold` that stands alone guards both levels."""
        answer = next(
            each for each in (self.answer_threshold, self.threshold, Thresholds.answer) if each is not None
        )
        return Thresholds(min(Thresholds.links, answer) if self.threshold is None else self.threshold, answer)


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
    group_threshold: float | None = None
    """The confidence at which a match puts two issues in one group."""
    allow_private: tuple[str, ...] = ()
    """Private repositories whose text may appear on the FAQ and in other repositories' comments."""
    comment: CommentSettings = CommentSettings()
    curation: Curation = Curation()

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
