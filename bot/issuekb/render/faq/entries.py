"""Chooses the problems that the FAQ lists, and gathers what is known about each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from issuekb.answers.answer import Answerer
from issuekb.answers.records import Answer, Workaround
from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Group
from issuekb.progress import Progress, silent
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.titles import untagged
from issuekb.render.faq.status import Status, status_of
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_CODE = re.compile(r"`{1,3}([^`]{1,200})`{1,3}")
_LONGEST_HEADING = 256
_MOST_OTHERS = 3
_SURE = 0.75
"""Below this score, steps that nobody confirmed are too often a guess or a diagnostic to make an entry."""


@dataclass(frozen=True)
class FaqEntry:
    reports: tuple[Thread, ...]
    """Oldest first."""
    canonical: Thread
    answer: Answer

    @property
    def repository(self) -> str:
        return self.canonical.repository

    @property
    def heading(self) -> str:
        return untagged(title_of(self.canonical)) or str(self.canonical.ref)

    @property
    def latest(self) -> str:
        return self.reports[-1].created_at

    @property
    def has_workaround(self) -> bool:
        return bool(self.answer.workarounds or self.answer.official)

    @property
    def other_workarounds(self) -> list[Workaround]:
        return [each for each in self.answer.workarounds[1:] if _is_sure(each)][:_MOST_OTHERS]

    @property
    def moved_to(self) -> Ref | None:
        """Where the problem is tracked, if that is not one of its own reports."""
        target = self.answer.see_instead
        return None if any(each.ref == target for each in self.reports) else target

    @property
    def status(self) -> Status:
        tracking = next(
            (each for each in self.reports if each.ref == self.answer.see_instead), self.canonical
        )
        return status_of(self.answer, is_open=tracking.state == "open", moved=self.moved_to is not None)


@dataclass(frozen=True)
class Faq:
    repositories: tuple[str, ...]
    entries: tuple[FaqEntry, ...]
    """The most reported first, then the most recently reported."""
    withheld: tuple[str, ...] = ()
    """The private repositories that were left out. For the person who exports, never for a page."""


def title_of(thread: Thread) -> str:
    """Plain text. A phrase that was marked as code gets quotation marks, so that its end still shows."""
    title = _CODE.sub(lambda code: f"“{code[1]}”" if " " in code[1] else code[1], mask_secrets(thread.title))
    return " ".join(title.split())[:_LONGEST_HEADING]


def collect(store: Store, config: Config, names: Sequence[str] = (), progress: Progress = silent) -> Faq:
    """The FAQ of the named repositories, or of all. A private one counts only if the config allows it."""
    named = {store.require_repository(name).name for name in names}
    wanted = [each for each in store.repositories() if not named or each.name in named]
    secret = {each.name.lower() for each in store.repositories() if each.private}
    secret -= {name.lower() for name in config.allow_private}
    repositories = tuple(each.name for each in wanted if each.name.lower() not in secret)
    grouping, answerer = Grouping(store, config), Answerer(store, config)
    entries = []
    for repository in repositories:
        groups = list(_with_lone_reports(repository, store.numbers(repository), grouping.all(repository)))
        for done, group in enumerate(groups, 1):
            entry = _entry(group, store, config, answerer, secret)
            if entry and _has_something_to_tell(entry, store):
                entries.append(entry)
            progress(f"Answering {repository}", done, len(groups))
    entries.sort(key=lambda each: (len(each.reports), each.latest, each.canonical.ref), reverse=True)
    withheld = tuple(each.name for each in wanted if each.name not in repositories)
    return Faq(repositories, tuple(entries), withheld)


def _with_lone_reports(repository: str, numbers: Sequence[int], groups: Sequence[Group]) -> Iterator[Group]:
    yield from groups
    grouped = {number for group in groups for number in group.issues}
    yield from (Group(repository, (number,), number, "") for number in numbers if number not in grouped)


def _entry(
    group: Group, store: Store, config: Config, answerer: Answerer, secret: set[str]
) -> FaqEntry | None:
    stored = (store.thread(Ref(group.repository, number)) for number in group.issues)
    reports = tuple(each for each in stored if each and not config.curation.ignores(each))
    if not reports:
        return None
    canonical = next((each for each in reports if each.number == group.canonical), reports[0])
    answer = answerer.answer_threads(canonical, reports)
    if answer.see_instead and answer.see_instead.repository.lower() in secret:
        names_it = answer.verdict and answer.verdict.kind == "tracked-elsewhere"
        answer = replace(answer, see_instead=None, verdict=None if names_it else answer.verdict)
    return FaqEntry(reports, canonical, answer)


def _is_sure(workaround: Workaround) -> bool:
    return (
        workaround.pinned or workaround.endorsed or workaround.confirmations > 0 or workaround.score >= _SURE
    )


def _has_something_to_tell(entry: FaqEntry, store: Store) -> bool:
    answer, repeated = entry.answer, len(entry.reports) > 1
    if answer.official or any(repeated or _is_sure(each) for each in answer.workarounds):
        return True
    if answer.verdict and answer.verdict.kind != "tracked-elsewhere":
        return True
    if fix := answer.fixed_in or answer.possibly_fixed_in:
        # Every finished task has a milestone, so one alone does not make a problem that others will meet.
        return fix.evidence != "milestone" or repeated or bool(answer.errors)
    if answer.unreleased:
        # Without a changelog, nothing says whether the fix came out long ago.
        return bool(store.changelog(entry.repository)) or repeated
    if entry.status.key == "elsewhere" and entry.moved_to:
        # A stored issue has its own entry, if there is anything to say about it.
        return store.thread(entry.moved_to) is None and (repeated or bool(answer.errors))
    return repeated and entry.status.key == "open"
