"""A line of the project's own, and what it would tell a reporter."""

from dataclasses import dataclass
from typing import Literal

from issuekb.matching.evidence import LineEvidence
from issuekb.reading.changelog_entries import ChangelogEntry
from issuekb.reading.digests import digest

Claim = Literal[
    "removed",  # or renamed
    "changed",
    "shipped",
    "fixed",  # possibly
    "mentioned",  # only in a search for its name
]


@dataclass(frozen=True)
class WeighedEntry:
    entry: ChangelogEntry
    claim: Claim
    resource: str | None
    name: str | None
    evidence: frozenset[LineEvidence] = frozenset()
    likeness: float = 0
    """It orders the entries with one claim, and means nothing else."""

    @property
    def id(self) -> str:
        """What the judge and a comment's record call it."""
        said = (self.claim, self.entry.release.version, self.resource, self.name, self.entry.whole)
        return f"line-{digest(*map(str, said))[:8]}"


@dataclass(frozen=True)
class ReleaseLine:
    """As every way out shows it. Renderers must still escape its texts."""

    claim: Claim
    repository: str
    version: str
    text: str | None
    """Markdown, with secrets masked. None where the config allows only links."""
    url: str
    """Of its section."""
    source: Literal["guide", "changelog", "release-notes"]
    resource: str | None = None
    kind: str | None = None
    """Of the resource, such as `data source`."""
    name: str | None = None
    """The attribute, flag or setting. None where the line is about the resource as a whole."""
    reported: str | None = None
    """The version that the report names."""
    evidence: tuple[str, ...] = ()
