"""Which files of a repository the `changelog` and `guides` settings name."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

DEFAULT_CHANGELOGS = ("CHANGELOG.md", "CHANGELOG*", "CHANGES*", "HISTORY*", "NEWS*", "changelogs/*")
DEFAULT_GUIDES = (
    *("UPGRAD*", "MIGRAT*", "docs/*upgrad*", "docs/*migrat*", "docs/guides/*upgrad*", "docs/guides/*migrat*"),
    *("website/docs/guides/*upgrad*", "website/docs/guides/*migrat*"),
)

Changelogs = str | tuple[str, ...]
"""The setting: one path or pattern, or several."""

# So that `CHANGELOG*` leaves out `changelog.py` and `changelog.yaml`.
_TEXT_SUFFIXES = ("", ".md", ".markdown", ".rst", ".txt")


@dataclass(frozen=True)
class ChangelogPlace:
    """One entry of the setting."""

    folder: str
    """Empty for the top of the repository."""
    name: str

    @property
    def is_pattern(self) -> bool:
        return has_wildcard(self.name)

    def path(self, name: str) -> str:
        return f"{self.folder}/{name}" if self.folder else name

    def matching(self, names: Iterable[str]) -> list[str]:
        """Those of a folder's files that it names, in any letter case. The plainest name comes first."""
        any_suffix = has_wildcard(PurePosixPath(self.name).suffix or "*")
        found = (
            name
            for name in names
            if fnmatchcase(name.lower(), self.name.lower())
            and (not any_suffix or PurePosixPath(name.lower()).suffix in _TEXT_SUFFIXES)
        )
        return sorted(found, key=lambda name: (len(name), name))


def has_wildcard(text: str) -> bool:
    return any(mark in text for mark in "*?[")


def changelog_places(setting: Changelogs) -> list[ChangelogPlace]:
    paths = [setting] if isinstance(setting, str) else setting
    parts = (path.removeprefix("./").lstrip("/").rpartition("/") for path in paths)
    return [ChangelogPlace(folder, name or "*") for folder, _, name in parts]


def main_changelog(setting: Changelogs) -> str:
    """The path to link to for a changelog that was stored without one."""
    plain = (each.path(each.name) for each in changelog_places(setting) if not each.is_pattern)
    return next(plain, DEFAULT_CHANGELOGS[0])


def changelog_path(setting: Changelogs, name: str) -> str | None:
    """Where a file of that name lies in the repository, if the setting says. A folder's `*` says nothing."""
    places = (each for each in changelog_places(setting) if each.name != "*" or name[:1].isdigit())
    return next((each.path(name) for each in places if fnmatchcase(name, each.name)), None)
