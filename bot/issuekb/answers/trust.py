"""Decides whose words the bot may repeat. Quoting a step lends it the project's authority."""

from issuekb.answers.assessment import Assessed
from issuekb.answers.harmless.project import Project
from issuekb.answers.posts import Post
from issuekb.answers.quotes import Quote
from issuekb.answers.records import LinkReason
from issuekb.reading.secrets import mask_secrets, may_hold_secret


def backing(post: Post, assessed: Assessed) -> tuple[int, bool]:
    """How many people confirmed the post's present words, and whether a maintainer endorsed them.

    Whoever spoke before the last edit may have read other steps. Nothing says when a report's own body was
    edited, so that is never endorsed.
    """
    since = post.edited_at or ""
    endorsed_at = None if post.comment_id is None else assessed.endorsed_at
    confirmations = sum(at >= since for at in assessed.confirmed_by.values())
    return confirmations, endorsed_at is not None and endorsed_at >= since


def withheld_because(quote: Quote, post: Post, project: Project, *, vouched: bool) -> LinkReason | None:
    """`vouched`: a maintainer wrote, endorsed or pinned it. An outsider's "that worked" is not enough."""
    if not quote.stands_alone:
        return "too-long"
    if not vouched:
        # The checks know many patterns, and compiling them would slow every search.
        from issuekb.answers.harmless.comments import objection
        from issuekb.answers.harmless.risk import is_risky

        words = quote.without_cut_marks
        if is_risky(words, project) if post.by_team else objection(words, project):
            return "unconfirmed-risk"
    return "secret" if may_hold_secret(mask_secrets(quote.markdown)) else None
