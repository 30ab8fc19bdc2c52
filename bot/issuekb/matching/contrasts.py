"""Compares what two reports say they are about. Lookalikes share most words, and differ in one name."""

from collections.abc import Collection

import numpy as np

from issuekb.index.postings import Indices
from issuekb.index.profiles import Profile
from issuekb.matching.report import Features, Report


def contrast_features(report: Report, rows: Indices) -> Features:
    catalog, own = report.catalog, report.profile
    compared = [_contrasts(own, catalog.profile(row)) for row in rows.tolist()]
    table = np.array([list(each.values()) for each in compared], float)
    follow_up = np.isin(catalog.numbers[rows], own.subject.continues).astype(float)
    return {**dict(zip(compared[0], table.T, strict=True)), "cue.follow_up": follow_up}


def _contrasts(own: Profile, theirs: Profile) -> dict[str, bool]:
    ours, other = own.subject, theirs.subject
    return {
        "subject.same_option": not own.headline_options.isdisjoint(theirs.headline_options),
        "subject.same_name": not set(ours.names).isdisjoint(other.names),
        "subject.both_request": ours.intent == other.intent == "request",
        "against.other_flag": differ(ours.flags, other.flags),
        "against.other_code": differ(ours.codes, other.codes) or differ(own.error_codes, theirs.error_codes),
        "against.other_name": differ(ours.names, other.names),
        "against.lacks_option": not own.headline_options <= theirs.options,
        "against.adds_option": not theirs.headline_options <= own.options,
        "against.other_attribute": differ(own.attributes, theirs.attributes),
        "against.other_intent": {ours.intent, other.intent} == {"bug", "request"},
    }


def differ(own: Collection[str], theirs: Collection[str]) -> bool:
    return bool(own and theirs) and set(own).isdisjoint(theirs)
