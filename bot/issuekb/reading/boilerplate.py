"""Learns a repository's template text from the lines that its reporters repeat."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from issuekb.reading.errors.signatures import signatures
from issuekb.reading.prose import line_key, lines
from issuekb.threads import Thread, seconds

_REPORTERS = 3
_TITLE_REPORTERS = 4
_TITLE_SECONDS = 30 * 86_400
"""After a bad release, people give one title to one problem. A placeholder goes on for months."""


@dataclass(frozen=True)
class Boilerplate:
    """The lines known to be boilerplate at one moment, so that later issues never change an earlier one."""

    since: Mapping[str, str]
    moment: str

    def __contains__(self, line: object) -> bool:
        return isinstance(line, str) and line in self.since and self.since[line] <= self.moment

    def has_title(self, title: str) -> bool:
        """Whether it is a placeholder, such as a form's default."""
        return _title_key(title) in self


def learn(threads: Iterable[Thread]) -> dict[str, str]:
    """Map each boilerplate line to the time it became so. Give the threads oldest first."""
    reporters: defaultdict[str, set[str | int]] = defaultdict(set)
    since: dict[str, str] = {}
    first_used: dict[str, int] = {}
    for thread in threads:
        reporter = thread.number if thread.author.login == "ghost" else thread.author.login
        title, opened = thread.title_at_open or thread.title, seconds(thread.created_at)
        reporters[key := _title_key(title)].add(reporter)
        is_lasting = opened - first_used.setdefault(key, opened) > _TITLE_SECONDS
        if is_lasting and len(reporters[key]) >= _TITLE_REPORTERS and not signatures(title):
            since.setdefault(key, thread.created_at)
        for line, pasted in lines(thread.body):
            if pasted or len(seen := reporters[key := line_key(line)]) >= _REPORTERS:
                continue
            seen.add(reporter)
            # Errors and identifiers repeat too, and they are the evidence.
            if len(seen) == _REPORTERS and not _is_identifier(line) and not signatures(line):
                since[key] = thread.created_at
    return since


def _title_key(title: str) -> str:
    return f"title:{line_key(title)}"


def _is_identifier(line: str) -> bool:
    return "_" in line.strip("_") and len(line.split()) <= 3
