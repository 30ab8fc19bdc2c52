"""Scores every issue against a query, by its words, its meaning and its errors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from issuekb.index.encoders import Floats, unit
from issuekb.search.query import Query
from issuekb.store.search import SearchIndex

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]

_LEAST_LIKENESS = 0.7
"""Rewordings of an issue nearly always reach this, and errors from other projects seldom do."""
_FAINT_LIKENESS = 0.4
_FAINT_COVERAGE = 0.45
"""An issue with neither has nothing to do with what was pasted, however near it is."""
_STEM_LETTERS = 5
_ENDING_LETTERS = 4
_OTHER_FORM = 0.5
"""What a word counts for that only begins alike. FTS5's stemmer keeps "expand" from "expansion"."""


@dataclass(frozen=True)
class Relevance:
    """Each array has a place for every issue that is searched. Numbers go up to 1."""

    meaning: Floats
    """The cosine with the issue's title or report."""
    bm25: Numbers
    """As a share of the best issue's."""
    coverage: Numbers
    """The share of the query's terms that the thread holds. Rare terms count for more."""
    verbatim: Flags
    """The whole query stands in the thread, word for word."""
    as_typed: Flags
    """So does its punctuation, which tells `-target` from the plain word."""
    same_error: Flags
    eligible: Flags
    """The thread holds every quoted phrase."""
    terms: dict[str, Flags]
    """Which threads hold each term."""
    any_term_will_do: bool = False
    """For a weak result. Of words from memory, all but one may be the wrong ones."""

    def scores(self) -> Numbers:
        """Zero for an issue that does not resemble the query even faintly."""
        words = 0.1 * self.bm25 + 0.1 * self.coverage + 0.03 * self.complete()
        alike = words + 0.05 * self.verbatim + 0.14 * self.as_typed + 0.58 * np.clip(self.meaning, 0, 1)
        faint = (self._likeness() >= _FAINT_LIKENESS) | (self.coverage >= _FAINT_COVERAGE)
        for holders in self.terms.values() if self.any_term_will_do else ():
            faint |= holders
        listed = self.strong() | (self.eligible & faint)
        scores: Numbers = np.minimum(np.where(self.same_error, 0.5 + alike / 2, alike), 1) * listed
        return scores

    def strong(self) -> Flags:
        """Some issue is always the nearest, so this needs evidence that holds up without comparison."""
        flags: Flags = self.eligible & (
            (self._likeness() >= _LEAST_LIKENESS) | self.verbatim | self.same_error
        )
        return flags

    def complete(self) -> Flags:
        """The thread holds every term."""
        return self.coverage > 0.999

    def _likeness(self) -> Numbers:
        likeness: Numbers = self.meaning + 0.45 * self.coverage + 0.1 * self.complete()
        return likeness


def meanings(index: SearchIndex, ids: Sequence[int], queries: Floats) -> Floats:
    """A row for each query vector and a column for each issue, from one pass over the stored vectors."""
    columns = []
    for batch in index.vectors(ids):
        stored = unit(np.frombuffer(b"".join(batch), np.int8).reshape(len(batch), 2, -1))
        # Unlike `@`, this starts no BLAS threads, which cost more than they save here.
        title, report = np.einsum("ikd,qd->kqi", stored, queries)
        columns.append(0.6 * report + 0.4 * np.maximum(title, report))
    return np.concatenate(columns, axis=1)


def gather(index: SearchIndex, ids: NDArray[np.int64], query: Query, meaning: Floats) -> Relevance:
    def flags(found: Sequence[int]) -> Flags:
        return np.isin(ids, found)

    size = index.size()
    terms, coverage, total = {}, np.zeros(len(ids)), 1e-9
    for term in query.terms:
        holders = index.holding(term)
        rarity = np.log((size + 1) / (len(holders) + 0.5))
        terms[term] = flags(holders)
        related = flags(index.starting(stem)) if (stem := _stem(term)) else terms[term]
        coverage += rarity * np.maximum(terms[term], _OTHER_FORM * related)
        total += rarity
    bm25 = np.zeros(len(ids))
    if query.terms and (relevance := dict(index.relevance(query.terms))):
        bm25 = np.array([relevance.get(each, 0.0) for each in ids.tolist()]) / max(relevance.values())
    quoted = np.ones(len(ids), bool)
    for phrase in query.phrases:
        quoted &= flags(index.holding(phrase))
    same_error = flags(index.with_error(query.error.key) if query.error else [])
    punctuated = not query.text.replace(" ", "").isalnum()
    return Relevance(
        meaning=meaning,
        bm25=bm25,
        coverage=coverage / total,
        verbatim=flags(index.holding(query.text)),
        as_typed=flags(index.spelling(query.text) if punctuated else []),
        same_error=same_error,
        eligible=quoted & bool(query.terms),
        terms=terms,
        any_term_will_do=query.is_typed,
    )


def _stem(term: str) -> str | None:
    is_word = term.isalpha() and len(term) >= _STEM_LETTERS
    return term[: max(_STEM_LETTERS, len(term) - _ENDING_LETTERS)] if is_word else None
