"""Has the judge work through a review's questions. A maintainer's decision beats what it stores."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from issuekb.config import CommentRef
from issuekb.judge.judge import Judge
from issuekb.progress import Progress, silent
from issuekb.review.questions import AnswerQuestion, PairQuestion, Question, Topic
from issuekb.store.edges import EdgeTable
from issuekb.store.rulings import Ruling, RulingSubject, RulingTable
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_MOST_CHOICES = 6


@dataclass(frozen=True)
class JudgeQuestion:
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
    asked: Sequence[JudgeQuestion]
    requests: int
    """Fewer than the asked, where verdicts are stored already."""
    has_more: bool


def schedule(store: Store, judge: Judge, questions: Iterable[Question], limit: int) -> Schedule:
    """The first questions that have no ruling yet, as far as `limit` requests go. It sends nothing."""
    table, asked, requests = RulingTable(store), list[JudgeQuestion](), 0
    for question in filter(None, (_for_the_judge(store, each) for each in questions)):
        if judge.is_out_of_time:
            return Schedule(asked, requests, has_more=True)
        if judge.needs_request(question.report, [question.candidate], comments=question.comments):
            if requests == limit:
                return Schedule(asked, requests, has_more=True)
            requests += 1
        elif table.of(question.report.ref, question.subject, question.candidate.number) == _ruling(
            judge, question
        ):
            continue
        asked.append(question)
    return Schedule(asked, requests, has_more=False)


def ask_all(
    store: Store, judge: Judge, asked: Sequence[JudgeQuestion], progress: Progress = silent
) -> Iterator[tuple[JudgeQuestion, Ruling]]:
    """Each ruling is stored as it comes. A question on which the judge fails stays as it was."""
    table = RulingTable(store)
    for done, question in enumerate(asked, 1):
        if judge.is_out_of_time:
            return
        if ruling := _ruling(judge, question):
            with store.atomic():
                table.save(question.report.ref, question.subject, question.candidate.number, ruling)
                for ref in question.also_for:
                    table.save(ref, question.subject, ref.number, ruling)
            yield question, ruling
        progress("Asking the judge", done, len(asked))


def _ruling(judge: Judge, question: JudgeQuestion) -> Ruling | None:
    said = judge.judgements(question.report, [question.candidate], comments=question.comments)
    found = said.get(question.candidate)
    return Ruling(found.verdict, found.comment, found.offered) if found else None


def _for_the_judge(store: Store, question: Question) -> JudgeQuestion | None:
    """None where a clean-up entry rests on a person's own word, or on a release."""
    thread, topic = question.thread, question.topic
    if isinstance(question, PairQuestion):
        return JudgeQuestion(topic, "pair", thread, question.older.ref)
    if isinstance(question, AnswerQuestion):
        posts = [each.post for each in question.choices if each.comment_id is not None][:_MOST_CHOICES]
        others = tuple(each.ref for each in question.reports if each.ref != thread.ref)
        return JudgeQuestion(topic, "answer", thread, thread.ref, tuple(posts), others) if posts else None
    closable, edges = question.closable, EdgeTable(store).of(thread.ref)
    if closable.confidence is not None and edges and edges.matched:
        return JudgeQuestion(topic, "pair", thread, Ref(thread.repository, edges.matched))
    if closable.unconfirmed_answer is not None:
        answer = CommentRef(thread.ref, closable.unconfirmed_answer)
        return JudgeQuestion(topic, "closing", thread, thread.ref, (answer,))
    return None
