"""The questions that a maintainer can settle at a glance, the most valuable first.

An answer reaches every later reporter of its problem, so those come first. Then the kinds take turns.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice
from typing import ClassVar, Literal, get_args

from issuekb.cleanup.listing import closables
from issuekb.cleanup.records import Closable
from issuekb.config import Config, Thresholds
from issuekb.curation.needs import MOST_NAMED, is_curated, proposals
from issuekb.curation.triggers import SuggestedTrigger, suggested_trigger
from issuekb.matching.evidence import Evidence
from issuekb.matching.groups import Grouping
from issuekb.matching.judgements import evidence_of
from issuekb.matching.matches import Group
from issuekb.matching.relations import Relations
from issuekb.problems.growth import most_reported
from issuekb.problems.known import KnownProblems
from issuekb.problems.records import Advice, Answer, Status
from issuekb.progress import Progress, silent
from issuekb.review.pairs import RULE_LINKS, MatchedPair, matched_pairs
from issuekb.store.edges import EdgeTable
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

Topic = Literal["pairs", "cleanup", "answers"]
TOPICS: tuple[Topic, ...] = get_args(Topic)

_TURNS: tuple[Topic, ...] = ("answers", "pairs", "cleanup", "pairs")
"""A pair is the quickest to settle, and the backtest needs about 30 of them."""
_SAMPLED_PER_BAND = 10
"""Until every band of confidence has this many decisions, the bands take turns. Then the likeliest lead."""
_FEWEST_PEOPLE = 3
"""Commenting on a lone report. With fewer, nobody has joined the reporter and a maintainer."""


@dataclass(frozen=True)
class PairQuestion:
    """Do these two report the same problem?"""

    topic: ClassVar[Topic] = "pairs"
    thread: Thread
    older: Thread
    confidence: float
    evidence: frozenset[Evidence]
    grouped: bool
    """The match is sure enough that they share a group already."""

    @property
    def key(self) -> str:
        return question_key(self.topic, self.thread.ref)


@dataclass(frozen=True)
class CleanupQuestion:
    """Can this open issue be closed?"""

    topic: ClassVar[Topic] = "cleanup"
    closable: Closable
    settles_pair: bool
    """It rests on a match with the original that nobody has confirmed."""

    @property
    def thread(self) -> Thread:
        return self.closable.thread

    @property
    def key(self) -> str:
        return question_key(self.topic, self.thread.ref)


@dataclass(frozen=True)
class AnswerQuestion:
    """What answers the problem, and which reports should get that?"""

    topic: ClassVar[Topic] = "answers"
    thread: Thread
    """The group's original."""
    reports: tuple[Thread, ...]
    answer: Answer
    """What the bot says today. It may have no lead."""
    choices: tuple[Advice, ...]
    """The proposed comment, then the group's others. Empty where there is none, or the answer is settled."""
    status: Status
    trigger: SuggestedTrigger | None

    @property
    def key(self) -> str:
        return question_key(self.topic, self.thread.ref)


Question = PairQuestion | CleanupQuestion | AnswerQuestion


def question_key(topic: Topic, issue: Ref) -> str:
    """How the config names a question that was skipped."""
    return f"{topic} {issue}".lower()


def open_questions(
    store: Store,
    config: Config,
    repository: str,
    topics: Collection[Topic] = TOPICS,
    progress: Progress = silent,
) -> Iterator[Question]:
    """Those that the config has neither settled nor skipped. Each is worked out only when it is taken."""
    return ReviewQueue(store, repository, topics, progress).questions(config)


class ReviewQueue:
    """Lists the questions again after each decision, and keeps what is slow to find out."""

    def __init__(
        self, store: Store, repository: str, topics: Collection[Topic], progress: Progress = silent
    ) -> None:
        self._store, self._topics, self._progress = store, topics, progress
        self._repository = store.require_repository(repository).name
        self._closables: list[Closable] | None = None
        self._nothing_to_ask: set[tuple[object, ...]] = set()
        self._triggers: dict[tuple[int, ...], SuggestedTrigger | None] = {}

    def questions(self, config: Config, turn: int = 0) -> Iterator[Question]:
        """`turn` is how many have been asked, and says which kind is next."""
        skipped = {key.lower() for key in config.curation.skipped}
        sources: dict[Topic, Iterator[Question]] = {
            "pairs": self._pairs(config, skipped),
            "cleanup": self._cleanup(config, skipped),
            "answers": self._answers(config, skipped),
        }
        left = set(self._topics)
        for topic in islice(chain(_TURNS[:1] * MOST_NAMED, cycle(_TURNS)), turn, None):
            if not left:
                return
            if topic in left and (question := next(sources[topic], None)):
                yield question
            else:
                left.discard(topic)

    def closables(self, config: Config) -> list[Closable]:
        """The clean-up list as it was when first asked for."""
        if self._closables is None:
            grouping = Grouping(self._store, config)
            self._closables = closables(self._store, config, grouping, self._repository, self._progress)
        return self._closables

    def _pairs(self, config: Config, skipped: set[str]) -> Iterator[PairQuestion]:
        pairs = matched_pairs(self._store, config, self._repository)
        decided = Counter(each.band for each in pairs if each.relation not in (None, "marked"))
        # The clean-up card of the same two issues asks this too.
        listed = self.closables(config) if "cleanup" in self._topics else []
        covered = {(each.thread.number, each.original.number) for each in listed if each.original}
        waiting = [
            each
            for each in pairs
            if each.relation is None
            and each.is_open
            and (each.number, each.older) not in covered
            and question_key("pairs", self._ref(each.number)) not in skipped
        ]

        def worth(pair: MatchedPair) -> tuple[float, ...]:
            # A rule's link is about as likely as any other link.
            likeliness = Thresholds.links if pair.band == RULE_LINKS else pair.band
            # Within a band not by confidence, or its sample would be its best end.
            return -min(decided[pair.band], _SAMPLED_PER_BAND), likeliness, pair.older_is_open, pair.number

        problems = KnownProblems(self._store, config)
        while waiting:
            pair = max(waiting, key=worth)
            waiting.remove(pair)
            thread, older = (problems.thread(self._ref(each)) for each in (pair.number, pair.older))
            grouped = pair.older in problems.grouping.of(thread.ref).issues
            # Confirming a group changes nothing. It is asked of whoever is here to measure the thresholds.
            if grouped and set(self._topics) != {"pairs"}:
                continue
            if not (pair.older_is_open or problems.answer(older.ref).tells_something):
                continue
            decided[pair.band] += 1
            edges = EdgeTable(self._store).of(thread.ref)
            evidence = frozenset(evidence_of(edges)) if edges else pair.evidence
            yield PairQuestion(thread, older, pair.confidence, evidence, grouped)

    def _cleanup(self, config: Config, skipped: set[str]) -> Iterator[CleanupQuestion]:
        curation = config.curation
        relations = Relations(EdgeTable(self._store).all(self._repository), curation, self._repository)
        settled = {*curation.close, *curation.keep_open}
        for each in self.closables(config):
            if each.thread.ref in settled or question_key("cleanup", each.thread.ref) in skipped:
                continue
            relation = each.original and relations.between(each.thread.number, each.original.number)
            if relation not in ("related", "different"):
                yield CleanupQuestion(each, settles_pair=each.original is not None and relation is None)

    def _answers(self, config: Config, skipped: set[str]) -> Iterator[AnswerQuestion]:
        curation, problems = config.curation, KnownProblems(self._store, config)
        for group in self._problems(problems.grouping):
            refs = set(map(self._ref, group.issues))
            posts = frozenset(each for each in (*curation.pin, *curation.hide) if each.issue in refs)
            state = group.issues, posts, *(each for each in curation.answers if each.issue in refs)
            is_skipped = any(question_key("answers", ref) in skipped for ref in refs)
            if is_skipped or state in self._nothing_to_ask:
                continue
            if question := self._answer_question(config, problems, group):
                yield question
            else:
                self._nothing_to_ask.add(state)

    def _problems(self, grouping: Grouping) -> Iterator[Group]:
        """The most reported first. Then lone reports, since people also report a problem in its comments."""
        groups = [each.group for each in most_reported(self._store, grouping, self._repository)]
        yield from groups
        grouped = {number for group in groups for number in group.issues}
        for number in self._store.most_discussed(self._repository, _FEWEST_PEOPLE):
            if number not in grouped:
                yield Group(self._repository, (number,), number, "")

    def _answer_question(
        self, config: Config, problems: KnownProblems, group: Group
    ) -> AnswerQuestion | None:
        problem = problems.of(self._ref(group.canonical))
        answer, refs = problem.answer, [each.ref for each in problem.reports]
        if config.curation.ignores(problems.thread(problem.home)):
            return None
        has_trigger = any(each.triggers and each.issue in refs for each in config.curation.answers)
        if not (has_trigger or group.issues in self._triggers):
            self._triggers[group.issues] = suggested_trigger(self._store, problem)
        trigger = None if has_trigger else self._triggers[group.issues]
        if answer.lead:
            # A release has answered it, and a pin would let nothing more be quoted.
            is_wanted = config.faq.reviewed_only or not (answer.fixed_in and answer.lead.is_vouched)
        else:
            # Where the bot gives no answer, a guess is worth one card, if the problem comes back.
            was_refused = any(each.issue in refs for each in config.curation.hide)
            is_wanted = len(refs) > 1 and not (answer.fixed_in or was_refused)
        is_wanted = is_wanted and not is_curated(answer)
        if not (is_wanted or trigger):
            return None
        choices = tuple(proposals(problems, problem)) if is_wanted else ()
        reports = tuple(map(problems.thread, refs))
        return AnswerQuestion(
            problems.thread(problem.home), reports, answer, choices, problem.status, trigger
        )

    def _ref(self, number: int) -> Ref:
        return Ref(self._repository, number)
