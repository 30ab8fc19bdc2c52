"""Replays a sample of issues with the judge and without it, so that a weak model is found out."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Literal

from issuekb.config import Config
from issuekb.judge.judge import Judge
from issuekb.matching.decision import Decision, decide
from issuekb.matching.judgements import judged
from issuekb.matching.matches import Match
from issuekb.progress import Progress, silent
from issuekb.replay.backtest import ENOUGH_QUESTIONS, Questions
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread
from issuekb.triage.weighing import Weigher

Conclusion = Literal["unreliable", "too-eager", "too-few", "wrong", "no-gain", "gains"]

_MOST_FAILURES = 0.1
_MOST_ANSWERED = 0.4
"""Of issues that nobody marked. A careful reader finds the same problem or its answer for far fewer."""
_LEAST_WITH_ORIGINAL = 0.6
"""Of its answers to known duplicates. A careful reader reaches four in five, since marks miss some."""


@dataclass(frozen=True)
class Replay:
    thread: Thread
    weighed: Sequence[Match]
    """Before the judge."""
    asked: Mapping[Ref, Ref]


@dataclass(frozen=True)
class Tried:
    number: int
    without_judge: Decision
    with_judge: Decision
    ranked: Sequence[Match]

    def record(self) -> dict[str, object]:
        return {
            "number": self.number,
            "ranked": [match.ref.number for match in self.ranked],
            "confidences": [match.confidence for match in self.ranked],
            "shown": [match.ref.number for match in self.with_judge.shown],
            "level": self.with_judge.level,
        }


@dataclass(frozen=True)
class TrialCounts:
    """Counts of issues, with the judge or without it."""

    caught: int
    """Known duplicates whose comment shows the original."""
    answered: int
    answered_with_original: int
    others_commented: int
    others_answered: int


@dataclass(frozen=True)
class Trial:
    repository: str
    model: str
    questions: int
    others: int
    requests: int
    failures: int
    tokens: int
    without_judge: TrialCounts
    with_judge: TrialCounts
    conclusion: Conclusion


def sample_of(numbers: Sequence[int], questions: Questions, size: int) -> list[int]:
    """Half of them known duplicates, as far as those go. A larger sample holds the smaller, paid-for one."""
    ordered = sorted(numbers, key=lambda number: random.Random(number).random())
    asked, others = ([n for n in ordered if (n in questions) == is_asked] for is_asked in (True, False))
    return [number for number in chain(*zip_longest(asked, others)) if number is not None][:size]


def replays(store: Store, config: Config, repository: str, numbers: Sequence[int]) -> list[Replay]:
    weigher = Weigher(store, config, repository, others=())
    threads = (store.require_thread(Ref(repository, number)) for number in numbers)
    weighed = ((each.as_opened(), weigher.replay(each)) for each in threads)
    return [Replay(it, found, weigher.for_the_judge(it, found, it.created_at)) for it, found in weighed]


def requests_needed(judge: Judge, sample: Sequence[Replay]) -> int:
    return sum(judge.needs_request(it.thread, list(it.asked), it.thread.created_at) for it in sample)


def tried(
    judge: Judge, config: Config, sample: Sequence[Replay], progress: Progress = silent
) -> Iterator[Tried]:
    """Where the judge fails, the result without it stands, as it would in triage."""
    thresholds = config.comment.thresholds
    for done, each in enumerate(sample, 1):
        verdicts = judge.judgements(each.thread, list(each.asked), each.thread.created_at)
        helped = judged(each.weighed, each.asked, verdicts)
        yield Tried(each.thread.number, decide(each.weighed, thresholds), decide(helped, thresholds), helped)
        progress("Asking the judge", done, len(sample))


def summarise_trial(repository: str, judge: Judge, results: Sequence[Tried], questions: Questions) -> Trial:
    without = _counts({each.number: each.without_judge for each in results}, questions)
    helped = _counts({each.number: each.with_judge for each in results}, questions)
    asked, spending = sum(each.number in questions for each in results), judge.spent
    others = len(results) - asked
    has_failed = judge.has_given_up or spending.failures > _MOST_FAILURES * len(results)
    conclusion = "unreliable" if has_failed else conclude(without, helped, asked, others)
    spent = (spending.requests, spending.failures, spending.tokens)
    return Trial(repository, judge.model, asked, others, *spent, without, helped, conclusion)


def conclude(without_judge: TrialCounts, with_judge: TrialCounts, questions: int, others: int) -> Conclusion:
    if with_judge.others_answered > max(_MOST_ANSWERED * others, without_judge.others_answered):
        return "too-eager"
    if questions < ENOUGH_QUESTIONS:
        return "too-few"
    if with_judge.answered_with_original < _LEAST_WITH_ORIGINAL * with_judge.answered:
        return "wrong"
    return "gains" if with_judge.caught > without_judge.caught else "no-gain"


def _counts(decisions: dict[int, Decision], questions: Questions) -> TrialCounts:
    asked = [(each, questions[number]) for number, each in decisions.items() if number in questions]
    others = [each for number, each in decisions.items() if number not in questions]
    answers = [(each.shown[0].ref.number, earlier) for each, earlier in asked if each.level == "answer"]
    return TrialCounts(
        caught=sum(any(match.ref.number in earlier for match in each.shown) for each, earlier in asked),
        answered=len(answers),
        answered_with_original=sum(number in earlier for number, earlier in answers),
        others_commented=sum(each.level != "silence" for each in others),
        others_answered=sum(each.level == "answer" for each in others),
    )
