"""Lines that may fix a bug in a resource: about the same attribute, or in the same words."""

from collections.abc import Iterator

from issuekb.matching.evidence import LineEvidence
from issuekb.reading.changelog_entries import ChangelogEntry
from issuekb.reading.concern import Concern
from issuekb.release_notes.history import History
from issuekb.release_notes.likeness import has_value, name_evidence, own_words, symptom_evidence
from issuekb.release_notes.records import WeighedEntry

_FEWEST_WORDS = 2
_SHARE_OF_WORDS = 0.5
"""Of a line's own words, how many a report that lacks its names must have."""


def on_bug(history: History, concern: Concern) -> Iterator[WeighedEntry]:
    ran = concern.version
    for resource, kind in concern.types.items():
        # The reporter's own releases may hold a backport of a later line.
        lines = history.about(resource, kind, lambda version: not ran or version.major >= ran.major)
        for version, entry in lines:
            topic, is_fix = entry.topic, "fix" in entry.section
            if (ran and version <= ran) or not entry.is_change() or not (is_fix or topic.mends):
                continue
            named = {path: name_evidence(concern, topic, path, resource) for path in topic.paths}
            name = max((it for it in named if named[it]), key=lambda it: _worth(named[it]), default=None)
            evidence = {*(named[name] if name else ()), *symptom_evidence(concern, topic)}
            own = own_words(topic.said, resource)
            shared = own & concern.words
            is_retold = len(shared) >= max(_FEWEST_WORDS, _SHARE_OF_WORDS * len(own))
            if is_retold and (shared & concern.title_words or LineEvidence.SAME_SYMPTOM in evidence):
                evidence.add(LineEvidence.SAME_WORDS)
            if not name and LineEvidence.SAME_WORDS not in evidence:
                continue
            if not is_fix and topic.values and not has_value(concern, topic.values, resource):
                evidence.add(LineEvidence.OTHER_VALUE)
            if any(_is_repeat(entry, it) for at, it in lines if ran and at <= ran):
                evidence.add(LineEvidence.OTHER_VERSION)
            # A revert mends only what the reporter's version has.
            later = [(at, it) for at, it in lines if not ran or at > ran]
            if any(
                _reverts(it, entry) if at > version else _reverts(entry, it)
                for at, it in later
                if at != version
            ):
                evidence.add(LineEvidence.UNDONE)
            likeness = _worth(evidence) + is_fix + len(shared) / (len(own) + 1)
            yield WeighedEntry(entry, "fixed", resource, name, frozenset(evidence), likeness)


def _worth(evidence: set[LineEvidence]) -> int:
    named = 2 * (LineEvidence.SAME_NAME in evidence) + (LineEvidence.SPELT_OUT in evidence)
    return named + (LineEvidence.SAME_SYMPTOM in evidence) - 3 * (LineEvidence.OTHER_BLOCK in evidence)


def _is_repeat(entry: ChangelogEntry, other: ChangelogEntry) -> bool:
    """As a backport is."""
    return entry.topic.said == other.topic.said and (entry.cited == other.cited or not entry.cited)


def _reverts(entry: ChangelogEntry, earlier: ChangelogEntry) -> bool:
    topic = entry.topic
    return topic.is_revert and bool(
        entry.cited & earlier.cited or set(topic.paths) & set(earlier.topic.paths)
    )
