"""Orders groups by their size, or by how fast they grow."""

from dataclasses import dataclass

from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Group
from issuekb.store.search import SearchIndex
from issuekb.store.source import Store
from issuekb.threads import seconds

RECENT_DAYS = 365
"""For ranking problems by their recent reports. Less would leave a small tracker with none."""

_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class GroupCounts:
    group: Group
    open: int
    recent: int
    """How many of its reports were opened in the period."""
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
    start = seconds(end or max(each.created_at for each in issues.values())) - days * _DAY
    found = []
    for group in grouping.all(repository):
        members = [issues[number] for number in group.issues]
        found.append(
            GroupCounts(
                group,
                open=sum(each.state == "open" for each in members),
                recent=sum(seconds(each.created_at) > start for each in members),
                latest=max(each.created_at for each in members),
                url=issues[group.canonical].url,
            )
        )
    return found


def largest(among: list[GroupCounts]) -> list[GroupCounts]:
    return sorted(among, key=lambda each: (len(each.group.issues), each.latest), reverse=True)


def fastest_growing(among: list[GroupCounts]) -> list[GroupCounts]:
    """Without the groups that did not grow."""
    grown = [each for each in among if each.recent]
    return sorted(grown, key=lambda each: (each.recent, each.latest), reverse=True)
