"""The questions that triage, search, the FAQ and the judge ask of a project's release notes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from issuekb.config import Config
from issuekb.config.changelogs import main_changelog
from issuekb.matching.decision import MOST_SHOWN
from issuekb.matching.evidence import LineEvidence
from issuekb.matching.judgements import JudgedLines, Verdicts, line_evidence
from issuekb.reading.concern import read_concern
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.topics import leaf, paths_in
from issuekb.release_notes.history import has_path, stored_history
from issuekb.release_notes.records import ReleaseLine, WeighedEntry
from issuekb.release_notes.weighing import settling, weigh_entries
from issuekb.store.releases import ReleaseTables
from issuekb.store.source import Store
from issuekb.threads import Thread

_MOST_CANDIDATES = 4
"""All that a comment can show, and one more. They take their room in the request from the issues."""
_MOST_NAMES = 5


def settling_lines(
    store: Store, config: Config, report: Thread, moment: str | None = None, verdicts: Verdicts | None = None
) -> list[ReleaseLine]:
    """What a comment says. With a `moment`, only the releases that were out by then count."""
    weighed, reported = _weighed(store, config, report, moment)
    judged = (replace(it, evidence=it.evidence | line_evidence(it.id, verdicts or {})) for it in weighed)
    return _lines(store, config, settling(judged)[:MOST_SHOWN], reported)


def candidate_lines(store: Store, config: Config, report: Thread, moment: str | None = None) -> JudgedLines:
    """For the judge: those that settle it, then those that its word could make do so."""
    weighed, _ = _weighed(store, config, report, moment)
    best = dict.fromkeys(
        it for it in (*settling(weighed), *weighed) if LineEvidence.NO_VERSION not in it.evidence
    )
    return {
        it.id: {
            "claim": f"{it.claim} in {it.entry.release.version}",
            "about": " ".join(filter(None, (it.resource, it.name))),
            "text": it.entry.text,
        }
        for it in list(best)[:_MOST_CANDIDATES]
    }


def lines_for_output(store: Store, config: Config, repository: str, output: str) -> list[ReleaseLine]:
    """For a pasted error, log or plan. It cannot say that it followed an upgrade, so that is not asked."""
    weighed, reported = _weighed(store, config, Thread(repository, 0, "", "", output), None)
    changed = {it.name: it for it in reversed(weighed) if it.claim == "changed"}
    settled = [it for it in settling(weighed) if it.claim != "changed"]
    return _lines(store, config, [*settled, *changed.values()], reported)


def lines_naming(store: Store, config: Config, repository: str, query: str) -> list[ReleaseLine]:
    """The lines that have every identifier and flag of a query. Guides come first, then the newest."""
    names = [part.lower() for path in paths_in(query)[:_MOST_NAMES] for part in path.split(".")]
    if not names:
        return []
    found = []
    near = stored_history(store, config, repository).holding(max(names, key=len), guides=True)
    for _, entry in reversed(near):
        topic = entry.topic
        if topic.names.issuperset(names):
            resource = next((it for it in topic.types if it in names), next(iter(topic.types), None))
            name = next((it for it in topic.paths if leaf(it.lower()) in names), None)
            subject = name or (resource if resource in names else None)
            if subject in topic.removed or subject in topic.added:
                found.append(
                    WeighedEntry(entry, "removed" if subject in topic.removed else "shipped", resource, name)
                )
            else:
                found.append(WeighedEntry(entry, "mentioned", resource, name))
    return _lines(store, config, sorted(found, key=lambda each: each.claim == "mentioned"))


def removals(store: Store, config: Config, repository: str) -> list[ReleaseLine]:
    """One for each name that a guide removes or renames and no later release restores."""
    history = stored_history(store, config, repository)
    found = []
    for entry in filter(history.shows, history.guides.holding("")):
        types, kinds, version = entry.topic.types, sorted(entry.topic.kinds), entry.release.version
        for name in sorted(entry.topic.removed):
            later = history.holding(leaf(name), version.__lt__) if version else []
            back = [it.topic for _, it in later if has_path(it.topic.added, name)]
            for owner, kind in (
                product([name] if name in types else types, kinds) if types else [(None, None)]
            ):
                if not any(owner in it.types and kind in it.kinds if owner else not it.types for it in back):
                    removal = WeighedEntry(entry, "removed", owner, None if name == owner else name)
                    found += [replace(it, kind=kind) for it in _lines(store, config, [removal])]
    return found


def _weighed(
    store: Store, config: Config, report: Thread, moment: str | None
) -> tuple[list[WeighedEntry], str | None]:
    history = stored_history(store, config, report.repository, moment)
    if not (history.changelog.latest or history.guides):
        return [], None
    concern = read_concern(report)
    return weigh_entries(history, concern), str(concern.version) if concern.version else None


def _lines(
    store: Store, config: Config, weighed: Iterable[WeighedEntry], reported: str | None = None
) -> list[ReleaseLine]:
    def line(each: WeighedEntry) -> ReleaseLine:
        entry, release = each.entry, each.entry.release
        home = ReleaseTables(store).address(entry.repository)
        return ReleaseLine(
            each.claim,
            entry.repository,
            str(release.version),
            None if config.comment.links_only else mask_secrets(entry.text),
            release.address(home, main_changelog(config.changelog)),
            "guide" if entry.headings else "release-notes" if release.page else "changelog",
            each.resource,
            min(entry.topic.kinds) if each.resource else None,
            each.name,
            reported,
            tuple(sorted(map(str, each.evidence))),
        )

    return list(map(line, weighed))
