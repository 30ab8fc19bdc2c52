"""What groups were made of at an earlier moment."""

from dataclasses import replace

from issuekb.config import Curation
from issuekb.reading.references import originals
from issuekb.store.edges import Edges, EdgeTable
from issuekb.store.source import Store
from issuekb.threads import Ref


class EarlierEdges(EdgeTable):
    """A stored match dates from its issue's opening, but a mark or a verdict may have come years after."""

    def __init__(self, store: Store, curation: Curation, moment: str) -> None:
        super().__init__(store)
        self._curation, self._moment = curation, moment

    def all(self, repository: str) -> list[Edges]:
        numbers = self._store.numbers(repository)
        return list(filter(None, (self.of(Ref(repository, number)) for number in numbers)))

    def of(self, ref: Ref) -> Edges | None:
        today, thread = super().of(ref), self._store.thread(ref)
        if today is None or thread is None or thread.created_at >= self._moment:
            return None
        marked = next(iter(originals(thread.before(self._moment), self._curation)), None)
        return replace(today, marked=marked, verdict=None)
