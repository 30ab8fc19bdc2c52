"""An entry as a list shows it. The pages and the search draw their cards from the same record."""

import re
import textwrap
from dataclasses import dataclass, replace

from issuekb.faq.entries import FaqEntry
from issuekb.problems.records import Status
from issuekb.reading.statement import opening_words
from issuekb.reading.topics import DATA_SOURCE
from issuekb.release_notes.records import ReleaseLine
from issuekb.render.markup import to_text, web_address
from issuekb.render.phrases import CAUTIONS, NOT_QUOTED, claim, in_our_words, kind_of
from issuekb.threads import Ref

_SUMMARY_CHARACTERS = 170
_CITATION = re.compile(r" \(#\d{1,9}\)$")


@dataclass(frozen=True)
class Card:
    path: str
    heading: str
    repository: str
    status: Status | None = None
    status_label: str = ""
    kind: str = ""
    """Of its answer, as a word for people. Empty where the page shows or names no steps."""
    has_workaround: bool = False
    tally: str = ""
    """Such as "5 reports"."""
    latest: str = ""
    resources: tuple[str, ...] = ()
    error: str = ""
    caution: str = ""
    """Steps are never seen without it."""
    summary: str = ""
    is_link: bool = False
    """It leads out of the site."""


def page_path(report: Ref) -> str:
    """One flat name, since a repository may be called `..` or `con`."""
    return f"problems/{report.repository.lower().replace('/', '~')}~{report.number}.html"


def card(entry: FaqEntry) -> Card:
    answer, lead = entry.answer, entry.shown_lead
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
        tally=_tally(entry),
        latest=entry.latest[:10],
        resources=answer.resources,
        error=answer.errors[0] if answer.errors else "",
        caution=" ".join(CAUTIONS[each] for each in lead.cautions)
        if lead and not (answer.official or line)
        else "",
        summary=textwrap.shorten(gist or _without_a_quote(entry), _SUMMARY_CHARACTERS, placeholder="…"),
    )


def link_card(entry: FaqEntry) -> Card:
    """For a problem with no page."""
    path = web_address(entry.home.url, entry.home.ref)
    return replace(
        card(entry), path=path, kind="", has_workaround=False, caution="", summary="", is_link=True
    )


def removal_card(line: ReleaseLine) -> Card:
    heading = claim(line).replace("`", "") + (" (data source)" if line.kind == DATA_SOURCE else "")
    summary = textwrap.shorten(to_text(line.text or ""), 2 * _SUMMARY_CHARACTERS, placeholder="…")
    path = web_address(line.url, Ref(line.repository, 0))
    return Card(path, heading, line.repository, tally="upgrade guide", summary=summary, is_link=True)


def _tally(entry: FaqEntry) -> str:
    count = len(entry.reports)
    if entry.counts_linked_reports:
        return f"{entry.sent:,} linked reports"
    return f"{count:,} reports" if count > 1 else f"#{entry.home.number}"


def _without_a_quote(entry: FaqEntry) -> str:
    answer, lead = entry.answer, entry.shown_lead
    if answer.fixed_in:
        return f"Upgrade to {answer.fixed_in.version} or later."
    if lead:
        return f"{to_text(in_our_words(lead))}. {NOT_QUOTED['not-vouched']}"
    if entry.verdict and entry.verdict.quote:
        return to_text(entry.verdict.quote)
    return to_text(opening_words(entry.problem)) or entry.status_sentence
