"""Lines that explain what an upgrade did to a reporter: a name is gone, or behaves differently."""

from collections.abc import Iterator

from issuekb.matching.evidence import LineEvidence
from issuekb.reading.concern import Concern, name_key
from issuekb.reading.rejections import Rejection
from issuekb.reading.terraform.symptoms import symptoms_caused
from issuekb.reading.topics import leaf
from issuekb.release_notes.history import History, Released, has_path
from issuekb.release_notes.likeness import block_evidence
from issuekb.release_notes.records import WeighedEntry


def on_rejections(history: History, concern: Concern) -> Iterator[WeighedEntry]:
    """A program does not know a name because a release took it away, or because a later one brings it."""
    for rejection in concern.rejections:
        owners = {rejection.type: rejection.kind} if rejection.type else concern.types
        near = history.holding(rejection.name, guides=True)
        for owner, kind in owners.items():
            own = [it for it in near if owner in it[1].topic.types and kind in it[1].topic.kinds]
            if owner == "provider":
                own = [it for it in near if not it[1].topic.types and owner in it[1].whole.lower()]
            yield from _rejected(concern, rejection, owner, own)
        if not owners:
            yield from _rejected(concern, rejection, None, [it for it in near if not it[1].topic.types])


def _rejected(
    concern: Concern, rejection: Rejection, owner: str | None, lines: list[Released]
) -> Iterator[WeighedEntry]:
    ran = concern.version
    for place, (version, entry) in enumerate(lines):
        topic, later = entry.topic, [(at, it.topic) for at, it in lines if at > version]
        for path in sorted(it for it in topic.removed | topic.added if leaf(it) == rejection.name):
            evidence = {LineEvidence.REJECTED_NAME, *block_evidence(concern, topic, path)}
            name = None if path == owner else path
            if path in topic.removed:
                if ran and ran < version:
                    evidence.add(LineEvidence.OTHER_VERSION)
                if any(has_path(it.added, path) and not (ran and ran < at) for at, it in later):
                    evidence.add(LineEvidence.UNDONE)
                # A guide says more than a changelog, and the last word is the one that still holds.
                rank = place + len(lines) * bool(entry.headings)
                yield WeighedEntry(entry, "removed", owner, name, frozenset(evidence), rank)
            elif not entry.headings:
                if ran and ran >= version:
                    evidence.add(LineEvidence.OTHER_VERSION)
                if any(has_path(it.removed, path) and not (ran and ran.major < at.major) for at, it in later):
                    evidence.add(LineEvidence.UNDONE)
                yield WeighedEntry(entry, "shipped", owner, name, frozenset(evidence))


def on_changes(history: History, concern: Concern) -> Iterator[WeighedEntry]:
    """A guide's word on an attribute that now shows a diff, is required, or refuses its old value."""
    ran, errors = concern.version, concern.errors.lower()
    seen = {
        "diff": bool(concern.changes) or bool(concern.symptoms & {"diff", "replacement"}),
        "required": "required" in errors or "insufficient" in errors,
        "refused": "expected" in errors or "invalid" in errors,
    }
    names = concern.failing_names or concern.title_names
    for resource, kind in concern.types.items() if names and any(seen.values()) else ():
        for entry in history.guides.holding(resource):
            topic, version = entry.topic, entry.release.version
            if not version or resource not in topic.types or kind not in topic.kinds:
                continue
            paths = [it for it in topic.paths if name_key(it) in names and it not in topic.removed]
            if not paths or not any(seen[each] for each in symptoms_caused(topic.said)):
                continue
            evidence = {LineEvidence.SAME_NAME, *block_evidence(concern, topic, paths[0])}
            if ran and (ran < version or ran.major > version.major):
                evidence.add(LineEvidence.OTHER_VERSION)
            shown = " ".join([errors, *concern.changes.values()])
            has_its_value = any(len(it) > 2 and it.lower() in shown for it in topic.values)
            is_required = seen["required"] and "required" in symptoms_caused(topic.said)
            if not (concern.has_upgraded or is_required or (ran and has_its_value)):
                evidence.add(LineEvidence.NO_UPGRADE)
            if history.shows(entry):
                yield WeighedEntry(entry, "changed", resource, paths[0], frozenset(evidence), version.major)
