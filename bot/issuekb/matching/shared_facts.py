"""Compares the facts of two reports: their errors, resources and attributes."""

import math
from dataclasses import dataclass

import numpy as np

from issuekb.index.postings import Indices
from issuekb.index.profiles import Error, Profile
from issuekb.matching.report import Features, Report

_ERROR_FEATURES = ("same", "alike", "unlike", "one_sided", "same_codes")
_TERRAFORM_FEATURES = (
    "same_resource",
    "other_resource",
    "kindred_resource",
    "same_attributes",
    "same_change",
)


@dataclass(frozen=True)
class ErrorPair:
    """The two errors, one from each report, that are most alike."""

    own: Error
    theirs: Error
    likeness: float

    @property
    def is_same(self) -> bool:
        return self.own.signature.key.replace(" ", "") == self.theirs.signature.key.replace(" ", "")


def closest_errors(report: Report, candidate: Profile) -> ErrorPair | None:
    best: ErrorPair | None = None
    theirs = report.known_errors(candidate)
    for own, (rarity, total) in zip(report.errors, report.error_terms, strict=True):
        for other in theirs:
            shared = own.terms & other.terms
            extra = 0.4 * (len(other.terms) - len(shared))
            likeness = sum(rarity[term] for term in shared) / (total + extra + 0.3)
            if best is None or likeness > best.likeness:
                best = ErrorPair(own, other, likeness)
    return best


def fact_features(report: Report, rows: Indices) -> Features:
    catalog, own = report.catalog, report.profile
    profiles = [catalog.profile(row) for row in rows.tolist()]
    errors = np.zeros((len(rows), len(_ERROR_FEATURES)))
    terraform = np.zeros((len(rows), len(_TERRAFORM_FEATURES)))
    for place, (theirs, opened) in enumerate(zip(profiles, catalog.opened[rows].tolist(), strict=True)):
        if own.errors or theirs.errors:
            errors[place] = _compare_errors(report, theirs, opened)
        if own.resources or own.attributes:
            terraform[place] = _compare_terraform(own, theirs)
    found = {f"errors.{name}": values for name, values in zip(_ERROR_FEATURES, errors.T, strict=True)}
    found |= {f"terraform.{name}": v for name, v in zip(_TERRAFORM_FEATURES, terraform.T, strict=True)}
    found["terraform.same_error_and_resource"] = found["errors.alike"] * (
        found["terraform.same_resource"] > 0
    )
    return found


def _compare_errors(report: Report, theirs: Profile, opened: int) -> tuple[float, ...]:
    reported_one = bool(theirs.errors) and theirs.errors[0].written <= opened
    pair = closest_errors(report, theirs)
    if pair is None:
        return 0, 0, 0, reported_one != bool(report.errors), 0
    return (
        report.error_rarity[pair.own.signature.key] if pair.is_same else 0,
        pair.likeness,
        (1 - pair.likeness) * reported_one,
        not reported_one,
        _overlap(pair.own.codes, pair.theirs.codes),
    )


def _compare_terraform(own: Profile, theirs: Profile) -> tuple[float, ...]:
    same = _overlap(own.resources, theirs.resources)
    return (
        same,
        bool(own.resources and theirs.resources) and not same,
        _overlap(own.resource_words, theirs.resource_words),
        _overlap(own.attributes, theirs.attributes),
        _overlap(own.changes, theirs.changes),
    )


def _overlap(own: frozenset[str], theirs: frozenset[str]) -> float:
    return len(own & theirs) / math.sqrt(len(own) * len(theirs)) if own and theirs else 0
