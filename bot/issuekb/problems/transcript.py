"""A thread as its reader sees it: every post in order, with who wrote it."""

from dataclasses import dataclass

from issuekb.config import CommentRef, Config
from issuekb.reading.accounts import is_bot
from issuekb.reading.markdown import standing
from issuekb.reading.secrets import mask_secrets
from issuekb.threads import Comment, Thread


@dataclass(frozen=True)
class ShownPost:
    """The report or one comment."""

    comment_id: int | None
    url: str
    author: str
    created_at: str
    marks: tuple[str, ...]
    """Our own words, such as "maintainer" or "hidden"."""
    text: str
    """Users' Markdown with secrets masked, less what GitHub does not show or shows struck out."""


def transcript(config: Config, thread: Thread) -> list[ShownPost]:
    """The report comes first."""
    curation = config.curation

    def shown(post: Thread | Comment) -> ShownPost:
        comment, author = post if isinstance(post, Comment) else None, post.author
        comment_id = comment.id if comment else None
        ref = CommentRef(thread.ref, comment_id)
        marks = {
            "reporter": comment and author.login == thread.author.login != "ghost",
            "maintainer": curation.is_maintainer(author),
            "bot": is_bot(author),
            "pinned": ref in curation.pin or (comment and comment.pinned),
            "hidden": ref in curation.hide or (comment and comment.minimized),
        }
        return ShownPost(
            comment_id=comment_id,
            url=thread.comment_url(comment_id),
            author=author.login,
            created_at=post.created_at,
            marks=tuple(name for name, holds in marks.items() if holds),
            text=mask_secrets(standing(post.body)).strip("\n").rstrip(),
        )

    return [shown(thread), *map(shown, thread.comments)]
