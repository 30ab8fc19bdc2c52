"""Lines that may fix a bug: they are about the same attribute of the same resource, or tell the same story."""

import re
from collections.abc import Iterator

from issuekb.matching.evidence import LineEvidence
from issuekb.reading.changelog_entries import ChangelogEntry
from issuekb.reading.concern import Concern
from issuekb.release_notes.history import History, Released
from issuekb.release_notes.likeness import has_value, name_evidence, own_words, symptom_evidence
from issuekb.release_notes.records import WeighedEntry

_FEWEST_WORDS = 2
_SHARE_OF_WORDS = 0.5
"""Of a line's own words, how many a report that lacks its names must have."""

_MENDS = re.compile(r"\b(?:fix|prevent|correct|no longer|can now|now (?:be|accept|allow|support))", re.I)


def on_bug(history: History, concern: Concern) -> Iterator[WeighedEntry]:
    ran = concern.version
    for resource, kind in concern.types.items():
        # The reporter's own releases may hold a backport of a later line.
        lines = history.about(resource, kind, lambda version: not ran or version.major >= ran.major)
        for version, entry in lines:
            topic, is_fix = entry.topic, "fix" in entry.section
            if (ran and version <= ran) or not entry.is_change() or not (is_fix or _MENDS.search(topic.said)):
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
            if _is_reverted((version, entry), lines):
                evidence.add(LineEvidence.UNDONE)
            likeness = _worth(evidence) + is_fix + len(shared) / (len(own) + 1)
            yield WeighedEntry(entry, "fixed", resource, name, frozenset(evidence), likeness)


def _worth(evidence: set[LineEvidence]) -> int:
    named = 2 * (LineEvidence.SAME_NAME in evidence) + (LineEvidence.SPELT_OUT in evidence)
    return named + (LineEvidence.SAME_SYMPTOM in evidence) - 3 * (LineEvidence.OTHER_BLOCK in evidence)


def _is_repeat(entry: ChangelogEntry, other: ChangelogEntry) -> bool:
    """As a backport is."""
    return entry.topic.said == other.topic.said and (entry.cited == other.cited or not entry.cited)


def _is_reverted(line: Released, lines: list[Released]) -> bool:
    version, entry = line
    reverts = (it for at, it in lines if at > version and it.topic.is_revert)
    return any(it.cited & entry.cited or set(it.topic.paths) & set(entry.topic.paths) for it in reverts)
