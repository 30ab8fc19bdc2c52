"""Measures how each candidate resembles a report.

A feature's name starts with its family. The `cue` family bears on confidence only, not on the order.
The ranker's weights were fitted with the numbers below, so train it again after changing one.
"""

import numpy as np
from numpy.typing import NDArray

from issuekb.index.encoders import unit
from issuekb.index.entries import FIRST_COMMENT, PHRASES, REPORT, TITLE
from issuekb.index.postings import Indices, distinct, spans
from issuekb.matching.contrasts import contrast_features
from issuekb.matching.report import Features, Numbers, Report, dampened
from issuekb.matching.shared_facts import fact_features

_EPSILON = 1e-6  # keeps an empty passage from dividing by zero
_COUNT_BITS = 8  # a packed term holds its id above its count
_AUTHOR_BITS = 32  # a candidate is packed above an author's id, to count each pair once

# Words
_UNSEEN_TERM_WEIGHT = 0.5
"""A word that no older report has is mostly a name or a typo, and says little against a candidate."""
_COVERAGE_PADDING = 0.3
"""Added to the rarity that there is to cover, so that covering a few common words is no full match."""
_COMMENT_PADDING = 2
"""Added to a comment's squared length, so that a comment of a few words cannot match well on one."""
_HALF_SATURATION = 0.5
"""In a very short thread, a term that is used this often earns half of what any number of uses could."""
_TERMS_PER_EXTRA_USE = 200
"""A long thread holds any word by chance, so as in BM25 it needs one more use for each so many terms."""

# Meaning
_TYPICAL_REPORTS = 300
"""The average of this many of the latest reports stands for what the tracker's reports have in common."""
_TYPICAL_PADDING = 20
"""Empty reports counted into that average: among a handful, the average is mostly the original itself."""
_CROWD = 5
"""A candidate that is much like this many others is on a busy topic, where likeness proves less."""

# Links
_PAIR_DIVISOR = 3
"""In the first impression, two measures of the titles together count for less than one of the reports."""
_IMPRESSION_SHARPNESS = 4
"""Of the softmax over first impressions: sharp enough that links from poor matches count for little."""

# History. Each of these cues fades to about a third in so many days.
_FRESH_DAYS = 14  # the burst of reports after a bad release
_JUST_CLOSED_DAYS = 30  # a fix that has not reached people yet
_RECENT_DAYS = 180  # a version that is still in use
_DAY = 86_400


def features(report: Report, rows: Indices) -> Features:
    catalog = report.catalog
    passages, owner = spans(catalog.first_passage[rows], catalog.first_passage[rows + 1])
    known = (catalog.written[passages] < report.moment) | (catalog.position[passages] < FIRST_COMMENT)
    passages, owner = passages[known], owner[known]
    found = _words(report, passages, owner) | _meaning(report, rows) | fact_features(report, rows)
    found |= contrast_features(report, rows)
    # A first impression, so that a candidate can draw on how well its neighbours match.
    impression = (
        found["meaning.centred"]
        + (found["meaning.title_to_report"] + found["cue.report_to_title"]) / _PAIR_DIVISOR
        + (found["words.title_covered"] + found["words.their_title_covered"]) / _PAIR_DIVISOR
        + found["cue.words"]
    )
    found["pool.rank"] = np.log1p(np.argsort(np.argsort(-impression, kind="stable")))
    found |= _links(report, rows, impression) | _history(report, rows, passages, owner)
    # Providers are pinned, so people go on meeting problems that were closed long ago.
    found["closing.terraform"] = found["closing.days"] * bool(report.profile.resources)
    return found


def _words(report: Report, passages: Indices, owner: Indices) -> Features:
    """`passages` are those of all the candidates, and `owner` says whose each is."""
    postings, candidates = report.catalog.postings, int(owner[-1]) + 1
    positions, passage = spans(postings.starts[passages], postings.starts[passages + 1])
    packed = postings.terms[positions]
    rarity = report.rarity(packed >> _COUNT_BITS)
    weight = rarity * dampened(packed)
    squares = np.bincount(passage, weight**2, len(passages))
    kind = np.minimum(report.catalog.position[passages], FIRST_COMMENT)
    titles, reports, phrases, comments = (kind == each for each in (TITLE, REPORT, PHRASES, FIRST_COMMENT))

    hits, term = postings.locate(packed >> _COUNT_BITS, report.terms)
    hit_passage = passage[hits]
    own_rarity = report.rarity(report.terms)
    seen = report.frequency(report.terms) > 0
    own = report.counts[REPORT] * own_rarity * np.where(seen, 1, _UNSEEN_TERM_WEIGHT)
    own /= np.linalg.norm(own) + _EPSILON
    by_report = np.bincount(hit_passage, weight[hits] * own[term], len(passages))

    def table(chosen: NDArray[np.bool_]) -> Numbers:
        """How often each candidate has each of the report's terms, in the chosen kinds of passage."""
        kept = chosen[hit_passage]
        cells = owner[hit_passage[kept]] * len(report.terms) + term[kept]
        counts = np.bincount(cells, dampened(packed[hits[kept]]), candidates * len(report.terms))
        return counts.reshape(candidates, -1).astype(float)

    in_title, in_report, in_thread = table(titles) > 0, table(reports) > 0, table(~phrases)
    title_terms, report_terms = (report.counts[:PHRASES] > 0) * own_rarity * seen
    length = np.bincount(owner[~phrases], postings.lengths[passages][~phrases], candidates)
    saturated = in_thread / (in_thread + (_HALF_SATURATION + length / _TERMS_PER_EXTRA_USE)[:, None])
    # Among candidates that are all about one topic, the words that few of them share decide.
    # The 1 and the 2 are add-one smoothing, which keeps the result above 0 and at most 1.
    telling = np.log((candidates + 2) / (in_report.sum(axis=0) + 1)) / np.log(candidates + 2)
    report_length = np.log1p(postings.lengths[passages][reports])
    in_phrases = table(phrases) > 0
    own_title, own_report, own_phrases = (report.counts > 0) * own_rarity
    totals = np.bincount(passage, rarity, len(passages))
    unmatched = rarity * titles[passage]
    unmatched[hits] = 0
    by_comment = (by_report / np.sqrt(squares + _COMMENT_PADDING))[comments]
    return {
        "cue.title_lacks": ((in_thread == 0) * own_title).max(axis=1, initial=0),
        "cue.their_title_adds": _highest(unmatched, owner[passage], candidates),
        "cue.same_title": _dice(in_title @ own_title, own_title.sum(), totals[titles]),
        "cue.same_report": _dice(in_report @ own_report, own_report.sum(), totals[reports]),
        "cue.same_phrases": _dice(in_phrases @ own_phrases, own_phrases.sum(), totals[phrases]),
        "cue.title_in_report": _share(in_report.astype(float), own_title),
        "cue.title_weight": np.log1p(in_title @ own_title),
        "cue.words": (by_report / np.sqrt(squares + _EPSILON))[reports],
        "words.title_covered": _share(np.sign(in_thread), title_terms),
        "words.their_title_covered": in_title @ report_terms / (totals[titles] + _COVERAGE_PADDING),
        "words.rarest_shared": (in_report * report_terms).max(axis=1, initial=0),
        "words.length": report_length,
        "words.length_gap": abs(report_length - np.log1p(len(report.reading.passages[REPORT].terms))),
        "phrases.rarest_shared": (in_phrases * own_rarity).max(axis=1, initial=0),
        "pool.their_title": in_title @ (report_terms * telling),
        "pool.report_words": _share(saturated, report_terms * telling * report.counts[REPORT]),
        "comments.best": _highest(by_comment, owner[comments], candidates),
    }


def _meaning(report: Report, rows: Indices) -> Features:
    vectors = report.catalog.vectors(rows)
    recent = report.catalog.vectors(slice(max(0, report.older - _TYPICAL_REPORTS), report.older))
    # Taking away what all of a tracker's reports have in common leaves what sets each apart.
    common = recent.sum(axis=1) / np.float32(recent.shape[1] + _TYPICAL_PADDING)
    centred, own = unit(vectors - common[:, None]), unit(report.vectors - common)
    neighbours = centred[REPORT] @ centred[REPORT].T
    np.fill_diagonal(neighbours, 0)
    found = {
        "meaning.reports": vectors[REPORT] @ report.vectors[REPORT],
        "meaning.centred": centred[REPORT] @ own[REPORT],
        "meaning.titles": centred[TITLE] @ own[TITLE],
        "meaning.title_to_report": vectors[REPORT] @ report.vectors[TITLE],
        "cue.report_to_title": vectors[TITLE] @ report.vectors[REPORT],
        "pool.crowding": np.sort(neighbours, axis=1)[:, -_CROWD:].sum(axis=1) / _CROWD,
    }
    return {name: values.astype(float) for name, values in found.items()}


def _links(report: Report, rows: Indices, impression: Numbers) -> Features:
    links, source = report.catalog.links(rows, report.older, report.moment)
    other = np.minimum(np.searchsorted(rows, links["other"]), len(rows) - 1)
    pooled = rows[other] == links["other"]
    share = np.exp(_IMPRESSION_SHARPNESS * (impression - impression.max()))
    share /= share.sum()
    mention, outgoing = ~(links["is_redirect"] | links["is_pointer"]), links["outgoing"]
    into, out_of, sent = mention & ~outgoing, mention & outgoing, links["is_pointer"] & ~outgoing
    lately = np.exp((links["written"][sent] - report.moment) / (_RECENT_DAYS * _DAY))
    return {
        "links.in": np.log1p(np.bincount(source[into], minlength=len(rows))),
        "links.out": np.log1p(np.bincount(source[out_of], minlength=len(rows))),
        "links.redirected": _highest((outgoing & links["is_redirect"]).astype(float), source, len(rows)),
        "links.from_good_matches": np.sqrt(
            np.bincount(source[into], (share[other] * pooled)[into], len(rows))
        ),
        "links.to_good_match": _highest((impression[other] * pooled)[out_of], source[out_of], len(rows)),
        "pointers.sent": np.log1p(np.bincount(source[sent], minlength=len(rows))),
        "pointers.sent_lately": np.log1p(np.bincount(source[sent], lately, len(rows))),
        "pointers.from_good_matches": np.sqrt(
            np.bincount(source[sent], (share[other] * pooled)[sent], len(rows))
        ),
        "links.sent_away": _highest((outgoing & links["is_pointer"]).astype(float), source, len(rows)),
    }


def _history(report: Report, rows: Indices, passages: Indices, owner: Indices) -> Features:
    catalog = report.catalog

    def days_since(times: Indices) -> Numbers:
        return np.log1p(np.maximum(report.moment - times, 0) / _DAY)

    closed = catalog.closed[rows] < report.moment
    days_closed = days_since(np.minimum(catalog.closed[rows], report.moment))
    people = distinct(owner << _AUTHOR_BITS | catalog.authors[passages]) >> _AUTHOR_BITS
    return {
        "comments.count": np.log1p(np.bincount(owner) - FIRST_COMMENT),
        "comments.people": np.log(np.bincount(people)),
        "history.age": days_since(catalog.opened[rows]),
        "history.idle": days_since(
            np.maximum.reduceat(
                catalog.written[passages], np.flatnonzero(catalog.position[passages] == TITLE)
            )
        ),
        "cue.same_reporter": (catalog.reporters[rows] == report.reporter) * float(report.reporter > 0),
        "cue.named": np.isin(rows, report.named()).astype(float),
        # For the confidence, time can only add: an original that is open or fresh is a little likelier.
        "cue.open": (~closed).astype(float),
        "cue.fresh": np.exp(-(report.moment - catalog.opened[rows]) / (_FRESH_DAYS * _DAY)),
        "cue.recent": np.exp(-(report.moment - catalog.opened[rows]) / (_RECENT_DAYS * _DAY)),
        "cue.just_closed": np.exp(-np.expm1(days_closed) / _JUST_CLOSED_DAYS),
        "closing.closed": closed.astype(float),
        "closing.days": days_closed,
    }


def _share(has: Numbers, weights: Numbers) -> Numbers:
    """How much of the terms' total weight each candidate has."""
    share: Numbers = has @ weights / (weights.sum() + _COVERAGE_PADDING)
    return share


def _dice(shared: Numbers, own: float, theirs: Numbers) -> Numbers:
    """1 where two passages have the same terms, and 0 where they share none."""
    return 2 * shared / (own + theirs + _EPSILON)


def _highest(values: Numbers, groups: Indices, size: int) -> Numbers:
    """The highest value in each group, and at least 0."""
    highest = np.zeros(size)
    np.maximum.at(highest, groups, values)
    return highest
