"""A report, read and placed at the moment that the matcher may know about."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from issuekb.index.catalog import Catalog
from issuekb.index.encoders import Floats
from issuekb.index.entries import FIRST_COMMENT, Reading, Terms
from issuekb.index.postings import Indices

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Question:
    catalog: Catalog
    reading: Reading
    vectors: Floats
    """Of the title and of the whole report."""
    older: int
    """How many of the catalog's issues came before it. Only those can match."""
    moment: int
    """Comments, links and closings from this time on are unknown."""
    terms: Terms
    counts: Numbers
    """For each term, its dampened count in the title, the report and the phrases."""

    @classmethod
    def ask(cls, catalog: Catalog, reading: Reading, vectors: Floats, moment: int) -> "Question":
        own = [passage.terms for passage in reading.passages[:FIRST_COMMENT]]
        terms = np.unique(np.concatenate(own) >> 8)
        counts = np.zeros((FIRST_COMMENT, len(terms)))
        for kind, packed in enumerate(own):
            counts[kind, np.searchsorted(terms, packed >> 8)] = dampened(packed)
        older = int(np.searchsorted(catalog.opened, reading.passages[0].written))
        return cls(catalog, reading, vectors, older, moment, terms, counts)

    @property
    def passages(self) -> int:
        return int(self.catalog.first_passage[self.older])

    @property
    def reporter(self) -> int:
        return self.reading.passages[0].author

    def frequency(self, terms: Terms) -> NDArray[np.int32]:
        return self.catalog.postings.frequency(terms, self.passages)

    def rarity(self, terms: Terms) -> Numbers:
        """Inverse document frequency among the older issues, from 0 to 1 whatever their number."""
        issues = self.older + 2
        return np.log(issues / (np.minimum(self.frequency(terms), self.older) + 1)) / np.log(issues)

    def named(self) -> Indices:
        """The older issues that the report itself refers to."""
        rows = self.catalog.rows(np.array([number for _, number, _ in self.reading.links], np.int64))
        return rows[(rows >= 0) & (rows < self.older)]


_DAMPENED = 1 + np.log(np.maximum(np.arange(256), 1))


def dampened(packed: Terms) -> Numbers:
    counts: Numbers = _DAMPENED[packed & 0xFF]
    return counts
