"""Finds the issues whose own thread ended the matter: someone said so, or a question got its answer."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from issuekb.answers.cues import says
from issuekb.answers.leading.choice import answers_of
from issuekb.answers.members import Member
from issuekb.answers.posts import Post
from issuekb.answers.replies import reports_failure
from issuekb.config import CommentRef
from issuekb.reading.references import references
from issuekb.service.closing import wording
from issuekb.service.closing.decided import is_ours
from issuekb.service.closing.kinds import ground_when_done, is_question, is_work
from issuekb.service.closing.records import Closable, Ground
from issuekb.service.closing.signs import sign_of
from issuekb.threads import Ref, seconds

# Strengths. The reporter knows best whether their problem is over, and the project whether the work is.
_REPORTER_SAYS_CLOSE = 0.92
_PROJECT_SAYS_DONE = 0.8
_USER_SAYS_DONE = 0.55
_ANSWER_HELPED = 0.86
_ANSWER_THANKED = 0.68
_ANSWER_STOOD = 0.5
_FOR_A_SECOND_SIGN = 0.06
_FOR_A_CLEAR_ANSWER = 0.12
"""Times the answer's score."""
_FOR_EACH_ONLOOKER = -0.06
"""Where other users joined in, the reporter no longer speaks for everyone."""
_AGAINST_A_RESERVATION = -0.3
_AGAINST_A_PENDING_CHANGE = -0.27
_AGAINST_A_PLAN = -0.2
_AGAINST_A_BUG_REPORT = -0.15
"""A reporter who got past a fault may leave the fault behind."""

_QUIET_SECONDS = 30 * 86_400
"""A reporter who has not come back for this long has taken the answer."""
_LONGEST_NOD = 4
"""Sentences. A longer reply has something of its own to say."""
_LONGEST_WORD = 6
"""Sentences. In a longer post, "this is fixed" is often about something else."""


def settled(issue: Member, today: str) -> Iterator[Closable]:
    """Only the end of a thread counts: whatever is said after a conclusion, beyond a nod, undoes it."""
    hidden = issue.curation.hide
    for post in _last_words(issue.posts):
        if CommentRef(issue.thread.ref, post.comment_id) not in hidden:
            yield from _declared_over(issue, post)
    if not (is_work(issue.thread) or is_ours(issue)):
        yield from _answered(issue, today)


def stands(issue: Member, comment_id: int | None) -> bool:
    """Whether nothing but nods came after a comment."""
    return any(each.comment_id == comment_id for each in _last_words(issue.posts))


def _last_words(posts: Sequence[Post]) -> Iterator[Post]:
    """From the end, back to the last post that is more than a nod."""
    for post in reversed(posts):
        yield post
        if not _is_nod(post):
            return


def _is_nod(post: Post) -> bool:
    if len(post.sentences) > _LONGEST_NOD or wording.leaves_something(post) or wording.plans_work(post):
        return False
    is_pleased = wording.thanks(post) or wording.says_it_helped(post)
    is_over = wording.says_to_close(post) or wording.says_it_is_done(post)
    return bool(is_pleased or is_over or (post.for_project and wording.assents(post)))


def _declared_over(issue: Member, post: Post) -> Iterator[Closable]:
    thread = issue.thread
    to_close, is_done = wording.says_to_close(post), wording.says_it_is_done(post)
    if not (to_close or is_done) or (not to_close and wording.plans_work(post)):
        return
    if post.by_reporter and not is_work(thread):
        strength = _REPORTER_SAYS_CLOSE if to_close else _PROJECT_SAYS_DONE
    else:
        strength = _PROJECT_SAYS_DONE if post.for_project or post.by_reporter else _USER_SAYS_DONE
    signs = [sign_of(issue, post, "said that it can be closed" if to_close else "said that it is done")]
    later = issue.posts[issue.posts.index(post) + 1 :]
    agreeing = [each for each in later if each.author != post.author and _agrees(each)]
    signs += [sign_of(issue, each, "agreed") for each in agreeing[:1]]
    strength += _FOR_A_SECOND_SIGN * bool(agreeing or (to_close and is_done))
    strength += _AGAINST_A_RESERVATION * (
        wording.leaves_something(post) or len(post.sentences) > _LONGEST_WORD
    )
    # "Feel free to close this" withdraws a report, which the project may still want to act on.
    strength += _AGAINST_A_RESERVATION * (is_work(thread) and not (is_done or post.for_project))
    if is_done and not (to_close or agreeing or _is_merged(issue, post)):
        strength += _AGAINST_A_PENDING_CHANGE * wording.may_be_pending(is_done)
    if post.by_reporter and not (is_done and is_work(thread)):
        strength += _FOR_EACH_ONLOOKER * len(_onlookers(issue)) + _AGAINST_A_PLAN * _has_a_plan(issue)
    ground: Ground = "answered" if is_question(thread) else "settled"
    if is_done and (is_work(thread) or (post.for_project and ground == "settled")):
        ground = ground_when_done(thread)
    yield Closable(thread, ground, strength, tuple(signs), answer_url=signs[0].url)


def _is_merged(issue: Member, post: Post) -> bool:
    thread = issue.thread
    pulls = (*thread.closing_pull_requests, *thread.mentioning_pull_requests)
    named = references(" ".join(block.text for block in post.blocks), thread.repository)
    return any(each.merged_at and Ref(thread.repository, each.number) in named for each in pulls)


def _agrees(post: Post) -> bool:
    return bool(wording.says_it_helped(post) or wording.says_it_is_done(post) or wording.says_to_close(post))


def _answered(issue: Member, today: str) -> Iterator[Closable]:
    thread, ending = issue.thread, list(_last_words(issue.posts))
    if not ending or _has_a_plan(issue) or _someone_else_is_stuck(issue):
        return
    nods = [each for each in ending if each.by_reporter and _is_nod(each)]
    helped = next(filter(wording.says_it_helped, nods), None)
    asked = is_question(thread)
    if not (asked or helped):
        return
    lead = next((each for each in answers_of(issue) if each.comment_id is not None), None)
    answer = next((each for each in issue.posts if lead and each.comment_id == lead.comment_id), None)
    is_proper = lead is not None and lead.kind != "workaround"
    if helped and (asked or is_proper):
        strength, signs = _ANSWER_HELPED, [sign_of(issue, helped, "was satisfied")]
    elif not (answer and is_proper and answer in ending and answer.for_project) or wording.asks(answer):
        return
    elif nods:
        strength, signs = _ANSWER_THANKED, [sign_of(issue, nods[0], "thanked them")]
    elif seconds(today) - seconds(ending[0].created_at) >= _QUIET_SECONDS:
        strength, signs = _ANSWER_STOOD, []
    else:
        return
    if lead and answer:
        signs.insert(0, sign_of(issue, answer, "answered"))
        strength += _FOR_A_CLEAR_ANSWER * (lead.score if is_proper else -1)
    strength += _FOR_EACH_ONLOOKER * len(_onlookers(issue) - {answer.author.login if answer else ""})
    strength += _AGAINST_A_BUG_REPORT * (not asked)
    unconfirmed = answer.comment_id if answer and not helped else None
    yield Closable(
        thread, "answered", strength, tuple(signs), answer_url=signs[0].url, unconfirmed_answer=unconfirmed
    )


def _has_a_plan(issue: Member) -> bool:
    """The project has said that it would like to change something, so the issue may be open for that."""
    return any(each.for_project and wording.plans_work(each) for each in issue.posts)


def _onlookers(issue: Member) -> set[str]:
    return {each.author.login for each in issue.posts if not (each.for_project or each.by_reporter)}


def _someone_else_is_stuck(issue: Member) -> bool:
    """Another user has brought a failure since the project last spoke."""
    since = takewhile(lambda post: not post.for_project, reversed(issue.posts))
    return any(reports_failure(post) or says(post.prose, "errors") for post in since if not post.by_reporter)
