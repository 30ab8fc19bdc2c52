"""Says what a saved decision changed, so that a mistyped number shows at once."""

from collections.abc import Iterator

from issuekb.config import CommentRef, Config, Curation, OfficialAnswer
from issuekb.config.entries import holds
from issuekb.config.file import Revision
from issuekb.config.settings import Entry, entries, issues_of
from issuekb.curation.faults import rival_answers
from issuekb.problems.known import KnownProblems
from issuekb.reading.secrets import mask_secrets
from issuekb.render.phrases import NOT_QUOTED
from issuekb.render.plain import one_line
from issuekb.store.source import Store

_SHOWN_CHARACTERS = 70


def changes(store: Store, revision: Revision) -> Iterator[str]:
    old, new = revision.old.curation, revision.new.curation
    for key, entry in entries(old):
        if not holds(new, key, entry):
            yield f"Removed from `{key}`: {_named(entry)}"
    for key, entry in entries(new):
        if entry not in getattr(old, key):
            yield f"{'Changed in' if holds(old, key, entry) else 'Added to'} `{key}`: {_named(entry)}"
            yield from (f"  {one_line(line)}" for line in _details(store, entry))


def surprises(store: Store, config: Config, decided: Curation) -> Iterator[str]:
    """Where another decision still stands in the way of this one."""
    for pin in decided.pin:
        problem = KnownProblems(store, config).of(pin.issue)
        lead, group = problem.answer.lead, {each.ref for each in problem.reports}
        if rival := next((each for each in config.curation.pin if each != pin and each.issue in group), None):
            yield f"{rival} is pinned too, and may come first. Unpin it with --remove."
        elif lead and lead.link_only and NOT_QUOTED[lead.link_only]:
            is_edited = lead.link_only == "not-vouched"
            why = "It was edited, and could be again." if is_edited else NOT_QUOTED[lead.link_only]
            yield f"The bot will only link to it. {why} `issuekb curate answer` takes your own words."
    if decided.answers or decided.merge:
        yield from rival_answers(store, config)


def _named(entry: Entry) -> str:
    return str(entry) if isinstance(entry, CommentRef | str) else ", ".join(map(str, issues_of(entry)))


def _details(store: Store, entry: Entry) -> Iterator[str]:
    for thread in map(store.require_thread, issues_of(entry)):
        yield f"#{thread.number} {_cut(thread.title)}"
        if isinstance(entry, CommentRef):
            named = (each for each in thread.comments if each.id == entry.comment_id)
            yield from (f"{each.author.login}: {_cut(each.body)}" for each in named)
    if isinstance(entry, OfficialAnswer) and entry.triggers:
        narrowed = f", on {entry.resource}" if entry.resource else ""
        yield f"Triggers: {', '.join(map(repr, entry.triggers))}{narrowed}"


def _cut(text: str) -> str:
    line = one_line(mask_secrets(text))
    return line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}…"
