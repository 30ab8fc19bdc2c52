"""What the answers stage hands to the comment, the FAQ and the terminal.

Every excerpt, quote and entry is users' text with secrets masked. Renderers must still escape it.
"""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from issuekb.answers.fixes.records import Fix as Fix
from issuekb.config import CommentRef
from issuekb.threads import Ref

AnswerKind = Literal["workaround", "solution", "explanation", "fixed"]
KINDS: tuple[AnswerKind, ...] = get_args(AnswerKind)
Caution = Literal["state", "destroy", "safety"]
"""The steps edit state, destroy or replace resources, or switch off a safety check."""

LinkReason = Literal["links-only", "unconfirmed-risk", "too-long", "secret"]
VerdictKind = Literal["upstream", "by-design", "tracked-elsewhere"]
_SURE = 0.75
"""Below this score, steps that nobody confirmed are too often a guess or a diagnostic."""


@dataclass(frozen=True)
class Advice:
    """What one person wrote that helps with a problem."""

    issue: Ref
    comment_id: int | None
    """None for the issue's own body."""
    url: str
    author: str
    by_maintainer: bool
    """By GitHub's word, the config's, or the tracker's own history."""
    confirmations: int
    """How many other people replied that it worked."""
    score: float
    text: str
    """Their own words, verbatim. A cut is marked."""
    markdown: str
    """The same, with fences added around code that was pasted without them."""
    cautions: tuple[Caution, ...] = ()
    link_only: LinkReason | None = None
    """Why it may be linked but not quoted."""
    partial: bool = False
    """The writer added a caveat."""
    pinned: bool = False
    endorsed: bool = False
    """A maintainer other than the writer approved of it."""
    kind: AnswerKind = "workaround"
    written_at: str = ""
    failures: int = 0
    """How many people replied that it did not work, or no longer does."""

    @property
    def post(self) -> CommentRef:
        return CommentRef(self.issue, self.comment_id)

    def only_linked(self) -> "Advice":
        """As the links-only setting leaves it."""
        return replace(self, link_only="links-only")

    @property
    def is_sure(self) -> bool:
        return self.pinned or self.endorsed or self.confirmations > 0 or self.score >= _SURE

    @property
    def quote(self) -> str | None:
        """The Markdown that a comment or a page may show, or None where it may only link."""
        return None if self.link_only else self.markdown


@dataclass(frozen=True)
class UnreleasedFix:
    """A merged pull request with no known release since."""

    pull_request: Ref
    url: str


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
class Answer:
    issue: Ref
    workarounds: tuple[Advice, ...] = ()
    """Best first over the whole group, each said once."""
    official: str | None = None
    """Markdown from the config file."""
    fixed_in: Fix | None = None
    possibly_fixed_in: Fix | None = None
    unreleased: UnreleasedFix | None = None
    verdict: Verdict | None = None
    """Only where nothing can be done."""
    see_instead: Ref | None = None
    links: tuple[Ref, ...] = ()
    errors: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    """The versions that the reports name, oldest first."""
    lead: Advice | None = None
    """The one comment to show. A known fix goes before it."""
    fix_from: Ref | None = None
    """The report of the group on which the word about a fix rests."""

    @property
    def before_fix(self) -> str | None:
        """The release from which the lead is no longer needed."""
        is_stopgap = self.lead is not None and self.lead.kind == "workaround"
        return self.fixed_in.version if self.fixed_in and is_stopgap else None

    @property
    def other_workarounds(self) -> list[Advice]:
        """Those beside the lead that someone stands behind, or that can hardly be anything else."""
        others = (each for each in self.workarounds if self.lead is None or each.post != self.lead.post)
        return [each for each in others if self.lead and each.is_sure]


@dataclass(frozen=True)
class UpgradeAdvice:
    kind: Literal["upgrade", "regression", "unknown"]
    """`unknown` where the report names no version, or none that can be compared."""
    fix: Fix
    version: str
    """The release to name: the fix's own, or its backport to the reporter's line."""
    reported: str | None
    certain: bool
    """False where the fix is only `possibly_fixed_in`."""
