"""Finds the official answers that a report triggers, and refuses a trigger that fits much of the tracker."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from issuekb.config import Config, OfficialAnswer
from issuekb.config.triggers import fired_trigger, has_phrase, words_of
from issuekb.failure import IssuekbError
from issuekb.matching.groups import Grouping
from issuekb.matching.report import Report
from issuekb.reading.markdown import standing
from issuekb.store.search import SearchIndex
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread, seconds

_DAY = 24 * 60 * 60
_SAMPLED = 200
_SAMPLED_PERIOD = 365 * _DAY
"""Short enough that today's issue template fills most of it."""
_FLOOD = 30 * _DAY
"""A trigger is meant to fit a flood, so its busiest stretch of this length is not held against it."""
_LARGEST_SHARE = 0.1
"""Hardly any one problem makes up more of a year's reports. A line of the template or a command does."""
_FEWEST_HITS = 10
"""On a small tracker, fewer could be chance."""


class Triggers:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self._answers = [each for each in config.curation.answers if each.triggers]
        self._checked: set[tuple[Ref, str]] = set()
        self._stored_words = lru_cache(_SAMPLED)(lambda ref: report_words(store.require_thread(ref)))
        self._sample = cache(lambda repository: _sample(store, repository))

    def fired(self, report: Report) -> dict[Ref, str]:
        """The issue of each answer, with the trigger that the report has. In the order of the config.

        The issue must be of the report's repository and exist by its moment, but need not be the older.
        """
        thread, catalog = report.reading.thread, report.catalog
        words = report_words(thread) if self._answers else []
        found = {}
        for answer in self._answers:
            if answer.issue == thread.ref or answer.issue != Ref(thread.repository, answer.issue.number):
                continue
            (row,) = catalog.rows(np.array([answer.issue.number]))
            if row >= 0 and catalog.opened[row] < report.moment and (trigger := fired_trigger(answer, words)):
                self.refuse_if_common(answer, trigger)
                found[catalog.ref(row)] = trigger
        return found

    def refuse_if_common(self, answer: OfficialAnswer, trigger: str) -> None:
        """Reports that are known to be the answer's own problem do not count."""
        if (answer.issue, trigger) in self._checked:
            return
        own = set(Grouping(self._store, self._config).of(answer.issue).issues)
        sample = {
            ref: at for ref, at in self._sample(answer.issue.repository).items() if ref.number not in own
        }
        needed = list(filter(None, (trigger, answer.resource)))
        hits = [ref for ref in sample if all(has_phrase(self._stored_words(ref), it) for it in needed)]
        steady = len(hits) - _most_within([sample[ref] for ref in hits], _FLOOD)
        if steady >= max(_FEWEST_HITS, _LARGEST_SHARE * len(sample)):
            examples = ", ".join(f"#{ref.number}" for ref in hits[:: len(hits) // 3][:3])
            raise IssuekbError(
                f"The answer for {answer.issue} in `curation.answers` has the trigger {trigger[:80]!r}, "
                f"which {len(hits)} of {len(sample)} sampled reports have, such as {examples}. "
                "Quote more of the error, or add a `resource`. "
                "If they really are that problem, list them under `merge`."
            )
        self._checked.add((answer.issue, trigger))


def report_words(thread: Thread) -> list[str]:
    """Without the instructions that a template leaves in HTML comments."""
    return words_of(f"{thread.title}\n{standing(thread.body)}")


def _sample(store: Store, repository: str) -> dict[Ref, int]:
    """Issues and their times, spread evenly over the last year, or as much longer as it takes to fill it."""
    issues = sorted((seconds(it.created_at), n) for n, it in SearchIndex(store).outlines(repository).items())
    year = sum(opened < issues[-1][0] - _SAMPLED_PERIOD for opened, _ in issues)
    first = max(0, min(year, len(issues) - _SAMPLED))
    places = np.linspace(first, len(issues) - 1, _SAMPLED if issues else 0).tolist()
    return {Ref(repository, number): opened for opened, number in (issues[round(it)] for it in places)}


def _most_within(times: Sequence[int], period: int) -> int:
    return max((sum(start <= each < start + period for each in times) for start in times), default=0)
