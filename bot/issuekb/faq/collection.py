"""Gathers the FAQ of one or more repositories."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from issuekb import privacy
from issuekb.config import Config
from issuekb.faq.entries import Faq, FaqEntry
from issuekb.faq.selection import Selection
from issuekb.progress import Progress, silent
from issuekb.store.source import Store
from issuekb.threads import Ref


def collect(store: Store, config: Config, names: Sequence[str] = (), progress: Progress = silent) -> Faq:
    """The FAQ of the named repositories, or of all. A private one counts only if the config allows it."""
    named = {store.require_repository(name).name for name in names}
    wanted = [each for each in store.repositories() if not named or each.name in named]
    secret = privacy.withheld_from_faq(store, config, named)
    repositories = tuple(each.name for each in wanted if each.name.lower() not in secret)
    found: list[FaqEntry] = []
    addresses: dict[Ref, str] = {}
    for repository in repositories:
        selection = Selection(store, config, repository)
        found += (_without_private_pointer(each, secret) for each in selection.entries(progress))
        addresses |= selection.addresses()
    found.sort(key=lambda each: (not each.is_history, each.weight, each.home.ref), reverse=True)
    found = list(_each_fix_listed_once(found))
    return Faq(
        repositories,
        entries=tuple(each for each in found if not each.is_pointer),
        withheld=tuple(each.name for each in wanted if each.name not in repositories),
        pointers=tuple(each for each in found if each.is_pointer),
        issues=addresses,
    )


def _each_fix_listed_once(entries: Sequence[FaqEntry]) -> Iterator[FaqEntry]:
    """One change often closes reports that nobody marked as duplicates. The search still finds the others."""
    listed = set()
    for each in entries:
        change = each.repository, each.status_label, each.changelog_line
        says_no_more = each.changelog_line and not (each.answer.lead or each.answer.official)
        yield replace(each, is_pointer=True) if says_no_more and change in listed else each
        listed.add(change)


def _without_private_pointer(entry: FaqEntry, secret: set[str]) -> FaqEntry:
    answer = entry.answer
    if not (answer.see_instead and answer.see_instead.repository.lower() in secret):
        return entry
    verdict = None if answer.verdict and answer.verdict.kind == "tracked-elsewhere" else answer.verdict
    return replace(entry, answer=replace(answer, see_instead=None, verdict=verdict))
