"""Replays a repository's history through the matcher, then scores what it would have said.

Replaying never sees the truth: `predictions` takes none, and `summarise` runs afterwards.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from issuekb.config import CommentSettings, Config
from issuekb.index.catalog import Catalog
from issuekb.matching.matcher import Matcher
from issuekb.matching.matches import Match
from issuekb.matching.ranker import Ranker
from issuekb.matching.tiers import shown
from issuekb.progress import Progress, silent
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref

Questions = Mapping[int, frozenset[int]]

ENOUGH_QUESTIONS = 30
_THRESHOLDS = (0.15, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9)
_RIGHT_ENOUGH = 0.9
_ENOUGH_SPOKEN = 10
_EXAMPLES = 3


@dataclass(frozen=True)
class Prediction:
    number: int
    ranked: Sequence[Match]
    by_rule: Sequence[Match]
    by_cosine: Sequence[int]
    cosine: float
    """The baseline's closest match."""

    def shown(self, threshold: float) -> list[int]:
        return [match.ref.number for match in shown(self.ranked, self.by_rule, threshold)]

    def record(self, threshold: float) -> dict[str, object]:
        ranked = [match.ref.number for match in self.ranked]
        return {"number": self.number, "ranked": ranked, "shown": self.shown(threshold)}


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
class Case:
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
    recommended_threshold: float | None
    """None where there are too few questions to say."""
    hits: Sequence[Case]
    misses: Sequence[Case]


def predictions(
    store: Store, config: Config, repository: str, progress: Progress = silent, ranker: Ranker | None = None
) -> Iterator[Prediction]:
    """One for every indexed issue, oldest first, from what was known when it was opened."""
    with store.atomic():
        matcher = Matcher(store, config, repositories=(), ranker=ranker)
        catalog = Catalog(Derived(store), repository)
        for row, number in enumerate(catalog.numbers.tolist()):
            ranked, by_rule = matcher.replay(store.require_thread(Ref(repository, number)))
            yield Prediction(number, ranked, by_rule, *_by_cosine(catalog, row))
            progress(f"Replaying {repository}", row + 1, len(catalog.numbers))


def summarise(
    store: Store, repository: str, predicted: Sequence[Prediction], questions: Questions, threshold: float
) -> Summary:
    by_number = {each.number: each for each in predicted}
    questions = {number: earlier for number, earlier in questions.items() if number in by_number}
    closed = {n: each for n, each in questions.items() if _all_closed(store, Ref(repository, n), each)}
    closest = sorted((each for each in predicted if each.by_cosine), key=lambda each: -each.cosine)
    settings = []
    for level in sorted({*_THRESHOLDS, threshold, CommentSettings.threshold}):
        comments = {each.number: said for each in predicted if (said := each.shown(level))}
        baseline = {each.number: each.by_cosine[:3] for each in closest[: len(comments)]}
        settings.append(
            Setting(level, *(_speaking(c, questions, len(predicted)) for c in (comments, baseline)))
        )
    hits: list[Case] = []
    misses: list[Case] = []
    for number, earlier in sorted(questions.items(), reverse=True):
        if matches := shown(by_number[number].ranked, by_number[number].by_rule, threshold):
            right = [match for match in matches if match.ref.number in earlier]
            lead = (right or matches)[0]
            (hits if right else misses).append(Case(number, lead.ref.number, lead.confidence, min(earlier)))
    return Summary(
        repository=repository,
        issues=len(predicted),
        questions=len(questions),
        recall=_recall(
            {n: [m.ref.number for m in by_number[n].ranked] for n in questions}, questions, closed
        ),
        baseline_recall=_recall({n: by_number[n].by_cosine for n in questions}, questions, closed),
        settings=settings,
        threshold=threshold,
        recommended_threshold=_recommend(settings) if len(questions) >= ENOUGH_QUESTIONS else None,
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
    """Marks cannot see noise, so they can argue only for a stricter setting than the default."""
    allowed = [each for each in settings if each.threshold >= CommentSettings.threshold]
    for setting in allowed:
        if (
            setting.bot.on_questions < _ENOUGH_SPOKEN
            or (setting.bot.right_when_speaking or 0) >= _RIGHT_ENOUGH
        ):
            return setting.threshold
    return allowed[-1].threshold


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None
