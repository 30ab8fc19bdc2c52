"""Matches that rest on a shared symptom alone: a distinctive error, or one change to one resource.

These are rules, and their confidences are set, not learned: no labelled tracker is a provider's.
"""

from collections.abc import Iterator

from issuekb.index.entries import Facts
from issuekb.index.profiles import Error, Profile
from issuekb.matching.evidence import closest_errors
from issuekb.matching.matches import Match
from issuekb.matching.question import Question
from issuekb.store.derived import Derived
from issuekb.threads import Ref

ON_SAME_RESOURCE = 0.85
ELSEWHERE = 0.8
SIMILAR_SYMPTOM = 0.7

_MOST_SETTINGS = 4
"""An error seen on more resources or repositories than this has many causes."""
_MOST_ISSUES = 100
_NEARLY_EQUAL = 0.7


def same_error_matches(question: Question, derived: Derived) -> list[Match]:
    """`likely` on the same resource; `same-error` on another, or in another repository."""
    return [match for error in question.errors for match in _matches(question, derived, error)]


def symptom_floor(question: Question, best: Profile) -> float:
    """The least confidence for the best candidate, where a report about a provider shows its symptom."""
    own, pair = question.profile, closest_errors(question, best)
    if not own.resources and not best.resources:
        return 0
    distinctive = pair is not None and pair.own.is_distinctive
    nearly_equal = pair is not None and pair.likeness >= _NEARLY_EQUAL and distinctive
    same_code = pair is not None and distinctive and not pair.own.codes.isdisjoint(pair.theirs.codes)
    same_symptom = bool(own.changes & best.changes) or same_code or (pair is not None and pair.is_same)
    return SIMILAR_SYMPTOM if nearly_equal or (same_symptom and own.resources & best.resources) else 0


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
        if at_home and not own:
            continue
        facts = Facts.from_json(derived.facts(sighting.ref) or "")
        theirs = _hit(
            next(each.resource for each, _ in facts.errors if each.key == error.signature.key), facts
        )
        if at_home and own & theirs:
            yield Match(sighting.ref, ON_SAME_RESOURCE, "likely")
        elif theirs or not at_home:
            oldest.setdefault((sighting.ref.repository, theirs), sighting.ref)
    if len(oldest) <= _MOST_SETTINGS:
        yield from (Match(ref, ELSEWHERE, "same-error") for ref in oldest.values())


def _hit(resource: str | None, facts: Facts) -> frozenset[str]:
    """The resource that an error names, or failing that the ones that its report is about."""
    return frozenset([resource] if resource else facts.terraform.resources)
