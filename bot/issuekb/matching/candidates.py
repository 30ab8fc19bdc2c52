"""Pools the older issues that are worth scoring. The work is bounded, however large the tracker."""

import numpy as np

from issuekb.index.entries import FIRST_COMMENT, PHRASES, REPORT, TITLE
from issuekb.index.postings import Indices, distinct
from issuekb.matching.report import Numbers, Report

VECTOR_WINDOW = 20_000
"""Issues further back than this are found by their words, errors and links, not by meaning alone."""

# How many candidates each source may add. A larger pool misses fewer originals, and is slower to measure.
_BY_MEANING = 70
_BY_TITLE_WORDS = 20
_BY_REPORT_WORDS = 45
_BY_PHRASES = 15
_BY_COMMENT_WORDS = 30
_NAMED = 20  # issues that the report refers to; a tracking issue may list hundreds
_NEWEST_WITH_ERROR = 10  # for each error; a common one is in too many issues to take them all
_OLDEST_WITH_ERROR = 5  # the first to report an error is often the original
_LINKED = 50  # issues linked with the seeds, the most often linked first
_SEEDS = 12  # the leaders of each source, whose links are followed: a duplicate points to its original

# A new fault is reported several times in a row, so recent issues get places of their own.
_RECENT_BY_MEANING = 15
_RECENT_WINDOW = 400  # issues among which those are chosen
_JUST_BEFORE = 3  # the very last issues, whatever they say
_BY_SAME_REPORTER = 3  # people file the same report twice
_REPORTER_WINDOW = 300  # issues among which those are looked for

_TITLE_TERM_WEIGHT = 1.5  # against 1 in the report: a title names the problem
_PHRASE_WEIGHT = 0.5  # its two words have counted already
_TITLE_VECTOR_WEIGHT = 0.5  # an older title alone says less than its whole report
_REPORT_TO_TITLE_WEIGHT = 0.5  # an older title is more like our title than like our whole report
_LENGTH_PADDING = 15  # terms added to each passage's length, so that a tiny one cannot win on one word
_POSTINGS_BUDGET = 10_000
"""Terms are looked up, weightiest first, until they have been found in this many reports."""

# A hit is packed into one integer, its passage above its weight, so that one sort groups the hits.
_WEIGHT_BITS = 24
_WEIGHT_MASK = (1 << _WEIGHT_BITS) - 1
_WEIGHT_SCALE = 1e5  # keeps five decimals, and the largest weight still fits


def pool(report: Report) -> Indices:
    """Catalog rows, in order."""
    if not report.older:
        return np.zeros(0, np.int64)
    found = [*_by_meaning(report), *_by_words(report), report.named()[:_NAMED]]
    found += [report.sharing(key)[:_NEWEST_WITH_ERROR] for key in report.sightings]
    found += [report.sharing(key)[-_OLDEST_WITH_ERROR:] for key in report.sightings]
    seeds = np.concatenate([rows[:_SEEDS] for rows in found])
    links, _ = report.catalog.links(seeds, report.older, report.moment)
    linked, times = np.unique(links["other"], return_counts=True)
    recent = np.arange(max(0, report.older - _REPORTER_WINDOW), report.older)
    own = recent[report.catalog.reporters[recent] == report.reporter]
    found += [linked[_best(times.astype(float), _LINKED)], recent[-_JUST_BEFORE:], own[-_BY_SAME_REPORTER:]]
    return distinct(np.concatenate(found))


def _by_meaning(report: Report) -> list[Indices]:
    start = max(0, report.older - VECTOR_WINDOW)
    titles, reports = report.catalog.vectors(slice(start, report.older))
    title, whole = report.vectors
    by_title = titles @ (title + whole * _REPORT_TO_TITLE_WEIGHT)
    scores = reports @ (title + whole) + by_title * _TITLE_VECTOR_WEIGHT
    recent = max(0, len(scores) - _RECENT_WINDOW)
    return [start + _best(scores, _BY_MEANING), start + recent + _best(scores[recent:], _RECENT_BY_MEANING)]


def _by_words(report: Report) -> list[Indices]:
    catalog, counts = report.catalog, report.counts
    uses = _TITLE_TERM_WEIGHT * counts[TITLE] + counts[REPORT] + _PHRASE_WEIGHT * counts[PHRASES]
    # Rarity counts twice, once for each side of the match, as in a product of TF-IDF vectors.
    weights = uses * report.rarity(report.terms) ** 2
    order = np.argsort(-weights, kind="stable")
    order = order[np.cumsum(report.frequency(report.terms)[order]) <= _POSTINGS_BUDGET]
    hits, which = catalog.postings.holding(report.terms[order], report.passages)
    # Whole numbers add up the same in any order, so a scan and the inverted index agree exactly.
    packed = np.sort(hits << _WEIGHT_BITS | (weights[order] * _WEIGHT_SCALE).astype(np.int64)[which])
    firsts = np.flatnonzero(np.diff(packed >> _WEIGHT_BITS, prepend=-1) != 0)
    passages = packed[firsts] >> _WEIGHT_BITS
    lengths = catalog.postings.lengths[passages] + _LENGTH_PADDING
    scores = np.add.reduceat(packed & _WEIGHT_MASK, firsts) / np.sqrt(lengths)
    kinds = np.where(catalog.written[passages] < report.moment, catalog.position[passages], -1)
    wanted = (
        (kinds == TITLE, _BY_TITLE_WORDS),
        (kinds == REPORT, _BY_REPORT_WORDS),
        (kinds == PHRASES, _BY_PHRASES),
        (kinds >= FIRST_COMMENT, _BY_COMMENT_WORDS),
    )
    chosen = ((np.flatnonzero(kind), limit) for kind, limit in wanted)
    return [catalog.owner[passages[places[_best(scores[places], limit)]]] for places, limit in chosen]


def _best(scores: Numbers, limit: int) -> Indices:
    """The positions of the highest scores, best first."""
    top = np.argpartition(-scores, limit)[:limit] if len(scores) > limit else np.arange(len(scores))
    return top[np.argsort(-scores[top], kind="stable")]
