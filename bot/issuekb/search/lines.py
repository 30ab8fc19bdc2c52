"""The lines of changelogs and upgrade guides that a search shows beside the issues."""

from collections.abc import Sequence

from issuekb.config import Config
from issuekb.release_notes.lookup import lines_for_output, lines_naming
from issuekb.release_notes.records import ReleaseLine
from issuekb.search.query import Query
from issuekb.store.search import Filters
from issuekb.store.source import Store

_MOST_LINES = 5


def release_lines(
    store: Store, config: Config, text: str, queries: Sequence[Query], filters: Filters
) -> list[tuple[ReleaseLine, ...]]:
    """For each of the text's queries, or for the whole where it has none. A filter on issues leaves none."""
    found: list[list[ReleaseLine]] = [[] for _ in queries] or [[]]
    names = (
        [] if filters.state or filters.labels or filters.since else [it.name for it in store.repositories()]
    )
    for name in names:
        if name.lower() in filters.without or name.lower() != (filters.repository or name).lower():
            continue
        lines = lines_for_output(store, config, name, text)
        if not lines and queries and queries[0].is_typed:
            lines = lines_naming(store, config, name, text)
        for line in (each for each in lines if filters.resource in (None, each.resource)):
            subject = (line.name or line.resource or "").rpartition(".")[2]
            found[next((at for at, it in enumerate(queries) if subject in it.text), 0)].append(line)
    return [tuple(each[:_MOST_LINES]) for each in found]
