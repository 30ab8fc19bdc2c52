"""Reads upgrade guides into the same entries as a changelog's, each with the headings above it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from issuekb.patterns import regex
from issuekb.reading.changelog_entries import BULLET, LONGEST_ENTRY, ChangelogEntry, Release
from issuekb.reading.fences import fenced_lines
from issuekb.reading.versions import Version
from issuekb.threads import ChangelogFile

_HEADING = regex(r"(#{1,6}) +(\S.{0,300})")
_NUMBER = r"v?(\d{1,4}(?:\.\d{1,4}){0,2})(?!\d)"
_IN_FILE_NAME = regex(rf"(?<![a-z\d.]){_NUMBER}")  # "4.0-upgrade-guide", "version_6_upgrade", "v2-to-v3"
_IN_HEADING = regex(
    rf"""(?:upgrad|migrat).*\bto[ ](?:\w+[ ]){{0,2}}?{_NUMBER}      # "Upgrading from 1.x to 2.0"
       | (?:\bto|->|→|\bversion)[ ]{_NUMBER}                        # "1.x to 2.0", "Version 2"
       | ^\[?(?=v\d|\d+\.[\dx]){_NUMBER}(?!.*(?:\bto\b|->|→))       # "2.0.0", but not the step "2. Run it"
    """,
    re.VERBOSE,
)
_IS_A_SENTENCE = regex(r"`[^`]+`.*\b(?:is|are|has|have|now|no longer|will)\b|(?i:^remov\w+ .*`)")


@dataclass(frozen=True)
class _Guide:
    file: ChangelogFile
    repository: str

    @cached_property
    def entries(self) -> list[ChangelogEntry]:
        """What stands under no version is left out, since nothing says whom it concerns."""
        path = self.file.path or ""
        numbers = _IN_FILE_NAME.findall(re.sub(r"(?<=\d)_(?=\d)", ".", PurePosixPath(path).name.lower()))
        found = []
        seen: Counter[str] = Counter()
        for headings, paragraphs in _sections(self.file.text):
            # GitHub numbers the anchors of a repeated heading, such as a data source's below its resource's.
            heading = f"{headings[0]} {seen[headings[0]] or ''}".strip()
            seen[headings[0]] += 1
            if version := _version(numbers[-1] if numbers else _number_above(headings)):
                release = Release(version, None, heading, path)
                found += [ChangelogEntry(release, "", each, self.repository, headings) for each in paragraphs]
        return found


class Guides:
    """One repository's. A guide is read only once a question touches it."""

    def __init__(self, files: Sequence[ChangelogFile], repository: str) -> None:
        self._guides = [_Guide(each, repository) for each in files]

    def __bool__(self) -> bool:
        return bool(self._guides)

    def holding(self, text: str) -> list[ChangelogEntry]:
        """The entries that have this text, in themselves or in a heading above them."""
        near = (entry for each in self._guides if text in each.file.text for entry in each.entries)
        return [it for it in near if text in it.text or any(text in heading for heading in it.headings)]


def _number_above(headings: Sequence[str]) -> str:
    found = next(filter(None, (_IN_HEADING.search(each.lower()) for each in headings)), None)
    return "".join(filter(None, found.groups())) if found else ""


def _version(number: str) -> Version | None:
    return Version.parse(number if "." in number else f"{number}.0")


def _sections(text: str) -> list[tuple[tuple[str, ...], list[str]]]:
    """The paragraphs and list items under each heading. One that means little alone gets its lead-in."""
    above: dict[int, str] = {}
    found: list[tuple[tuple[str, ...], list[str]]] = [(("",), [])]
    title = introduction = ""
    for block in _blocks(text):
        paragraphs, item = found[-1][1], BULLET.match(block)
        if heading := _HEADING.match(block):
            depth, words = len(heading[1]), heading[2].strip("# ")
            above = {level: each for level, each in above.items() if level < depth} | {depth: words}
            title, introduction = words if _IS_A_SENTENCE.search(words) else "", ""
            found.append((tuple(reversed(above.values())), [title] if title else []))
        elif item and introduction and not _IS_A_SENTENCE.search(block):
            paragraphs.append(f"{introduction} {item[1]}")
        else:
            said = item[1] if item else block
            paragraphs.append(f"{paragraphs.pop()}\n\n{said}" if title else said)
            title, introduction = "", introduction if item else block if block.endswith(":") else ""
    return found


def _blocks(text: str) -> Iterator[str]:
    held = ""
    for line, is_fenced in fenced_lines(text):
        bare = "" if is_fenced else line.strip()
        if held and (not bare or held[0] == "#" or bare[0] in "#|" or BULLET.match(bare)):
            yield held
            held = ""
        if bare:
            held = f"{held} {bare}".lstrip()[:LONGEST_ENTRY]
    if held:
        yield held
