"""An entry as a list shows it. The pages and the search draw their cards from the same record."""

import re
import textwrap
from dataclasses import dataclass

from issuekb.reading.blocks import blocks, sentences
from issuekb.render.faq.entries import FaqEntry
from issuekb.render.faq.markup import to_text
from issuekb.render.phrases import CAUTIONS, KINDS
from issuekb.threads import Ref

_SUMMARY_CHARACTERS = 170
_MOST_SKIPPED = 2
"""Sentences of preamble, after which an answer has begun whatever it sounds like."""

_CITATION = re.compile(r" \(#\d{1,9}\)$")
_PREAMBLE = re.compile(
    r"""\W*(?: (?:\w+\ ){0,4}dup\w*\ of\ \S+ | see\ \S+ | interesting\b.{0,20}        # Duplicate of #12.
             | (?:ah|oh|ok|okay|hmm*|sorry)\W* | i\ (?:found|have)\ a\ work-?around\W*
             | (?:i\ )?(?:had|have|ran\ into|hit)\ (?:the\ same|this|a\ similar)\b[^`,]{0,40} )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Card:
    path: str
    heading: str
    repository: str
    status: str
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
    gist = _gist(answer.official or steps or "") or _CITATION.sub("", to_text(line))
    return Card(
        path=page_path(entry.reports[0].ref),
        heading=entry.heading,
        repository=entry.repository,
        status=entry.status.key,
        status_label=entry.status.label,
        kind="Answer" if answer.official else KINDS[lead.kind] if lead else "",
        has_workaround=entry.has_workaround,
        reports=len(entry.reports),
        latest=entry.latest[:10],
        resources=answer.resources,
        error=answer.errors[0] if answer.errors else "",
        caution=" ".join(CAUTIONS[each] for each in lead.cautions) if lead and steps else "",
        summary=textwrap.shorten(gist or _without_a_quote(entry), _SUMMARY_CHARACTERS, placeholder="…"),
        is_pointer=entry.is_pointer,
        is_history=entry.is_history,
    )


def _gist(markdown: str) -> str:
    """From the first sentence that says something."""
    parts = blocks(markdown)
    opening = parts[0].text if parts and parts[0].kind == "prose" else ""
    skipped = 0
    for start, end in sentences(opening)[:_MOST_SKIPPED]:
        if not _PREAMBLE.fullmatch(opening[start:end].strip()):
            break
        skipped = end
    return to_text(markdown.replace(opening[:skipped], "", 1)) or to_text(markdown)


def _without_a_quote(entry: FaqEntry) -> str:
    answer = entry.answer
    if answer.fixed_in:
        return f"Upgrade to {answer.fixed_in.version} or later."
    if answer.lead:
        return f"Read {answer.lead.author}’s {KINDS[answer.lead.kind].lower()} in the thread."
    if answer.unreleased:
        return "A fix is merged, and waits for a release."
    return to_text(entry.problem)
