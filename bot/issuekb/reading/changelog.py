"""Reads a changelog into releases and entries, indexed by the numbers and names that they mention."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from issuekb.reading.references import references
from issuekb.reading.versions import Version

_LONGEST_ENTRY = 2000
_HEADING = re.compile(r"(#{1,4}) (.*)")
_RELEASE = re.compile(r"\[?(?:(?:version|release) )?(v?\d{1,9}\.\d[\w.+-]{0,40})", re.I)
_UNRELEASED = re.compile(r"\b(?:unreleased|upcoming|tbd|not yet released|in development)\b", re.I)
_SECTION = re.compile(r"\*{0,2}([A-Z][A-Za-z /-]{2,40}):\*{0,2}")
_BULLET = re.compile(r"[*+-] +(.*)")
_NAME = re.compile(r"`([\w.]{2,120})`|\b([a-z][a-z0-9]*_\w+)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    r"(?P<iso>\d{4}-\d\d-\d\d)"
    rf"|\b(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})"
)


@dataclass(frozen=True, slots=True)
class Release:
    version: Version | None
    """None for changes that are not released yet."""
    date: str | None
    """Such as `2024-09-05`."""
    heading: str

    @property
    def anchor(self) -> str:
        """The fragment that GitHub gives the heading."""
        shown = re.sub(r"\]\([^()]*\)", "", self.heading)
        return re.sub(r"[^\w -]", "", shown.lower()).replace(" ", "-")


@dataclass(frozen=True, slots=True)
class ChangelogEntry:
    release: Release
    section: str
    """In lower case, such as `bug fixes`."""
    text: str
    names: frozenset[str]
    """The identifiers that it mentions."""


class Changelog:
    def __init__(self, text: str, repository: str) -> None:
        self.releases: dict[Version, Release] = {}
        self._by_number: dict[int, list[ChangelogEntry]] = defaultdict(list)
        self._by_name: dict[str, list[ChangelogEntry]] = defaultdict(list)
        for item in _read(text):
            if isinstance(item, ChangelogEntry):
                for ref in references(item.text, repository):
                    if ref.repository.lower() == repository.lower():
                        self._by_number[ref.number].append(item)
                for name in item.names:
                    self._by_name[name].append(item)
            elif item.version:
                self.releases[item.version] = item
        self.latest = max(self.releases, default=None)
        self.latest_date = max((each.date for each in self.releases.values() if each.date), default=None)

    def citing(self, number: int) -> tuple[ChangelogEntry, ...]:
        """Entries that cite an issue or a pull request; the two share one series of numbers."""
        return tuple(self._by_number.get(number, ()))

    def naming(self, name: str) -> tuple[ChangelogEntry, ...]:
        return tuple(self._by_name.get(name, ()))


def _read(text: str) -> Iterator[Release | ChangelogEntry]:
    release: Release | None = None
    section = ""
    for line in _unwrapped(text):
        heading = _HEADING.match(line)
        title = heading[2].strip() if heading else ""
        if found := _release(title):
            release, section = found, ""
            yield release
        elif heading:
            section = title.lower()
        elif named := _SECTION.fullmatch(line):
            section = named[1].lower()
        elif release and (bullet := _BULLET.match(line)):
            names = (part for pair in _NAME.findall(bullet[1]) for part in "".join(pair).lower().split("."))
            yield ChangelogEntry(release, section, bullet[1], frozenset(names))
        elif release and not release.date and line.lower().startswith("released") and (day := _date(line)):
            release = Release(release.version, day, release.heading)
            yield release


def _unwrapped(text: str) -> Iterator[str]:
    """Lines, with a wrapped entry joined up, and a title underlined in the old style made a heading."""
    held = ""
    for line in text.splitlines():
        bare = line.strip()
        if held and len(bare) > 2 and not bare.strip("=-") and not _BULLET.match(held):
            held = f"## {held}"
        elif bare and line[0].isspace() and _BULLET.match(held[:9]) and not _BULLET.match(bare):
            held = f"{held} {bare}"[:_LONGEST_ENTRY]
        else:
            yield held
            held = bare[:_LONGEST_ENTRY]
    yield held


def _release(title: str) -> Release | None:
    numbered = _RELEASE.match(title)
    if _UNRELEASED.search(title):
        return Release(None, None, title)
    version = Version.parse(numbered[1]) if numbered else None
    return Release(version, _date(title), title) if version else None


def _date(text: str) -> str | None:
    found = _DATE.search(text.lower())
    if not found:
        return None
    try:
        if found["iso"]:
            return date.fromisoformat(found["iso"]).isoformat()
        return date(int(found["year"]), _MONTHS.index(found["month"]) + 1, int(found["day"])).isoformat()
    except ValueError:
        return None
