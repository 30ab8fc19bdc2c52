"""Evidence that needs no training: a shared error or plan change, a near copy, and what speaks against."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from issuekb.index.entries import REPORT, Facts
from issuekb.index.profiles import Error, Profile
from issuekb.matching.evidence import Evidence
from issuekb.matching.ranker import Pool
from issuekb.matching.report import Report
from issuekb.matching.shared_facts import closest_errors, shared_error
from issuekb.store.derived import Derived
from issuekb.threads import Ref

_MOST_SETTINGS = 4
"""An error seen on more resources or repositories than this has many causes."""
_MOST_ISSUES = 100
"""So has one that more issues than this report."""
_NEARLY_EQUAL = 0.7
"""The share of two errors' words, weighted by rarity, from which they read as one error."""
_COPIED_TITLE = 0.85
_COPIED_REPORT = 0.7
"""Shares of words in common. A copy with a sentence dropped and its ids changed still reaches both."""
_SAME_TITLE = 0.99
_FEWEST_WORDS = 3
_COMMON_CHANGES = frozenset({"id", "name", "tags", "tags_all", "labels", "description", "location", "etag"})
"""Nearly every resource has these, and they change for many reasons."""
_NAME = re.compile(r"\w+")
_BY_FEATURE = {
    Evidence.OTHER_RESOURCE: ("terraform.other_resource",),
    Evidence.OTHER_SUBJECT: ("against.other_flag", "against.other_code", "against.other_attribute"),
    Evidence.OTHER_INTENT: ("against.other_intent",),
    Evidence.FOLLOW_UP: ("cue.follow_up",),
    Evidence.NAMED: ("cue.named",),
}


def shared_errors(report: Report, derived: Derived) -> dict[Ref, set[Evidence]]:
    """The issues of any repository that have one of the report's distinctive errors."""
    found: defaultdict[Ref, set[Evidence]] = defaultdict(set)
    for error in report.errors:
        for ref, evidence in _sharing(report, derived, error):
            found[ref].add(evidence)
    return found


def vouched_for(report: Report, pool: Pool, best: int) -> dict[int, set[Evidence]]:
    """By place in the pool, whatever the ranker made of them. `best` is the ranker's first."""
    found: defaultdict[int, set[Evidence]] = defaultdict(set)
    features = pool.features
    copies = (features["cue.same_title"] >= _COPIED_TITLE) & (features["cue.same_report"] >= _COPIED_REPORT)
    # One person files a series of reports from one text, and what differs in the titles is the point.
    copies &= (features["cue.same_reporter"] == 0) | (features["cue.same_title"] >= _SAME_TITLE)
    for place in np.flatnonzero(copies).tolist():
        found[place].add(Evidence.NEAR_COPY)
    for place in np.flatnonzero(features["terraform.same_change"]).tolist():
        if _same_change(report.profile, report.catalog.profile(int(pool.rows[place]))):
            found[place].add(Evidence.SAME_CHANGE)
    if _similar_symptom(report, report.catalog.profile(int(pool.rows[best]))):
        found[best].add(Evidence.SIMILAR_SYMPTOM)
    return found


def reservations(report: Report, pool: Pool, place: int) -> set[Evidence]:
    """What speaks against a candidate, or against showing it."""
    found = {each for each, names in _BY_FEATURE.items() if any(pool.features[name][place] for name in names)}
    if len(report.reading.passages[REPORT].terms) < _FEWEST_WORDS:
        found.add(Evidence.SAYS_LITTLE)
    return found


def _same_change(own: Profile, theirs: Profile) -> bool:
    ours, others = own.changes - _COMMON_CHANGES, theirs.changes - _COMMON_CHANGES
    # With an error, the plan is only the way there.
    quiet = not own.errors
    return quiet and bool(own.resources & theirs.resources) and 2 * len(ours & others) > len(ours | others)


def _similar_symptom(report: Report, best: Profile) -> bool:
    own, pair = report.profile, closest_errors(report, best)
    if not own.resources and not best.resources:
        return False
    distinctive = pair is not None and pair.own.is_distinctive
    nearly_equal = pair is not None and pair.likeness >= _NEARLY_EQUAL and distinctive
    same_code = pair is not None and distinctive and not pair.own.codes.isdisjoint(pair.theirs.codes)
    shared = shared_error(report, best)
    nearly_equal = nearly_equal or (shared is not None and shared.is_distinctive)
    same_symptom = bool(own.changes & best.changes or same_code or shared)
    return nearly_equal or (same_symptom and bool(own.resources & best.resources))


def _sharing(report: Report, derived: Derived, error: Error) -> Iterator[tuple[Ref, Evidence]]:
    sightings = report.sightings[error.signature.key]
    if not error.is_distinctive or len(sightings) > _MOST_ISSUES:
        return
    home = report.catalog.repository.lower()
    own = _failing_resources(error.signature.resource, report.reading.facts)
    # The oldest report of each setting tends to hold the answer.
    oldest: dict[tuple[str, frozenset[str]], Ref] = {}
    for sighting in reversed(sightings):
        at_home = sighting.ref.repository.lower() == home
        facts = Facts.from_json(derived.facts(sighting.ref) or "")
        theirs = _failing_resources(
            next(each.resource for each, _ in facts.errors if each.key == error.signature.key), facts
        )
        # A short report may name its resource only in a sentence, with no sign of Terraform around it.
        if at_home and (
            own & theirs if own else theirs and not theirs.isdisjoint(_NAME.findall(report.text))
        ):
            yield sighting.ref, Evidence.SAME_ERROR
        elif (own and theirs) or not at_home:
            oldest.setdefault((sighting.ref.repository, theirs), sighting.ref)
    if len(oldest) <= _MOST_SETTINGS:
        yield from ((ref, Evidence.ERROR_ELSEWHERE) for ref in oldest.values())


def _failing_resources(resource: str | None, facts: Facts) -> frozenset[str]:
    """The resource that an error names, or failing that the ones that its report is about."""
    return frozenset([resource] if resource else facts.terraform.resources)
