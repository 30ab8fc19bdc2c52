"""Matches that rest on a shared symptom alone: a distinctive error, or one change to one resource.

These are rules, and their confidences are set, not learned: no labelled tracker is a provider's.
"""

import re
from collections.abc import Iterator

from issuekb.index.entries import Facts
from issuekb.index.profiles import Error
from issuekb.matching.evidence import closest_errors, shared_error
from issuekb.matching.matches import Match
from issuekb.matching.question import Question
from issuekb.store.derived import Derived
from issuekb.threads import Ref

ON_SAME_RESOURCE = 0.85
WORTH_A_LOOK = 0.8

_MOST_SETTINGS = 4
"""An error seen on more resources or repositories than this has many causes."""
_MOST_ISSUES = 100
_NEARLY_EQUAL = 0.7
_NAME = re.compile(r"\w+")


def same_error_matches(question: Question, derived: Derived) -> list[Match]:
    """`likely` on the same resource; `same-error` on another, or in another repository."""
    return [match for error in question.errors for match in _matches(question, derived, error)]


def similar_symptom(question: Question, row: int) -> list[Match]:
    """The best candidate as `related`, if it has nearly this error, or the same symptom on this resource."""
    best = question.catalog.profile(row)
    own, pair = question.profile, closest_errors(question, best)
    if not own.resources and not best.resources:
        return []
    distinctive = pair is not None and pair.own.is_distinctive
    nearly_equal = pair is not None and pair.likeness >= _NEARLY_EQUAL and distinctive
    same_code = pair is not None and distinctive and not pair.own.codes.isdisjoint(pair.theirs.codes)
    shared = shared_error(question, best)
    nearly_equal = nearly_equal or (shared is not None and shared.is_distinctive)
    same_symptom = bool(own.changes & best.changes or same_code or shared)
    similar = nearly_equal or (same_symptom and own.resources & best.resources)
    return [Match(question.catalog.ref(row), WORTH_A_LOOK, "related")] if similar else []


def _matches(question: Question, derived: Derived, error: Error) -> Iterator[Match]:
    sightings = question.sightings[error.signature.key]
    if not error.is_distinctive or len(sightings) > _MOST_ISSUES:
        return
    home = question.catalog.repository.lower()
    own = _hit(error.signature.resource, question.reading.facts)
    # The oldest report of each setting tends to hold the answer.
    oldest: dict[tuple[str, frozenset[str]], Ref] = {}
    for sighting in reversed(sightings):
        at_home = sighting.ref.repository.lower() == home
        facts = Facts.from_json(derived.facts(sighting.ref) or "")
        theirs = _hit(
            next(each.resource for each, _ in facts.errors if each.key == error.signature.key), facts
        )
        # A short report may name its resource only in a sentence, with no sign of Terraform around it.
        if at_home and (
            own & theirs if own else theirs and not theirs.isdisjoint(_NAME.findall(question.text))
        ):
            yield Match(sighting.ref, ON_SAME_RESOURCE, "likely")
        elif (own and theirs) or not at_home:
            oldest.setdefault((sighting.ref.repository, theirs), sighting.ref)
    if len(oldest) <= _MOST_SETTINGS:
        yield from (Match(ref, WORTH_A_LOOK, "same-error") for ref in oldest.values())


def _hit(resource: str | None, facts: Facts) -> frozenset[str]:
    """The resource that an error names, or failing that the ones that its report is about."""
    return frozenset([resource] if resource else facts.terraform.resources)
