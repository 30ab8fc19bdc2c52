"""One problem whole: an issue, the other reports of its group, and what is known about it."""

from dataclasses import dataclass

from issuekb.answers.answer import Answerer
from issuekb.answers.records import Answer
from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread


@dataclass(frozen=True)
class Problem:
    thread: Thread
    reports: tuple[Thread, ...]
    """The whole group, oldest first."""
    answer: Answer


def problem_of(store: Store, config: Config, issue: Ref) -> Problem:
    thread = store.require_thread(issue)
    numbers = Grouping(store, config).of(thread.ref).issues
    reports = tuple(store.require_thread(Ref(thread.repository, each)) for each in numbers)
    return Problem(thread, reports, Answerer(store, config).answer_threads(thread, reports))
