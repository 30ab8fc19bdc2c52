"""Finds the open issues that a release has fixed, and the requests that one has shipped."""

from issuekb.answers.fixes.finder import FixFinder
from issuekb.answers.fixes.records import Fix, FixEvidence
from issuekb.answers.fixes.upgrade import upgrade_advice
from issuekb.answers.members import Member
from issuekb.answers.records import Answer
from issuekb.answers.replies import reports_failure
from issuekb.service.closing.kinds import ground_when_done
from issuekb.service.closing.records import Closable, Sign
from issuekb.service.closing.settled import stands
from issuekb.service.closing.signs import sign_of
from issuekb.service.closing.wording import leaves_something

_WORTH: dict[FixEvidence, tuple[float, str]] = {
    "maintainer": (0.9, "A maintainer named the release"),
    "release-bot": (0.8, "A release bot named the release"),
    "changelog": (0.7, "The changelog cites it"),
    "release-notes": (0.7, "The release notes cite it"),
    "added-entry": (0.65, "A later release adds what it asks for"),
    "milestone": (0.6, "Its milestone has been released"),
    "mention": (0.4, "A released pull request names it"),
    "similar-entry": (0.4, "A later release changes the same attribute"),
}
"""A changelog also cites the issues that a change only begins on, so a person's word counts for more."""
_AGAINST_FURTHER_TALK = -0.35
"""The thread went on after the release was named, which it seldom does when all is well."""


def released(issue: Member, finder: FixFinder) -> Closable | None:
    thread = issue.thread
    status = finder.status(thread, issue.posts, issue.facts, issue.version)
    answer = Answer(thread.ref, fixed_in=status.fixed_in, possibly_fixed_in=status.possibly_fixed_in)
    advice = upgrade_advice(answer, thread)
    if advice is None or advice.kind == "regression" or fails_since(issue, advice.fix, finder):
        return None
    fix = advice.fix
    strength, signs = _WORTH[fix.evidence][0], [fix_sign(fix)]
    if post := next((each for each in issue.posts if each.comment_id == fix.comment_id), None):
        signs = [sign_of(issue, post, "named the fix"), *(signs if fix.entry else ())]
        strength += _AGAINST_FURTHER_TALK * (leaves_something(post) or not stands(issue, post.comment_id))
    ground = "shipped" if fix.evidence == "added-entry" else ground_when_done(thread)
    return Closable(thread, ground, strength, tuple(signs), fix=advice)


def fix_sign(fix: Fix) -> Sign:
    return Sign(_WORTH[fix.evidence][1], fix.url, fix.entry or "")


def fails_since(issue: Member, fix: Fix, finder: FixFinder) -> bool:
    """Whether someone says "still broken" after the release, even without naming a version."""
    dates = [each.date for version, each in finder.changelog.releases.items() if str(version) == fix.version]
    dates += [each.created_at for each in issue.thread.comments if each.id == fix.comment_id]
    since = max(filter(None, dates), default=None)
    return since is not None and any(
        each.created_at > since and reports_failure(each) for each in issue.posts
    )
