"""The entries under one release of a changelog: what each cites. `topics.py` reads what it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from issuekb.patterns import regex
from issuekb.reading.references import references
from issuekb.reading.topics import URL, Topic
from issuekb.reading.versions import Version, product_name

LONGEST_ENTRY = 2000
_SECTION = regex(
    r"""\#{1,6} [ ] (?P<heading>.*)                         # "### Fixed"
      | \*{0,2} (?P<label>[A-Z][A-Za-z /-]{2,40})           # "BUG FIXES:", "**Bug fixes**"
        (?: :\*{0,2} | \*\*:? )
    """,
    re.VERBOSE,
)
BULLET = regex(r"[*+•-] +(.*)")
_SAYS_FIXED = regex(r"\b(?:fix(?:es|ed)|resolve[sd]|close[sd]):? (?:issue |bug )?\[?(?:#\d|https?://)", re.I)
_BLAMED = regex(
    r"""\b(?: (?:introduced|caused|broken|added|missed) [ ] (?:in|by|with)     # introduced in #12
            | (?:introduce|cause)[sd] (?:[ ]an?[ ][^\#.(]{0,30}?:?)?           # caused #12
            | regression [ ] (?:in|from) | since | follow-?[ ]?up [ ] (?:to|of|for)
            | workaround [ ] for | related [ ] to | part [ ] of | towards?
        ) [ ] (?:(?:pr|issue)[ ])?
        (?: \#\d+ | \[[^\[\]]{0,200}\] (?:\([^\s()]{1,500}\))? | https?://[^\s()]+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NOT_A_FIX = regex(r"known|(?<!release )note|deprecat|breaking")
_NOT_A_CHANGE = regex(r"\W{0,3}(?:doc(?:s|umentation)|(?:new )?contributors|thanks)\b", re.I)
_ABOUT_DOCS = regex(
    r"\b(?:docs?|(?:un)?document\w*|clarif\w+|man ?pages?|readme|guide|faq|help (?:text|output)|typos?)\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Release:
    version: Version | None
    """None for changes that are not released yet."""
    date: str | None
    """Such as `2024-09-05`."""
    heading: str
    path: str | None = None
    """Of the changelog that lists it, if that is known."""
    page: str | None = None
    """For a release note, its address below the repository's."""
    planned: Version | None = None
    """The number of a release that is not known to be out."""
    is_prerelease: bool = False
    """By GitHub's flag, which a tag that looks stable can have too."""
    is_announced: bool = False
    """Its heading says that it is still to come, by a word or by a later date."""

    @property
    def anchor(self) -> str:
        """The fragment that GitHub gives the heading."""
        shown = re.sub(r"\]\([^()]*\)", "", self.heading)
        return re.sub(r"[^\w -]", "", shown.lower()).replace(" ", "-")

    def address(self, home: str, changelog_path: str) -> str:
        """`home` is the repository's. The path is for a changelog that was stored without its own."""
        return f"{home}/{self.page or f'blob/HEAD/{quote(self.path or changelog_path)}#{self.anchor}'}"


@dataclass(frozen=True)
class ChangelogEntry:
    release: Release
    section: str
    """In lower case, such as `bug fixes`."""
    text: str
    repository: str
    headings: tuple[str, ...] = ()
    """Only an upgrade guide's entry has them. The innermost is first."""

    @cached_property
    def cited(self) -> frozenset[int]:
        """The issues and pull requests of this repository that it settles, not those that it blames."""
        # Bracketed, so that the word before it cannot make "fix the build #12" the name of a build.
        text, home = _BLAMED.sub(" ", self.text).replace(" #", " (#"), self.repository.lower()
        return frozenset(ref.number for ref in references(text, home) if ref.repository.lower() == home)

    def is_change(self, *, strictly: bool = True) -> bool:
        """False for documentation and credits, and if `strictly` for notes, which cite issues still open."""
        if _NOT_A_CHANGE.match(self.section) or _NOT_A_CHANGE.match(self.text):
            return False
        return not (strictly and _NOT_A_FIX.search(self.section))

    def only_explains(self, title: str) -> bool:
        """Whether a complaint about behaviour was closed by better docs, so upgrading changes nothing."""
        # By its first sentence: the next may only say where to read more.
        opening = URL.sub("", self.text).partition(". ")[0]
        return bool(_ABOUT_DOCS.search(opening)) and not (_ABOUT_DOCS.search(title) or "--help" in title)

    @cached_property
    def topic(self) -> Topic:
        return Topic(self.text, self.headings, f"{product_name(self.repository)}_")

    @property
    def whole(self) -> str:
        """With the heading that says what a guide's line is about."""
        return " ".join([*self.headings[:1], self.text])


def entries(text: str, release: Release, repository: str) -> Iterator[ChangelogEntry]:
    """Each item of a list, and each line of prose that says "fixes #12"."""
    section = ""
    for line in _unwrapped(text):
        if bullet := BULLET.match(line):
            yield ChangelogEntry(release, section, bullet[1], repository)
        elif named := _SECTION.fullmatch(line):
            section = (named["heading"] or named["label"] or "").strip().lower()
        elif _SAYS_FIXED.search(line):
            yield ChangelogEntry(release, section, line, repository)


def _unwrapped(text: str) -> Iterator[str]:
    """Lines, with a wrapped entry joined up, and a title underlined in the old style made a heading."""
    held = ""
    for line in text.split("\n"):
        bare = line.strip()
        if held and len(bare) > 2 and not bare.strip("=-") and not BULLET.match(held):
            held = f"## {held}"[:LONGEST_ENTRY]
        elif bare and line[0].isspace() and BULLET.match(held[:9]) and not BULLET.match(bare):
            held = f"{held} {bare}"[:LONGEST_ENTRY]
        else:
            yield held
            held = bare[:LONGEST_ENTRY]
    yield held
