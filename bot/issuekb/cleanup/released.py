"""Finds the open issues that a release has fixed, and the requests that one has shipped."""

from issuekb.cleanup.records import Closable, Sign, ground_when_done, sign_of
from issuekb.cleanup.settled import is_last_word
from issuekb.problems.fixes.claims import fails_since
from issuekb.problems.fixes.records import Fix, FixEvidence
from issuekb.problems.fixes.upgrade import upgrade_advice
from issuekb.problems.members import Member
from issuekb.problems.records import Answer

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


def released(issue: Member, answer: Answer) -> Closable | None:
    advice = upgrade_advice(answer, issue.thread)
    if advice is None or advice.kind == "regression" or is_met_since(issue, advice.fix):
        return None
    fix = advice.fix
    strength, signs = _WORTH[fix.evidence][0], [fix_sign(fix)]
    if post := next((each for each in issue.posts if each.comment_id == fix.comment_id), None):
        signs = [sign_of(issue, post, "named the fix"), *(signs if fix.entry else ())]
        strength += _AGAINST_FURTHER_TALK * (not is_last_word(issue, post))
    ground = "shipped" if fix.evidence == "added-entry" else ground_when_done(issue.thread)
    return Closable(issue.thread, ground, strength, tuple(signs), fix=advice)


def fix_sign(fix: Fix) -> Sign:
    return Sign(_WORTH[fix.evidence][1], fix.url, fix.entry or "")


def is_met_since(issue: Member, fix: Fix) -> bool:
    """Closing asks for more than advice does: nobody says "still broken", even without naming a version."""
    return fix.known_since is not None and fails_since(issue.posts, fix.known_since)
