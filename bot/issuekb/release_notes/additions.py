"""Lines that add what a request asks for: a type, an attribute, a value, a flag or a setting."""

from collections.abc import Iterator

from issuekb.matching.evidence import LineEvidence
from issuekb.reading.concern import Concern, name_key, stems
from issuekb.reading.subject import asked_options
from issuekb.reading.topics import paths_in
from issuekb.release_notes.history import History, has_path
from issuekb.release_notes.likeness import has_value, is_common_word, name_evidence, own_words
from issuekb.release_notes.records import WeighedEntry


def on_request(history: History, concern: Concern) -> Iterator[WeighedEntry]:
    for resource, kind in concern.types.items():
        yield from _new_types(history, concern, resource, kind)
        yield from _new_attributes(history, concern, resource, kind)


def on_options(history: History, concern: Concern) -> Iterator[WeighedEntry]:
    """A flag or a setting that a title names, in a project that is no provider."""
    asked = asked_options(concern.title)
    for name in (it for it in paths_in(concern.title) if it.startswith("--") or not is_common_word(it)):
        lines = [(at, it) for at, it in history.holding(name) if name in it.topic.paths]
        first = [it for at, it in lines if at == lines[0][0] and name in it.topic.added]
        if not first:
            continue
        # Most titles name a flag that their writer already has.
        is_missing = name in asked or concern.version is not None
        evidence = {LineEvidence.SAME_NAME if is_missing else LineEvidence.NAMED_IN_PASSING}
        if any(name in it.topic.removed for _, it in lines):
            evidence.add(LineEvidence.UNDONE)
        yield WeighedEntry(first[0], "shipped", None, name, frozenset(evidence))


def _new_types(history: History, concern: Concern, resource: str, kind: str) -> Iterator[WeighedEntry]:
    """People name the type that they want, or the nearest one that exists."""
    parts = resource.split("_")
    given = stems(" ".join(parts[1:]))
    names_attribute = "_" in concern.title.replace(resource, "")
    is_bare = not own_words(concern.title, resource)
    near = history.holding("_".join(parts[:2]))
    for version, entry in (each for each in near if "new" in each[1].text.lower()):
        for name in entry.topic.added & set(entry.topic.types) if kind in entry.topic.kinds else ():
            has = stems(" ".join(name.split("_")[1:]))
            extra = has - given
            if name == resource and not names_attribute and (is_bare or concern.asks_for_type):
                evidence = LineEvidence.SAME_NAME
            elif name == resource:
                evidence = LineEvidence.SAME_NAME if concern.version else LineEvidence.NAMED_IN_PASSING
            elif (
                given < has and extra <= concern.words and extra & concern.title_words and not names_attribute
            ):
                evidence = LineEvidence.SPELT_OUT if concern.asks_for_type else LineEvidence.NAMED_IN_PASSING
            else:
                continue
            if not history.about(name, kind, version.__gt__):
                yield WeighedEntry(entry, "shipped", name, None, frozenset({evidence}), len(extra))


def _new_attributes(history: History, concern: Concern, resource: str, kind: str) -> Iterator[WeighedEntry]:
    lines = history.about(resource, kind)
    # Words in a title such as "PostgreSQL" look like names too, but only these are surely meant as one.
    asked = {name_key(it) for it in paths_in(concern.title) if it not in concern.types and "_" in it}
    for version, entry in lines:
        topic = entry.topic
        if "fix" in entry.section or not entry.is_change() or topic.removed:
            continue
        for path in topic.paths:
            evidence = name_evidence(concern, topic, path, resource)
            is_new = path in topic.added
            if not evidence or (asked and not asked & set(map(name_key, topic.paths))):
                continue
            if not (is_new or (topic.widens and (topic.values or concern.version))):
                continue
            # Nobody can be using an attribute that their version lacks, and a request names its own.
            is_wanted = concern.version or concern.passing_names <= set(map(name_key, topic.paths))
            if LineEvidence.NAMED_IN_PASSING in evidence and is_wanted:
                evidence.add(LineEvidence.SPELT_OUT)
            adds_value = not is_new or not topic.added.isdisjoint(topic.values) or "value" in topic.said
            if topic.values and adds_value and not has_value(concern, topic.values, resource):
                evidence.add(LineEvidence.OTHER_VALUE)
            if any(has_path(it.topic.removed, path) for at, it in lines if at > version):
                evidence.add(LineEvidence.UNDONE)
            shared = len(own_words(topic.said, resource) & concern.words)
            yield WeighedEntry(entry, "shipped", resource, path, frozenset(evidence), shared + is_new)
