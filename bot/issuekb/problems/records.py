"""A known problem, as every way out shows it.

Every title, excerpt, quote and entry is users' text with secrets masked. Renderers must still escape it.
"""

from dataclasses import dataclass, replace
from typing import Literal

from issuekb.comments.model import AnswerKind
from issuekb.config import CommentRef, Curation
from issuekb.problems.fixes.records import FixStatus
from issuekb.reading.cautions import Caution
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.steps import NamedStep
from issuekb.threads import Ref, Thread

VERSION = "3"
"""Change it whenever the same threads would give another record: stored problems are then resolved again."""

Standing = Literal["maintainer", "pinned", "user"]
"""Who stands behind the words: a maintainer wrote them, or pinned them as they are now, or neither."""
LinkReason = Literal["links-only", "not-vouched", "too-long", "secret"]
Doubt = Literal[
    "unsure", "failed-for-some", "leans-on-thread", "asks", "may-be-outdated", "from-another-report"
]
VerdictKind = Literal["upstream", "by-design", "tracked-elsewhere"]
Status = Literal[
    "open",
    "fixed",
    "possibly-fixed",
    "said-fixed",
    "planned",
    "merged",
    "upstream",
    "by-design",
    "not-planned",
    "inactive",
    "discussion",
    "elsewhere",
    "closed",
]


@dataclass(frozen=True)
class Advice:
    """What one person wrote that helps with a problem."""

    issue: Ref
    comment_id: int | None
    """None for the issue's own body."""
    url: str
    author: str
    standing: Standing
    confirmations: int
    """How many other people replied that these very words worked."""
    score: float
    text: str
    """Their own words, verbatim. A cut is marked."""
    markdown: str
    """The same, with fences added around code that was pasted without them."""
    cautions: tuple[Caution, ...] = ()
    link_only: LinkReason | None = None
    """Why it may be linked but not quoted."""
    step: NamedStep | None = None
    """What a user's workaround does, for saying so in our own words."""
    partial: bool = False
    """The writer added a caveat."""
    pinned: bool = False
    """It leads, though an edit may have voided what the pin vouched for."""
    kind: AnswerKind = "workaround"
    written_at: str = ""
    failures: int = 0
    """How many people replied that it did not work, or no longer does."""
    doubts: tuple[Doubt, ...] = ()
    """The reasons against it. None is grave enough to withhold it, but a page may ask that there be none."""

    @property
    def post(self) -> CommentRef:
        return CommentRef(self.issue, self.comment_id)

    @property
    def by_maintainer(self) -> bool:
        return self.standing == "maintainer"

    @property
    def endorsed(self) -> bool:
        """A maintainer's pin vouches for another's words."""
        return self.standing == "pinned"

    @property
    def is_vouched(self) -> bool:
        return self.standing != "user"

    @property
    def is_stopgap(self) -> bool:
        """Whether a fix makes it the second choice. A risky step is, even where given as a solution."""
        return self.kind == "workaround" or (self.kind == "solution" and bool(self.cautions))

    @property
    def quote(self) -> str | None:
        """The Markdown that a comment or a page may show, or None where it may only link."""
        return None if self.link_only else self.markdown


@dataclass(frozen=True)
class Verdict:
    kind: VerdictKind
    quote: str | None
    """A maintainer's own sentences. None where they may only be linked."""
    url: str
    author: str
    issue: Ref
    comment_id: int


@dataclass(frozen=True)
class SolvedElsewhere:
    """The reporter says that another issue solved it."""

    url: str
    """Of the comment that says so."""
    issue: Ref | None
    """None where it lies with another owner, since a reporter may name anyone's."""


@dataclass(frozen=True)
class Answer(FixStatus):
    issue: Ref
    lead: Advice | None = None
    """The one comment to show. Word of a fix goes before it."""
    workarounds: tuple[Advice, ...] = ()
    """Best first over the whole group, each said once."""
    official: str | None = None
    """Markdown from the config file."""
    verdict: Verdict | None = None
    """Only where nothing can be done."""
    solved_elsewhere: SolvedElsewhere | None = None
    see_instead: Ref | None = None
    links: tuple[Ref, ...] = ()
    errors: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    """The versions that the reports name, oldest first."""
    fix_from: Ref | None = None
    """The report of the group on which the word about a fix rests."""

    @property
    def other_workarounds(self) -> list[Advice]:
        """Those beside the lead that someone stands behind, or that can hardly be anything else."""
        others = (each for each in self.workarounds if self.lead and each.post != self.lead.post)
        return [each for each in others if "unsure" not in each.doubts]

    @property
    def tells_something(self) -> bool:
        """More than where the issue stands."""
        return bool(
            self.has_word_of_fix or self.proposed or self.official or self.lead or self.solved_elsewhere
        )


@dataclass(frozen=True)
class ReportSummary:
    ref: Ref
    title: str
    url: str
    state: str
    created_at: str
    closed_for: Ref | None
    links: tuple[Ref, ...]
    shares_answer: bool
    """False where only a stranger's mark ties it to the home issue, or where it came after the fix."""


@dataclass(frozen=True)
class Problem:
    home: Ref
    reports: tuple[ReportSummary, ...]
    """Oldest first."""
    status: Status
    answer: Answer

    def report(self, ref: Ref) -> ReportSummary:
        return next(each for each in self.reports if each.ref == ref)

    def answer_for(self, ref: Ref) -> Answer:
        """The answer, as it is given to the readers of one of the reports."""
        if ref == self.home:
            return self.answer
        return replace(
            self.answer, issue=ref, see_instead=self.report(ref).closed_for, links=self.report(ref).links
        )


def visible(thread: Thread, curation: Curation) -> Thread:
    """With secrets masked in its titles, and the comments that the config hides marked as hidden."""
    hidden = {each.comment_id for each in curation.hide if each.issue == thread.ref}
    return replace(
        thread,
        title=mask_secrets(thread.title),
        title_at_open=thread.title_at_open and mask_secrets(thread.title_at_open),
        comments=tuple(replace(it, minimized=True) if it.id in hidden else it for it in thread.comments),
    )
