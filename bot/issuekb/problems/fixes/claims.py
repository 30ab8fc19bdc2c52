"""What a thread itself says about its fix: a release, a pull request, or that it is still broken."""

from collections.abc import Sequence
from dataclasses import dataclass

from issuekb.comments.posts import Post
from issuekb.config import Curation
from issuekb.problems.fixes.records import FixEvidence
from issuekb.reading.accounts import may_announce_releases
from issuekb.reading.sentences.reader import read_comment
from issuekb.reading.sentences.records import Says
from issuekb.reading.sentences.targets import (
    fixing_pulls,
    fixing_release,
    says_this_is_fixed,
    tells_of_removal,
)
from issuekb.reading.versions import ANY_VERSION, Version
from issuekb.threads import ACTIONS_LOGIN, Author, Thread

_LONGEST_NOTICE = 2000  # characters; a release notice says it first, and other bots paste whole logs


@dataclass(frozen=True)
class ReleaseClaim:
    version: Version
    evidence: FixEvidence
    comment_id: int | None
    at: str
    promised: bool = False
    """Said of a release that was still to come."""
    vouched: bool = True
    """False for an account that only looks like the project's bot: anyone can register such a name."""
    sentence: str | None = None


def release_claims(thread: Thread, posts: Sequence[Post], curation: Curation) -> list[ReleaseClaim]:
    """What release bots and maintainers said, latest first."""
    claims = [
        ReleaseClaim(
            it.version, "maintainer", post.comment_id, post.created_at, it.is_promised, True, each.text
        )
        for post in _standing(posts)
        for each in post.sentences
        if (it := fixing_release(each, thread.repository))
    ]
    for comment in filter(may_announce_releases, thread.comments):
        vouched = _is_the_projects(comment.author, curation)
        claims += [
            ReleaseClaim(it.version, "release-bot", comment.id, comment.created_at, it.is_promised, vouched)
            for each in read_comment(comment.body[:_LONGEST_NOTICE], thread.repository)
            if (it := fixing_release(each, thread.repository))
        ]
    return sorted(claims, key=lambda claim: claim.at)[::-1]


def named_pulls(thread: Thread, posts: Sequence[Post]) -> dict[int, int | None]:
    """The numbers in a maintainer's "fixed by #12", each with the comment that says so."""
    return {
        number: post.comment_id
        for post in _standing(posts)
        for each in post.sentences
        for number in fixing_pulls(each, thread.repository)
    }


def word_of_fix(posts: Sequence[Post]) -> Post | None:
    """A maintainer's last word that it is fixed, unless someone has met it since."""
    said = [post for post in _standing(posts) if any(map(says_this_is_fixed, post.sentences))]
    return said[-1] if said and not fails_since(posts, said[-1].created_at) else None


def fails_since(posts: Sequence[Post], moment: str) -> bool:
    return any(each.created_at > moment and each.asserts(Says.FAILED) for each in posts)


def disputed(version: Version, posts: Sequence[Post], since: str) -> bool:
    """Whether someone later met the problem on that release or a newer one, or the fix was taken out."""
    for post in (each for each in posts if each.created_at > since):
        if post.by_maintainer and any(map(tells_of_removal, post.sentences)) and not post.asserts(Says.FIXED):
            return True
        said = (each.plain for each in post.sentences if post.asserts(Says.FAILED))
        named = (Version.parse(found["version"]) for each in said for found in ANY_VERSION.finditer(each))
        if any(each and each >= version and each.major == version.major for each in named):
            return True
    return False


def _standing(posts: Sequence[Post]) -> list[Post]:
    """The maintainers' posts, from the last one on in which one of them took something back."""
    own = [each for each in posts if each.by_maintainer]
    return own[max((at for at, each in enumerate(own) if each.asserts(Says.TAKES_BACK)), default=0) :]


def _is_the_projects(author: Author, curation: Curation) -> bool:
    """An app must be installed to comment, and a user's account needs a role in the repository."""
    return author.is_bot or author.login == ACTIONS_LOGIN or curation.is_maintainer(author)
