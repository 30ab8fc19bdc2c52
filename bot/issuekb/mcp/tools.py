"""The tools. Their names, docstrings and annotations are what an assistant reads to choose among them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from issuekb import naming, privacy
from issuekb.config import Config, load_config
from issuekb.failure import IssuekbError
from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Match
from issuekb.mcp import replies
from issuekb.mcp.replies import BRIEF, FULL, MOST_NAMED, Record, answer_record, cut, issue_record, reply
from issuekb.problems.growth import fastest_growing, group_counts, largest
from issuekb.problems.known import KnownProblems
from issuekb.problems.transcript import transcript
from issuekb.release_notes.records import ReleaseLine
from issuekb.search.results import Result, search
from issuekb.store.search import Filters
from issuekb.store.source import Store
from issuekb.sync.opening import open_indexed
from issuekb.threads import Ref, storable
from issuekb.triage.suggestion import suggest

Issue = Annotated[str | int, Field(description="123, owner/repo#123 or the issue's URL")]
Home = Annotated[str | None, Field(description="owner/repo. Needed only if the database holds several.")]
Limit = Annotated[int, Field(ge=1, le=20)]

_MOST_ERRORS = 3
_MOST_WORKAROUNDS = 2
_PAGE = 10_000
"""Characters of a thread in one reply."""
_POSTS_ON_A_PAGE = 20
_RECENT_DAYS = 90


class Tools:
    """Each call opens the database and reads the config afresh, so a sync or a decision shows at once."""

    def __init__(self, database: Path, config: Path | None, *, allow_private: bool) -> None:
        self._database, self._config, self._allow_private = database, config, allow_private

    def search(
        self,
        query: Annotated[str, Field(min_length=1, description='Words, a "quoted phrase", an error or a log')],
        repository: Annotated[str | None, Field(description="Only this owner/repo")] = None,
        state: Literal["open", "closed"] | None = None,
        limit: Limit = 5,
    ) -> str:
        """Find known problems, each with its answer and the release that fixed it.

        It matches words and meaning, and forgives typos. A result marked weak may be about something else.
        `release_lines` are what the changelog or an upgrade guide says of a name or an error.
        """
        with self._opened() as (store, config):
            asked = naming.issue_or_words(store, config, storable(query), repository)
            self._require_shared(
                store, config, repository, asked.repository if isinstance(asked, Ref) else None
            )
            filters = Filters(repository, state, without=frozenset(privacy.withheld(store, config)))
            findings = search(store, config, asked, filters, limit=limit, brief=True)
        searches = [
            {
                "untrusted": {"searched_for": cut(each.corrected or each.query)},
                "results": list(map(_result_record, each.results)),
                **_release_lines(each.release_lines),
            }
            for each in findings[:_MOST_ERRORS]
        ]
        return reply(searches=searches, errors_left_out=len(findings[_MOST_ERRORS:]))

    def show_problem(self, issue: Issue, repository: Home = None) -> str:
        """Show what is known about an issue's problem: errors, answer, fix and its other reports."""
        with self._opened() as (store, config):
            problems, ref = KnownProblems(store, config), self._issue(store, config, issue, repository)
            problem, thread = problems.of(ref), problems.thread(ref)
            others = [problems.thread(each.ref) for each in problem.reports if each.ref != ref][:MOST_NAMED]
        answer = problem.answer_for(ref)
        return reply(
            problem=issue_record(thread, url=thread.url, reports=len(problem.reports)),
            untrusted={"errors": replies.lines(answer.errors), "versions": replies.lines(answer.versions)},
            answer=answer_record(answer, FULL),
            other_workarounds=[
                replies.advice_record(each, BRIEF) for each in answer.other_workarounds[:_MOST_WORKAROUNDS]
            ],
            other_reports=list(map(issue_record, others)),
        )

    def show_thread(
        self,
        issue: Issue,
        repository: Home = None,
        start: Annotated[int, Field(ge=0, description="0 is the report, and 1 the first comment")] = 0,
    ) -> str:
        """Read an issue's report and comments, a page at a time. Go on with `start` set to `next_start`.

        A long post is cut short, unless it is the first on its page.
        """
        with self._opened() as (store, config):
            thread = store.require_thread(self._issue(store, config, issue, repository))
            posts = transcript(config, thread)
        if start >= len(posts):
            raise IssuekbError(f"{thread.ref} ends at position {len(posts) - 1}. Give a lower start.")
        page: list[Record] = []
        room = _PAGE
        for position, post in enumerate(posts[start : start + _POSTS_ON_A_PAGE], start):
            most = FULL if page else _PAGE
            room -= min(len(post.text), most)
            if room < 0:
                break
            page.append(replies.post_record(post, position, most))
        end = start + len(page)
        return reply(
            thread=issue_record(thread, url=thread.url),
            posts=page,
            next_start=end if end < len(posts) else None,
        )

    def match_report(self, title: str, body: str = "", repository: Home = None) -> str:
        """Find the earlier issues that a draft report repeats. Nothing is posted or stored.

        `level` is what the bot would do: give an `answer`, give `links`, or keep `silence`.
        """
        with self._opened() as (store, config):
            name = repository or naming.default_repository(config, store)
            if name is None:
                raise IssuekbError("The database holds several repositories. Name one in `repository`.")
            self._require_shared(store, config, name)
            suggestion = suggest(
                store, config, naming.draft(store, store.require_repository(name).name, title, body)
            )
            shown = {each.ref: each for each in suggestion.matches}
            others = [match for match, _ in suggestion.candidates if match.ref not in shown]
            problems = KnownProblems(store, config)

            def record(match: Match) -> Record:
                # Advice for what is probably another problem would mislead.
                answer = match.ref in shown and problems.answer(match.ref)
                return issue_record(
                    problems.thread(match.ref),
                    confidence=match.confidence,
                    weak=match.ref not in shown,
                    evidence=sorted(match.evidence),
                    answer=answer and answer_record(answer, BRIEF),
                )

            candidates = [record(each) for each in (*shown.values(), *others)]
        return reply(
            level=suggestion.level, candidates=candidates, **_release_lines(suggestion.release_lines)
        )

    def list_groups(
        self, repository: Home = None, order: Literal["largest", "growing"] = "largest", limit: Limit = 10
    ) -> str:
        """List the problems that were reported most often, in all or in the last 90 days."""
        with self._opened() as (store, config):
            self._require_shared(store, config, repository)
            grouping, withheld = Grouping(store, config), privacy.withheld(store, config)
            chosen = [store.require_repository(repository)] if repository else store.repositories()
            names = [each.name for each in chosen if each.name.lower() not in withheld]
            found = [each for name in names for each in group_counts(store, grouping, name, _RECENT_DAYS)]
        ordered = largest(found) if order == "largest" else fastest_growing(found)
        groups = [
            {
                "issue": str(Ref(each.group.repository, each.group.canonical)),
                "reports": len(each.group.issues),
                "open": each.open,
                "recent": each.recent,
                "untrusted": {"title": cut(each.group.label)},
            }
            for each in ordered[:limit]
        ]
        return reply(total=len(ordered), groups=groups)

    @contextmanager
    def _opened(self) -> Iterator[tuple[Store, Config]]:
        config = load_config(self._config)
        with open_indexed(self._database, lambda: config) as store, store.atomic():
            if self._allow_private:
                config = replace(config, allow_private=tuple(each.name for each in store.repositories()))
            yield store, config
            store.unsaved.clear()  # the tools are declared read-only

    def _issue(self, store: Store, config: Config, issue: str | int, repository: str | None) -> Ref:
        ref = naming.named_issue(store, config, storable(str(issue)), repository)
        self._require_shared(store, config, ref.repository)
        return ref

    def _require_shared(self, store: Store, config: Config, *repositories: str | None) -> None:
        """An assistant sends what it reads to its model, which is usually someone else's service."""
        for name in filter(None, repositories):
            if name.lower() in privacy.withheld(store, config):
                why = store.require_repository(name).why_private
                raise IssuekbError(f"{why}. To share it, start `issuekb mcp --allow-private`.")


def _release_lines(lines: Sequence[ReleaseLine]) -> Record:
    return {"release_lines": list(map(replies.line_record, lines))} if lines else {}


def _result_record(result: Result) -> Record:
    return issue_record(
        result.thread,
        result.snippet.text,
        weak=result.weak,
        reports=len(result.group.issues),
        answer=None if result.weak else answer_record(result.answer, BRIEF),
    )
