"""A release that fixed a problem, and how we know."""

from dataclasses import dataclass
from typing import Literal

from issuekb.threads import Ref

FixEvidence = Literal[
    "changelog",
    "release-notes",
    "milestone",
    "release-bot",
    "maintainer",
    # These give "possibly" at most.
    "mention",  # a released pull request names the issue, but did not close it
    "similar-entry",  # a later entry is about the same attribute of the same resource
    "added-entry",  # a later entry adds what the issue asks for: it was shipped, not fixed
]


@dataclass(frozen=True)
class Fix:
    version: str
    """Without a leading `v`."""
    url: str
    evidence: FixEvidence
    entry: str | None = None
    """The entry of the changelog or the release notes, where there is one."""
    backports: tuple[str, ...] = ()
    """Releases on other lines that carry the same fix."""
    predates: tuple[str, ...] = ()
    """Releases with a higher number that came out before the fix did."""
    issue: Ref | None = None
    """The thread that it was found for, which may be another member of the group."""
    comment_id: int | None = None
    """The comment that names the release or the pull request, where one does."""
    sentence: str | None = None
    """That comment's own words on it, if a maintainer wrote them."""
    known_since: str | None = None
    """The day of the release, or the time of that comment."""


@dataclass(frozen=True)
class UnreleasedFix:
    """A pull request that no known release holds."""

    pull_request: Ref
    url: str


@dataclass(frozen=True, kw_only=True)
class FixStatus:
    """At most one is set. The surest comes first."""

    fixed_in: Fix | None = None
    planned: Fix | None = None
    """For a release that is not known to be out."""
    unreleased: UnreleasedFix | None = None
    """It is merged."""
    proposed: UnreleasedFix | None = None
    """It is open, and would close the issue."""
    possibly_fixed_in: Fix | None = None
    said_fixed: str | None = None
    """The address of a maintainer's word that it is fixed, which names no release."""

    @property
    def named_release(self) -> Fix | None:
        """Sure, possible or planned."""
        return self.fixed_in or self.possibly_fixed_in or self.planned

    @property
    def has_word_of_fix(self) -> bool:
        return bool(self.planned or self.unreleased or self.may_be_released)

    @property
    def may_be_released(self) -> bool:
        """Whether an upgrade may cure it."""
        return bool(self.fixed_in or self.possibly_fixed_in or self.said_fixed)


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
