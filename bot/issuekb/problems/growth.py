"""Orders groups by their size, or by how fast they grow."""

from dataclasses import dataclass

from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Group
from issuekb.store.search import SearchIndex
from issuekb.store.source import Store
from issuekb.threads import seconds

RECENT_DAYS, YEAR_DAYS = 90, 365
"""A year's count is led by problems that have ended. It breaks ties, which a small tracker is full of."""

_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class GroupCounts:
    group: Group
    open: int
    recent: int
    """How many of its reports were opened in the period."""
    in_year: int
    """And in the year that ends with it."""
    latest: str
    url: str
    """Of the group's original."""


def group_counts(
    store: Store, grouping: Grouping, repository: str, days: int, end: str | None = None
) -> list[GroupCounts]:
    """By default the period ends with the newest issue, so a database that is out of date has one too."""
    issues = SearchIndex(store).outlines(repository)
    if not issues:
        return []
    last = seconds(end or max(each.created_at for each in issues.values()))
    found = []
    for group in grouping.all(repository):
        members = [issues[number] for number in group.issues]
        ages = [(last - seconds(each.created_at)) / _DAY for each in members]
        found.append(
            GroupCounts(
                group,
                open=sum(each.state == "open" for each in members),
                recent=sum(age < days for age in ages),
                in_year=sum(age < YEAR_DAYS for age in ages),
                latest=max(each.created_at for each in members),
                url=issues[group.canonical].url,
            )
        )
    return found


def most_reported(
    store: Store, grouping: Grouping, repository: str, end: str | None = None
) -> list[GroupCounts]:
    """By recent reports, then by the year's, then by all."""
    counts = largest(group_counts(store, grouping, repository, RECENT_DAYS, end))
    return sorted(counts, key=lambda each: (each.recent, each.in_year), reverse=True)


def largest(among: list[GroupCounts]) -> list[GroupCounts]:
    return sorted(among, key=lambda each: (len(each.group.issues), each.latest), reverse=True)


def fastest_growing(among: list[GroupCounts]) -> list[GroupCounts]:
    """Without the groups that did not grow."""
    grown = [each for each in among if each.recent]
    return sorted(grown, key=lambda each: (each.recent, each.latest), reverse=True)
