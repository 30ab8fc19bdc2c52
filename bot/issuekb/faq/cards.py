"""An entry as a list shows it. The pages and the search draw their cards from the same record."""

import re
import textwrap
from dataclasses import dataclass

from issuekb.faq.entries import FaqEntry
from issuekb.problems.records import Status
from issuekb.render.markup import to_text
from issuekb.render.phrases import CAUTIONS, KINDS, NOT_QUOTED, in_our_words, kind_of
from issuekb.threads import Ref

_SUMMARY_CHARACTERS = 170
_CITATION = re.compile(r" \(#\d{1,9}\)$")


@dataclass(frozen=True)
class Card:
    path: str
    heading: str
    repository: str
    status: Status
    status_label: str
    kind: str
    """Of its answer, as a word for people. Empty where a fix is all that there is."""
    has_workaround: bool
    reports: int
    latest: str
    resources: tuple[str, ...]
    error: str
    caution: str
    """Steps are never seen without it."""
    summary: str
    is_pointer: bool
    is_history: bool


def page_path(report: Ref) -> str:
    """One flat name, since a repository may be called `..` or `con`."""
    return f"problems/{report.repository.lower().replace('/', '~')}~{report.number}.html"


def card(entry: FaqEntry) -> Card:
    answer, lead = entry.answer, entry.answer.lead
    line = entry.changelog_line if answer.fixed_in and not answer.official else ""
    steps = lead.quote if lead and not (answer.official or line) else None
    gist = to_text(answer.official or steps or "") or _CITATION.sub("", to_text(line))
    return Card(
        path=page_path(entry.reports[0].ref),
        heading=entry.heading,
        repository=entry.repository,
        status=entry.status,
        status_label=entry.status_label,
        kind="Answer" if answer.official else kind_of(lead) if lead else "",
        has_workaround=entry.has_workaround,
        reports=len(entry.reports),
        latest=entry.latest[:10],
        resources=answer.resources,
        error=answer.errors[0] if answer.errors else "",
        caution=" ".join(CAUTIONS[each] for each in lead.cautions)
        if lead and not (answer.official or line)
        else "",
        summary=textwrap.shorten(gist or _without_a_quote(entry), _SUMMARY_CHARACTERS, placeholder="…"),
        is_pointer=entry.is_pointer,
        is_history=entry.is_history,
    )


def _without_a_quote(entry: FaqEntry) -> str:
    answer = entry.answer
    if answer.fixed_in:
        return f"Upgrade to {answer.fixed_in.version} or later."
    if answer.lead and not answer.lead.is_vouched:
        return f"{to_text(in_our_words(answer.lead))}. {NOT_QUOTED['not-vouched']}"
    if answer.lead:
        return f"Read the {KINDS[answer.lead.kind].lower()} in the thread."
    if answer.unreleased:
        return "A fix is merged, and waits for a release."
    return to_text(entry.problem)
