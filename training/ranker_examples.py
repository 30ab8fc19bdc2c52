"""Replays labelled trackers through the matcher, to collect the pools that the ranker learns from."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from issuekb.config import Config
from issuekb.index.catalog import Catalog
from issuekb.matching.matcher import Matcher
from issuekb.matching.ranker import Pool
from issuekb.matching.relations import joined_by
from issuekb.replay.truth import Pair, questions
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref

Origin = Literal["marked", "small", "invented"]
"""A real tracker as it was; a few of its issues, as if they were all; a tracker whose truth is complete."""

_UNMARKED_DRAWN = 800
_SMALL_TRACKERS = (5,) * 30 + (15,) * 10 + (60,) * 4 + (300,)
_MARKED_IN_SMALL = 0.03
_JUDGED_IN_SMALL = 0.25
"""Issues drawn at random are all unlike. The judged pairs bring in the lookalikes that a real tracker has."""


@dataclass(frozen=True)
class Example:
    tracker: str
    origin: Origin
    number: int
    pool: Pool
    numbers: NDArray[np.int64]
    """Each candidate's issue number."""
    right: NDArray[np.bool_]
    pointed: NDArray[np.bool_]
    """The candidates that are of a problem to which a maintainer sent it, joined or not."""
    is_question: bool
    all_closed: bool
    """Whether every earlier duplicate was already closed."""
    stands_for: float
    """How many of the tracker's issues it represents in the random draw: 0 if it was not drawn."""
    judged: Mapping[int, str]
    """The verdict on each candidate that has one."""


def examples(
    store: Store, repository: str, pairs: Sequence[Pair], judged: Mapping[Pair, str], *, invented: bool
) -> Iterator[Example]:
    draw, matcher, derived = random.Random(0), Matcher(store, Config(), repositories=()), Derived(store)
    asked, joined, numbers = questions(store, repository, pairs), joined_by(pairs), store.numbers(repository)
    unasked = [number for number in numbers if number not in asked]
    drawn = set(draw.sample(unasked, min(len(unasked), _UNMARKED_DRAWN)))
    sent: dict[int, list[int]] = {}
    for pointer in derived.edges.pointers(repository):
        sent.setdefault(pointer.number, []).append(pointer.target)
    verdicts: dict[int, dict[int, str]] = {}
    for (number, older), verdict in judged.items():
        verdicts.setdefault(number, {})[older] = verdict

    def replay(origin: Origin, catalog: Catalog, wanted: set[int]) -> Iterator[Example]:
        for number in (each for each in catalog.numbers.tolist() if each in wanted):
            thread = store.require_thread(Ref(repository, number))
            report = matcher.read(thread.as_opened(), thread.created_at, catalog)
            if pool := matcher.pool(report):
                candidates = catalog.numbers[pool.rows]
                earlier = catalog.rows(np.array(list(asked.get(number, ())), np.int64))
                targets = pool.problem[np.isin(candidates, sent.get(number, []))]
                yield Example(
                    tracker=repository,
                    origin=origin,
                    number=number,
                    pool=pool,
                    numbers=candidates,
                    right=np.isin(candidates, list(joined.get(number, ()))),
                    pointed=np.isin(pool.problem, targets),
                    is_question=number in asked,
                    all_closed=number in asked and bool((catalog.closed[earlier] < report.moment).all()),
                    stands_for=len(unasked) / len(drawn) if number in drawn else float(number in asked),
                    judged=verdicts.get(number, {}),
                )

    yield from replay(
        "invented" if invented else "marked", Catalog(derived, repository), {*asked, *drawn, *verdicts, *sent}
    )
    for size in () if invented else _SMALL_TRACKERS:
        repeats = draw.sample(sorted(asked), min(len(asked), round(size * _MARKED_IN_SMALL)))
        kept = {*draw.sample(unasked, min(len(unasked), size)), *repeats, *(min(asked[n]) for n in repeats)}
        kept.update(*draw.sample(sorted(judged), min(len(judged), round(size * _JUDGED_IN_SMALL))))
        yield from replay("small", Catalog(derived, repository, kept), kept)
