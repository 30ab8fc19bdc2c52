"""An entry as a list shows it. The pages and the search draw their cards from the same record."""

import re
import textwrap
from dataclasses import dataclass

from issuekb.render.faq.entries import FaqEntry
from issuekb.render.faq.markup import to_text
from issuekb.threads import Ref

_SUMMARY_CHARACTERS = 130
_CITATION = re.compile(r" \(#\d{1,9}\)$")


@dataclass(frozen=True)
class Card:
    path: str
    heading: str
    repository: str
    status: str
    status_label: str
    has_workaround: bool
    reports: int
    latest: str
    resources: tuple[str, ...]
    error: str
    summary: str


def page_path(report: Ref) -> str:
    """One flat name, since a repository may be called `..` or `con`."""
    return f"problems/{report.repository.lower().replace('/', '~')}~{report.number}.html"


def card(entry: FaqEntry) -> Card:
    errors = entry.answer.errors
    return Card(
        path=page_path(entry.reports[0].ref),
        heading=entry.heading,
        repository=entry.repository,
        status=entry.status.key,
        status_label=entry.status.label,
        has_workaround=entry.has_workaround,
        reports=len(entry.reports),
        latest=entry.latest[:10],
        resources=entry.answer.resources,
        error=errors[0] if errors else "",
        summary=textwrap.shorten(
            _CITATION.sub("", to_text(_gist(entry))), _SUMMARY_CHARACTERS, placeholder="…"
        ),
    )


def _gist(entry: FaqEntry) -> str:
    answer = entry.answer
    if answer.official:
        return answer.official
    if answer.fixed_in and answer.fixed_in.entry:
        return answer.fixed_in.entry
    if lead := answer.lead:
        # A card has no room for a caution, and the steps must not be seen without it.
        return "The answer needs care: read its caution first." if lead.cautions else lead.quote or ""
    if answer.possibly_fixed_in:
        return answer.possibly_fixed_in.entry or ""
    return (answer.verdict.quote or "") if answer.verdict else ""
