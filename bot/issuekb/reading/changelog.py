"""Reads changelogs and release notes into releases, whose entries are looked up by number or by name.

Only headings are read at once. A release's entries are read when a question touches them, since a search
asks about a few issues and a provider's changelogs run to megabytes.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, cached_property, partial
from urllib.parse import quote

from issuekb.patterns import regex
from issuekb.reading.changelog_entries import ChangelogEntry, Release, entries
from issuekb.reading.versions import Version, product_name
from issuekb.threads import ChangelogFile, ReleaseNote

_LONGEST_HEADING = 300
_HEADING = regex(
    r"""\n(?: (?P<hashes>\#{1,4}) [ ] (?P<title>.*)         # "## 1.2.0"
            | (?:={3,}+ | -{3,}+) [ \t]*+ (?=\n) )          # the line under "1.2.0"
    """,
    re.VERBOSE,
)
_UNRELEASED = regex(r"\b(?:unreleased|upcoming|tbd|not yet released|in development)\b", re.I)
_RELEASED_ON = regex(r"\n[ *_]{0,4}(?:released|release date).{0,60}", re.I)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = regex(
    rf"""(?P<iso> \d{{4}}-\d\d-\d\d )                                      # 2024-03-05
       | \b (?: (?P<day_first>\d\d?) (?:st|nd|rd|th)? [ ] )?               # 5 March 2024
         (?P<month>{"|".join(_MONTHS)}) [a-z]{{0,6}} \.?
         (?(day_first) | [ ] (?P<day>\d\d?) (?:st|nd|rd|th)? )             # March 5th, 2024
         ,? [ ] (?P<year>\d{{4}})
    """,
    re.VERBOSE,
)
_MAY_BE_CITED = regex(r"[#/-]([1-9]\d{0,8})\b")


@dataclass(frozen=True)
class _Listing:
    """A release, and the text under its heading."""

    release: Release
    text: str
    repository: str

    @cached_property
    def entries(self) -> list[ChangelogEntry]:
        return list(entries(self.text, self.release, self.repository))

    @cached_property
    def unreleased(self) -> "_Listing":
        planned = self.release.version or self.release.planned
        is_announced = self.release.is_announced or bool(self.release.date)
        release = replace(self.release, version=None, date=None, planned=planned, is_announced=is_announced)
        return replace(self, release=release)

    @cached_property
    def unwritten(self) -> "_Listing":
        """As before its release, when not even its number was known."""
        return replace(self, release=replace(self.release, version=None, date=None, planned=None))


class Changelog:
    """All that one repository has published about its releases."""

    def __init__(
        self, files: str | Sequence[ChangelogFile], repository: str, notes: Iterable[ReleaseNote] = ()
    ) -> None:
        """`files` may also be the text of a single one."""
        files = [ChangelogFile(None, files)] if isinstance(files, str) else files
        noted = filter(None, (_note_listing(note, repository) for note in notes))
        self._listings = [*(each for file in files for each in _listings(file, repository)), *noted]
        self._by_digits = cache(partial(_places_by_digits, self._listings))
        self.prereleases = {it.release.version for it in self._listings if it.release.is_prerelease}
        out = self._out_before((date.today() + timedelta(days=1)).isoformat())
        self._listings = [it if it.release.version in out else it.unreleased for it in self._listings]
        self._find_releases()

    def before(self, day: str) -> "Changelog":
        """As it stood when that day began: what came out later is not released yet."""
        earlier, out = copy(self), self._out_before(day)
        earlier._listings = [it if it.release.version in out else it.unwritten for it in self._listings]
        earlier._find_releases()
        return earlier

    def _out_before(self, day: str) -> set[Version]:
        """A release without a date counts as out only if one with a higher number is known to be."""
        dates = [(it.release.version, it.release.date) for it in self._listings if it.release.version]
        dated = {version for version, at in dates if at}
        out = {version for version, at in dates if at and at < day} - self.prereleases
        newest = max((each for each in out if not each.is_prerelease), default=None)
        return out | {it for it, _ in dates if newest and it not in dated and it < newest}

    def is_out(self, version: Version) -> bool:
        return version in self.releases or bool(self.latest and version < self.latest)

    def _find_releases(self) -> None:
        self.releases: dict[Version, Release] = {}
        for release in (each.release for each in self._listings):
            if release.version and not self.releases.setdefault(release.version, release).date:
                self.releases[release.version] = release
        self.planned = {it.release.planned: it.release for it in self._listings if it.release.planned}
        # A beta of 5.0 does not show that 4.9 is out.
        stable = {version: each for version, each in self.releases.items() if not version.is_prerelease}
        self.latest = max(stable or self.releases, default=None)
        self.latest_date = max(
            (each.date for each in (stable or self.releases).values() if each.date), default=None
        )

    def citing(self, number: int) -> tuple[ChangelogEntry, ...]:
        """Entries that cite an issue or a pull request; the two share one series of numbers."""
        digits = str(number)
        near = (
            entry for place in self._by_digits().get(digits, ()) for entry in self._listings[place].entries
        )
        return tuple(entry for entry in near if digits in entry.text and number in entry.cited)

    def holding(
        self, text: str, among: Callable[[Release], bool] = lambda release: True
    ) -> list[ChangelogEntry]:
        """Entries that have this text, in the releases that `among` accepts."""
        near = (each for each in self._listings if text in each.text and among(each.release))
        return [entry for each in near for entry in each.entries if text in entry.text]


def _places_by_digits(listings: Sequence[_Listing]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, listing in enumerate(listings):
        for digits in set(_MAY_BE_CITED.findall(listing.text)):
            found[digits].append(place)
    return found


def _listings(file: ChangelogFile, repository: str) -> Iterator[_Listing]:
    text = _lines(file.text)
    numbered = re.compile(
        rf"[\[*]{{0,2}}(?:{re.escape(product_name(repository))} )?(?:(?:version|release) )?"
        r"(v?\d{1,9}\.\d[\w.+-]{0,40})",  # "1.2.0", "[v1.2.0] - 2024-03-05", "Widgets version 1.2"
        re.IGNORECASE,
    )
    found: list[tuple[int, int, Release]] = []
    release_depth = 4
    for start, end, depth, title in _headings(text):
        named = numbered.match(title)
        version = Version.parse(named[1]) if named else None
        # "Upcoming deprecations" under a release is one of its sections.
        unreleased = _UNRELEASED.search(title) and (named or depth <= release_depth)
        if version or unreleased:
            release = Release(version, _date(title), title, file.path)
            if unreleased:
                release = replace(release, version=None, date=None, planned=version, is_announced=True)
            found.append((start, end, release))
            release_depth = max(depth, 2)
    ends = [start for start, _, _ in found[1:]] + [len(text)]
    for (_, start, release), end in zip(found, ends, strict=False):
        if release.version and not release.date and (said := _RELEASED_ON.search(text, start, end)):
            release = replace(release, date=_date(said[0]))
        yield _Listing(release, text[start:end], repository)


def _headings(text: str) -> Iterator[tuple[int, int, int, str]]:
    """Where each starts and ends, its depth and its title."""
    for found in _HEADING.finditer(text):
        start = found.start() if found["hashes"] else max(0, text.rfind("\n", 0, found.start()))
        title = found["title"] if found["hashes"] else text[start : found.start()]
        if found["hashes"] or not title.lstrip().startswith(("* ", "- ", "+ ")):
            yield start, found.end(), len(found["hashes"] or "##"), title.strip()[:_LONGEST_HEADING]


def _note_listing(note: ReleaseNote, repository: str) -> _Listing | None:
    """None for a tag such as `nightly` or `parser-1.2.0`, which is not a version of the project itself."""
    names = "|".join(map(re.escape, (repository.lower().rpartition("/")[2], product_name(repository))))
    version = Version.parse(re.sub(rf"^(?:{names}|releases?|version)[-_/@ ]", "", note.tag.lower()))
    if version is None:
        return None
    release = Release(
        version,
        note.published_at[:10],
        note.tag,
        page=f"releases/tag/{quote(note.tag)}",
        is_prerelease=note.is_prerelease,
    )
    return _Listing(release, _lines(note.text), repository)


def _lines(text: str) -> str:
    """With one kind of line end, which also stands before the first line and after the last."""
    return "\n" + text.replace("\r\n", "\n").replace("\r", "\n") + "\n"


def _date(text: str) -> str | None:
    found = _DATE.search(text.lower())
    if not found:
        return None
    try:
        if found["iso"]:
            return date.fromisoformat(found["iso"]).isoformat()
        day = found["day"] or found["day_first"]
        return date(int(found["year"]), _MONTHS.index(found["month"]) + 1, int(day)).isoformat()
    except ValueError:
        return None
