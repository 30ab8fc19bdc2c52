"""What an error in common is worth, which depends on whose words it is and on where it happened."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from issuekb.index.profiles import Error, Profile
from issuekb.matching.evidence import Evidence
from issuekb.matching.report import Report
from issuekb.matching.same_error import Agreement, agreement
from issuekb.threads import Ref

COMMON_ATTRIBUTES = frozenset({"id", "name", "tags", "labels", "description", "location", "etag", "provider"})
"""Nearly every resource has these, and they go wrong for many reasons."""

_MOST_SETTINGS = 4
"""An error seen on more resources or repositories than this has many causes."""
_MOST_ISSUES = 100
"""So has one that more issues than this report."""
_NAME = re.compile(r"\w+")
_THREE_WORDS = re.compile(r"[a-z][A-Z]\w*[a-z][A-Z]")


def shared_errors(report: Report, leaders: Sequence[Ref]) -> dict[Ref, set[Evidence]]:
    """The issues of any repository that have one of the report's telling errors.

    The index finds them by key. The ranker's `leaders` are compared too, as a key can be out of date.
    """
    found: defaultdict[Ref, set[Evidence]] = defaultdict(set)
    for error in report.errors:
        for ref, evidence in _sharing(report, error, leaders):
            found[ref].add(evidence)
    return found


def _sharing(report: Report, own: Error, leaders: Sequence[Ref]) -> Iterator[tuple[Ref, Evidence]]:
    signature = own.signature
    sightings = {*report.sightings[signature.key], *report.sightings.get(signature.fingerprint, ())}
    if own.is_generic or len(sightings) > _MOST_ISSUES:
        return
    sighted = [each.ref for each in sorted(sightings, key=lambda each: (each.opened, each.ref))]
    resources = _failing_resources(own, report.profile)
    # On another resource, stock words hint at the same fault only by an attribute that few have.
    travels = not signature.is_stock or signature.attribute not in (None, *COMMON_ATTRIBUTES)
    # The oldest report of each setting tends to hold the answer.
    oldest: dict[tuple[str, frozenset[str]], Ref] = {}
    for ref in dict.fromkeys([*sighted, *leaders]):
        candidate = report.profile_of(ref)
        theirs = max(report.known_errors(candidate, None), key=partial(agreement, own), default=None)
        needed = Agreement.PART if ref in sighted else Agreement.SAME
        if theirs is None or (agreed := agreement(own, theirs)) < needed:
            continue
        others = _failing_resources(theirs, candidate)
        if ref.repository.lower() != report.catalog.repository.lower():
            if agreed == Agreement.SAME and not signature.is_stock and _is_same_code(own, theirs):
                oldest.setdefault((ref.repository, others), ref)
        elif _is_same_setting(report, own, resources, theirs, others):
            is_sure = agreed == Agreement.SAME and not theirs.is_aside
            yield ref, Evidence.SAME_ERROR if is_sure else Evidence.SIMILAR_SYMPTOM
        elif travels and resources and others and _is_same_code(own, theirs):
            oldest.setdefault((ref.repository, others), ref)
    if len(oldest) <= _MOST_SETTINGS:
        evidence = Evidence.SIMILAR_SYMPTOM if signature.is_stock else Evidence.ERROR_ELSEWHERE
        yield from ((ref, evidence) for ref in oldest.values())


def _is_same_setting(
    report: Report, own: Error, resources: frozenset[str], theirs: Error, others: frozenset[str]
) -> bool:
    if resources and others:
        return not resources.isdisjoint(others)
    if own.signature.frames:
        # A function is as good as a resource, unless it is a shared one that was called from elsewhere.
        callers = [each.signature.frames[1:2] for each in (own, theirs)]
        names = {frame.rpartition(".")[2] for frames in callers for frame in frames}
        return report.is_about_terraform and _is_same_code(own, theirs) and len(names) <= 1
    # A short report may name its resource only in a sentence, and a wrapper's only in the error.
    return not others.isdisjoint(_NAME.findall(report.text)) or any(
        own.things and name.rpartition("_")[2] in own.things for name in resources | others
    )


def _is_same_code(own: Error, theirs: Error) -> bool:
    """Each of a provider's packages has its `Read`. A longer name is the same function, moved."""
    ours, other = own.signature.frames[:1], theirs.signature.frames[:1]
    return ours == other or not (ours and other) or bool(_THREE_WORDS.search(ours[0].partition(".")[2]))


def _failing_resources(error: Error, profile: Profile) -> frozenset[str]:
    """The resource that an error names, or failing that the ones that its report is about."""
    resource = error.signature.resource
    return frozenset([resource]) if resource else profile.resources
