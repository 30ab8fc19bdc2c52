"""What an answer opens with, for a list of one line a thread."""

from dataclasses import dataclass

from issuekb.comments.model import AnswerKind
from issuekb.problems.records import Advice, Problem


@dataclass(frozen=True)
class Lead:
    """The maintainers' own text, a fix, or a comment."""

    kind: AnswerKind
    text: str
    url: str
    comment_id: int | None = None
    advice: Advice | None = None


def lead_of(problem: Problem) -> Lead | None:
    answer = problem.answer
    advice, fix = answer.lead, answer.fixed_in
    if answer.official and not advice:
        return Lead("solution", answer.official, problem.report(problem.home).url)
    if fix and not (advice and (advice.kind == "fixed" or advice.pinned)):
        if fix.sentence:
            return Lead("fixed", fix.sentence, fix.url, fix.comment_id)
        # A changelog's line says what changed. A bare version says less than a person's answer.
        if fix.entry or not advice:
            return Lead("fixed", "\n\n".join(filter(None, [f"Fixed in {fix.version}.", fix.entry])), fix.url)
    return Lead(advice.kind, advice.text, advice.url, advice.comment_id, advice) if advice else None
