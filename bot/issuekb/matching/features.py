"""Measures how each candidate resembles a report.

A feature's name starts with its family. The `cue` family bears on confidence only, not on the order.
"""

import numpy as np
from numpy.typing import NDArray

from issuekb.index.encoders import unit
from issuekb.index.entries import FIRST_COMMENT, PHRASES, REPORT, TITLE
from issuekb.index.postings import Indices, distinct, spans
from issuekb.matching.contrasts import contrast_features
from issuekb.matching.report import Features, Numbers, Report, dampened
from issuekb.matching.shared_facts import fact_features

_DAY = 86_400
_RECENT = 300
_FRESH_DAYS = 14
_JUST_CLOSED_DAYS = 30
_RECENT_DAYS = 180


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
        + (found["meaning.title_to_report"] + found["cue.report_to_title"]) / 3
        + (found["words.title_covered"] + found["words.their_title_covered"]) / 3
        + found["cue.words"]
    )
    found["pool.rank"] = np.log1p(np.argsort(np.argsort(-impression, kind="stable")))
    found |= _links(report, rows, impression) | _history(report, rows, passages, owner)
    # Providers are pinned, so people go on meeting problems that were closed long ago.
    found["closing.terraform"] = found["closing.days"] * bool(report.profile.resources)
    return found


def _words(report: Report, passages: Indices, owner: Indices) -> Features:
    postings, candidates = report.catalog.postings, int(owner[-1]) + 1
    positions, passage = spans(postings.starts[passages], postings.starts[passages + 1])
    packed = postings.terms[positions]
    rarity = report.rarity(packed >> 8)
    weight = rarity * dampened(packed)
    squares = np.bincount(passage, weight**2, len(passages))
    kind = np.minimum(report.catalog.position[passages], FIRST_COMMENT)
    titles, reports, phrases, comments = (kind == each for each in (TITLE, REPORT, PHRASES, FIRST_COMMENT))

    hits, term = postings.locate(packed >> 8, report.terms)
    hit_passage = passage[hits]
    own_rarity = report.rarity(report.terms)
    # A word that no older report has is mostly a name or a typo, and says nothing against a candidate.
    seen = report.frequency(report.terms) > 0
    own = report.counts[REPORT] * own_rarity * np.where(seen, 1, 0.5)
    own /= np.linalg.norm(own) + 1e-6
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
    saturated = in_thread / (in_thread + (0.5 + length / 200)[:, None])
    # Among candidates that are all about one topic, the words that few of them share decide.
    telling = np.log((candidates + 2) / (in_report.sum(axis=0) + 1)) / np.log(candidates + 2)
    report_length = np.log1p(postings.lengths[passages][reports])
    in_phrases = table(phrases) > 0
    own_title, own_report, own_phrases = (report.counts > 0) * own_rarity
    totals = np.bincount(passage, rarity, len(passages))
    unmatched = rarity * titles[passage]
    unmatched[hits] = 0
    return {
        "cue.title_lacks": ((in_thread == 0) * own_title).max(axis=1, initial=0),
        "cue.their_title_adds": _highest(unmatched, owner[passage], candidates),
        "cue.same_title": _dice(in_title @ own_title, own_title.sum(), totals[titles]),
        "cue.same_report": _dice(in_report @ own_report, own_report.sum(), totals[reports]),
        "cue.same_phrases": _dice(in_phrases @ own_phrases, own_phrases.sum(), totals[phrases]),
        "cue.title_in_report": _share(in_report.astype(float), own_title),
        "cue.title_weight": np.log1p(in_title @ own_title),
        "cue.words": (by_report / np.sqrt(squares + 1e-6))[reports],
        "words.title_covered": _share(np.sign(in_thread), title_terms),
        "words.their_title_covered": in_title @ report_terms / (totals[titles] + 0.3),
        "words.rarest_shared": (in_report * report_terms).max(axis=1, initial=0),
        "words.length": report_length,
        "words.length_gap": abs(report_length - np.log1p(len(report.reading.passages[REPORT].terms))),
        "phrases.rarest_shared": (in_phrases * own_rarity).max(axis=1, initial=0),
        "pool.their_title": in_title @ (report_terms * telling),
        "pool.report_words": _share(saturated, report_terms * telling * report.counts[REPORT]),
        "comments.best": _highest((by_report / np.sqrt(squares + 2))[comments], owner[comments], candidates),
    }


def _meaning(report: Report, rows: Indices) -> Features:
    vectors = report.catalog.vectors(rows)
    recent = report.catalog.vectors(slice(max(0, report.older - _RECENT), report.older))
    # Taking away what all of a tracker's reports have in common leaves what sets each apart.
    common = recent.sum(axis=1) / np.float32(recent.shape[1] + 20)
    centred, own = unit(vectors - common[:, None]), unit(report.vectors - common)
    neighbours = centred[REPORT] @ centred[REPORT].T
    np.fill_diagonal(neighbours, 0)
    found = {
        "meaning.reports": vectors[REPORT] @ report.vectors[REPORT],
        "meaning.centred": centred[REPORT] @ own[REPORT],
        "meaning.titles": centred[TITLE] @ own[TITLE],
        "meaning.title_to_report": vectors[REPORT] @ report.vectors[TITLE],
        "cue.report_to_title": vectors[TITLE] @ report.vectors[REPORT],
        "pool.crowding": np.sort(neighbours, axis=1)[:, -5:].sum(axis=1) / 5,
    }
    return {name: values.astype(float) for name, values in found.items()}


def _links(report: Report, rows: Indices, impression: Numbers) -> Features:
    links, source = report.catalog.links(rows, report.older, report.moment)
    other = np.minimum(np.searchsorted(rows, links["other"]), len(rows) - 1)
    pooled = rows[other] == links["other"]
    share = np.exp(4 * (impression - impression.max()))
    share /= share.sum()
    mention, outgoing = ~links["is_redirect"], links["outgoing"]
    into, out_of = mention & ~outgoing, mention & outgoing
    return {
        "links.in": np.log1p(np.bincount(source[into], minlength=len(rows))),
        "links.out": np.log1p(np.bincount(source[out_of], minlength=len(rows))),
        "links.redirected": _highest((outgoing & ~mention).astype(float), source, len(rows)),
        "links.from_good_matches": np.sqrt(
            np.bincount(source[into], (share[other] * pooled)[into], len(rows))
        ),
        "links.to_good_match": _highest((impression[other] * pooled)[out_of], source[out_of], len(rows)),
    }


def _history(report: Report, rows: Indices, passages: Indices, owner: Indices) -> Features:
    catalog = report.catalog

    def days_since(times: Indices) -> Numbers:
        return np.log1p(np.maximum(report.moment - times, 0) / _DAY)

    closed = catalog.closed[rows] < report.moment
    days_closed = days_since(np.minimum(catalog.closed[rows], report.moment))
    people = distinct(owner << 32 | catalog.authors[passages]) >> 32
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
    share: Numbers = has @ weights / (weights.sum() + 0.3)
    return share


def _dice(shared: Numbers, own: float, theirs: Numbers) -> Numbers:
    """1 where two passages have the same terms, and 0 where they share none."""
    return 2 * shared / (own + theirs + 1e-6)


def _highest(values: Numbers, groups: Indices, size: int) -> Numbers:
    highest = np.zeros(size)
    np.maximum.at(highest, groups, values)
    return highest
