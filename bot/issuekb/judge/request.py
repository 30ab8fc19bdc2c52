"""Puts a report and the problems that it may repeat before the judge, as they stood at one moment."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from issuekb.comments.posts import Post
from issuekb.config import CommentRef, Config
from issuekb.judge.excerpts import excerpt, report_of, title_of
from issuekb.judge.tokens import most_tokens
from issuekb.matching.judgements import JudgedLines
from issuekb.problems.choice import every_comment
from issuekb.problems.known import KnownProblems
from issuekb.problems.sharing import Source
from issuekb.reading.boilerplate import Boilerplate
from issuekb.reading.terms import words
from issuekb.reading.versions import reported_version
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

INSTRUCTIONS = files("issuekb.judge").joinpath("instructions.txt").read_text(encoding="utf-8").strip()
_ON_LINES = files("issuekb.judge").joinpath("line_instructions.txt").read_text(encoding="utf-8").strip()

_MOST_TOKENS = 3700
"""With the chat template and the reply, that fits the 4,096 which local servers have by default."""
_SHARES = (1, 0.85, 0.7, 0.5, 0.35, 0.2, 0.1)
"""Of the room below, tried in turn: logs, and most other scripts, take more tokens a character."""

# In characters.
_FOR_THE_REPORT = 1500
_FOR_A_CANDIDATE = 620
_FOR_ANOTHER_TITLE = 100
_FOR_A_LINE = 400
_MOST_TITLES = 3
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
    instructions: str
    message: str
    """JSON, so that no text in it can pass for another issue or for our own words."""
    offered: Mapping[Ref | str, tuple[int, ...]]
    """Each candidate, with the comments among which the judge may choose."""
    known_until: Mapping[Ref | str, str]
    """For each, the time of the last event that its description may rest on."""

    def name(self, candidate: Ref | str) -> str:
        return candidate if isinstance(candidate, str) else candidate.short(self.report.repository)


@dataclass(frozen=True)
class _Candidate:
    thread: Thread
    state: str
    others: Sequence[Thread]
    """The other reports of its problem, those whose titles are most like the report's first."""
    posts: Sequence[Post]
    """The likeliest answer first."""


class RequestWriter:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self._boilerplate = cache(Derived(store).boilerplate)

    def write(
        self,
        report: Thread,
        candidates: Sequence[Ref],
        moment: str | None = None,
        comments: Sequence[CommentRef] = (),
        lines: JudgedLines | None = None,
    ) -> JudgeRequest:
        """The candidates go oldest first, so that their order tells nothing of their scores."""
        problems = KnownProblems(self._store, self._config, moment)
        found = [_candidate(problems, ref, report, comments) for ref in candidates]
        found.sort(key=lambda each: (each.thread.created_at, each.thread.ref))
        for share in _SHARES:
            request = self._request(report, found, lines or {}, share, are_named=bool(comments))
            if most_tokens(request.instructions + request.message) <= _MOST_TOKENS:
                break
        return request

    def _request(
        self,
        report: Thread,
        candidates: Sequence[_Candidate],
        lines: JudgedLines,
        share: float,
        *,
        are_named: bool,
    ) -> JudgeRequest:
        offered: dict[Ref | str, tuple[int, ...]] = {}
        known_until: dict[Ref | str, str] = dict.fromkeys(lines, "0")  # a line is offered only once it is out
        described = []
        for each in candidates:
            listed = dict((_all_of if are_named else _with_room)(each.posts, share))
            titles = [title_of(it, int(_FOR_ANOTHER_TITLE * share)) for it in each.others[:_MOST_TITLES]]
            offered[each.thread.ref] = tuple(listed)
            known_until[each.thread.ref] = max(map(_last_event, [each.thread, *each.others]))
            described.append(
                {
                    "id": each.thread.ref.short(report.repository),
                    **self._described(each.thread, int(_FOR_A_CANDIDATE * share)),
                    "state": each.state,
                    **({"other_reports": titles} if titles else {}),
                    "comments": [_comment(post, text) for post, text in listed.values()],
                }
            )
        for name, line in lines.items():
            offered[name] = ()
            described.append(
                {"id": name} | {key: excerpt(it, int(_FOR_A_LINE * share)) for key, it in line.items()}
            )
        instructions = f"{INSTRUCTIONS}\n\n{_ON_LINES}" if lines else INSTRUCTIONS
        older = ",\n".join(map(_json, described))
        version = reported_version(report.report, report.repository)
        own = self._described(report, int(_FOR_THE_REPORT * share))
        own |= {"version": str(version)} if version else {}
        return JudgeRequest(
            report.ref,
            instructions,
            f'{{"report":{_json(own)},\n"candidates":[\n{older}]}}',
            offered,
            known_until,
        )

    def _described(self, thread: Thread, room: int) -> dict[str, str]:
        since, opened = self._boilerplate(thread.repository), thread.created_at
        return {"opened": _day(opened), **report_of(thread, Boilerplate(since, opened), room)}


def _candidate(problems: KnownProblems, ref: Ref, report: Thread, named: Sequence[CommentRef]) -> _Candidate:
    if named:
        member, others = problems.member(ref), []
        posts = [
            it
            for each in named
            for it in problems.member(each.issue).posts
            if it.comment_id == each.comment_id
        ]
    else:
        problem = problems.of(ref, without=report.ref)
        sources = problems.sources(problem)
        member = sources[0].member if problem.home == ref else problems.member(ref)
        others = [each.member.thread for each in sources if each.member.thread.ref != ref]
        posts = _likeliest(sources, problem.answer.lead.comment_id if problem.answer.lead else None)
    thread, own = member.thread, set(words(report.title))
    others.sort(key=lambda each: len(own.intersection(words(each.title))), reverse=True)
    return _Candidate(
        thread, _state(thread, member.redirect.target if member.redirect else None), others, posts
    )


def _state(thread: Thread, closed_for: Ref | None) -> str:
    if thread.state != "closed":
        return "open"
    parts = ["closed", _day(thread.closed_at or "")]
    if closed_for:
        parts.append(f"in favour of {closed_for.short(thread.repository)}")
    elif thread.state_reason == "not_planned":
        parts.append("as not planned")
    return " ".join(filter(None, parts))


def _all_of(named: Sequence[Post], share: float) -> list[tuple[int, _Excerpt]]:
    return _in_order([(post, _words(post, int(_FOR_A_NAMED_COMMENT * share))) for post in named])


def _with_room(likeliest: Sequence[Post], share: float) -> list[tuple[int, _Excerpt]]:
    room, most, chosen = int(_FOR_ITS_COMMENTS * share), int(_FOR_ONE_COMMENT * share), []
    for post in likeliest[:_MOST_COMMENTS]:
        if room >= _LEAST_FOR_A_COMMENT * share and (text := _words(post, min(room, most))):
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


def _likeliest(sources: Sequence[Source], lead: int | None) -> list[Post]:
    """Our own answer, what the models favour in the home issue and then in the others, and the project's
    last and first word, which say what the cause was."""
    likely = [
        each.post
        for part in (sources[:1], [each for each in sources[1:] if not each.joined_by_words])
        for member, each in every_comment(part)
        if member.is_pinned(each.post)
        or (max(each.answer, each.step) >= _WORTH_OFFERING and not each.reception.refutation)
    ]
    ours = [post for each in sources for post in each.member.posts if post.comment_id == lead]
    by_maintainers = [post for post in sources[0].member.posts if post.by_maintainer]
    posts = [*ours, *likely, *by_maintainers[-1:], *by_maintainers[:1]]
    return list({post.comment_id: post for post in posts if post.comment_id is not None}.values())


def _last_event(thread: Thread) -> str:
    return max(thread.created_at, thread.closed_at or "", *(each.created_at for each in thread.comments))


def _day(time: str) -> str:
    return time.partition("T")[0]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
