"""Finds the problems that a query or an issue resembles, each group once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from issuekb.config import Config
from issuekb.index.build import stored_encoder
from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Group, Reason
from issuekb.search.query import Query
from issuekb.search.relevance import Relevance, gather, meanings
from issuekb.search.typos import mended
from issuekb.store.search import Filters, SearchIndex
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_SHARE_OF_BEST = 0.5
"""Next to a good result, one that scores under this share of it is noise."""
_ORIGINAL_SHARE = 0.75
"""A group goes by its original if that scores this share of the best member's score."""
_LEAST_CONFIDENCE = 0.05
_PLACES_FOR_THE_WEAK = 5
"""Further down, a weak result is listed only if it holds every word."""


@dataclass(frozen=True)
class Hit:
    ref: Ref
    score: float
    reason: Reason
    group: Group
    weak: bool = False


class Searcher:
    """Hits come best first and one by one, so a caller can filter further and pay only for what it takes."""

    def __init__(self, store: Store, config: Config, filters: Filters) -> None:
        self._store = store
        self._config = config
        self._index = SearchIndex(store)
        self._grouping = Grouping(store, config)
        self._issues = self._index.passing(filters, config.curation)

    def mend(self, query: Query) -> Query:
        """With its typos put right."""
        if not self._issues:
            return query
        return mended(query, self._index, stored_encoder(self._store, self._config.model))

    def find(self, queries: Sequence[Query]) -> list[Iterator[Hit]]:
        """The hits of each query."""
        if not (self._issues and queries):
            return [iter(()) for _ in queries]
        ids = [each[0] for each in self._issues]
        vectors = stored_encoder(self._store, self._config.model).encode([each.meaning for each in queries])
        return [
            self._hits(query, gather(self._index, np.array(ids), query, meaning))
            for query, meaning in zip(queries, meanings(self._index, ids, vectors), strict=True)
        ]

    def like(self, thread: Thread) -> Iterator[Hit]:
        """The issue's own problem, then the earlier ones that triage would weigh for it."""
        from issuekb.matching.matcher import Matcher  # a search for words need not wait for this import

        ranking = Matcher(self._store, self._config).match(thread)
        matches = [*ranking.shown, *(it for it in ranking.ranked if it.confidence >= _LEAST_CONFIDENCE)]
        matches.sort(key=lambda match: -match.confidence)
        seen = set()
        own = (thread.ref, 1.0, Reason())
        for ref, score, reason in [own, *((it.ref, it.confidence, it.reason) for it in matches)]:
            if self._place(ref) is not None and (group := self._grouping.of(ref)).id not in seen:
                seen.add(group.id)
                yield Hit(ref, score, reason, group)

    def _hits(self, query: Query, evidence: Relevance) -> Iterator[Hit]:
        scores = evidence.scores()
        strong, certain = evidence.strong(), evidence.verbatim | evidence.same_error | evidence.complete()
        places = np.flatnonzero((scores > 0) & (certain | (scores >= _SHARE_OF_BEST * scores.max())))
        seen: set[str] = set()
        for best in places[np.argsort(-scores[places], kind="stable")].tolist():
            if len(seen) >= _PLACES_FOR_THE_WEAK and not (strong[best] or certain[best]):
                continue
            group = self._grouping.of(self._ref(best))
            if group.id in seen:
                continue
            seen.add(group.id)
            place = self._place(Ref(group.repository, group.canonical))
            if place is None or scores[place] < _ORIGINAL_SHARE * scores[best]:
                place = best
            reason = _reason(query, evidence, place)
            yield Hit(self._ref(place), float(scores[best]), reason, group, weak=not strong[best])

    def _ref(self, place: int) -> Ref:
        _, repository, number = self._issues[place]
        return Ref(repository, number)

    def _place(self, ref: Ref) -> int | None:
        """None for an issue that the filters or the curation leave out."""
        return self._places.get((ref.repository, ref.number))

    @cached_property
    def _places(self) -> dict[tuple[str, int], int]:
        return {(repository, number): place for place, (_, repository, number) in enumerate(self._issues)}


def _reason(query: Query, evidence: Relevance, place: int) -> Reason:
    return Reason(
        error=query.error.text if query.error and evidence.same_error[place] else None,
        words=tuple(term for term, holders in evidence.terms.items() if holders[place]),
    )
