"""Search results: each hit with its thread, a snippet and what is known about its problem."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from issuekb import limits
from issuekb.config import Config
from issuekb.failure import IssuekbError
from issuekb.matching.matches import Group, Reason
from issuekb.problems.known import KnownProblems
from issuekb.problems.records import Answer
from issuekb.release_notes.records import ReleaseLine
from issuekb.search.lines import release_lines
from issuekb.search.query import read_queries
from issuekb.search.searcher import Hit, Searcher
from issuekb.search.snippets import Snippet, snippet
from issuekb.store.search import Filters
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_LIMIT = 10
_LIMIT_FOR_EACH_ERROR = 3


@dataclass(frozen=True)
class Result:
    thread: Thread
    score: float
    """From 0 to 1. It orders results and is not a probability."""
    reason: Reason
    snippet: Snippet
    group: Group
    answer: Answer
    weak: bool = False
    """It is among the nearest, but may well be about something else."""


@dataclass(frozen=True)
class Finding:
    """The results for a query, or for one of a log's errors."""

    query: str
    results: tuple[Result, ...]
    corrected: str | None = None
    """What was searched for instead, where the query seemed to hold a typo."""
    release_lines: tuple[ReleaseLine, ...] = ()
    """What changelogs and upgrade guides say of it."""


def search(
    store: Store,
    config: Config,
    query: str | Ref,
    filters: Filters,
    *,
    has_workaround: bool = False,
    limit: int | None = None,
    brief: bool = False,
) -> list[Finding]:
    """Nothing at all if the query is empty, or a long log without an error.

    With `brief` a weak result has no answer, since a list does not show it.
    """
    if isinstance(query, str) and len(query) > limits.LOG_BYTES:
        raise IssuekbError(f"The query is over {limits.LOG_BYTES:,} characters. Give only the part needed.")
    if filters.repository:
        store.require_repository(filters.repository)
    brief = brief and not has_workaround
    problems = KnownProblems(store, config)

    def results(hits: Iterator[Hit]) -> Iterator[Result]:
        for hit in hits:
            answer = Answer(hit.ref) if brief and hit.weak else problems.answer(hit.ref)
            if answer.workarounds or answer.official or not has_workaround:
                thread = problems.thread(hit.ref)
                terms = (hit.reason.error,) if hit.reason.error else hit.reason.words
                shown = snippet(thread, terms, config.curation)
                yield Result(thread, hit.score, hit.reason, shown, hit.group, answer, hit.weak)

    with store.atomic():  # a sync may be writing meanwhile
        searcher = Searcher(store, config, filters)
        if isinstance(query, Ref):
            hits = searcher.like(store.require_thread(query))
            return [Finding(str(query), tuple(islice(results(hits), limit or _LIMIT)))]
        # Text copied from a browser, such as a CI log, has no-break spaces.
        typed = read_queries(query.replace("\xa0", " "))
        meant = [searcher.mend(each) for each in typed]
        most = limit or (_LIMIT if len(typed) == 1 else _LIMIT_FOR_EACH_ERROR)
        lines = release_lines(store, config, query, typed, filters)
        if not typed:
            return [Finding("", (), None, lines[0])] if lines[0] else []
        return [
            Finding(asked.text, tuple(islice(results(hits), most)), None if used == asked else used.text, own)
            for asked, used, hits, own in zip(typed, meant, searcher.find(meant), lines, strict=True)
        ]
