"""What a thread itself says about its fix: a release, a pull request, or that it is still broken."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from issuekb.answers.fixes.records import FixEvidence
from issuekb.answers.fixes.wording import named_pulls, named_releases
from issuekb.answers.posts import Post, is_bot
from issuekb.answers.replies import reports_failure
from issuekb.config import Curation
from issuekb.reading.versions import ANY_VERSION, Version
from issuekb.threads import ACTIONS_LOGIN, Author, Comment, Thread

_LONGEST_NOTICE = 2000  # characters; a release notice says it first, and other bots paste whole logs
_BOT_ACCOUNT = re.compile(r"bot\d{0,3}$|^bot[-_]|[-_](?:ci|automation|releaser?|releases)$", re.IGNORECASE)
# The words of release tools, which outlive a bot's account when that is deleted.
_NOTICE = re.compile(r"\W{0,3}(?::\w+: )?This (?:[a-z]+ )?has been (?:released|resolved) in ")
_QUOTED_LINE = re.compile(r"^ {0,3}>.*", re.MULTILINE)


@dataclass(frozen=True)
class Claim:
    version: Version
    evidence: FixEvidence
    comment_id: int | None
    at: str
    promised: bool = False
    """Said of a release that was still to come."""
    vouched: bool = True
    """False for an account that only looks like the project's bot: anyone can register such a name."""


def release_claims(thread: Thread, posts: Sequence[Post], curation: Curation) -> list[Claim]:
    """What release bots and maintainers said, latest first."""
    claims = [
        Claim(version, "maintainer", post.comment_id, post.created_at, promised)
        for post in posts
        if post.for_project
        for version, promised in named_releases(_text(post), thread.repository)
    ]
    for comment in filter(_is_automated, thread.comments):
        text = _QUOTED_LINE.sub("", comment.body[:_LONGEST_NOTICE])
        vouched = _is_the_projects(comment.author, curation)
        claims += [
            Claim(version, "release-bot", comment.id, comment.created_at, promised, vouched)
            for version, promised in named_releases(text, thread.repository)
        ]
    return sorted(claims, key=lambda claim: claim.at)[::-1]


def fixing_pulls(thread: Thread, posts: Sequence[Post]) -> dict[int, int | None]:
    """The numbers in a maintainer's "fixed by #12", each with the comment that says so."""
    return {
        number: post.comment_id
        for post in posts
        if post.for_project
        for number in named_pulls(_text(post), thread.repository)
    }


def disputed(version: Version, posts: Sequence[Post], since: str) -> bool:
    """Whether someone later met the problem on that release or a newer one."""
    for post in posts:
        if post.created_at > since and reports_failure(post):
            named = (Version.parse(found["version"]) for found in ANY_VERSION.finditer(post.prose))
            if any(each and each >= version and each.major == version.major for each in named):
                return True
    return False


def _is_automated(comment: Comment) -> bool:
    author = comment.author
    by_name = is_bot(author) or author.login == ACTIONS_LOGIN or _BOT_ACCOUNT.search(author.login)
    return comment.is_evidence and bool(by_name or (author.login == "ghost" and _NOTICE.match(comment.body)))


def _is_the_projects(author: Author, curation: Curation) -> bool:
    """An app must be installed to comment, and a user's account needs a role in the repository."""
    return author.is_bot or author.login == ACTIONS_LOGIN or curation.is_maintainer(author)


def _text(post: Post) -> str:
    return "\n".join(block.text for block in post.blocks if block.kind in ("prose", "list"))
