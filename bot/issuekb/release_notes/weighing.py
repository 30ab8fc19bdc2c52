"""Gathers the lines that bear on a report. `matching/decision.py` says what their evidence is worth."""

from collections.abc import Iterable
from dataclasses import replace

from issuekb.matching.decision import line_level
from issuekb.matching.evidence import LineEvidence
from issuekb.reading.concern import Concern
from issuekb.reading.topics import leaf
from issuekb.reading.versions import Version
from issuekb.release_notes.additions import on_options, on_request
from issuekb.release_notes.history import History
from issuekb.release_notes.records import WeighedEntry
from issuekb.release_notes.repairs import on_bug
from issuekb.release_notes.upgrades import on_changes, on_rejections

_ORDER = ("removed", "shipped", "fixed", "changed")


def weigh_entries(history: History, concern: Concern, opened: str | None = None) -> list[WeighedEntry]:
    """Best first, without those that are ruled out.

    With the time at which an old issue was `opened`, only what was released since can have settled it.
    """
    found = list(on_rejections(history, concern))
    if not concern.types:
        found += [] if concern.rejections else on_options(history, concern)
    elif concern.is_request:
        found += on_request(history, concern)
    elif not concern.rejections:
        found += [*on_bug(history, concern), *on_changes(history, concern)]
    dated = (replace(it, evidence=it.evidence | _timing(it, concern.version, opened)) for it in found)
    return sorted(
        (each for each in dated if line_level(each.evidence) != "silence"),
        key=lambda it: (_ORDER.index(it.claim), -it.likeness, it.entry.release.version),
    )


def settling(weighed: Iterable[WeighedEntry]) -> list[WeighedEntry]:
    """Those to speak of: the best with each claim, and for each name that an error rejects."""
    best: dict[object, WeighedEntry] = {}
    for each in (it for it in weighed if line_level(it.evidence) == "answer"):
        is_rejected = LineEvidence.REJECTED_NAME in each.evidence
        name = leaf(each.name or "")
        best.setdefault((each.claim, each.resource, name) if is_rejected else each.claim, each)
    if any(LineEvidence.REJECTED_NAME in each.evidence for each in best.values()):
        best = {key: each for key, each in best.items() if isinstance(key, tuple)}
    return list(best.values())


def _timing(weighed: WeighedEntry, ran: Version | None, opened: str | None) -> set[LineEvidence]:
    release = weighed.entry.release
    if weighed.claim not in ("shipped", "fixed"):
        return set()
    if ran and release.version and release.version <= ran:
        return {LineEvidence.OTHER_VERSION}
    if opened and release.date:
        return set() if release.date >= opened[:10] else {LineEvidence.OTHER_VERSION}
    return {LineEvidence.NO_VERSION} if not ran and (opened or weighed.claim == "fixed") else set()
