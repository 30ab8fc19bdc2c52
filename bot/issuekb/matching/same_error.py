"""Finds a report's error on another resource or in another repository, if the error is distinctive."""

from issuekb.index.entries import Facts
from issuekb.matching.matches import Match
from issuekb.matching.question import Question
from issuekb.reading.generic_errors import is_generic
from issuekb.store.derived import Derived

_CONFIDENCE = 0.9
_MOST_SETTINGS = 3
"""An error seen on more resources or repositories than this has many causes."""
_MOST_ISSUES = 40


def same_error_matches(question: Question, derived: Derived) -> list[Match]:
    """The oldest report of each such error in each other setting, since that one tends to hold the answer."""
    home, own = question.catalog.repository.lower(), question.profile.resources
    matches = []
    for error in question.errors:
        sightings = question.sightings[error.signature.key]
        if not sightings or len(sightings) > _MOST_ISSUES or is_generic(error.signature):
            continue
        settings = {}
        for sighting in reversed(sightings):
            at_home = sighting.ref.repository.lower() == home
            if at_home and not own:
                continue
            resources = Facts.from_json(derived.facts(sighting.ref) or "").terraform.resources
            if not at_home or (resources and own.isdisjoint(resources)):
                settings.setdefault((sighting.ref.repository, resources[:1]), sighting.ref)
        if len(settings) <= _MOST_SETTINGS:
            confidence = round(_CONFIDENCE ** len(settings), 3)
            matches += [Match(ref, confidence, "same-error") for ref in settings.values()]
    return matches
