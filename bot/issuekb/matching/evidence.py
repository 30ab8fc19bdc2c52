"""Compares the facts of two reports: their errors, resources and attributes."""

from dataclasses import dataclass

import numpy as np

from issuekb.index.postings import Indices
from issuekb.index.profiles import Error, Profile
from issuekb.matching.question import Features, Question

_COMPARED = 6
_NAMES = (
    *("words.title_pieces", "errors.same", "errors.alike", "errors.unlike", "errors.one_sided"),
    *("errors.same_codes", "errors.other_codes", "terraform.same_resource", "terraform.other_resource"),
    *("terraform.same_attributes", "terraform.other_attributes", "terraform.same_change"),
    *("terraform.other_change", "terraform.same_error_and_resource"),
)


@dataclass(frozen=True)
class ErrorPair:
    """The two errors, one from each report, that are most alike."""

    own: Error
    theirs: Error
    likeness: float

    @property
    def is_same(self) -> bool:
        return self.own.signature.key == self.theirs.signature.key


def closest_errors(question: Question, candidate: Profile) -> ErrorPair | None:
    best: ErrorPair | None = None
    theirs = [each for each in candidate.errors if each.written < question.moment][:_COMPARED]
    for own, (rarity, total) in zip(question.errors, question.error_terms, strict=True):
        for other in theirs:
            shared = own.terms & other.terms
            extra = 0.4 * (len(other.terms) - len(shared))
            likeness = sum(rarity[term] for term in shared) / (total + extra + 0.3)
            if best is None or likeness > best.likeness:
                best = ErrorPair(own, other, likeness)
    return best


def evidence_features(question: Question, rows: Indices) -> Features:
    catalog = question.catalog
    pairs = zip(rows.tolist(), catalog.opened[rows].tolist(), strict=True)
    table = np.array([_compare(question, catalog.profile(row), opened) for row, opened in pairs], float)
    return dict(zip(_NAMES, table.T, strict=True))


def _compare(question: Question, theirs: Profile, opened: int) -> tuple[float, ...]:
    own = question.profile
    pair = closest_errors(question, theirs) if own.errors and theirs.errors else None
    reported_one = bool(theirs.errors) and theirs.errors[0].written <= opened
    resources = _agreement(own.resources, theirs.resources)
    return (
        _agreement(own.title_pieces, theirs.title_pieces)[0],
        question.error_rarity[pair.own.signature.key] if pair and pair.is_same else 0,
        pair.likeness if pair else 0,
        1 - pair.likeness if pair and reported_one else 0,
        reported_one != bool(own.errors),
        *(_agreement(pair.own.codes, pair.theirs.codes) if pair else (0, 0)),
        *resources,
        *_agreement(own.attributes, theirs.attributes),
        *_agreement(own.changes, theirs.changes),
        pair.likeness if pair and resources[0] else 0,
    )


def _agreement(own: frozenset[str], theirs: frozenset[str]) -> tuple[float, float]:
    """How far two sets overlap, and whether they contradict each other. An empty set does neither."""
    if not own or not theirs:
        return 0, 0
    shared = len(own & theirs)
    return shared / (len(own) * len(theirs)) ** 0.5, shared == 0
