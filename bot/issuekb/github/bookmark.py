"""Where a repository's crawl stands. It is saved in the same transaction as each page."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import msgspec

from issuekb.github.page_size import PageSize


@dataclass(frozen=True)
class Sweep:
    """One walk through the issue list, most recently updated first.

    An issue that changes meanwhile jumps to the part already walked, where the next sweep finds it.
    """

    since: str | None = None
    """Leave out issues last updated before this."""
    full: bool = False
    """Walk by creation time instead, which never changes, so that a gap shows a removed issue."""
    cursor: str | None = None
    reached: str | None = None
    """When the last issue walked was created."""
    done: int = 0


@dataclass(frozen=True)
class Bookmark:
    repository_id: str | None = None
    since: str | None = None
    """Every change before this is stored, or lies ahead of one of the sweeps."""
    sweeps: tuple[Sweep, ...] = ()
    """Unfinished, the most urgent first."""
    unread: tuple[int, ...] = ()
    """Issues that a sweep had to step over."""
    changelogs: Mapping[str, str] = field(default_factory=dict)
    """Git's hash of each stored changelog, by its path. Likewise for the guides."""
    guides: Mapping[str, str] = field(default_factory=dict)
    rechecked_at: str | None = None
    """When the last round of looking for pinned and hidden comments began."""
    recheck_below: int | None = None
    """The issue number that it has come down to, while it is unfinished."""
    has_all_releases: bool = False
    page_size: PageSize = field(default_factory=PageSize)
    reactions_apart: bool = False
    """This and the page size are costly to find out, so the next run starts from them."""

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Bookmark":
        return msgspec.convert(state, cls)

    def state(self) -> dict[str, Any]:
        return asdict(self)
