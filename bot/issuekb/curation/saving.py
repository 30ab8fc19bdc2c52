"""Saves decisions, once the database shows that they will work. A new one replaces its opposite."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb import privacy
from issuekb.config import Config, Curation, OfficialAnswer
from issuekb.config.file import ConfigFile, Revision
from issuekb.config.settings import entries, issues_of
from issuekb.curation.faults import clashes, entry_faults, slow_faults
from issuekb.failure import IssuekbError
from issuekb.reading.invisible import ESCAPE_SEQUENCE, LINE_END
from issuekb.reading.secrets import mask_secrets
from issuekb.render.plain import one_line
from issuekb.store.source import Store
from issuekb.threads import Ref

_REMARK_CHARACTERS = 60


def save(store: Store, file: ConfigFile, decisions: Curation, answered: tuple[str, ...] = ()) -> Revision:
    """`answered` are the keys of questions that no longer count as skipped."""

    def check(old: Config, new: Config) -> None:
        known = set(clashes(old.curation))
        found = [
            *entry_faults(store, decisions, new.curation),
            *slow_faults(store, decisions, new),
            *(each for each in clashes(new.curation) if each not in known),
        ]
        if found:
            raise IssuekbError(found[0])

    outdated = replace(opposites(decisions), skipped=answered)
    return file.change(decisions, outdated, _titles(store, decisions), check)


def withdraw(file: ConfigFile, decisions: Curation) -> Revision:
    """Needs no database, so that an entry for a deleted issue can go too."""
    return file.change(Curation(), decisions, {})


def amended_answer(
    curation: Curation,
    issue: Ref,
    text: str | None,
    triggers: Sequence[str],
    resource: str | None,
    *,
    afresh: bool = False,
) -> OfficialAnswer:
    """The issue's answer with the parts that are given. `afresh` drops its old triggers and resource."""
    old = next((each for each in curation.answers if each.issue == issue), OfficialAnswer(issue, ""))
    old = OfficialAnswer(issue, old.text) if afresh else old
    new = OfficialAnswer(
        issue,
        old.text if text is None else _typed(text),
        tuple(dict.fromkeys(map(_typed, triggers))) or old.triggers,
        old.resource if resource is None else _typed(resource) or None,
    )
    if not (new.text or new.triggers):
        raise IssuekbError(f"The answer for {issue} has no text. Give it after the issue, or with --file.")
    return new


def opposites(decisions: Curation) -> Curation:
    merge, split, related = decisions.merge, decisions.split, decisions.related
    return Curation(
        pin=decisions.hide,
        hide=decisions.pin,
        merge=split + related,
        split=merge + related,
        related=merge + split,
        close=decisions.keep_open,
        keep_open=decisions.close,
    )


def _titles(store: Store, decisions: Curation) -> dict[Ref, str]:
    """For whoever reads the diff. The file may be public, so a private repository's are left out."""
    private = privacy.withheld(store, Config())
    refs = {ref for _, entry in entries(decisions) for ref in issues_of(entry)}
    threads = (store.thread(ref) for ref in refs if ref.repository.lower() not in private)
    return {
        each.ref: one_line(mask_secrets(each.title))[:_REMARK_CHARACTERS].rstrip() for each in threads if each
    }


def _typed(text: str) -> str:
    """An error that was copied from a terminal may have its colours in it."""
    return LINE_END.sub("\n", ESCAPE_SEQUENCE.sub("", text)).replace("\x1b", "").strip()
