"""Joins reports of one problem, from the tracker's own marks, confident matches and the config."""

from collections import Counter
from collections.abc import Iterable, Mapping

from issuekb.config import Config
from issuekb.matching.decision import level
from issuekb.matching.edges import EarlierEdges, PresentEdges
from issuekb.matching.judgements import evidence_of
from issuekb.matching.matches import Group
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.titles import untagged
from issuekb.store.derived import Derived
from issuekb.store.edges import Edges
from issuekb.store.source import Store
from issuekb.threads import Ref

_LARGEST = 60
_LONGEST_CHAIN = 2


class Grouping:
    def __init__(
        self, store: Store, config: Config, ignore_links: bool = False, moment: str | None = None
    ) -> None:
        """With a `moment`, it knows of no later issue or mark."""
        self._table = (
            EarlierEdges(store, config.curation, moment) if moment else PresentEdges(store, config.curation)
        )
        self._derived = Derived(store)
        self._curation, self._ignore_links = config.curation, ignore_links
        self._thresholds = config.group_thresholds
        self._ignored: dict[str, set[int]] = {}

    def all(self, repository: str) -> list[Group]:
        """The groups of two or more issues, oldest first."""
        edges = {each.number: each for each in self._table.all(repository)}
        joined = self._join(repository, edges)
        return [self._group(repository, members, edges) for members in joined if len(members) > 1]

    def of(self, ref: Ref) -> Group:
        """A stored issue's group, which may be itself alone. Reads only the issues connected to it."""
        edges: dict[int, Edges] = {}
        waiting = [ref.number]
        while waiting:
            here = Ref(ref.repository, waiting.pop())
            if here.number not in edges and (found := self._table.of(here)):
                edges[here.number] = found
                matched = found.matched if self._is_sure(found) else None
                waiting += [
                    *filter(None, (found.marked, matched)),
                    *self._table.pointing_at(here, self._thresholds.answer),
                ]
                waiting += [
                    n
                    for merged in _within(ref.repository, self._curation.merge)
                    if here.number in merged
                    for n in merged
                ]
        if not edges:
            return Group(ref.repository, (ref.number,), ref.number, str(ref))
        members = next(each for each in self._join(ref.repository, edges) if ref.number in each)
        return self._group(ref.repository, members, edges)

    def sure_matches(self, refs: Iterable[Ref]) -> list[tuple[int, int]]:
        """Each of these issues that the matcher itself is sure of, with the older one that it matched."""
        found = filter(None, map(self._table.of, refs))
        return [(each.number, each.matched) for each in found if each.matched and self._is_sure(each)]

    def _is_sure(self, edges: Edges) -> bool:
        return level(edges.confidence, evidence_of(edges), self._thresholds) == "answer"

    def _join(self, repository: str, edges: Mapping[int, Edges]) -> list[set[int]]:
        if repository not in self._ignored:
            self._ignored[repository] = self._derived.ignored(repository, self._curation)
        groups = {number: {number} for number in sorted(edges)}
        joinable = edges.keys() - self._ignored[repository]
        apart = _within(repository, self._curation.apart)

        def join(first: int, second: int | None, largest: int = len(edges)) -> bool:
            if first not in joinable or second not in joinable:
                return False
            small, large = sorted((groups[first], groups[second]), key=len)
            separated = any(not each.isdisjoint(small) and not each.isdisjoint(large) for each in apart)
            if small is large or separated or len(small) + len(large) > largest:
                return False
            large |= small
            groups.update(dict.fromkeys(small, large))
            return True

        for merged in _within(repository, self._curation.merge):
            for number in sorted(merged & joinable):
                join(number, min(merged & joinable))
        marked = {n: edges[n].marked for n in groups if edges[n].marked and not self._ignore_links}
        for number, original in marked.items():
            join(number, original)
        # A like B and B like C does not make A like C, so chains of matches are kept short.
        chain: Counter[int | None] = Counter()
        for each in (edges[number] for number in groups if number not in marked):
            if (
                self._is_sure(each)
                and chain[each.matched] < _LONGEST_CHAIN
                and join(each.number, each.matched, _LARGEST)
            ):
                chain[each.number] = chain[each.matched] + 1
        return list({id(members): members for members in groups.values()}.values())

    def _group(self, repository: str, members: set[int], edges: Mapping[int, Edges]) -> Group:
        headings = {number: self._table.heading(Ref(repository, number)) for number in members}
        issues = tuple(sorted(members, key=lambda number: (headings[number][0], number)))
        marked = {n: edges[n].marked for n in issues if edges[n].marked and not self._ignore_links}
        votes = Counter(marked.values())
        # Those that others were sent to come first. In a circle of marks, an open issue does.
        ends = [n for n in issues if marked.get(n) not in members]
        ends = ends or [n for n in issues if votes[n] and headings[n][2] == "open"] or list(issues)
        canonical = min(ends, key=lambda number: (-votes[number], number in marked))
        title = mask_secrets(headings[canonical][1])
        return Group(repository, issues, canonical, untagged(title) or title)


def _within(repository: str, lists: tuple[tuple[Ref, ...], ...]) -> list[set[int]]:
    return [{ref.number for ref in refs if ref == Ref(repository, ref.number)} for refs in lists]
