"""Turns an assessed post into advice: its words, who stands behind them, and whether they may be quoted."""

from collections.abc import Iterator
from itertools import pairwise

from issuekb.comments.assessment import Assessed
from issuekb.comments.model import AnswerKind
from issuekb.comments.posts import Post
from issuekb.comments.quotes import Quote, quote_of
from issuekb.problems.members import Member
from issuekb.problems.records import Advice, Doubt, LinkReason, Standing
from issuekb.reading.blocks import CUT
from issuekb.reading.cautions import cautions
from issuekb.reading.cues import OFFERS, cues_in
from issuekb.reading.errors.ownership import reported_errors
from issuekb.reading.secrets import mask_secrets, may_hold_secret
from issuekb.reading.sentences.asides import goes_on
from issuekb.reading.sentences.records import Says, Sentence
from issuekb.reading.statement import code_spans
from issuekb.reading.steps import named_step
from issuekb.threads import seconds

_SURE = 0.7
"""Below this score, what nobody confirmed is too often a guess or a diagnostic."""
_LATER_CLOSING = 30 * 24 * 60 * 60
"""An issue that stayed open this long after a reply was ended by something else, most often a change."""


def advice_from(member: Member, assessed: Assessed, kind: AnswerKind, score: float) -> Advice | None:
    """None for a post that has no words of its own."""
    thread, post = member.thread, assessed.post
    if not (quote := quote_of(post.with_citations or post.blocks)).text:
        return None
    standing: Standing = (
        "maintainer" if post.by_maintainer else "pinned" if member.pin_holds(post) else "user"
    )
    confirmations = _confirmations(member, assessed)
    is_sure = member.is_pinned(post) or confirmations or score >= _SURE
    return Advice(
        issue=thread.ref,
        comment_id=post.comment_id,
        url=thread.comment_url(post.comment_id),
        author=post.author.login,
        standing=standing,
        confirmations=confirmations,
        score=round(score, 4),
        text=mask_secrets(quote.text),
        markdown=mask_secrets(quote.markdown),
        cautions=cautions(quote.text),
        link_only=_link_reason(quote, standing),
        step=named_step(quote.parts) if standing == "user" else None,
        partial=any(map(_is_caveat, post.sentences)),
        pinned=member.is_pinned(post),
        kind=kind,
        written_at=post.created_at,
        failures=0 if kind == "explanation" else len(assessed.reception.failed_for),
        doubts=(*(() if is_sure else ("unsure",)), *_doubts(member, assessed, quote, kind)),
    )


def _is_caveat(sentence: Sentence) -> bool:
    """A "however" that brings in the remedy is none."""
    cues = cues_in(sentence.plain)
    return "caveat" in cues and not (goes_on(sentence.text) and cues & {*OFFERS, "you_can"})


def _confirmations(member: Member, assessed: Assessed) -> int:
    """Whoever spoke before the last edit may have read other steps."""
    comment, times = assessed.post.comment, assessed.reception.confirmed_by.values()
    if comment is None:
        return sum(at >= (member.thread.edited_at or "") for at in times)
    return sum(not comment.edited_after(at) for at in times)


def _link_reason(quote: Quote, standing: Standing) -> LinkReason | None:
    if may_hold_secret(mask_secrets(quote.markdown)):
        return "secret"
    if standing == "user":
        return "not-vouched"
    return None if quote.stands_alone else "too-long"


def _works_on_anothers_case(member: Member, post: Post) -> bool:
    """Whether it takes its code from an onlooker's own failure just above, and not from the report."""
    above = next((one for one, other in pairwise(member.posts) if other is post), None)
    if not (above and above.by_onlooker and reported_errors("", above.text, "")):
        return False
    return any(each in above.text and each not in member.thread.body for each in code_spans(post.text))


def _doubts(member: Member, assessed: Assessed, quote: Quote, kind: AnswerKind) -> Iterator[Doubt]:
    thread, post = member.thread, assessed.post
    if assessed.reception.failed_for:
        yield "failed-for-some"
    speaks_to_another = post.mentions - {thread.author.login.lower()} or _works_on_anothers_case(member, post)
    is_fragment = quote.parts[0] is CUT or quote.text.endswith(":")
    continues = any("goes_on" in cues_in(each.plain) for each in post.sentences[:1])
    if speaks_to_another or post.has_cue("leans_back") or is_fragment or continues:
        yield "leans-on-thread"
    if any(each.asks for each in post.sentences):
        yield "asks"
    is_done = thread.state == "closed" and thread.state_reason not in ("not_planned", "duplicate")
    ended_later = seconds(thread.closed_at or post.created_at) - seconds(post.created_at) > _LATER_CLOSING
    if is_done and kind != "fixed" and (ended_later or post.asserts(Says.PLANS)):
        yield "may-be-outdated"
