"""What a preview shows, in the terminal, as JSON and on a page."""

from dataclasses import dataclass

from issuekb.config import Thresholds
from issuekb.matching.matches import Level, Match
from issuekb.release_notes.records import ReleaseLine
from issuekb.threads import Thread


@dataclass(frozen=True)
class Replayed:
    """One issue, and what it would have got."""

    report: Thread
    """As it was opened."""
    level: Level
    comment: str | None
    reason: str | None
    """Why there is no comment."""
    shown: tuple[Match, ...]
    candidates: tuple[tuple[Match, Thread], ...]
    """The best three, shown or not, as they stood then."""
    skipped: str | None
    """Why the Action would have passed over the issue, whatever it matched."""
    marked: tuple[int, ...]
    """The issues that it has since been marked as a duplicate of. The one thing here that came later."""
    release_lines: tuple[ReleaseLine, ...] = ()


@dataclass(frozen=True)
class Preview:
    repository: str
    thresholds: Thresholds
    issues: tuple[Replayed, ...]
    about_the_judge: tuple[str, ...] = ()
    """Our own sentences on what it read, and on its failures."""

    def at(self, level: Level) -> list[Replayed]:
        return [each for each in self.issues if each.level == level]
