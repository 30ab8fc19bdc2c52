"""What groups are made of at an earlier moment, or with other maintainers than the stored marks had."""

from dataclasses import replace
from zlib import crc32

from issuekb.config import Curation
from issuekb.reading.marks import originals
from issuekb.reading.pointers import sending
from issuekb.store.derived import Derived
from issuekb.store.edges import Edges, EdgeTable, Pointer, Sending
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_MARKED_WITH = "maintainers"


class PresentEdges(EdgeTable):
    """Who is a maintainer decides which marks and pointers count, and the config may have changed."""

    def __init__(self, store: Store, curation: Curation) -> None:
        super().__init__(store)
        self._curation = curation
        # A login must not outlast `forget`, so only its hash is stored.
        self._listed = " ".join(
            sorted(f"{crc32(each.lower().encode()):08x}" for each in curation.maintainers)
        )

    def all(self, repository: str) -> list[Edges]:
        changed = self._changed(repository)
        return [
            replace(it, marked=changed[it.number].original) if it.number in changed else it
            for it in super().all(repository)
        ]

    def of(self, ref: Ref) -> Edges | None:
        edges, changed = super().of(ref), self._changed(ref.repository)
        return (
            replace(edges, marked=changed[ref.number].original) if edges and ref.number in changed else edges
        )

    def pointing_at(self, ref: Ref, confidence: float) -> list[int]:
        newly = (
            number for number, sent in self._changed(ref.repository).items() if sent.original == ref.number
        )
        return [*super().pointing_at(ref, confidence), *newly]

    def pointers(self, repository: str) -> list[Pointer]:
        changed = self._changed(repository)
        kept = (each for each in super().pointers(repository) if each.number not in changed)
        return [*kept, *(each for sent in changed.values() for each in sent.pointers)]

    def save(self) -> None:
        """Store the marks as they are with these maintainers."""
        with self._store.atomic():
            for name, changed in [
                (each.name, self._changed(each.name)) for each in self._store.repositories()
            ]:
                self.save_sendings(name, changed)
            Derived(self._store).set_setting(_MARKED_WITH, self._listed)

    def _changed(self, repository: str) -> dict[int, Sending]:
        def read_again() -> dict[int, Sending]:
            if (Derived(self._store).setting(_MARKED_WITH) or "") == self._listed:
                return {}
            numbers = self.may_be_marked(repository, self._curation.maintainers)
            threads = (self._store.require_thread(Ref(repository, number)) for number in numbers)
            return {each.number: sending(each, self._curation) for each in threads}

        return self._store.kept((PresentEdges, repository, self._listed), read_again)


class EarlierEdges(PresentEdges):
    """A stored match dates from its issue's opening, but a mark or a verdict may have come years after."""

    def __init__(self, store: Store, curation: Curation, moment: str) -> None:
        super().__init__(store, curation)
        self._moment = moment
        self._then: dict[Ref, Thread] = {}

    def all(self, repository: str) -> list[Edges]:
        numbers = self._store.numbers(repository)
        return list(filter(None, (self.of(Ref(repository, number)) for number in numbers)))

    def of(self, ref: Ref) -> Edges | None:
        today = super().of(ref)
        if today is None or self._stored(ref).created_at >= self._moment:
            return None
        return replace(today, marked=self._original(ref, today), verdict=None)

    def heading(self, ref: Ref) -> tuple[str, str, str]:
        thread = self._as_then(ref)
        return thread.created_at, thread.title, thread.state

    def _as_then(self, ref: Ref) -> Thread:
        return self._then.get(ref) or self._then.setdefault(ref, self._stored(ref).before(self._moment))

    def _stored(self, ref: Ref) -> Thread:
        return self._store.kept((Thread, ref), lambda: self._store.require_thread(ref))

    def _original(self, ref: Ref, today: Edges) -> int | None:
        """A replay asks at thousands of moments, and at most of them a thread reads the same."""
        then = self._as_then(ref)
        if then == self._stored(ref):
            return today.marked
        key = EarlierEdges, ref, self._curation.maintainers, then.state, len(then.comments)
        return self._store.kept(key, lambda: next(iter(originals(then, self._curation)), None))
