"""Has the judge work through a review's questions. A maintainer's decision beats what it stores."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from issuekb.config import CommentRef
from issuekb.judge.judge import Judge
from issuekb.progress import Progress, silent
from issuekb.service.review.questions import AnswerQuestion, PairQuestion, Question, Topic
from issuekb.store.edges import EdgeTable
from issuekb.store.rulings import Ruling, RulingSubject, RulingTable
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_MOST_CHOICES = 6


@dataclass(frozen=True)
class Hearing:
    """A question, as the judge is asked it: a report, and one candidate."""

    topic: Topic
    subject: RulingSubject
    report: Thread
    candidate: Ref
    """The report itself, where the question is which comment answers it."""
    comments: tuple[CommentRef, ...] = ()
    """Those to choose among. Without any, the candidate's likeliest answers."""
    also_for: tuple[Ref, ...] = ()
    """The other reports of the problem."""


@dataclass(frozen=True)
class Schedule:
    hearings: Sequence[Hearing]
    requests: int
    """Fewer than the hearings, where verdicts are stored already."""
    has_more: bool


def schedule(store: Store, judge: Judge, questions: Iterable[Question], limit: int) -> Schedule:
    """The first questions that have no ruling yet, as far as `limit` requests go. It sends nothing."""
    table, hearings, requests = RulingTable(store), list[Hearing](), 0
    for hearing in filter(None, (_hearing(store, each) for each in questions)):
        if judge.needs_request(hearing.report, [hearing.candidate], comments=hearing.comments):
            if requests == limit:
                return Schedule(hearings, requests, has_more=True)
            requests += 1
        elif table.of(hearing.report.ref, hearing.subject, hearing.candidate.number) == _ruling(
            judge, hearing
        ):
            continue
        hearings.append(hearing)
    return Schedule(hearings, requests, has_more=False)


def hear(
    store: Store, judge: Judge, hearings: Sequence[Hearing], progress: Progress = silent
) -> Iterator[tuple[Hearing, Ruling]]:
    """Each ruling is stored as it comes. A question on which the judge fails stays as it was."""
    table = RulingTable(store)
    for done, hearing in enumerate(hearings, 1):
        if ruling := _ruling(judge, hearing):
            with store.atomic():
                table.save(hearing.report.ref, hearing.subject, hearing.candidate.number, ruling)
                for ref in hearing.also_for:
                    table.save(ref, hearing.subject, ref.number, ruling)
            yield hearing, ruling
        progress("Asking the judge", done, len(hearings))


def _ruling(judge: Judge, hearing: Hearing) -> Ruling | None:
    said = judge.judgements(hearing.report, [hearing.candidate], comments=hearing.comments)
    found = said.get(hearing.candidate)
    return Ruling(found.verdict, found.comment, found.offered) if found else None


def _hearing(store: Store, question: Question) -> Hearing | None:
    """None where a clean-up entry rests on a person's own word, or on a release."""
    thread, topic = question.thread, question.topic
    if isinstance(question, PairQuestion):
        return Hearing(topic, "pair", thread, question.older.ref)
    if isinstance(question, AnswerQuestion):
        posts = [each.post for each in question.choices if each.comment_id is not None][:_MOST_CHOICES]
        others = tuple(each.ref for each in question.reports if each.ref != thread.ref)
        return Hearing(topic, "answer", thread, thread.ref, tuple(posts), others) if posts else None
    closable, edges = question.closable, EdgeTable(store).of(thread.ref)
    if closable.confidence is not None and edges and edges.matched:
        return Hearing(topic, "pair", thread, Ref(thread.repository, edges.matched))
    if closable.unconfirmed_answer is not None:
        answer = CommentRef(thread.ref, closable.unconfirmed_answer)
        return Hearing(topic, "closing", thread, thread.ref, (answer,))
    return None
