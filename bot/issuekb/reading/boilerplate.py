"""Learns a repository's template text from the lines that its reporters repeat."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from issuekb.reading.errors.signatures import signatures
from issuekb.reading.prose import line_key, lines
from issuekb.threads import Thread

_REPORTERS = 3


@dataclass(frozen=True)
class Boilerplate:
    """The lines known to be boilerplate at one moment, so that later issues never change an earlier one."""

    since: Mapping[str, str]
    moment: str

    def __contains__(self, line: object) -> bool:
        return isinstance(line, str) and line in self.since and self.since[line] <= self.moment


def learn(threads: Iterable[Thread]) -> dict[str, str]:
    """Map each boilerplate line to the time it became so. Give the threads oldest first."""
    reporters: defaultdict[str, set[str | int]] = defaultdict(set)
    since: dict[str, str] = {}
    for thread in threads:
        reporter = thread.number if thread.author.login == "ghost" else thread.author.login
        for line, pasted in lines(thread.body):
            if pasted or len(seen := reporters[key := line_key(line)]) >= _REPORTERS:
                continue
            seen.add(reporter)
            # Errors and identifiers repeat too, and they are the evidence.
            if len(seen) == _REPORTERS and not _is_identifier(line) and not signatures(line):
                since[key] = thread.created_at
    return since


def _is_identifier(line: str) -> bool:
    return "_" in line.strip("_") and len(line.split()) <= 3
