"""Picks the leading answer of a thread, and of a group."""

from collections.abc import Iterable, Iterator, Sequence

from issuekb.answers.advice import advice_from, post_of, unhidden
from issuekb.answers.assessment import Assessed
from issuekb.answers.members import Member
from issuekb.answers.model import probability
from issuekb.answers.posts import Post
from issuekb.answers.records import Advice

THRESHOLD = 0.43
"""Chosen on the labels outside held-out/, for five right answers in six."""
_PLAIN_WORKAROUND = 0.8
_CONFIRMED_WORKAROUND = 0.45
"""The labels come from trackers whose maintainers answer. Elsewhere users help each other, so a step that is
plainly a workaround, or that worked for someone, leads even where the answer model doubts it."""
_IN_ITS_OWN_THREAD = 0.35
"""Added to an answer's score, since a reply in another report of the group is often about that one."""
_QUOTABLE = 0.15
"""Added likewise, since words are more use than a link."""
_MOST_LATER_WORDS = 8
"""An explanation after which the project wrote more comments than this was not its settled word."""


def may_answer(assessed: Assessed) -> bool:
    needed = _CONFIRMED_WORKAROUND if assessed.confirmed_by or assessed.endorsed_at else _PLAIN_WORKAROUND
    is_step = probability(assessed.workaround) >= needed and not assessed.echo_of
    return not assessed.refuted and (probability(assessed.answer) >= THRESHOLD or is_step)


def answers_of(member: Member) -> list[Advice]:
    """Every post that could lead, best first."""
    found = list(_candidates(member))
    return sorted(
        found, key=lambda each: (each.pinned, not _is_outdated(each, found), _worth(each)), reverse=True
    )


def leading_answer(group: Sequence[Member]) -> Advice | None:
    """The first member is the issue that was asked about."""
    own = group[0].thread.ref
    leads = [each for member in group for each in answers_of(member)[:1]]

    shipped = [each for each in leads if each.kind == "fixed"]

    def standing(each: Advice) -> tuple[bool, bool, float]:
        score = _worth(each) + _IN_ITS_OWN_THREAD * (each.issue == own)
        return each.pinned, not _is_outdated(each, shipped), score

    return max(leads, key=standing, default=None)


def _worth(advice: Advice) -> float:
    return advice.score + _QUOTABLE * (advice.link_only is None)


def _candidates(member: Member) -> Iterator[Advice]:
    for assessed, pinned in unhidden(member):
        if not (pinned or may_answer(assessed) or _pinned_on_github(member, assessed)):
            continue
        post, kind = post_of(member, assessed.comment_id), assessed.kind
        if probability(assessed.answer) < THRESHOLD and may_answer(assessed):
            kind = "workaround"
        if post is None or (kind == "explanation" and not (post.pinned or pinned or _settles(post, member))):
            continue
        if advice := advice_from(member, assessed, kind, probability(assessed.answer)):
            yield advice


def _settles(post: Post, member: Member) -> bool:
    """Only the project can settle what is intended."""
    later = sum(each.for_project and each.created_at > post.created_at for each in member.posts)
    return post.for_project and later <= _MOST_LATER_WORDS


def _pinned_on_github(member: Member, assessed: Assessed) -> bool:
    return any(each.pinned and each.id == assessed.comment_id for each in member.thread.comments)


def _is_outdated(advice: Advice, others: Iterable[Advice]) -> bool:
    """A refusal or a workaround gives way to a later word that there is now a proper way."""
    return advice.kind in ("workaround", "explanation") and any(
        each.kind in ("fixed", "solution") and each.written_at > advice.written_at and each.score >= THRESHOLD
        for each in others
    )
