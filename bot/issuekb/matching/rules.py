"""Evidence that needs no training: a shared plan change or symptom, a near copy, and what speaks against."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, product

import numpy as np

from issuekb.index.entries import REPORT
from issuekb.index.profiles import Error, Profile
from issuekb.matching.error_rules import COMMON_ATTRIBUTES, TELLING_WORDS, is_news
from issuekb.matching.evidence import Evidence
from issuekb.matching.ranker import Pool
from issuekb.matching.report import Report
from issuekb.matching.same_error import Agreement, SharedError, name_other_packages, shared_error
from issuekb.matching.shared_facts import closest_errors
from issuekb.reading.errors.generic import is_bare
from issuekb.reading.errors.traces import has_runtime_message
from issuekb.reading.terraform.plans import CHURNS

_NEARLY_EQUAL = 0.7
"""The share of two errors' words, weighted by rarity, from which they read as one error."""
_COPIED_TITLE = 0.85
_COPIED_REPORT = 0.7
"""Shares of words in common. A copy with a sentence dropped and its ids changed still reaches both."""
_SAME_TITLE = 0.99
_FEWEST_WORDS = 3
_SWAPPED_WORDS = 2
"""Two errors that are equal but for this many words are one sentence about two things."""
LOOKED_INTO = 3
"""A symptom or a fragment counts only for the ranker's first few, since a popular resource has them all."""
_CATCH_ALL = re.compile(
    r"""Client\# | ^(?:Create|Get|Describe|List|Put|Update|Modify|Delete)           # a call
      | (?i:validation|invalid(?:parameter|request|input)|badrequest|denied|notfound|authoriz|internal)
    """,
    re.VERBOSE,
)
"""Codes that many faults have."""
_BY_FEATURE = {
    Evidence.OTHER_RESOURCE: ("terraform.other_resource",),
    Evidence.OTHER_SUBJECT: ("against.other_flag", "against.other_code", "against.other_attribute"),
    Evidence.OTHER_INTENT: ("against.other_intent",),
    Evidence.FOLLOW_UP: ("cue.follow_up",),
    Evidence.NAMED: ("cue.named",),
}


def vouched_for(report: Report, pool: Pool, order: Sequence[int]) -> dict[int, set[Evidence]]:
    """By place in the pool, whatever the ranker made of them. `order` is the ranker's."""
    found: defaultdict[int, set[Evidence]] = defaultdict(set)
    features = pool.features
    copies = (features["cue.same_title"] >= _COPIED_TITLE) & (features["cue.same_report"] >= _COPIED_REPORT)
    # One person files a series of reports from one text, and what differs in the titles is the point.
    copies &= (features["cue.same_reporter"] == 0) | (features["cue.same_title"] >= _SAME_TITLE)
    if has_runtime_message(report.profile.headline):
        # Such a title and its message are most of a short report, whatever crashed.
        copies &= (features["cue.same_reporter"] > 0) | (features["cue.same_report"] >= _SAME_TITLE)
    for place in np.flatnonzero(copies).tolist():
        found[place].add(Evidence.NEAR_COPY)
    for place in np.flatnonzero(features["terraform.same_change"]).tolist():
        if _same_change(report.profile, _candidate(report, pool, place)):
            found[place].add(Evidence.SAME_CHANGE)
    leaders = {place: _candidate(report, pool, place) for place in order[:LOOKED_INTO]}
    best = min(leaders, key=lambda place: _differ_in_symptom(report, leaders[place]), default=None)
    for place, theirs in leaders.items():
        is_best = place == best
        if _similar_error(report, theirs, is_best) or _similar_symptom(report, theirs, is_best):
            found[place].add(Evidence.SIMILAR_SYMPTOM)
    if report.profile.release and report.errors:
        fellows = (place for place in order if _same_bad_release(report, _candidate(report, pool, place)))
        for place in islice(fellows, LOOKED_INTO):
            found[place].add(Evidence.SIMILAR_SYMPTOM)
    return found


def reservations(report: Report, pool: Pool, place: int) -> set[Evidence]:
    """What speaks against a candidate, or against showing it."""
    found = {each for each, names in _BY_FEATURE.items() if any(pool.features[name][place] for name in names)}
    if len(report.reading.passages[REPORT].terms) < _FEWEST_WORDS:
        found.add(Evidence.SAYS_LITTLE)
    own, theirs = report.profile, _candidate(report, pool, place)
    reported = [each for each in report.known_errors(theirs) if not each.is_aside]
    have_crashed = all(any(each.signature.frames for each in errors) for errors in (report.errors, reported))
    shared = shared_error(report, theirs)
    is_same = shared and shared.agreement == Agreement.SAME and shared.theirs in reported
    if name_other_packages(report.errors, reported) or _differ_in_a_name(report.errors, reported):
        found.add(Evidence.OTHER_SUBJECT)
    is_telling = is_same and shared and not shared.error.is_generic
    is_stock_crash = any(
        map(has_runtime_message, (own.headline, *(each.signature.key for each in report.errors)))
    )
    if (
        is_stock_crash
        and not is_telling
        and own.headline_options.isdisjoint(theirs.headline_options)
        and not _shared_attributes(own, theirs)
    ):
        found.add(Evidence.ONLY_WORDS)
    if not (report.is_about_terraform or have_crashed):
        return found
    if report.errors and reported and not is_same:
        found.add(Evidence.OTHER_ERROR)
    if not shared and _differ_in_symptom(report, theirs):
        found.add(Evidence.OTHER_SYMPTOM)
    # Where both plans change an attribute, how they change it decides.
    is_backed = is_same and shared and not is_bare(shared.error.signature)
    if not is_backed and not _shared_attributes(own, theirs) - (own.changes & theirs.changes):
        found.add(Evidence.ONLY_WORDS)
    return found


def _candidate(report: Report, pool: Pool, place: int) -> Profile:
    return report.profile_of(report.catalog.ref(pool.rows[place]))


def _differ_in_a_name(own: Sequence[Error], theirs: Sequence[Error]) -> bool:
    """As "no release found for left" and "no release found for right" do."""
    ours, other = (
        {tuple(each.cause) for each in side if not each.signature.resource} for side in (own, theirs)
    )
    for one, another in product(map(set, ours - other), map(set, other - ours)):
        swapped = (len(one - another), len(another - one))
        if min(swapped) and max(swapped) <= _SWAPPED_WORDS < len(one & another):
            return True
    return False


def _same_bad_release(report: Report, theirs: Profile) -> bool:
    """A bad release breaks many resources at once, each in slightly other words."""
    own = report.profile
    if own.release != theirs.release:
        return False
    known = report.known_errors(theirs)
    if name_other_packages(report.errors, known):
        return False
    shared = shared_error(report, theirs)
    if shared and own.blames_release and theirs.blames_release:
        return True
    if not report.is_about_terraform:
        return bool(shared and not shared.error.is_generic and (own.blames_release or theirs.blames_release))
    if shared and not (shared.error.is_generic or shared.error.signature.is_stock):
        return True
    codes = {code for each in report.errors if not each.signature.frames for code in each.codes}
    named = {code.lower() for each in known for code in each.codes} | set(theirs.headline.split())
    is_blamed = own.blames_release or theirs.blames_release
    return is_blamed and any(code.lower() in named and not _CATCH_ALL.search(code) for code in codes)


def _same_change(own: Profile, theirs: Profile) -> bool:
    ours, others = (
        {(name, how) for name, how in each.drifts if name not in COMMON_ATTRIBUTES and name != "tags_all"}
        for each in (own, theirs)
    )
    shared = {name for name, how in ours & others if how != CHURNS}
    # With an error, the plan is only the way there.
    return not own.errors and bool(own.resources & theirs.resources) and 2 * len(shared) > len(ours | others)


def _similar_error(report: Report, theirs: Profile, is_best: bool) -> bool:
    same_resource = _same_resource(report, theirs)
    elsewhere = bool(report.profile.resources and theirs.resources) and not same_resource
    shared = shared_error(report, theirs)
    if shared and same_resource:
        return is_best or not shared.error.is_generic
    if not is_best:
        return False
    if not report.is_about_terraform:
        return shared is not None and _is_the_complaint(report, theirs, shared)
    if shared and not shared.error.is_generic:
        signature = shared.error.signature
        return not (elsewhere and (signature.is_stock or signature.frames))
    pair = closest_errors(report, theirs)
    if not pair or pair.own.signature.frames:
        return False
    names = {code for code in pair.own.codes & pair.theirs.codes if not _CATCH_ALL.search(code)}
    if pair.own.signature.is_stock:
        return same_resource and bool(names)
    return (bool(names) and not elsewhere) or (not pair.own.is_generic and pair.likeness >= _NEARLY_EQUAL)


def _is_the_complaint(report: Report, theirs: Profile, shared: SharedError) -> bool:
    """With no resource to go by, and logs that are full of errors, it must be long, rare and the first."""
    error = shared.error
    if error.is_generic or len(error.signature.key.split()) < TELLING_WORDS:
        return False
    if shared.own and not is_news(report, shared.own, shared.theirs):
        return False
    if (
        shared.own
        and shared.theirs
        and shared.own.signature.fingerprint != shared.theirs.signature.fingerprint
    ):
        return False
    return shared.own in (None, *report.errors[:1]) and shared.theirs in (None, *theirs.errors[:1])


def _similar_symptom(report: Report, theirs: Profile, is_best: bool) -> bool:
    """For reports that cannot be compared by their errors."""
    own = report.profile
    if own.errors and report.known_errors(theirs):
        return False
    if not (_same_resource(report, theirs) or _is_its_block(own, theirs) or _is_its_block(theirs, own)):
        return False
    same_symptom = bool(own.symptoms & theirs.symptoms)
    if _shared_attributes(own, theirs):
        return same_symptom or is_best
    return is_best and same_symptom and not (own.attributes and theirs.attributes)


def _is_its_block(part: Profile, whole: Profile) -> bool:
    """Many things can be written as a resource, `a_cluster_node_pool`, or as a block of `a_cluster`."""
    return any(
        attribute.endswith(name.removeprefix(f"{parent}_"))
        for name in part.resources
        for parent in whole.resources
        if name.startswith(f"{parent}_")
        for attribute in whole.attributes
    )


def _differ_in_symptom(report: Report, theirs: Profile) -> bool:
    """A report that shows an error is known by that, and its words may be about how it got there."""
    own = report.profile
    if (
        own.errors
        or not own.symptoms
        or not own.symptoms.isdisjoint(theirs.symptoms)
        or _shared_attributes(own, theirs)
    ):
        return False
    return bool(theirs.symptoms) or bool(own.changes and report.known_errors(theirs))


def _shared_attributes(own: Profile, theirs: Profile) -> frozenset[str]:
    return (own.attributes & theirs.attributes) - COMMON_ATTRIBUTES


def _same_resource(report: Report, theirs: Profile) -> bool:
    if report.profile.resources:
        return not report.profile.resources.isdisjoint(theirs.resources)
    # "The VPN gateway" is a `nimbus_vpn_gateway`.
    spoken = (name.partition("_")[2].replace("_", " ") for name in theirs.resources)
    return any(f" {name} " in f" {report.wording} " or f" {name}s " in report.wording for name in spoken)
