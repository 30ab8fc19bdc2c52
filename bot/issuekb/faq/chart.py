"""Counts reports over time, for a small bar chart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_FEWEST_BARS = 12
_MOST_BARS = 36


@dataclass(frozen=True)
class Bar:
    period: str
    count: int


def day(time: str) -> str:
    """`23 Aug 2024`, whatever the locale."""
    return f"{int(time[8:10])} {_MONTHS[int(time[5:7]) - 1]} {time[:4]}"


def bars(times: Sequence[str]) -> list[Bar]:
    """One bar a month, quarter, year or decade, ending with the last report."""
    months = [int(time[:4]) * 12 + int(time[5:7]) - 1 for time in times]
    first, last = min(months), max(months)
    size = next((each for each in (1, 3, 12) if last // each - first // each < _MOST_BARS), 120)
    counts = Counter(month // size for month in months)
    start = min(first // size, last // size - _FEWEST_BARS + 1) if size == 1 else first // size
    return [Bar(_period(at * size, size), counts[at]) for at in range(start, last // size + 1)]


def _period(months: int, size: int) -> str:
    year, month = divmod(months, 12)
    return {1: f"{_MONTHS[month]} {year}", 3: f"Q{month // 3 + 1} {year}", 12: str(year), 120: f"{year}s"}[
        size
    ]
