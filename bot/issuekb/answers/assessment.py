"""Runs the models over a thread. It is the slow part of answering, so indexing stores the result.

Nothing here knows of pins and hidden comments: they are applied when an assessment is read.
"""

import json
from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from math import log1p
from operator import add

from issuekb.answers.cues import says
from issuekb.answers.leading.features import Conversation
from issuekb.answers.model import Model, Models, probability, shipped_models
from issuekb.answers.network import WORTH_READING
from issuekb.answers.posts import Post, comment_posts
from issuekb.answers.records import KINDS, AnswerKind
from issuekb.answers.replies import SUGGESTION, Reception, receptions
from issuekb.answers.workarounds.body import body_post
from issuekb.answers.workarounds.features import ReadPost, context
from issuekb.answers.workarounds.testimony import testimony
from issuekb.config import Curation
from issuekb.threads import Thread

VERSION = "1"
"""Change it whenever a thread would be assessed differently by the same trained files."""

_HOPELESS = -4.0
"""A first-stage score from which no context recovers, so the second stage is skipped."""
_UNLIKELY = -2.5
"""A second-stage score that the network all but never lifts to the threshold, so it is not asked."""
_NETWORK_SHARE = 0.35
"""Of an answer's score. Where a comment stands in its thread tells more than its wording."""
_MADE_UP_FLAG = 2.0
"""Taken off the log odds of a comment that seems to advise a flag which does not exist yet."""
_WORTH_KEEPING = 0.1
_MOST_READ = 300
"""Of a longer thread, the comments in the middle are passed over."""


@dataclass(frozen=True)
class Assessed:
    """One post."""

    comment_id: int | None
    workaround: float = _HOPELESS
    answer: float = _HOPELESS
    """The log odds that it is each."""
    kind: AnswerKind = "workaround"
    confirmed_by: dict[str, str] = field(default_factory=dict)
    """Each login, and when they last said that it worked."""
    endorsed_at: str | None = None
    failures: int = 0
    refuted: bool = False
    echo_of: int | None = None
    """The comment that it only confirms."""


def assess(
    thread: Thread, curation: Curation, team: Container[str] = (), models: Models | None = None
) -> list[Assessed]:
    """The posts that may be worth offering, in order. Of the curation, only its maintainers count."""
    posts = comment_posts(thread, curation, team)
    del posts[_MOST_READ // 2 : -_MOST_READ // 2]
    found = _assessed(thread, posts, body_post(thread, curation), models or shipped_models())
    return [each for each in found if probability(max(each.workaround, each.answer)) >= _WORTH_KEEPING]


def to_json(assessed: Sequence[Assessed]) -> str:
    return json.dumps([asdict(each) for each in assessed])


def from_json(text: str) -> list[Assessed]:
    return [Assessed(**each) for each in json.loads(text)]


def _assessed(thread: Thread, posts: list[Post], body: Post | None, models: Models) -> Iterator[Assessed]:
    read = [ReadPost(post) for post in ([body, *posts] if body else posts)]
    steps, steps_taken = first_impressions(read, models.workarounds)
    if body:
        # Reports are not in the labels, so the later stages know nothing about them.
        del read[0]
        yield _record(body, steps.pop(0), _HOPELESS, "workaround", steps_taken.pop(0))
    replies, replies_taken = first_impressions(read, models.answers)
    conversation = Conversation(thread, read, replies, replies_taken, models.answers)
    for at, post in enumerate(posts):
        workaround, answer = steps[at], replies[at]
        if workaround > _HOPELESS:
            workaround = models.workarounds.score(
                context(thread, read, steps, steps_taken[at], at, models.workarounds)
            )
        features = conversation.features(at) if max(answer, workaround) > _HOPELESS else {}
        if features:
            answer = models.answers.score(features)
        kind: AnswerKind = "workaround"
        may_be_step = steps[at] > WORTH_READING and workaround > _UNLIKELY
        if may_be_step or answer > _UNLIKELY:
            opinion = models.network.read(thread.title, post)
            workaround = (workaround + opinion.workaround) / 2 if may_be_step else workaround
            answer += _NETWORK_SHARE * (opinion.answer - answer)
            kind = max(
                zip(map(add, opinion.kinds, models.answers.kind_scores(features)), KINDS, strict=True)
            )[1]
        is_settled = kind == "explanation" and not says(post.prose, "hedges", "proposes")
        if not is_settled and conversation.only_repeats_the_request(at):
            workaround, answer = workaround - _MADE_UP_FLAG, answer - _MADE_UP_FLAG
        told = testimony(post)
        workaround, answer = workaround + told, answer + min(told, 0)
        taken = steps_taken[at] if probability(steps[at]) >= SUGGESTION else replies_taken[at]
        yield _record(post, workaround + _reactions(post), answer + _reactions(post), kind, taken)


def first_impressions(read: Sequence[ReadPost], model: Model) -> tuple[list[float], list[Reception]]:
    """Each post's score by its words alone, and how the thread took it."""
    scores = [model.words_score(each.terms) for each in read]
    return scores, receptions([each.post for each in read], list(map(probability, scores)))


def _reactions(post: Post) -> float:
    """Set by rule, since the labelled threads have almost no reactions. People also cheer complaints."""
    praise = 0.25 * log1p(post.reacted("+1")) + 0.4 * log1p(post.reacted("heart", "hooray", "rocket"))
    return min(1.0, praise) - 0.7 * log1p(post.reacted("-1", "confused"))


def _record(post: Post, workaround: float, answer: float, kind: AnswerKind, taken: Reception) -> Assessed:
    return Assessed(
        comment_id=post.comment_id,
        workaround=round(workaround, 3),
        answer=round(answer, 3),
        kind=kind,
        confirmed_by=taken.confirmed_by,
        endorsed_at=taken.endorsed_at,
        failures=len(taken.failed_for),
        refuted=taken.refuted,
        echo_of=taken.echo_of.comment_id if taken.echo_of else None,
    )
