"""Chooses the problems that the FAQ lists, and gathers what is known about each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from issuekb.answers.answer import Answerer
from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Group
from issuekb.progress import Progress, silent
from issuekb.render.faq.entries import Faq, FaqEntry
from issuekb.service import privacy
from issuekb.store.source import Store
from issuekb.threads import Ref


def collect(store: Store, config: Config, names: Sequence[str] = (), progress: Progress = silent) -> Faq:
    """The FAQ of the named repositories, or of all. A private one counts only if the config allows it."""
    named = {store.require_repository(name).name for name in names}
    wanted = [each for each in store.repositories() if not named or each.name in named]
    secret = privacy.withheld(store, config)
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


def _has_something_to_tell(entry: FaqEntry, store: Store) -> bool:
    answer, repeated = entry.answer, len(entry.reports) > 1
    if answer.official or (answer.lead and (repeated or answer.lead.is_sure)):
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
