"""Pools the older issues that are worth scoring. The work is bounded, however large the tracker."""

import numpy as np

from issuekb.index.entries import FIRST_COMMENT, PHRASES, REPORT, TITLE
from issuekb.index.postings import Indices, distinct
from issuekb.matching.report import Numbers, Report

VECTOR_WINDOW = 20_000
"""Issues further back than this are found by their words, errors and links, not by meaning alone."""

_POSTINGS_BUDGET = 10_000
_SEEDS = 12


def pool(report: Report) -> Indices:
    """Catalog rows, in order."""
    if not report.older:
        return np.zeros(0, np.int64)
    found = [*_by_meaning(report), *_by_words(report), report.named()[:20]]
    found += [report.sharing(key)[:10] for key in report.sightings]
    found += [report.sharing(key)[-5:] for key in report.sightings]
    seeds = np.concatenate([rows[:_SEEDS] for rows in found])
    links, _ = report.catalog.links(seeds, report.older, report.moment)
    linked, times = np.unique(links["other"], return_counts=True)
    recent = np.arange(max(0, report.older - 300), report.older)
    own = recent[report.catalog.reporters[recent] == report.reporter]
    return distinct(np.concatenate([*found, linked[_best(times.astype(float), 50)], recent[-3:], own[-3:]]))


def _by_meaning(report: Report) -> list[Indices]:
    start = max(0, report.older - VECTOR_WINDOW)
    titles, reports = report.catalog.vectors(slice(start, report.older))
    title, whole = report.vectors
    scores = reports @ (title + whole) + titles @ (title + whole / 2) / 2
    recent = max(0, len(scores) - 400)
    return [start + _best(scores, 70), start + recent + _best(scores[recent:], 15)]


def _by_words(report: Report) -> list[Indices]:
    catalog, counts = report.catalog, report.counts
    weights = (1.5 * counts[TITLE] + counts[REPORT] + counts[PHRASES] / 2) * report.rarity(report.terms) ** 2
    order = np.argsort(-weights, kind="stable")
    order = order[np.cumsum(report.frequency(report.terms)[order]) <= _POSTINGS_BUDGET]
    hits, which = catalog.postings.holding(report.terms[order], report.passages)
    # Whole numbers add up the same in any order, so a scan and the inverted index agree exactly.
    packed = np.sort(hits << 24 | (weights[order] * 1e5).astype(np.int64)[which])
    firsts = np.flatnonzero(np.diff(packed >> 24, prepend=-1) != 0)
    passages = packed[firsts] >> 24
    scores = np.add.reduceat(packed & 0xFFFFFF, firsts) / np.sqrt(catalog.postings.lengths[passages] + 15)
    kinds = np.where(catalog.written[passages] < report.moment, catalog.position[passages], -1)
    wanted = (
        (kinds == TITLE, 20),
        (kinds == REPORT, 45),
        (kinds == PHRASES, 15),
        (kinds >= FIRST_COMMENT, 30),
    )
    chosen = ((np.flatnonzero(kind), limit) for kind, limit in wanted)
    return [catalog.owner[passages[places[_best(scores[places], limit)]]] for places, limit in chosen]


def _best(scores: Numbers, limit: int) -> Indices:
    """The positions of the highest scores, best first."""
    top = np.argpartition(-scores, limit)[:limit] if len(scores) > limit else np.arange(len(scores))
    return top[np.argsort(-scores[top], kind="stable")]
