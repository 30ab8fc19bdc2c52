"""What an error in common is worth, which depends on whose words it is and on where it happened."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from issuekb.index.profiles import Error, Profile
from issuekb.matching.contrasts import differ
from issuekb.matching.evidence import Evidence
from issuekb.matching.report import Report
from issuekb.matching.same_error import Agreement, agreement, name_other_packages
from issuekb.reading.errors.names import quoted_names
from issuekb.threads import Ref

COMMON_ATTRIBUTES = frozenset({"id", "name", "tags", "labels", "description", "location", "etag", "provider"})
"""Nearly every resource has these, and they go wrong for many reasons."""

_MOST_SETTINGS = 4
"""An error seen on more resources or repositories than this has many causes."""
_MOST_ISSUES = 100
"""So has one that more issues than this report."""
_FLOOD_SECONDS = 7 * 24 * 3600
"""Unless they all came within this time, as they do after a bad release or a change in a service."""
TELLING_WORDS = 5
_RARE_ERROR = 2
"""With no resource to go by, an error that is shorter, or that more issues have, is noise as often as not."""
_SMALL_TRACKER = 200
"""Among more issues, a message with no trace comes back for other reasons about half of the time."""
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
    if own.is_generic:
        return
    times = [each.opened for each in sightings]
    is_flood = bool(times) and max(times) - min(times) <= _FLOOD_SECONDS
    if len(sightings) > _MOST_ISSUES and not is_flood:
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
        elif agreed == Agreement.SAME and _is_same_fault(report, own, candidate, theirs, is_flood):
            yield ref, Evidence.SAME_ERROR
        elif travels and resources and others and _is_same_code(own, theirs):
            oldest.setdefault((ref.repository, others), ref)
    if len(oldest) <= _MOST_SETTINGS or is_flood:
        evidence = Evidence.SIMILAR_SYMPTOM if signature.is_stock else Evidence.ERROR_ELSEWHERE
        yield from ((ref, evidence) for ref in list(oldest.values())[:_MOST_SETTINGS])


def is_news(report: Report, own: Error, theirs: Error | None) -> bool:
    """Whether few issues have the error, or the other one had it only days ago."""
    is_recent = theirs is not None and own.written - theirs.written <= _FLOOD_SECONDS
    return is_recent or len(report.sharing(own.signature.key)) <= _RARE_ERROR


def _is_same_setting(
    report: Report, own: Error, resources: frozenset[str], theirs: Error, others: frozenset[str]
) -> bool:
    pair = (own.signature, theirs.signature)
    if any(each.in_provider_block for each in pair):
        # Signing in comes before any resource, whichever ones the configurations hold.
        return not any(each.resource or (each.is_stock and not each.attribute) for each in pair)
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


def _is_same_fault(report: Report, own: Error, candidate: Profile, theirs: Error, is_flood: bool) -> bool:
    """Whether an error that names no resource is distinctive enough to stand alone."""
    ours, other = own.signature, theirs.signature
    if (
        ours.key != other.key
        or ours.is_stock
        or theirs.is_aside
        or report.profile.resources
        or candidate.resources
    ):
        return False
    reported = [each for each in report.known_errors(candidate) if not each.is_aside]
    if name_other_packages(report.errors, reported) or differ(
        report.profile.headline_options, candidate.headline_options
    ):
        return False
    if quoted_names(ours.text) != quoted_names(other.text):
        return False
    has_place = bool(ours.place and other.place)
    # Where one of them has a further error, the shared one may only be its fallout.
    keys = [
        {each.signature.key for each in side if each.signature.place or not has_place}
        for side in (report.errors, reported)
    ]
    if not (is_flood or is_news(report, own, theirs)) or keys[0] != keys[1]:
        return False
    if not has_place:
        return len(own.cause) >= TELLING_WORDS and report.older <= _SMALL_TRACKER
    has_line = ":" in ours.place
    is_same_path = has_line or (_is_same_code(own, theirs) and ours.frames[1:2] == other.frames[1:2])
    return ours.place == other.place and is_same_path


def _is_same_code(own: Error, theirs: Error) -> bool:
    """Each of a provider's packages has its `Read`. A longer name is the same function, moved."""
    ours, other = own.signature.frames[:1], theirs.signature.frames[:1]
    return ours == other or not (ours and other) or bool(_THREE_WORDS.search(ours[0].partition(".")[2]))


def _failing_resources(error: Error, profile: Profile) -> frozenset[str]:
    """The resource that an error names, or failing that the ones that its report is about."""
    resource = error.signature.resource
    return frozenset([resource]) if resource else profile.resources
