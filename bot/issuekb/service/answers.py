"""Lists what answers each thread, one by one and without regard to groups."""

from collections.abc import Iterator
from dataclasses import dataclass

from issuekb.answers.answer import Answerer
from issuekb.answers.records import Advice, Answer, AnswerKind
from issuekb.answers.stored import member
from issuekb.answers.workarounds.finder import workarounds_of
from issuekb.config import Config
from issuekb.store.source import Store
from issuekb.threads import Thread


@dataclass(frozen=True)
class Lead:
    """What an answer opens with: the team's own text, a fix, or a comment."""

    kind: AnswerKind
    text: str
    url: str
    comment_id: int | None = None
    advice: Advice | None = None


def leading_answers(
    store: Store, config: Config, threads: Iterator[Thread]
) -> Iterator[tuple[Thread, Answer, Lead]]:
    answerer = Answerer(store, config)
    for thread in threads:
        answer = answerer.answer_threads(thread)
        if lead := _lead(thread, answer):
            yield thread, answer, lead


def thread_workarounds(store: Store, config: Config, thread: Thread) -> list[Advice]:
    found = () if config.curation.ignores(thread) else workarounds_of(member(store, config.curation, thread))
    return [each.only_linked() if config.comment.links_only else each for each in found]


def _lead(thread: Thread, answer: Answer) -> Lead | None:
    advice, fix = answer.lead, answer.fixed_in
    if answer.official and not advice:
        return Lead("solution", answer.official, thread.url)
    # A changelog's line says what changed. A bare version says less than a person's answer.
    if fix and (advice is None or (fix.entry and advice.kind != "fixed" and not advice.pinned)):
        return Lead("fixed", "\n\n".join(filter(None, [f"Fixed in {fix.version}.", fix.entry])), fix.url)
    return Lead(advice.kind, advice.text, advice.url, advice.comment_id, advice) if advice else None
