"""Decides whose words the bot may repeat. Quoting a step lends it the project's authority."""

from issuekb.answers.assessment import Assessed
from issuekb.answers.cautions import cautions, runs_download
from issuekb.answers.posts import Post
from issuekb.answers.quotes import Quote
from issuekb.answers.records import LinkReason


def backing(post: Post, assessed: Assessed) -> tuple[int, bool]:
    """How many people confirmed the post's present words, and whether a maintainer endorsed them.

    Whoever spoke before the last edit may have read other steps. Nothing says when a report's own body was
    edited, so that is never endorsed.
    """
    since = post.edited_at or ""
    endorsed_at = None if post.comment_id is None else assessed.endorsed_at
    confirmations = sum(at >= since for at in assessed.confirmed_by.values())
    return confirmations, endorsed_at is not None and endorsed_at >= since


def withheld_because(quote: Quote, repository: str, *, vouched: bool) -> LinkReason | None:
    """`vouched`: a maintainer wrote, endorsed or pinned it. An outsider's "that worked" is not enough."""
    if not vouched and (cautions(quote.text) or runs_download(quote.text)):
        return "unconfirmed-risk"
    return None if quote.stands_alone else "too-long"
