"""What the answers stage hands to the comment, the FAQ and the terminal.

Every excerpt, quote and entry is users' text with secrets masked. Renderers must still escape it.
"""

from dataclasses import dataclass
from typing import Literal

from issuekb.answers.fixes.records import Fix as Fix
from issuekb.threads import Ref

Caution = Literal["state", "destroy", "safety"]
"""The steps edit state, destroy or replace resources, or switch off a safety check."""

LinkReason = Literal["links-only", "unconfirmed-risk", "too-long"]
VerdictKind = Literal["upstream", "by-design", "tracked-elsewhere"]


@dataclass(frozen=True)
class Workaround:
    issue: Ref
    comment_id: int | None
    """None for the issue's own body."""
    url: str
    author: str
    by_maintainer: bool
    confirmations: int
    """How many other people said that it worked."""
    score: float
    text: str
    """The steps and the writer's caveat, verbatim."""
    markdown: str
    """The same, with fences added around code that was pasted without them."""
    cautions: tuple[Caution, ...] = ()
    link_only: LinkReason | None = None
    """Why the steps may be linked but not quoted."""
    partial: bool = False
    """The writer added a caveat, so this must not be presented as a full fix."""
    pinned: bool = False
    endorsed: bool = False
    """A maintainer other than the writer approved of it."""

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
    workarounds: tuple[Workaround, ...] = ()
    """Best first over the whole group, each said once."""
    official: str | None = None
    """Markdown from the config file."""
    fixed_in: Fix | None = None
    possibly_fixed_in: Fix | None = None
    unreleased: UnreleasedFix | None = None
    verdict: Verdict | None = None
    """Only where there is no workaround."""
    see_instead: Ref | None = None
    links: tuple[Ref, ...] = ()
    errors: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    """The versions that the reports name, oldest first."""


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
