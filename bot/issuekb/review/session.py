"""One run of a review. Each decision is saved at once, so it can end at any moment."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from issuekb.cleanup.records import Closable
from issuekb.config.file import ConfigFile, Revision
from issuekb.curation.saving import save
from issuekb.progress import Progress, silent
from issuekb.review.options import Option
from issuekb.review.questions import Question, ReviewQueue, Topic
from issuekb.store.source import Store
from issuekb.threads import Ref


@dataclass(frozen=True)
class Step:
    question: Question
    option: Option
    revision: Revision


class ReviewSession:
    def __init__(
        self,
        store: Store,
        file: ConfigFile,
        repository: str,
        topics: Collection[Topic],
        progress: Progress = silent,
        *,
        with_skipped: bool = False,
    ) -> None:
        self._store, self._with_skipped = store, with_skipped
        self._queue = ReviewQueue(store, repository, topics, progress)
        self.file, self.config = file, file.load()
        self.steps: list[Step] = []
        if "cleanup" in topics:
            # Slow, so it is done while progress can still be shown.
            self._queue.closables(self.config)
        self.question = self._next()
        """None once there is nothing left to ask."""

    def decide(self, question: Question, option: Option) -> None:
        answered = () if option.saves.skipped else (question.key,)
        revision = save(self._store, self.file, option.saves, answered)
        self.steps.append(Step(question, option, revision))
        self.config = revision.new
        self.question = self._next()

    def undo(self) -> Step:
        """Takes back the last step, and asks its question again."""
        step = self.steps[-1]
        self.file.revert(step.revision)
        self.steps.pop()
        self.config, self.question = step.revision.old, step.question
        return step

    def to_close(self) -> list[Closable]:
        """Accepted in this run."""
        accepted = {ref for step in self.steps for ref in step.option.saves.close}
        listed = self._queue.closables(self.config) if accepted else []
        return [each for each in listed if each.thread.ref in accepted]

    def answered(self) -> list[Ref]:
        """The issues that were given a pin, an answer or a trigger in this run."""
        saved = [step.option.saves for step in self.steps]
        return [it.issue for each in saved for it in each.pin] + [
            it.issue for each in saved for it in each.answers
        ]

    def _next(self) -> Question | None:
        config = self.config
        if self._with_skipped:
            again = tuple(key for step in self.steps for key in step.option.saves.skipped)
            config = replace(config, curation=replace(config.curation, skipped=again))
        return next(self._queue.questions(config, len(self.steps)), None)
