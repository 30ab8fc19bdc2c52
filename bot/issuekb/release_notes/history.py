"""A repository's changelogs and guides together, as far as they were out at one moment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from issuekb.config import Config, Curation
from issuekb.failure import IssuekbError
from issuekb.reading.changelog import Changelog
from issuekb.reading.changelog_entries import ChangelogEntry
from issuekb.reading.guides import Guides
from issuekb.reading.topics import leaf
from issuekb.reading.versions import Version
from issuekb.store.releases import ReleaseTables
from issuekb.store.source import Store

_MOST_HIDDEN = 5  # a line is repeated for a backport, or for a resource's siblings

Released = tuple[Version, ChangelogEntry]


@dataclass(frozen=True)
class History:
    changelog: Changelog
    curation: Curation = field(default_factory=Curation)
    guides: Guides = field(default_factory=lambda: Guides((), ""))
    is_replay: bool = False

    def holding(
        self, text: str, among: Callable[[Version], bool] = lambda version: True, *, guides: bool = False
    ) -> list[Released]:
        """The released entries that have this text and that no maintainer has hidden, the oldest first."""
        entries = self.changelog.holding(text, lambda it: it.version is not None and among(it.version))
        if guides:
            entries += self.guides.holding(text)
        found = [(at, it) for it in entries if (at := it.release.version) and among(at) and self.shows(it)]
        return sorted(found, key=lambda each: each[0])

    def about(
        self, name: str, kind: str, among: Callable[[Version], bool] = lambda version: True
    ) -> list[Released]:
        """Those of the changelogs that change one type."""
        near = self.holding(name, among)
        return [(at, it) for at, it in near if name in it.topic.types and kind in it.topic.kinds]

    def shows(self, entry: ChangelogEntry) -> bool:
        """A guide is published ahead of its release. With no changelog, nothing says when that was."""
        version, is_undated = entry.release.version, not (self.changelog.latest or self.is_replay)
        if version is None or not (is_undated or self.changelog.is_out(version)):
            return False
        return entry.is_change(strictly=False) and not self.curation.hides_line(entry.whole)


def stored_history(store: Store, config: Config, repository: str, moment: str | None = None) -> History:
    tables = ReleaseTables(store)
    changelog = store.kept(
        (Changelog, repository),
        lambda: Changelog(tables.changelogs(repository), repository, tables.notes(repository)),
    )
    guides = store.kept((Guides, repository), lambda: Guides(tables.guides(repository), repository))
    return History(
        changelog.before(moment[:10]) if moment else changelog, config.curation, guides, bool(moment)
    )


def check_hiding(store: Store, words: str) -> None:
    """That the words which are to hide a line are found, and not in many."""
    hiding = Curation(ignore_lines=(words,))
    histories = (stored_history(store, Config(), each.name) for each in store.repositories())
    count = sum(hiding.hides_line(it.whole) for each in histories for _, it in each.holding("", guides=True))
    if not count:
        raise IssuekbError("No stored changelog or guide has a line with those words. Copy them exactly.")
    if count > _MOST_HIDDEN:
        raise IssuekbError(f"{count:,} lines have those words. Give more of the line, or its heading first.")


def has_path(paths: Sequence[str] | frozenset[str], path: str) -> bool:
    """Lines give a path in full, or only its end."""
    return any(leaf(each) == leaf(path) and (each.endswith(path) or path.endswith(each)) for each in paths)
