"""What matching hands to the later stages."""

from dataclasses import dataclass, field
from typing import Literal

from issuekb.matching.evidence import Evidence
from issuekb.threads import Ref

Level = Literal["answer", "links", "silence"]
Tier = Literal["likely", "related", "same-error"]
Relation = Literal["same", "answer", "useful", "noise"]


@dataclass(frozen=True)
class Judgement:
    """What the optional judge chose for one candidate. It holds none of the judge's own words."""

    verdict: Relation
    comment: int | None = None
    """The one that answers the report."""
    offered: tuple[int, ...] = ()
    """The comments that it chose among."""
    report: str = field(default="", compare=False)
    """A digest of the report's words as the judge read them."""


@dataclass(frozen=True)
class Reason:
    """What a report and its match have in common, for a person to check. All of it is users' text."""

    error: str | None = None
    resources: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    """Flags and codes."""
    trigger: str | None = None
    """Of the match's official answer, if the report has one."""


@dataclass(frozen=True)
class Match:
    ref: Ref
    confidence: float
    """The ranker's chance that it is the same problem. It is 0 in another repository, which is not ranked."""
    tier: Tier = "related"
    reason: Reason = Reason()
    see_instead: Ref | None = None
    signals: tuple[tuple[str, float], ...] = ()
    """What each family of signals added to the score, strongest first."""
    evidence: frozenset[Evidence] = frozenset()
    judgement: Judgement | None = None


@dataclass(frozen=True)
class Ranking:
    ranked: tuple[Match, ...]
    """The ten best older issues of the report's own repository, however poor."""
    shown: tuple[Match, ...]
    """The matches worth a comment, best first: at most three, and none where the bot should be silent."""
    level: Level


@dataclass(frozen=True)
class Group:
    """Reports of one problem, all in one repository."""

    repository: str
    issues: tuple[int, ...]
    """Oldest first."""
    canonical: int
    label: str

    @property
    def id(self) -> str:
        """Named after the oldest report, so later arrivals leave it unchanged."""
        return f"{self.repository}#{self.issues[0]}"
