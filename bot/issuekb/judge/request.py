"""Puts a report and its candidates before the judge, as they stood at one moment."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from issuekb.comments.posts import Post
from issuekb.config import CommentRef, Config, Curation
from issuekb.judge.excerpts import excerpt, report_of, title_of
from issuekb.problems.choice import every_comment
from issuekb.problems.known import KnownProblems
from issuekb.problems.members import Member
from issuekb.problems.sharing import Source
from issuekb.reading.boilerplate import Boilerplate
from issuekb.reading.versions import reported_version
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

# In characters. With five candidates a request comes to about 2,500 tokens, which a small local model holds.
_FOR_THE_REPORT = 1500
_FOR_A_CANDIDATE = 620
_FOR_ITS_COMMENTS = 720
_FOR_ONE_COMMENT = 380
_LEAST_FOR_A_COMMENT = 120
_MOST_COMMENTS = 3
_FOR_A_NAMED_COMMENT = 900
_WORTH_OFFERING = 0.1

_Excerpt = tuple[Post, str]


@dataclass(frozen=True)
class JudgeRequest:
    """One request's content."""

    report: Ref
    message: str
    """JSON, so that no text in it can pass for another issue or for our own words."""
    offered: Mapping[Ref, tuple[int, ...]]
    """Each candidate, with the comments among which the judge may choose."""
    known_until: Mapping[Ref, str]
    """For each, the time of the last event that its description may rest on."""

    def name(self, candidate: Ref) -> str:
        return candidate.short(self.report.repository)


class RequestWriter:
    def __init__(self, store: Store, curation: Curation) -> None:
        self._store, self._curation = store, curation
        self._boilerplate = cache(Derived(store).boilerplate)

    def write(
        self,
        report: Thread,
        candidates: Sequence[Ref],
        moment: str | None = None,
        comments: Sequence[CommentRef] = (),
    ) -> JudgeRequest:
        """The candidates go oldest first, so that their order tells nothing of their scores."""
        members = sorted((self._member(ref, moment) for ref in candidates), key=_age)
        offered, known_until, described = {}, {}, []
        for each in members:
            successor = self._successor(each, report, candidates, moment)
            read = [each, *filter(None, [successor])]
            listed = dict(self._named(comments, moment) if comments else _with_room(_likeliest(read)))
            offered[each.thread.ref] = tuple(listed)
            known_until[each.thread.ref] = max(_last_event(one.thread) for one in read)
            described.append(
                {
                    "id": each.thread.ref.short(report.repository),
                    **self._described(each.thread, _FOR_A_CANDIDATE),
                    "state": _state(each, successor),
                    "comments": [_comment(post, text) for post, text in listed.values()],
                }
            )
        older = ",\n".join(map(_json, described))
        version = reported_version(report.report, report.repository)
        own = _json(self._described(report, _FOR_THE_REPORT) | ({"version": str(version)} if version else {}))
        return JudgeRequest(
            report.ref, f'{{"report":{own},\n"candidates":[\n{older}]}}', offered, known_until
        )

    def _named(self, comments: Sequence[CommentRef], moment: str | None) -> list[tuple[int, _Excerpt]]:
        threads = [(self._member(each.issue, moment), each.comment_id) for each in comments]
        posts = (post for member, name in threads for post in member.posts if post.comment_id == name)
        return _in_order([(post, _words(post, _FOR_A_NAMED_COMMENT)) for post in posts])

    def _described(self, thread: Thread, room: int) -> dict[str, str]:
        since, opened = self._boilerplate(thread.repository), thread.created_at
        return {"opened": _day(opened), **report_of(thread, Boilerplate(since, opened), room)}

    def _member(self, ref: Ref, moment: str | None) -> Member:
        return KnownProblems(self._store, Config(curation=self._curation), moment).member(ref)

    def _successor(
        self, candidate: Member, report: Thread, candidates: Sequence[Ref], moment: str | None
    ) -> Member | None:
        """The issue in whose favour a candidate was closed. The answer is usually there."""
        target = candidate.redirect.target if candidate.redirect else None
        if target is None or target != Ref(candidate.thread.repository, target.number):
            return None
        thread = None if target in (report.ref, *candidates) else self._store.thread(target)
        if thread is None or self._curation.ignores(thread) or (moment and thread.created_at >= moment):
            return None
        return self._member(target, moment)


def _age(candidate: Member) -> tuple[str, Ref]:
    return candidate.thread.created_at, candidate.thread.ref


def _state(candidate: Member, successor: Member | None) -> str:
    thread = candidate.thread
    if thread.state != "closed":
        return "open"
    words = ["closed", _day(thread.closed_at or "")]
    if candidate.redirect:
        words.append(f"in favour of {candidate.redirect.target.short(thread.repository)}")
        words += [f"({title_of(successor.thread)})"] if successor else []
    elif thread.state_reason == "not_planned":
        words.append("as not planned")
    return " ".join(filter(None, words))


def _with_room(likeliest: Sequence[Post]) -> list[tuple[int, _Excerpt]]:
    room, chosen = _FOR_ITS_COMMENTS, []
    for post in likeliest[:_MOST_COMMENTS]:
        if room >= _LEAST_FOR_A_COMMENT and (text := _words(post, min(room, _FOR_ONE_COMMENT))):
            room -= len(text)
            chosen.append((post, text))
    return _in_order(chosen)


def _in_order(excerpts: Sequence[_Excerpt]) -> list[tuple[int, _Excerpt]]:
    """As they were written, each with its id."""
    written = sorted(excerpts, key=lambda each: each[0].created_at)
    return [(post.comment_id, (post, text)) for post, text in written if post.comment_id is not None]


def _words(post: Post, room: int) -> str:
    return excerpt("\n\n".join(block.markdown for block in post.blocks), room)


def _comment(post: Post, text: str) -> dict[str, object]:
    role = "maintainer" if post.by_maintainer else "reporter" if post.by_reporter else "user"
    return {"id": post.comment_id, "by": role, "text": text}


def _likeliest(members: Sequence[Member]) -> list[Post]:
    """What the models favour, and then the project's last and first word, which say what the cause was."""
    ranked = every_comment([Source(each) for each in members])
    likely = [
        each.post
        for member, each in ranked
        if member.is_pinned(each.post)
        or (max(each.answer, each.step) >= _WORTH_OFFERING and not each.reception.refutation)
    ]
    for each in members:
        by_maintainers = [post for post in each.posts if post.by_maintainer]
        likely += [*by_maintainers[-1:], *by_maintainers[:1]]
    return list({post.comment_id: post for post in likely if post.comment_id is not None}.values())


def _last_event(thread: Thread) -> str:
    return max(thread.created_at, thread.closed_at or "", *(each.created_at for each in thread.comments))


def _day(time: str) -> str:
    return time.partition("T")[0]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
