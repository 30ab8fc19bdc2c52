"""Finds the workarounds of one thread."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log1p

from issuekb.answers.cautions import cautions, runs_download
from issuekb.answers.cues import says
from issuekb.answers.network import WORTH_READING, Network, shipped_network
from issuekb.answers.posts import Post, comment_posts, is_bot, opening_post, plain
from issuekb.answers.records import LinkReason, Workaround
from issuekb.answers.replies import Reception, receptions, reports_failure
from issuekb.answers.workarounds.excerpt import excerpt
from issuekb.answers.workarounds.features import ReadPost, context, probability
from issuekb.answers.workarounds.model import Model, shipped_model
from issuekb.config import CommentRef, Curation
from issuekb.reading.blocks import Block, blocks
from issuekb.threads import Thread

_HOPELESS = -4.0
"""A first-stage score from which no context recovers, so the second stage is skipped."""

_UNLIKELY = -2.5
"""A second-stage score that the network all but never lifts to the threshold, so it is not asked."""

_FURTHER = 0.75
"""A thread that has one workaround tends to have more, so others need only this share of the threshold."""

_BODY_HINT = re.compile(
    r"work(?:ed|ing)?[- ]?a?round|(?:got|get) around|mitigat|temporary (?:fix|solution)", re.I
)
_HEADING = re.compile(r"#{1,6} |\*\*[^\n]{1,80}\*\*:?$")
_NOTHING = re.compile(r"[\W_]*(?:none|n/a|no|nothing|unknown|not (?:known|yet|that))(?![a-z-])")


@dataclass(frozen=True)
class _Candidate:
    post: Post
    logit: float
    taken: Reception

    def passes(self, threshold: float) -> bool:
        return probability(self.logit) >= threshold and not self.taken.refuted

    @property
    def rank(self) -> float:
        """Of two workarounds, prefer the one that people stand behind."""
        backing = self.post.by_maintainer or self.taken.endorsed
        return probability(self.logit + 0.5 * log1p(len(self.taken.confirmed_by)) + 0.4 * backing)


def find_workarounds(
    thread: Thread, curation: Curation, model: Model | None = None, network: Network | None = None
) -> tuple[Workaround, ...]:
    """Best first, with repeats left in."""
    if curation.ignores(thread):
        return ()
    posts = comment_posts(thread, curation)
    return workarounds_among(thread, posts, curation, model or shipped_model(), network or shipped_network())


def workarounds_among(
    thread: Thread, posts: Sequence[Post], curation: Curation, model: Model, network: Network
) -> tuple[Workaround, ...]:
    candidates = list(_candidates(thread, posts, curation, model, network))
    has_one = any(each.passes(model.threshold) for each in candidates)
    threshold = model.threshold * (_FURTHER if has_one else 1)
    offered = {each.post.comment_id for each in candidates if each.passes(threshold)}
    found = []
    for candidate in candidates:
        name = CommentRef(thread.ref, candidate.post.comment_id)
        pinned = name in curation.pin
        echoed = candidate.taken.echo_of
        accepted = name.comment_id in offered and not (echoed and echoed.comment_id in offered)
        if name not in curation.hide and (pinned or accepted):
            found.append(_workaround(thread, candidate, model, pinned=pinned))
    return best_first([each for each in found if each])


def best_first(workarounds: Sequence[Workaround]) -> tuple[Workaround, ...]:
    return tuple(sorted(workarounds, key=lambda each: (not each.pinned, -each.score)))


def only_linked(workarounds: Sequence[Workaround]) -> tuple[Workaround, ...]:
    """As the links-only setting leaves them."""
    return tuple(replace(each, link_only="links-only") for each in workarounds)


def _candidates(
    thread: Thread, posts: Sequence[Post], curation: Curation, model: Model, network: Network
) -> Iterator[_Candidate]:
    body = _body_post(thread, curation)
    readings = [ReadPost(post) for post in ([body, *posts] if body else posts)]
    logits = [model.words_score(reading.terms) for reading in readings]
    taken = receptions([each.post for each in readings], [probability(logit) for logit in logits])
    if body:
        # Reports are not in the labels, so the context stage knows nothing about them.
        del readings[0]
        yield _Candidate(body, logits.pop(0), taken.pop(0))
    for at, post in enumerate(posts):
        logit = logits[at]
        if logit > _HOPELESS:
            logit = model.score(context(thread, readings, logits, taken[at], at, model))
            if logits[at] > WORTH_READING and logit > _UNLIKELY:
                logit = (logit + network.score(post)) / 2
            logit += _reactions(post)
        yield _Candidate(post, logit, taken[at])


def _reactions(post: Post) -> float:
    """Set by rule, since the labelled threads have almost no reactions. People also cheer complaints."""
    praise = 0.25 * log1p(post.reacted("+1")) + 0.4 * log1p(post.reacted("heart", "hooray", "rocket"))
    return min(1.0, praise) - 0.7 * log1p(post.reacted("-1", "confused"))


def _body_post(thread: Thread, curation: Curation) -> Post | None:
    """The part of a report where its writer says how they got around the problem."""
    pinned = CommentRef(thread.ref, None) in curation.pin
    if not pinned and (is_bot(thread.author) or not _BODY_HINT.search(thread.body)):
        return None
    own = [block for block in blocks(thread.body) if block.kind != "quote"]
    for at, block in enumerate(own):
        if block.kind in ("prose", "list") and _BODY_HINT.search(block.text):
            words = plain(block.text)
            offered = says(words, "offers_workaround", "worked_around") or _HEADING.match(block.text)
            post = opening_post(thread, _section(own, at), curation)
            empty = not post.blocks[bool(_HEADING.match(block.text)) :] or _NOTHING.match(
                post.prose.partition("\n")[2]
            )
            if offered and not (empty or says(words, "asks_workaround") or reports_failure(post)):
                return post
    return opening_post(thread, own, curation) if pinned else None


def _section(own: Sequence[Block], start: int) -> list[Block]:
    section = [own[start]]
    for block in own[start + 1 : start + 6]:
        if block.kind == "prose" and _HEADING.match(block.text):
            break
        section.append(block)
    return section


def _workaround(thread: Thread, candidate: _Candidate, model: Model, *, pinned: bool) -> Workaround | None:
    post, taken = candidate.post, candidate.taken
    written = "\n".join(block.text for block in post.blocks if block.kind != "log")
    steps = excerpt(post.blocks, model)
    if not steps.text or (not post.by_maintainer and runs_download(written)):
        return None
    risks = cautions(steps.text)
    edited = next((each.updated_at for each in thread.comments if each.id == post.comment_id), None)
    if risks and edited:
        # Whoever vouched before the last edit may have read other steps.
        taken = taken.since(edited)
    vouched = pinned or post.by_maintainer or taken.endorsed or bool(taken.confirmed_by)
    link_only: LinkReason | None = None
    if risks and not vouched:
        link_only = "unconfirmed-risk"
    elif steps.too_long:
        link_only = "too-long"
    return Workaround(
        issue=thread.ref,
        comment_id=post.comment_id,
        url=thread.comment_url(post.comment_id),
        author=post.author.login,
        by_maintainer=post.by_maintainer,
        confirmations=len(taken.confirmed_by),
        score=round(candidate.rank, 4),
        text=steps.text,
        markdown=steps.markdown,
        cautions=risks,
        link_only=link_only,
        partial=steps.has_caveat,
        pinned=pinned,
        endorsed=taken.endorsed,
    )
