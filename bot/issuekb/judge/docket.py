"""Puts a report and its candidates before the judge, as they stood at one moment."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from issuekb.answers.advice import post_of, unhidden
from issuekb.answers.members import Member
from issuekb.answers.posts import Post
from issuekb.answers.stored import member
from issuekb.config import CommentRef, Curation
from issuekb.judge.excerpts import excerpt, report_of, title_of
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


@dataclass(frozen=True)
class Docket:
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


class Clerk:
    def __init__(self, store: Store, curation: Curation) -> None:
        self._store, self._curation = store, curation
        self._boilerplate = cache(Derived(store).boilerplate)

    def docket(self, report: Thread, candidates: Sequence[Ref], moment: str | None = None) -> Docket:
        """The candidates go oldest first, so that their order tells nothing of their scores."""
        members = sorted((self._member(ref, moment) for ref in candidates), key=_age)
        offered, known_until, described = {}, {}, []
        for each in members:
            successor = self._successor(each, report, candidates, moment)
            read = [each, *filter(None, [successor])]
            comments = dict(_comments(read))
            offered[each.thread.ref] = tuple(comments)
            known_until[each.thread.ref] = max(_last_event(one.thread) for one in read)
            described.append(
                {
                    "id": each.thread.ref.short(report.repository),
                    **self._described(each.thread, _FOR_A_CANDIDATE),
                    "state": _state(each, successor),
                    "comments": list(comments.values()),
                }
            )
        listed = ",\n".join(map(_json, described))
        version = reported_version(report.report, report.repository)
        own = _json(self._described(report, _FOR_THE_REPORT) | ({"version": str(version)} if version else {}))
        return Docket(report.ref, f'{{"report":{own},\n"candidates":[\n{listed}]}}', offered, known_until)

    def _described(self, thread: Thread, room: int) -> dict[str, str]:
        since, opened = self._boilerplate(thread.repository), thread.created_at
        return {"opened": _day(opened), **report_of(thread, Boilerplate(since, opened), room)}

    def _member(self, ref: Ref, moment: str | None) -> Member:
        stored = self._store.require_thread(ref)
        thread = stored.before(moment) if moment else stored
        return member(self._store, self._curation, thread, is_stored=thread == stored)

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


def _comments(members: Sequence[Member]) -> Iterator[tuple[int, dict[str, object]]]:
    """The likeliest answers that there is room for, in the order in which they were written."""
    room, chosen = _FOR_ITS_COMMENTS, []
    for comment_id, post in list(_likeliest(members).items())[:_MOST_COMMENTS]:
        words = "\n\n".join(block.markdown for block in post.blocks)
        if room >= _LEAST_FOR_A_COMMENT and (text := excerpt(words, min(room, _FOR_ONE_COMMENT))):
            room -= len(text)
            chosen.append((comment_id, post, text))
    for comment_id, post, text in sorted(chosen, key=lambda each: each[1].created_at):
        role = "maintainer" if post.for_project else "reporter" if post.by_reporter else "user"
        yield comment_id, {"id": comment_id, "by": role, "text": text}


def _likeliest(members: Sequence[Member]) -> dict[int, Post]:
    """What the models favour, and then the project's last and first word, which say what the cause was."""
    scored = [
        (pinned, max(assessed.answer, assessed.workaround), each.thread.ref, post)
        for each in members
        for assessed, pinned in unhidden(each)
        if not assessed.refuted and (post := post_of(each, assessed.comment_id))
    ]
    found = [(ref, post) for _, _, ref, post in sorted(scored, key=lambda each: each[:2], reverse=True)]
    for each in members:
        by_project = [post for post in each.posts if post.for_project]
        found += [(each.thread.ref, post) for post in (*by_project[-1:], *by_project[:1])]
    hidden = members[0].curation.hide
    return {
        post.comment_id: post
        for ref, post in found
        if post.comment_id is not None and CommentRef(ref, post.comment_id) not in hidden
    }


def _last_event(thread: Thread) -> str:
    return max(thread.created_at, thread.closed_at or "", *(each.created_at for each in thread.comments))


def _day(time: str) -> str:
    return time.partition("T")[0]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
