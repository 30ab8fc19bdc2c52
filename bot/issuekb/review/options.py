"""What a maintainer can say to each kind of question, and what is saved for it."""

from dataclasses import dataclass, replace

from issuekb.config import Curation
from issuekb.curation.saving import amended_answer
from issuekb.failure import IssuekbError
from issuekb.matching.groups import Grouping
from issuekb.review.questions import AnswerQuestion, CleanupQuestion, PairQuestion, Question
from issuekb.threads import Ref, Thread


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    saves: Curation
    done: str
    """What to say afterwards. It holds no users' text."""


def options(question: Question, choice: int = 0, curation: Curation | None = None) -> list[Option]:
    """`choice` is the place of the answer that is on show. `curation` is what has been decided so far."""
    if isinstance(question, PairQuestion):
        own = _for_pair(question.thread, question.older)
    elif isinstance(question, CleanupQuestion):
        own = _for_cleanup(question)
    else:
        own = _for_answer(question, choice, curation or Curation())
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


def written_answer(question: AnswerQuestion, text: str, curation: Curation) -> Option:
    answer = amended_answer(curation, _answered_issue(question, curation), text, (), None)
    return Option("e", "", Curation(answers=(answer,)), f"Saved your answer to #{question.thread.number}.")


def another_original(thread: Thread, proposed: Thread, original: Ref, grouping: Grouping) -> Option:
    if original in (thread.ref, proposed.ref):
        raise IssuekbError(f"#{original.number} is one of these two. Name a third issue.")
    # A split would tear the proposed issue out of the very group that was named.
    apart = () if original.number in grouping.of(proposed.ref).issues else ((thread.ref, proposed.ref),)
    saves = Curation(merge=((thread.ref, original),), split=apart)
    return Option("n", "", saves, f"#{thread.number} and #{original.number} are one problem.")


def _for_answer(question: AnswerQuestion, choice: int, curation: Curation) -> list[Option]:
    problem, found = f"#{question.thread.number}", []
    if question.choices:
        post = (question.choices[choice].post,)
        found += [
            Option("a", "accept", Curation(pin=post), f"Pinned the answer to {problem}."),
            Option("r", "reject", Curation(hide=post), f"Hid that comment from the answers to {problem}."),
        ]
    if trigger := question.trigger:
        issue = _answered_issue(question, curation)
        saves = Curation(answers=(amended_answer(curation, issue, None, [trigger.phrase], trigger.resource),))
        found.append(Option("t", "accept the trigger", saves, f"Saved the trigger for {problem}."))
    return found


def _answered_issue(question: AnswerQuestion, curation: Curation) -> Ref:
    """A problem has one entry in the config, which may name any of its reports."""
    refs = {each.ref for each in question.reports}
    return next((each.issue for each in curation.answers if each.issue in refs), question.thread.ref)
