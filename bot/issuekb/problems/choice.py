"""Picks the one comment that answers a problem, and lists its workarounds. Nothing else chooses an answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from math import log1p

from issuekb.comments.assessment import Assessed
from issuekb.comments.model import AnswerKind
from issuekb.comments.posts import Post
from issuekb.matching.matches import Judgement
from issuekb.problems.advice import advice_from
from issuekb.problems.fixes.records import FixStatus
from issuekb.problems.members import Member
from issuekb.problems.records import Advice
from issuekb.problems.sharing import Source
from issuekb.reading.sentences.records import Says
from issuekb.reading.terms import words

ANSWER = 0.52
"""The chance from which a comment may lead. Chosen on the labels outside held-out/."""
STEP = 0.35
"""The same for the list of workarounds."""
_FURTHER_STEP = 0.75
"""A thread that has one workaround tends to have more, so others need only this share of that."""
_PLAIN_STEP, _CONFIRMED_STEP = 0.8, 0.45
"""The labels come from trackers whose maintainers answer. Elsewhere users help each other, so a user's step
that is plainly one, or any step that worked for someone, leads even where it is doubted as an answer."""
_FROM_ANOTHER_REPORT = 0.7
"""What a reply in another report of the group needs, since it is often about that one."""
_CROWD = 2
"""Other users who have commented."""
_MOST_LATER_WORDS = 8
"""An explanation after which maintainers wrote more comments than this was not their settled word."""

# Added to a score, when candidates are compared.
_IN_THE_HOME_ISSUE = 0.35
_VOUCHED = 0.35
_PER_CONFIRMATION = 0.1
_PER_REACTION = 0.04
_PRAISE, _BLAME = ("+1", "heart", "hooray", "rocket"), ("-1", "confused")


def leading_answer(
    sources: Sequence[Source], status: FixStatus, judgement: Judgement | None = None
) -> Advice | None:
    """The first source is the home issue. A judge's choice stands in for our score, and for nothing else."""
    chosen = judgement.comment if judgement else None
    found = [
        (advice, _worth(advice, each.post) + _IN_THE_HOME_ISSUE * (source is sources[0]))
        for source in sources
        for each in source.member.assessed
        if (advice := _candidate(source, each, status, judgement, is_home=source is sources[0]))
    ]

    def order(entry: tuple[Advice, float]) -> tuple[bool, bool, bool, float]:
        advice, worth = entry
        is_chosen = chosen is not None and advice.comment_id == chosen
        return advice.pinned, is_chosen, not _is_outdated(advice, (each for each, _ in found)), worth

    return max(found, key=order)[0] if found else None


def _candidate(
    source: Source, assessed: Assessed, status: FixStatus, judgement: Judgement | None, *, is_home: bool
) -> Advice | None:
    member, name = source.member, assessed.post.comment_id
    is_chosen = bool(judgement and name is not None and name == judgement.comment)
    is_passed_over = judgement and judgement.comment is None and name in judgement.offered
    if not (member.is_pinned(assessed.post) or is_chosen or (may_answer(assessed) and not is_passed_over)):
        return None
    advice = advice_from(member, assessed, _kind(assessed, is_chosen), assessed.answer)
    if advice is None or not source.lends(advice):
        return None
    if not (advice.pinned or _stands(member, assessed, advice, status)):
        return None
    if not (advice.pinned or is_chosen) and _is_side_remark(member, assessed, advice):
        return None
    if is_chosen:
        return replace(advice, doubts=tuple(each for each in advice.doubts if each != "unsure"))
    if is_home or advice.pinned:
        return advice
    is_general = _speaks_to_all(assessed, advice)
    return replace(advice, doubts=(*advice.doubts, "from-another-report")) if is_general else None


def workarounds_of(member: Member) -> tuple[Advice, ...]:
    """Best first, with repeats left in."""
    standing = [each for each in member.assessed if not each.reception.refutation]
    needed = STEP * (_FURTHER_STEP if any(each.step >= STEP for each in standing) else 1)
    offered = [each.post for each in standing if each.step >= needed]
    found = (
        (advice_from(member, each, "workaround", each.step), each.post)
        for each in member.assessed
        if (member.is_pinned(each.post) and each.kind in ("workaround", "solution"))
        or (each.post in offered and each.reception.echo_of not in offered)
    )
    ranked = [(advice.pinned, _worth(advice, post), advice) for advice, post in found if advice]
    return tuple(advice for *_, advice in sorted(ranked, key=lambda each: each[:2], reverse=True))


def may_answer(assessed: Assessed) -> bool:
    taken = assessed.reception
    is_step = assessed.step >= (_CONFIRMED_STEP if taken.confirmed_by else _PLAIN_STEP) and not taken.echo_of
    return assessed.answer >= ANSWER or (
        is_step and bool(taken.confirmed_by or not assessed.post.by_maintainer)
    )


def every_comment(sources: Sequence[Source]) -> Iterator[tuple[Member, Assessed]]:
    """The likeliest answer first, however poor, for a maintainer or a judge to choose among."""
    found = [(source.member, each) for source in sources for each in source.member.assessed]
    yield from sorted(
        found, key=lambda it: (max(it[1].answer, it[1].step), it[1].post.by_maintainer), reverse=True
    )


def _kind(assessed: Assessed, is_chosen: bool) -> AnswerKind:
    is_only_a_step = assessed.answer < ANSWER and may_answer(assessed)
    return (
        "workaround" if is_only_a_step and not (is_chosen and assessed.post.by_maintainer) else assessed.kind
    )


def _stands(member: Member, assessed: Assessed, advice: Advice, status: FixStatus) -> bool:
    """Whether it still holds, and tells a stranger something that the status does not."""
    post = assessed.post
    # "It still fails" says nothing against the reason why it does.
    if assessed.reception.withdrawn or (assessed.reception.refutation and advice.kind != "explanation"):
        return False
    later = [each for each in member.posts if each.by_maintainer and each.created_at > post.created_at]
    if advice.kind == "explanation":
        # Only a maintainer can settle what is intended, and a refusal is void once the thing has shipped.
        is_musing = member.thread.state == "open" and "unsure" in advice.doubts and post.has_cue("hedges")
        return post.by_maintainer and len(later) <= _MOST_LATER_WORDS and not (is_musing or status.fixed_in)
    if advice.kind == "fixed":
        # A release is named by the status, which weighs it against the records. This must say what is new.
        names_something = any("CODE" in each.plain for each in post.sentences) or post.has_block("code")
        is_on_topic = not set(words(member.thread.title)).isdisjoint(words(advice.text))
        is_refuted = post.asserts(Says.FIXED) and any(each.asserts(Says.TAKES_BACK) for each in later)
        return post.by_maintainer and (names_something or is_on_topic) and not is_refuted
    # Something ended the issue long afterwards, and we cannot say what.
    return not (
        advice.kind == "workaround" and "may-be-outdated" in advice.doubts and not status.has_word_of_fix
    )


def _is_side_remark(member: Member, assessed: Assessed, advice: Advice) -> bool:
    """Once others have joined in, a reply is often about their cases, which a stranger has not seen."""
    if "unsure" not in advice.doubts or assessed.post.has_cue("offers_workaround", "for_others"):
        return False
    earlier = takewhile(lambda each: each is not assessed.post, member.posts if advice.comment_id else ())
    onlookers = {each.author for each in earlier if each.by_onlooker}
    return len(onlookers) >= _CROWD or bool({"leans-on-thread", "asks"} & set(advice.doubts))


def _speaks_to_all(assessed: Assessed, advice: Advice) -> bool:
    """Whether a reply in another report is about the problem, and not a note to that one reporter."""
    is_personal = assessed.post.has_cue("their_case", "assents") or {"leans-on-thread", "asks"} & set(
        advice.doubts
    )
    # An explanation or a solution there answers that reporter's own question.
    is_backed = advice.confirmations > 0 or (advice.is_vouched and advice.kind in ("workaround", "fixed"))
    return is_backed and not is_personal and max(assessed.answer, assessed.step) >= _FROM_ANOTHER_REPORT


def _worth(advice: Advice, post: Post) -> float:
    reactions = dict(post.comment.reactions) if post.comment else {}
    praise, blame = (log1p(sum(reactions.get(name, 0) for name in names)) for names in (_PRAISE, _BLAME))
    backing = _VOUCHED * advice.is_vouched + _PER_CONFIRMATION * log1p(advice.confirmations)
    return advice.score + backing + _PER_REACTION * (praise - 2 * blame)


def _is_outdated(advice: Advice, others: Iterable[Advice]) -> bool:
    """A refusal or a workaround gives way to a maintainer's later word that there is now a proper way."""
    return advice.kind in ("workaround", "explanation") and any(
        each.kind in ("fixed", "solution") and each.is_vouched and each.written_at > advice.written_at
        for each in others
        if each.issue == advice.issue or each.kind == "fixed"
    )
