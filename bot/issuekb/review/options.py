"""What a maintainer can say to each kind of question, and what is saved for it."""

from dataclasses import dataclass, replace

from issuekb.config import Curation
from issuekb.review.questions import AnswerQuestion, CleanupQuestion, PairQuestion, Question
from issuekb.threads import Thread


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    saves: Curation
    done: str
    """What to say afterwards. It holds no users' text."""


def options(question: Question, choice: int = 0) -> list[Option]:
    """`choice` is the place of the answer that is on show."""
    if isinstance(question, PairQuestion):
        own = _for_pair(question.thread, question.older)
    elif isinstance(question, CleanupQuestion):
        own = _for_cleanup(question)
    else:
        own = _for_answer(question, choice)
    return [
        *own,
        Option("s", "skip", Curation(skipped=(question.key,)), f"Skipped #{question.thread.number}."),
    ]


def _for_pair(thread: Thread, older: Thread) -> list[Option]:
    pair, both = ((thread.ref, older.ref),), f"#{thread.number} and #{older.number}"
    return [
        Option("a", "accept", Curation(merge=pair), f"{both} are one problem."),
        Option("l", "no, but worth a link", Curation(related=pair), f"{both} are only related."),
        Option("r", "reject", Curation(split=pair), f"{both} are different problems."),
    ]


def _for_cleanup(question: CleanupQuestion) -> list[Option]:
    thread, original = question.thread, question.closable.original
    issue, closing, staying = (
        (thread.ref,),
        f"#{thread.number} is listed for closing.",
        f"#{thread.number} stays open.",
    )
    if not (original and question.settles_pair):
        return [
            Option("a", "accept", Curation(close=issue), closing),
            Option("r", "reject", Curation(keep_open=issue), staying),
        ]
    same, related, different = _for_pair(thread, original)
    kept = (
        replace(same, key="k", label="the same, but keep it open"),
        replace(related, label="only related"),
        replace(different, label="reject: another problem"),
    )
    return [
        replace(same, saves=replace(same.saves, close=issue), done=f"{same.done} {closing}"),
        *(replace(it, saves=replace(it.saves, keep_open=issue), done=f"{it.done} {staying}") for it in kept),
    ]


def _for_answer(question: AnswerQuestion, choice: int) -> list[Option]:
    post, problem = (question.choices[choice].post,), f"#{question.thread.number}"
    return [
        Option("a", "accept", Curation(pin=post), f"Pinned the answer to {problem}."),
        Option("r", "reject", Curation(hide=post), f"Hid that comment from the answers to {problem}."),
    ]
