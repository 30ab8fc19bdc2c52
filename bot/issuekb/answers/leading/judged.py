"""Lets the optional judge's choice of comment lead. Pins, hiding and the trust rules come after it."""

from collections.abc import Sequence

from issuekb.answers.advice import advice_from, post_of
from issuekb.answers.assessment import Assessed
from issuekb.answers.members import Member
from issuekb.answers.model import probability, shipped_models
from issuekb.answers.posts import Post
from issuekb.answers.records import KINDS, Advice, AnswerKind
from issuekb.config import CommentRef
from issuekb.matching.matches import Judgement

_KIND_IS_KNOWN = 0.1
"""Below this score as an answer, indexing may not have worked out what kind of answer a comment is."""


def judged_lead(group: Sequence[Member], own_choice: Advice | None, judgement: Judgement) -> Advice | None:
    if own_choice and own_choice.pinned:
        return own_choice
    if judgement.comment is None:
        return None if own_choice and own_choice.comment_id in judgement.offered else own_choice
    if own_choice and own_choice.comment_id == judgement.comment:
        return own_choice
    return next(filter(None, (_chosen(each, judgement.comment) for each in group)), own_choice)


def _chosen(member: Member, comment_id: int) -> Advice | None:
    post = post_of(member, comment_id)
    assessed = next((each for each in member.assessed if each.comment_id == comment_id), Assessed(comment_id))
    if post is None or assessed.refuted or CommentRef(member.thread.ref, comment_id) in member.curation.hide:
        return None
    kind = _kind(member, post, assessed)
    # Only the project can settle what is intended.
    if kind == "explanation" and not post.for_project:
        return None
    return advice_from(member, assessed, kind, probability(assessed.answer))


def _kind(member: Member, post: Post, assessed: Assessed) -> AnswerKind:
    if probability(assessed.answer) >= _KIND_IS_KNOWN:
        return assessed.kind
    return max(zip(shipped_models().network.read(member.thread.title, post).kinds, KINDS, strict=True))[1]
