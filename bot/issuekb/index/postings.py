"""Which passages hold which terms.

One query scans the terms, which needs no preparation. Many queries pay once for an inverted index.
"""

import numpy as np
from numpy.typing import NDArray

from issuekb.index.entries import TERM_BITS, Terms

Indices = NDArray[np.int64]

_SCANS_BEFORE_INVERTING = 25
_CHUNK = 1 << 20


def spans(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """Every position in the given ranges, and which range each came from."""
    lengths = ends - starts
    source = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(source)) + (starts - (np.cumsum(lengths) - lengths))[source], source


def distinct(values: Indices) -> Indices:
    """As `np.unique`, which takes several times as long on arrays this small."""
    ordered = np.sort(values)
    kept: Indices = ordered[np.diff(ordered, prepend=-1) != 0]
    return kept


class Postings:
    def __init__(self, terms: Terms, lengths: Indices, counted: NDArray[np.bool_]) -> None:
        """`lengths` splits `terms` into passages. The `counted` passages decide how common a term is."""
        self.terms = terms
        self.lengths = lengths
        self.starts = np.concatenate([[0], np.cumsum(lengths)])
        self._counted = np.repeat(counted, lengths)
        self._frequency = np.zeros(1 << TERM_BITS, np.int32)
        self._counted_up_to = 0
        self._slots = np.zeros(1 << TERM_BITS, np.uint16)
        self._scans = 0
        self._inverted: NDArray[np.uint64] | None = None

    def frequency(self, ids: Terms, passages: int) -> NDArray[np.int32]:
        """How often each term occurs among the first so many passages."""
        end = int(self.starts[passages])
        low, high = sorted((self._counted_up_to, end))
        step = np.int32(1 if end > self._counted_up_to else -1)
        for start in range(low, high, _CHUNK):
            chunk = slice(start, min(high, start + _CHUNK))
            np.add.at(self._frequency, self.terms[chunk][self._counted[chunk]] >> 8, step)
        self._counted_up_to = end
        return self._frequency[ids]

    def locate(self, among: Terms, wanted: Terms) -> tuple[Indices, Indices]:
        """The positions in `among` that hold one of the distinct `wanted` ids, and which one."""
        self._slots[wanted] = np.arange(1, len(wanted) + 1)
        slots = self._slots[among]
        self._slots[wanted] = 0
        positions = np.flatnonzero(slots != 0)
        return positions, slots[positions].astype(np.int64) - 1

    def holding(self, wanted: Terms, passages: int) -> tuple[Indices, Indices]:
        """Those of the first so many passages that hold a wanted term, once for each, and which term."""
        self._scans += 1
        if self._scans <= _SCANS_BEFORE_INVERTING:
            return self._scan(wanted, int(self.starts[passages]))
        if self._inverted is None:
            self._inverted = (self.terms >> 8).astype(np.uint64) << np.uint64(32)
            self._inverted |= np.repeat(np.arange(len(self.lengths), dtype=np.uint32), self.lengths)
            self._inverted.sort()
        keys = wanted.astype(np.uint64) << np.uint64(32)
        positions, which = spans(*np.searchsorted(self._inverted, [keys, keys + np.uint64(passages)]))
        return (self._inverted[positions] & np.uint64(0xFFFFFFFF)).astype(np.int64), which

    def _scan(self, wanted: Terms, end: int) -> tuple[Indices, Indices]:
        passages, which = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        for start in range(0, end, _CHUNK):
            positions, slots = self.locate(self.terms[start : min(end, start + _CHUNK)] >> 8, wanted)
            passages.append(np.searchsorted(self.starts, positions + start, side="right") - 1)
            which.append(slots)
        return np.concatenate(passages), np.concatenate(which)
