"""Turns an assessed post into advice: its words, who stands behind them, and whether they may be quoted."""

from collections.abc import Iterator
from math import log1p

from issuekb.answers.assessment import Assessed
from issuekb.answers.cautions import cautions
from issuekb.answers.members import Member
from issuekb.answers.model import probability
from issuekb.answers.posts import Post, opening_post
from issuekb.answers.quotes import quote_of
from issuekb.answers.records import Advice, AnswerKind
from issuekb.answers.trust import backing, withheld_because
from issuekb.answers.workarounds.body import body_post
from issuekb.config import CommentRef
from issuekb.reading.blocks import blocks
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.withdrawn import without_struck

_PER_CONFIRMATION = 0.5
_FOR_A_MAINTAINER = 0.4
"""Added to the log odds: of two pieces of advice, prefer the one that people stand behind."""


def unhidden(member: Member) -> Iterator[tuple[Assessed, bool]]:
    """The assessed posts and the pinned ones, less the hidden. Each comes with whether the config pins it."""
    ref, curation = member.thread.ref, member.curation
    pinned = [each.comment_id for each in curation.pin if each.issue == ref]
    known = {each.comment_id: each for each in member.assessed}
    on_github = [each.id for each in member.thread.comments if each.pinned]
    for comment_id in dict.fromkeys([*known, *pinned, *on_github]):
        if CommentRef(ref, comment_id) not in curation.hide:
            yield known.get(comment_id) or Assessed(comment_id), comment_id in pinned


def post_of(member: Member, comment_id: int | None) -> Post | None:
    thread, curation = member.thread, member.curation
    if comment_id is not None:
        return next((each for each in member.posts if each.comment_id == comment_id), None)
    whole = (block for block in blocks(without_struck(thread.body)) if block.kind != "quote")
    return body_post(thread, curation) or opening_post(thread, whole, curation)


def backed_score(member: Member, assessed: Assessed, logit: float) -> float:
    if (post := post_of(member, assessed.comment_id)) is None:
        return 0
    confirmations, endorsed = backing(post, assessed)
    by_project = post.for_project or endorsed
    return probability(logit + _PER_CONFIRMATION * log1p(confirmations) + _FOR_A_MAINTAINER * by_project)


def advice_from(member: Member, assessed: Assessed, kind: AnswerKind, score: float) -> Advice | None:
    thread, post = member.thread, post_of(member, assessed.comment_id)
    if post is None or not (quote := quote_of(post.with_citations or post.blocks)).text:
        return None
    pinned = post.pinned or CommentRef(thread.ref, post.comment_id) in member.curation.pin
    confirmations, endorsed = backing(post, assessed)
    # Nothing says when a pin was made, so it may have been for other words than an edited post has now.
    vouched = (pinned and not post.edited_at) or endorsed or post.by_maintainer
    return Advice(
        issue=thread.ref,
        comment_id=post.comment_id,
        url=thread.comment_url(post.comment_id),
        author=post.author.login,
        by_maintainer=post.for_project,
        confirmations=confirmations,
        score=round(score, 4),
        text=mask_secrets(quote.text),
        markdown=mask_secrets(quote.markdown),
        cautions=cautions(quote.text),
        link_only=withheld_because(quote, post, member.project, vouched=vouched),
        partial=quote.has_caveat,
        pinned=pinned,
        endorsed=endorsed,
        kind=kind,
        written_at=post.created_at,
        failures=assessed.failures,
    )
