"""Gathers the FAQ of one or more repositories."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb import privacy
from issuekb.config import Config
from issuekb.faq.entries import Faq, FaqEntry
from issuekb.faq.selection import Selection
from issuekb.progress import Progress, silent
from issuekb.release_notes.lookup import removals
from issuekb.store.source import Store
from issuekb.threads import Ref


def collect(store: Store, config: Config, names: Sequence[str] = (), progress: Progress = silent) -> Faq:
    """The FAQ of the named repositories, or of all. A private one counts only if the config allows it."""
    named = {store.require_repository(name).name for name in names}
    wanted = [each for each in store.repositories() if not named or each.name in named]
    secret = privacy.withheld_from_faq(store, config, named)
    repositories = tuple(each.name for each in wanted if each.name.lower() not in secret)
    entries: list[FaqEntry] = []
    links: list[FaqEntry] = []
    addresses: dict[Ref, str] = {}
    for repository in repositories:
        selection = Selection(store, config, repository)
        listed, linked = selection.choose(progress)
        entries += (_without_private_pointer(each, secret) for each in listed)
        links += linked
        addresses |= selection.addresses()
    return Faq(
        repositories,
        entries=tuple(sorted(entries, key=lambda each: (each.weight, each.home.ref), reverse=True)),
        withheld=tuple(each.name for each in wanted if each.name not in repositories),
        links=tuple(links),
        issues=addresses,
        removals=tuple(each for name in repositories for each in reversed(removals(store, config, name))),
    )


def _without_private_pointer(entry: FaqEntry, secret: set[str]) -> FaqEntry:
    answer = entry.answer
    if not (answer.see_instead and answer.see_instead.repository.lower() in secret):
        return entry
    verdict = None if answer.verdict and answer.verdict.kind == "tracked-elsewhere" else answer.verdict
    return replace(entry, answer=replace(answer, see_instead=None, verdict=verdict))
