"""Turns a comment into a sign that a maintainer can check."""

from issuekb.answers.members import Member
from issuekb.answers.posts import Post
from issuekb.reading.secrets import mask_secrets
from issuekb.service.closing.records import Sign

_LONGEST_QUOTE = 300


def sign_of(issue: Member, post: Post, did: str) -> Sign:
    """`did` completes "A maintainer ..."."""
    who = "The reporter" if post.by_reporter else "A maintainer" if post.for_project else "A user"
    text = " ".join(mask_secrets("\n".join(block.text for block in post.blocks)).split())
    quote = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return Sign(f"{who} {did} on {post.created_at[:10]}", issue.thread.comment_url(post.comment_id), quote)
