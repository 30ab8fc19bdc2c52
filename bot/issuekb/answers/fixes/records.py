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
