"""Decides what to say about a report. It reads the database only: no token, no network, no writes."""

from collections.abc import Sequence
from dataclasses import dataclass

from issuekb.answers.answer import Answerer
from issuekb.answers.records import Answer
from issuekb.answers.upgrade import upgrade_advice
from issuekb.config import CommentRef, Config
from issuekb.matching.groups import Grouping
from issuekb.matching.matcher import Matcher
from issuekb.matching.matches import Match
from issuekb.reading.references import references
from issuekb.render.comment import Entry, offered_workaround, render_comment
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread


@dataclass(frozen=True)
class Suggestion:
    comment: str | None = None
    matches: tuple[Match, ...] = ()
    """What the comment shows, best first."""
    reason: str | None = None
    """Why there is no comment. It holds no text from any issue."""
    ranked: tuple[Match, ...] = ()
    """The best candidates, shown or not."""
    sources: tuple[CommentRef, ...] = ()
    """The posts that the comment's advice is taken from."""


def suggest(
    store: Store, config: Config, report: Thread, repositories: Sequence[str] | None = None
) -> Suggestion:
    """The comment for a report, stored or not. `repositories` are the others to consult; None means all."""
    withheld = _withheld(store, config, report)
    asked = None if repositories is None else {name.lower() for name in repositories}
    others = [
        each.name
        for each in store.repositories()
        if each.name.lower() not in {*withheld, report.repository.lower()}
        and (asked is None or each.name.lower() in asked)
    ]
    ranking = Matcher(store, config, others).match(report)
    if not ranking.shown:
        reason = f"No earlier issue matches with the confidence needed ({config.comment.threshold:g})."
        return Suggestion(reason=reason, ranked=ranking.ranked)

    def entry(match: Match) -> Entry:
        target = match.see_instead
        if target and (target in config.curation.ignore_issues or target.repository.lower() in withheld):
            target = None
        return Entry(match, store.require_thread(match.ref), target)

    def answer_to(match: Match) -> Answer:
        members = Grouping(store, config).of(match.ref).issues
        # The report may be stored and grouped already, and must not be quoted back to its writer.
        group = [number for number in members if Ref(match.ref.repository, number) != report.ref]
        return Answerer(store, config).answer(match.ref, group)

    linked = set(references(f"{report.title}\n\n{report.body}", report.repository))
    best, *rest = map(entry, ranking.shown)
    entries = [best, *(each for each in rest if each.match.ref not in linked)]
    answer = answer_to(best.match)
    if best.match.ref in linked and not _adds_something(best, answer, linked):
        # Merely related issues were worth showing only beside the best one.
        entries = [each for each in entries[1:] if each.match.tier != "related"]
        if not entries:
            name = best.match.ref.short(report.repository)
            reason = f"The reporter already linked {name}, and it has no answer to add."
            return Suggestion(reason=reason, ranked=ranking.ranked)
        answer = answer_to(entries[0].match)
    posts = (offered_workaround(answer), answer.verdict)
    return Suggestion(
        comment=render_comment(report, entries, answer, upgrade_advice(answer, report), config.comment),
        matches=tuple(each.match for each in entries),
        ranked=ranking.ranked,
        sources=tuple(CommentRef(each.issue, each.comment_id) for each in posts if each),
    )


def _withheld(store: Store, config: Config, report: Thread) -> set[str]:
    """The private repositories of which nothing may show in this report's comment."""
    allowed = {name.lower() for name in (*config.allow_private, report.repository)}
    return {each.name.lower() for each in store.repositories() if each.private} - allowed


def _adds_something(entry: Entry, answer: Answer, linked: set[Ref]) -> bool:
    fix = answer.fixed_in or answer.possibly_fixed_in or answer.unreleased
    elsewhere = entry.see_instead is not None and entry.see_instead not in linked
    return bool(fix or answer.workarounds or answer.official or elsewhere)
