"""One repository's index in memory, as arrays with a row for each issue, oldest first."""

from collections.abc import Container
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from issuekb.index.encoders import Floats, unit
from issuekb.index.entries import LINK, PASSAGE, PHRASES, REPORT, Facts
from issuekb.index.postings import Indices, Postings, spans
from issuekb.index.profiles import Profile
from issuekb.store.derived import Derived
from issuekb.threads import Ref

NEVER = np.iinfo(np.int64).max

_LINK_END = np.dtype(
    [
        ("row", "<i8"),
        ("other", "<i8"),
        ("written", "<i8"),
        ("is_redirect", "?"),
        ("is_pointer", "?"),
        ("outgoing", "?"),
    ]
)
"""A mention is neither a redirect nor a pointer. A pointer that joins is a redirect too, from that time."""
_CACHED_THREADS = 20_000


class Catalog:
    """Everything in it carries the time it was written, so that a reader can go back to any moment."""

    def __init__(self, derived: Derived, repository: str, only: Container[int] | None = None) -> None:
        """`only` keeps some of the issues, which is how training imitates a small tracker."""
        self.repository = repository
        self._derived = derived
        rows, passages, links, terms = [], bytearray(), bytearray(), bytearray()
        for number, opened, closed, own_passages, own_links, own_terms in derived.readings(repository):
            if only is not None and number not in only:
                continue
            rows.append(
                (number, opened, NEVER if closed is None else closed, len(own_passages), len(own_links))
            )
            passages += own_passages
            links += own_links
            terms += own_terms
        self.numbers, self.opened, self.closed, passage_bytes, link_bytes = (
            np.array(rows, np.int64).reshape(-1, 5).T.copy()
        )
        self._by_number = np.argsort(self.numbers)
        self._sorted_numbers = self.numbers[self._by_number]

        table = np.frombuffer(passages, PASSAGE)
        counts = passage_bytes // PASSAGE.itemsize
        self.first_passage = np.concatenate([[0], np.cumsum(counts)])
        self.owner = np.repeat(np.arange(len(rows)), counts)
        self.position = np.arange(len(table)) - self.first_passage[self.owner]
        self.written, self.authors = table["written"], table["author"]
        self.reporters = self.authors[self.first_passage[:-1]]
        counted = np.isin(self.position, (REPORT, PHRASES))
        self.postings = Postings(np.frombuffer(terms, "<u4"), table["terms"].astype(np.int64), counted)

        self._links = self._both_ends(np.frombuffer(links, LINK), link_bytes // LINK.itemsize)
        self._first_link = np.searchsorted(self._links["row"], np.arange(len(rows) + 1))
        self._vectors: Floats | None = None
        self._loaded = np.zeros(len(rows), bool)
        self.profile = lru_cache(_CACHED_THREADS)(self._profile)

    def ref(self, row: int) -> Ref:
        return Ref(self.repository, int(self.numbers[row]))

    def rows(self, numbers: Indices) -> Indices:
        """The row of each issue number, or -1."""
        if not len(self.numbers):
            return np.full(len(numbers), -1)
        places = np.minimum(np.searchsorted(self._sorted_numbers, numbers), len(self.numbers) - 1)
        return np.where(self._sorted_numbers[places] == numbers, self._by_number[places], -1)

    def links(self, rows: Indices, older: int, moment: int) -> tuple[NDArray[np.void], Indices]:
        """Links to or from these rows, written before a moment, and which of the rows each belongs to."""
        positions, source = spans(self._first_link[rows], self._first_link[rows + 1])
        links = self._links[positions]
        known = (links["written"] < moment) & (links["other"] < older)
        return links[known], source[known]

    def vectors(self, rows: Indices | slice) -> Floats:
        """Unit vectors of titles and of whole reports, read from the store when first needed."""
        missing = np.flatnonzero(~self._loaded[rows])
        wanted = missing + rows.start if isinstance(rows, slice) else rows[missing]
        for start in range(0, len(wanted), 2000):
            batch = wanted[start : start + 2000]
            packed = b"".join(self._derived.report_vectors(self.repository, self.numbers[batch].tolist()))
            read = unit(np.frombuffer(packed, np.int8).reshape(len(batch), 2, -1))
            if self._vectors is None:
                self._vectors = np.zeros((2, len(self.numbers), read.shape[2]), np.float32)
            self._vectors[:, batch] = read.swapaxes(0, 1)
            self._loaded[batch] = True
        assert self._vectors is not None, "asked for no rows"
        return self._vectors[:, rows]

    def _profile(self, row: int) -> Profile:
        facts = self._derived.facts(self.ref(row))
        assert facts is not None, "a catalog is read within one transaction"
        return Profile.of(Facts.from_json(facts))

    def _both_ends(self, links: NDArray[np.void], counts: Indices) -> NDArray[np.void]:
        sources = np.repeat(self.numbers, counts)
        named = [sources, links["number"], links["written"], links["is_redirect"], np.zeros_like(sources)]
        pointers = self._derived.edges.pointers(self.repository)
        sent = [(it.number, it.target, it.written, 0, 1) for it in pointers]
        sent += [(it.number, it.target, it.joined, 1, 0) for it in pointers if it.joined]
        table = np.concatenate([np.array(named, np.int64).T, np.array(sent, np.int64).reshape(-1, 5)])
        table[:, 0], table[:, 1] = self.rows(table[:, 0]), self.rows(table[:, 1])
        table = table[(table[:, :2] >= 0).all(axis=1)]
        ends = np.zeros(2 * len(table), _LINK_END)
        columns = np.concatenate([table, table[:, [1, 0, 2, 3, 4]]]).T
        ends["row"], ends["other"], ends["written"], ends["is_redirect"], ends["is_pointer"] = columns
        ends["outgoing"][: len(table)] = True
        return ends[np.argsort(ends["row"], kind="stable")]
