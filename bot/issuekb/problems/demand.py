"""How many people have met a problem, and how lately. It reads no thread's text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from issuekb.config import Curation
from issuekb.index.entries import LINK
from issuekb.matching.edges import PresentEdges
from issuekb.matching.matches import Group
from issuekb.store.derived import Derived
from issuekb.store.outlines import Participation, participation
from issuekb.store.source import Store
from issuekb.threads import seconds

YEAR = 365 * 24 * 60 * 60

_ALIKE = 0.2
"""A later report whose best match reaches this is too unsure for the group, but is about the same thing."""
_MANY = 4
"""So many people make a problem worth finding even where nothing can be quoted."""
_MOST_THREADS_JOINED = 20
"""Whoever comments on more is there to help, and has not met each of those problems."""
_CURRENT_YEARS = 1.5
_YEARS_A_PERSON = 3
"""A problem is stale after this long a silence for each person who met it."""
_HALF_LIFE_YEARS = 2
_THUMBS_A_PERSON = 3
"""A 👍 costs less than a report, and those who give one often comment too."""


@dataclass(frozen=True)
class Demand:
    people: int
    """Its reporters, and outsiders who joined in, voted, or opened an issue that is like it or names it."""
    quiet_years: float
    """From the last of those to the tracker's newest issue. The clock plays no part, so exports repeat."""
    weight: float
    """The people, each counting for less as time passes."""
    sent: int = 0
    """How many of them a maintainer sent here from a report of their own, or related theirs to it."""

    @property
    def is_repeated(self) -> bool:
        return self.people > 1

    @property
    def is_common(self) -> bool:
        return self.people >= _MANY

    @property
    def is_current(self) -> bool:
        return self.quiet_years <= _CURRENT_YEARS

    @property
    def is_stale(self) -> bool:
        return self.quiet_years > _YEARS_A_PERSON * self.people


class Audience:
    """Of one repository."""

    def __init__(self, store: Store, curation: Curation, repository: str) -> None:
        self._repository = repository
        self.outlines = participation(store, repository)
        self.newest = max((seconds(each.created_at) for each in self.outlines.values()), default=0)
        joined = Counter(login for each in self.outlines.values() for login in each.commenters)
        regulars = (login for login, threads in joined.items() if threads > _MOST_THREADS_JOINED)
        self._helpers = {
            it.lower() for it in (*store.permitted(repository), *curation.maintainers, *regulars)
        }
        self._echoes: defaultdict[int, set[int]] = defaultdict(set)
        self._sent: defaultdict[int, set[int]] = defaultdict(set)
        table = PresentEdges(store, curation)
        for pointer in table.pointers(repository):
            self._sent[pointer.target].add(pointer.number)
            self._echoes[pointer.target].add(pointer.number)
        for edges in table.all(repository):
            if edges.matched and edges.confidence >= _ALIKE:
                self._echoes[edges.matched].add(edges.number)
        for number, _, _, _, links, _ in Derived(store).readings(repository):
            for named in np.frombuffer(links, LINK)["number"].tolist():
                if named < number:
                    self._echoes[named].add(number)

    def years_since(self, time: str) -> float:
        return max(0, self.newest - seconds(time)) / YEAR

    def demand(self, numbers: Sequence[int]) -> Demand:
        first_seen = dict(sorted(self._sightings(numbers), key=lambda pair: pair[1], reverse=True))
        ages = [self.years_since(at) for at in first_seen.values()]
        for each in (self.outlines[number] for number in numbers):
            ages += [self.years_since(each.created_at)] * (each.thumbs_up // _THUMBS_A_PERSON)
        sent = {_reporter(self.outlines[each]) for number in numbers for each in self._sent[number]}
        weight = sum(0.5 ** (age / _HALF_LIFE_YEARS) for age in ages)
        return Demand(len(ages), min(ages), weight, len(sent & first_seen.keys()))

    def sent_to(self, numbers: Sequence[int]) -> list[int]:
        """The other issues whose reporters a maintainer sent to one of these."""
        return sorted({each for number in numbers for each in self._sent[number]} - set(numbers))

    def problems(self, groups: Sequence[Group]) -> Iterator[tuple[Group, Demand]]:
        """Each of the repository's groups, and each issue outside them as a group of one."""
        grouped = {number for group in groups for number in group.issues}
        lone = (Group(self._repository, (it,), it, "") for it in sorted(self.outlines.keys() - grouped))
        return ((group, self.demand(group.issues)) for group in (*groups, *lone))

    def _sightings(self, numbers: Sequence[int]) -> Iterator[tuple[str, str]]:
        for own in (self.outlines[number] for number in numbers):
            yield _reporter(own), own.created_at
            later = (self.outlines[number] for number in sorted(self._echoes[own.number] - set(numbers)))
            others = [*own.commenters.items(), *((_reporter(each), each.created_at) for each in later)]
            yield from (it for it in others if it[0] != own.reporter and it[0].lower() not in self._helpers)


def _reporter(outline: Participation) -> str:
    """Deleted accounts all have one name."""
    return f"ghost {outline.number}" if outline.reporter == "ghost" else outline.reporter
