"""Finds the issues whose own thread ended the matter: someone said so, or a question got its answer."""

from collections.abc import Iterator, Sequence

from issuekb.cleanup.records import Closable, Ground, ground_when_done, is_work, sign_of
from issuekb.comments.posts import Post
from issuekb.problems.members import Member
from issuekb.problems.records import Answer
from issuekb.reading.labels import is_question
from issuekb.reading.sentences.records import Says
from issuekb.reading.sentences.targets import says_this_is_fixed
from issuekb.threads import seconds

# Strengths. The reporter knows best whether their problem is over, and a maintainer whether the work is.
_SAYS_CLOSE = 0.9
_SAYS_FIXED = 0.7
_ANSWER_HELPED = 0.8
_ANSWER_STOOD = 0.5
_FOR_EACH_ONLOOKER = -0.08
"""Where other users joined in, the reporter no longer speaks for everyone."""
_AGAINST_OPEN_WORK = -0.3
"""A reporter can withdraw a report that the project still wants to act on."""
_AGAINST_A_PENDING_CHANGE = -0.3
"""On an open issue, "fixed by #12" usually means under review: merging would have closed it."""
_QUIET_SECONDS = 30 * 86_400
"""A reporter who has not come back for this long has taken the answer."""
_LONGEST_WORD = 4
"""Sentences. A longer post has more to say than that it is over."""
_OVER = (Says.THANKS, Says.WORKED, Says.CLOSE, Says.FIXED)


def is_kept_open(issue: Member) -> bool:
    """Someone reopened it or said to keep it, or it is the maintainers' own list of things to do."""
    thread = issue.thread
    is_list = issue.curation.is_maintainer(thread.author) and "- [ ] " in thread.body
    said = [it for it in issue.posts if not it.by_onlooker and it.asserts(Says.KEEP_OPEN)]
    is_overruled = said and any(
        it.by_maintainer and it.asserts(Says.CLOSE) and it.created_at > said[-1].created_at
        for it in issue.posts
    )
    return thread.state_reason == "reopened" or is_list or bool(said and not is_overruled)


def settled(issue: Member, answer: Answer, today: str) -> Iterator[Closable]:
    """Only the end of a thread counts: whatever is said after a conclusion, beyond a nod, undoes it."""
    for post in _last_words(issue.posts):
        if _is_nod(post) and not post.by_onlooker:
            yield from _declared_over(issue, post)
    yield from _answered(issue, answer, today)


def is_last_word(issue: Member, post: Post) -> bool:
    return post in _last_words(issue.posts)


def _last_words(posts: Sequence[Post]) -> Iterator[Post]:
    """From the end, back to the last post that is more than a nod."""
    for post in reversed(posts):
        yield post
        if not _is_nod(post):
            return


def _is_nod(post: Post) -> bool:
    is_brief = len(post.sentences) <= _LONGEST_WORD and not any(each.asks for each in post.sentences)
    leaves_something = post.asserts(Says.FAILED, Says.PLANS) or post.has_cue("proposes", "names_workaround")
    return is_brief and post.asserts(*_OVER) and not leaves_something


def _declared_over(issue: Member, post: Post) -> Iterator[Closable]:
    thread, to_close = issue.thread, post.asserts(Says.CLOSE)
    fixed = [each for each in post.sentences if says_this_is_fixed(each)]
    if not (to_close or fixed):
        return
    sign = sign_of(issue, post, "said that it can be closed" if to_close else "said that it is done")
    strength = _SAYS_CLOSE if to_close else _SAYS_FIXED
    merged = {
        it.number for it in (*thread.closing_pull_requests, *thread.mentioning_pull_requests) if it.merged_at
    }
    if not to_close and any(ref.number not in merged for each in fixed for ref in each.refs):
        strength += _AGAINST_A_PENDING_CHANGE
    if not post.by_maintainer:
        strength += _FOR_EACH_ONLOOKER * _onlookers(issue) + _AGAINST_OPEN_WORK * _is_taken_on(issue)
    ground: Ground = "answered" if is_question(thread) else "settled"
    if fixed and (is_work(thread) or (post.by_maintainer and ground == "settled")):
        ground = ground_when_done(thread)
    yield Closable(thread, ground, strength, (sign,), answer_url=sign.url)


def _answered(issue: Member, answer: Answer, today: str) -> Iterator[Closable]:
    thread, lead = issue.thread, answer.lead
    post = next((each for each in issue.posts if lead and each.comment_id == lead.comment_id), None)
    if not (lead and post and is_last_word(issue, post)) or lead.kind == "workaround" or _is_taken_on(issue):
        return
    later = issue.posts[issue.posts.index(post) + 1 :]
    helped = next((each for each in later if each.by_reporter and each.asserts(Says.WORKED)), None)
    is_quiet = later or seconds(today) - seconds(post.created_at) >= _QUIET_SECONDS
    if not (helped or (is_question(thread) and lead.is_vouched and is_quiet and "asks" not in lead.doubts)):
        return
    signs = (sign_of(issue, post, "answered"), *([sign_of(issue, helped, "was satisfied")] if helped else []))
    strength = (_ANSWER_HELPED if helped else _ANSWER_STOOD) + _FOR_EACH_ONLOOKER * _onlookers(issue, post)
    unconfirmed = None if helped else post.comment_id
    yield Closable(thread, "answered", strength, signs, answer_url=lead.url, unconfirmed_answer=unconfirmed)


def _is_taken_on(issue: Member) -> bool:
    """The project opened it, labelled it as work, or said that it would like to change something."""
    plans = any(each.by_maintainer and each.asserts(Says.PLANS) for each in issue.posts)
    return plans or is_work(issue.thread) or issue.curation.is_maintainer(issue.thread.author)


def _onlookers(issue: Member, answer: Post | None = None) -> int:
    users = {each.author for each in issue.posts if each.by_onlooker}
    return len(users - ({answer.author} if answer else set()))
