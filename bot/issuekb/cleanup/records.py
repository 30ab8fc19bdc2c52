"""An entry of the clean-up list, and the evidence for it."""

from dataclasses import dataclass
from typing import Literal

from issuekb.comments.posts import Post
from issuekb.problems.fixes.records import UpgradeAdvice
from issuekb.problems.members import Member
from issuekb.reading.labels import is_request, label_kinds
from issuekb.reading.secrets import mask_secrets
from issuekb.threads import Thread

_LONGEST_QUOTE = 300

Ground = Literal["fixed", "shipped", "answered", "settled", "duplicate"]
"""A bug that was fixed, a request that exists now, a question with an answer, anything else that people have
called finished, or a repeat of another."""


@dataclass(frozen=True)
class Sign:
    """One thing that speaks for closing."""

    says: str
    """Our own words, such as "A maintainer answered"."""
    url: str = ""
    quote: str = ""
    """Users' text with secrets masked. Renderers must still escape it."""


@dataclass(frozen=True)
class Closable:
    """An open issue that could be closed."""

    thread: Thread
    ground: Ground
    strength: float
    """From 0 to 1. It orders the list and is not a probability."""
    signs: tuple[Sign, ...] = ()
    """Strongest first."""
    original: Thread | None = None
    """The issue that it repeats. Always there for a duplicate, and where the fix is that issue's."""
    confidence: float | None = None
    """In the match with the original. None where it is there for another reason, such as a mark."""
    fix: UpgradeAdvice | None = None
    """The release, where one is known."""
    answer_url: str | None = None
    """The comment that settles it."""
    unconfirmed_answer: int | None = None
    """The comment that it rests on, where the reporter has not said that it helped."""

    @property
    def claim(self) -> str:
        """The suggestion in a few words. It holds no users' text but a version."""
        if self.fix:
            done = "shipped" if self.ground == "shipped" else "fixed"
            return f"{done if self.fix.certain else f'possibly {done}'} in {self.fix.version}".capitalize()
        if self.ground == "duplicate" and self.original:
            return f"Repeats {self.original.ref.short(self.thread.repository)}"
        return self.ground.capitalize()


def sign_of(issue: Member, post: Post, did: str) -> Sign:
    """`did` completes "A maintainer ..."."""
    who = "The reporter" if post.by_reporter else "A maintainer" if post.by_maintainer else "A user"
    text = " ".join(mask_secrets(post.text).split())
    quote = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return Sign(f"{who} {did} on {post.created_at[:10]}", issue.thread.comment_url(post.comment_id), quote)


def is_work(thread: Thread) -> bool:
    """It is labelled or planned as something to do, so helping its reporter does not end it."""
    return bool(thread.milestone or label_kinds(thread.labels) & {"bug", "request"})


def ground_when_done(thread: Thread) -> Ground:
    return "shipped" if is_request(thread) else "fixed"
