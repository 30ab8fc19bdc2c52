"""Replays a repository's history through the matcher, then scores what it would have said.

Replaying never sees the truth: `predictions` takes none, and `summarise` runs afterwards.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from issuekb.config import Config, Thresholds
from issuekb.index.catalog import Catalog
from issuekb.matching.decision import decide
from issuekb.matching.matcher import leaders
from issuekb.matching.matches import Match
from issuekb.matching.ranker import Ranker
from issuekb.progress import Progress, silent
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.store.workers import Batches, on_all_cores
from issuekb.threads import Ref
from issuekb.triage.weighing import Weigher

Questions = Mapping[int, frozenset[int]]

ENOUGH_QUESTIONS = 30
_THRESHOLDS = (0.15, 0.2, 0.25, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SPEAKS_ON = (0.05, 0.2)
"""A bot that answers fewer issues than the first share is forgotten, and more than the second is noise."""
_LOWEST_ADVISED = 0.2
"""Below this, links are noise too often, however quiet the bot is."""
_EXAMPLES = 3


@dataclass(frozen=True)
class Prediction:
    number: int
    ranked: Sequence[Match]
    weighed: Sequence[Match]
    """Those and any others that a rule vouches for."""
    by_cosine: Sequence[int]
    cosine: float
    """The baseline's closest match."""

    def shown(self, thresholds: Thresholds) -> list[int]:
        return [match.ref.number for match in decide(self.weighed, thresholds).shown]

    def record(self, thresholds: Thresholds) -> dict[str, object]:
        return {
            "number": self.number,
            "ranked": [match.ref.number for match in self.ranked],
            "confidences": [match.confidence for match in self.ranked],
            "shown": self.shown(thresholds),
            "level": decide(self.weighed, thresholds).level,
        }


@dataclass(frozen=True)
class Speaking:
    """How a set of comments fares. A share of nothing is None."""

    comments: int
    speaks_on: float | None
    on_questions: int
    right_when_speaking: float | None
    known_right: float | None
    caught: float | None


@dataclass(frozen=True)
class Setting:
    threshold: float
    bot: Speaking
    baseline: Speaking
    """Plain cosine, speaking as often."""


@dataclass(frozen=True)
class Example:
    number: int
    suggested: int
    confidence: float
    original: int


@dataclass(frozen=True)
class Summary:
    repository: str
    issues: int
    questions: int
    recall: Mapping[str, float | None]
    baseline_recall: Mapping[str, float | None]
    settings: Sequence[Setting]
    threshold: float
    answer_threshold: float
    levels: Mapping[str, Speaking]
    """The answers and the comments of links, at these two thresholds."""
    recommended_threshold: float
    recommended_answer_threshold: float
    hits: Sequence[Example]
    misses: Sequence[Example]


def predictions(
    store: Store, config: Config, repository: str, progress: Progress = silent, ranker: Ranker | None = None
) -> Iterator[Prediction]:
    """One for every indexed issue, oldest first, from what was known when it was opened."""
    numbers = Catalog(Derived(store), repository).numbers.tolist()
    for done, found in on_all_cores(store, partial(_predict, config, repository, ranker), numbers):
        yield from found
        progress(f"Replaying {repository}", done, len(numbers))


def _predict(
    config: Config, repository: str, ranker: Ranker | None, store: Store, batches: Batches
) -> Iterator[list[Prediction]]:
    with store.atomic():
        weigher = Weigher(store, config, repository, others=(), ranker=ranker)
        catalog = Catalog(Derived(store), repository)

        def predict(number: int, row: int) -> Prediction:
            weighed = weigher.replay(store.require_thread(Ref(repository, number)))
            return Prediction(number, leaders(weighed, repository), weighed, *_by_cosine(catalog, row))

        for batch in batches:
            yield list(map(predict, batch, catalog.rows(np.array(batch)).tolist()))


def summarise(
    store: Store,
    repository: str,
    predicted: Sequence[Prediction],
    questions: Questions,
    thresholds: Thresholds,
) -> Summary:
    by_number = {each.number: each for each in predicted}
    questions = {number: earlier for number, earlier in questions.items() if number in by_number}
    closed = {n: each for n, each in questions.items() if _all_closed(store, Ref(repository, n), each)}
    closest = sorted((each for each in predicted if each.by_cosine), key=lambda each: -each.cosine)
    settings = []
    for level in sorted({*_THRESHOLDS, thresholds.links, Thresholds.links}):
        tried = Thresholds(level, thresholds.answer)
        comments = {each.number: said for each in predicted if (said := each.shown(tried))}
        baseline = {each.number: each.by_cosine[:3] for each in closest[: len(comments)]}
        settings.append(
            Setting(level, *(_speaking(c, questions, len(predicted)) for c in (comments, baseline)))
        )
    decisions = {each.number: decide(each.weighed, thresholds) for each in predicted}
    by_level = {
        level: {n: [m.ref.number for m in each.shown] for n, each in decisions.items() if each.level == level}
        for level in ("answer", "links")
    }
    hits: list[Example] = []
    misses: list[Example] = []
    for number, earlier in sorted(questions.items(), reverse=True):
        if matches := decisions[number].shown:
            right = [match for match in matches if match.ref.number in earlier]
            lead = (right or matches)[0]
            (hits if right else misses).append(
                Example(number, lead.ref.number, lead.confidence, min(earlier))
            )
    return Summary(
        repository=repository,
        issues=len(predicted),
        questions=len(questions),
        recall=_recall(
            {n: [m.ref.number for m in by_number[n].ranked] for n in questions}, questions, closed
        ),
        baseline_recall=_recall({n: by_number[n].by_cosine for n in questions}, questions, closed),
        settings=settings,
        threshold=thresholds.links,
        answer_threshold=thresholds.answer,
        levels={level: _speaking(each, questions, len(predicted)) for level, each in by_level.items()},
        recommended_threshold=_recommend(settings),
        recommended_answer_threshold=Thresholds.answer,
        hits=hits[:_EXAMPLES],
        misses=misses[:_EXAMPLES],
    )


def _by_cosine(catalog: Catalog, row: int) -> tuple[list[int], float]:
    older = int(np.searchsorted(catalog.opened, catalog.opened[row]))
    reports = catalog.vectors(slice(0, row + 1))[1]
    similarity = reports[:older] @ reports[row]
    best = np.argpartition(-similarity, 5)[:5] if older > 5 else np.arange(older)
    best = best[np.argsort(-similarity[best])]
    return catalog.numbers[best].tolist(), float(similarity.max(initial=-1))


def _all_closed(store: Store, ref: Ref, earlier: frozenset[int]) -> bool:
    opened = store.require_thread(ref).created_at
    return all((store.require_thread(Ref(ref.repository, n)).closed_at or opened) < opened for n in earlier)


def _recall(
    ranked: Mapping[int, Sequence[int]], questions: Questions, closed: Questions
) -> dict[str, float | None]:
    def within(top: int, asked: Questions) -> float | None:
        return _share(sum(not each.isdisjoint(ranked[n][:top]) for n, each in asked.items()), len(asked))

    return {
        "recall@1": within(1, questions),
        "recall@5": within(5, questions),
        "recall@5_closed": within(5, closed),
    }


def _speaking(comments: Mapping[int, Sequence[int]], questions: Questions, issues: int) -> Speaking:
    spoken = comments.keys() & questions.keys()
    right = sum(not questions[number].isdisjoint(comments[number]) for number in spoken)
    return Speaking(
        comments=len(comments),
        speaks_on=_share(len(comments), issues),
        on_questions=len(spoken),
        right_when_speaking=_share(right, len(spoken)),
        known_right=_share(right, len(comments)),
        caught=_share(right, len(questions)),
    )


def _recommend(settings: Sequence[Setting]) -> float:
    """The setting nearest the default at which the bot is neither mute nor on every other issue."""
    least, most = _SPEAKS_ON

    def distance(setting: Setting) -> tuple[float, float]:
        share = setting.bot.speaks_on or 0
        return max(least - share, share - most, 0), abs(setting.threshold - Thresholds.links)

    allowed = (each for each in settings if _LOWEST_ADVISED <= each.threshold <= Thresholds.answer)
    return min(allowed, key=distance).threshold


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None
