"""Scores each post of a thread: by its words, then in its thread, then by the network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from issuekb.comments.features import Conversation
from issuekb.comments.model import KINDS, AnswerKind, Model, probability
from issuekb.comments.network import network_input
from issuekb.comments.posts import Post
from issuekb.comments.replies import Reception
from issuekb.reading.sentences.records import Says
from issuekb.threads import Thread

ReadByNetwork = Callable[[str], Sequence[float]]
"""`Network.read`, or a store of what it said."""

WORTH_READING = -2.7
"""The network is slow, so it is asked only about posts whose words score above this as a step."""
_NETWORK_SHARES = (0.5, 0.2, *[0.5] * len(KINDS))
"""Of each output. For an answer, where a comment stands in its thread tells more than its wording."""
_BRIEF_SENTENCES = 3
_MOST_READ = 300
"""Of a longer thread, the comments in the middle are passed over."""


@dataclass(frozen=True)
class Assessed:
    post: Post
    step: float
    answer: float
    """The chance that it gives a step to take, and that it answers the report."""
    kind: AnswerKind
    reception: Reception


def assess(thread: Thread, posts: Sequence[Post], model: Model, network: ReadByNetwork) -> list[Assessed]:
    """In order. The first post may be the workaround in the report itself."""
    posts = [*posts[: _MOST_READ // 2], *posts[_MOST_READ // 2 :][-_MOST_READ // 2 :]]
    conversation, found = Conversation(thread, posts, model), []
    for at, (post, taken) in enumerate(zip(posts, conversation.receptions, strict=True)):
        if post.comment is None:
            # Reports are not in the labels, so only their words can be judged.
            found.append(
                Assessed(post, probability(conversation.impressions[at].step), 0, "workaround", taken)
            )
            continue
        scores = model.in_context(conversation.features(at))
        if conversation.impressions[at].step > WORTH_READING and not _is_brief_experience(post):
            opinions = zip(scores, network(network_input(thread.title, post)), _NETWORK_SHARES, strict=True)
            scores = [own + share * (other - own) for own, other, share in opinions]
        step, answer, *kinds = scores
        kind = max(zip(kinds, KINDS, strict=True))[1]
        found.append(Assessed(post, probability(step), probability(answer), kind, taken))
    return found


def _is_brief_experience(post: Post) -> bool:
    """A few words on what cured its writer. The network's labels had none."""
    is_own = "`" not in post.text and not any(each.refs for each in post.sentences)
    return len(post.sentences) <= _BRIEF_SENTENCES and is_own and post.asserts(Says.WORKED)
