"""A FAQ and its entries, as the pages read them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from issuekb.problems.records import Advice, Answer, Status, Verdict
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.labels import is_request
from issuekb.reading.titles import untagged
from issuekb.release_notes.records import ReleaseLine
from issuekb.render.phrases import status_label, status_sentence
from issuekb.threads import Ref, Thread

_CODE = re.compile(r"`{1,3}([^`]{1,200})`{1,3}")
_FURTHER_TAG = re.compile(
    r"""^(?: \[(?:fr|rfe|idea|proposal|suggestion|docs?|support|request)\]:?
           | (?:fr|rfe|q|idea|proposal|(?:feature\ )?suggestion|request):
           | (?:feature\ request|question|bug)\ [-–—] )\ +""",
    re.VERBOSE | re.IGNORECASE,
)
# "[BUG #12](...), [BUG #34](...): "
_CITED_FIRST = re.compile(r"^(?:\[(?:[A-Z]{3,12} )?#\d{1,9}\]\([^\s()]{1,300}\)[,:]\s+)+")
_LONGEST_HEADING = 256
_MOST_OTHERS = 2


@dataclass(frozen=True)
class FaqEntry:
    reports: tuple[Thread, ...]
    """Oldest first."""
    home: Thread
    """It gives the heading and the problem."""
    status: Status
    answer: Answer
    problem: str = ""
    """A few lines of that report, as Markdown with secrets masked."""
    wordings: tuple[str, ...] = ()
    """The same of every report, for the search."""
    written_heading: str | None = None
    signatures: tuple[Signature, ...] = ()
    """The errors of all its reports, by which a paste finds it."""
    weight: float = 0
    """How many people have met it, and how lately."""
    sent: int = 0
    """How many people's own reports a maintainer has linked to it."""
    linked: tuple[Thread, ...] = ()
    """Such reports outside its group. They may be only related, so they are searched but not shown."""

    @property
    def repository(self) -> str:
        return self.home.repository

    @property
    def heading(self) -> str:
        written = " ".join((self.written_heading or "").split())
        return written or heading_of(self.home) or str(self.home.ref)

    @property
    def latest(self) -> str:
        return max(each.created_at for each in (*self.reports, *self.linked))

    @property
    def known_since(self) -> str:
        """When it got its answer, as far as the threads tell."""
        lead, fix = self.answer.lead, self.answer.fixed_in
        closed = (each.closed_at or "" for each in self.reports if fix and each.ref == fix.issue)
        return max(self.reports[0].created_at, lead.written_at if lead else "", *closed)

    @property
    def changelog_line(self) -> str:
        """Of the fix, sure or possible, without the list of issues that some changelogs put first."""
        fix = self.answer.named_release
        return _CITED_FIRST.sub("", fix.entry or "") if fix else ""

    @property
    def has_workaround(self) -> bool:
        lead = self.shown_lead
        return bool(self.answer.official or (lead and lead.kind in ("workaround", "solution")))

    @property
    def shown_lead(self) -> Advice | None:
        """The answer, if the page quotes it or names its step. A bare link earns no badge."""
        lead = self.answer.lead
        return lead if lead and (lead.quote or lead.step) else None

    @property
    def verdict(self) -> Verdict | None:
        """A maintainer's reason for closing it, where no answer says more."""
        verdict = self.answer.verdict
        is_status = verdict and verdict.kind == self.status
        return verdict if is_status and not (self.answer.lead or self.answer.official) else None

    @property
    def other_reports(self) -> list[Thread]:
        return [each for each in self.reports if each.ref != self.home.ref]

    @property
    def other_workarounds(self) -> list[Advice]:
        return self.answer.other_workarounds[:_MOST_OTHERS]

    @property
    def moved_to(self) -> Ref | None:
        """Where the problem is tracked, if that is not one of its own reports."""
        target = self.answer.see_instead
        return None if any(each.ref == target for each in self.reports) else target

    @property
    def status_label(self) -> str:
        return status_label(self.status, self.answer)

    @property
    def status_sentence(self) -> str:
        if self.status == "open" and is_request(self.home):
            return "This has been asked for, and the request is still open."
        return status_sentence(self.status, self.answer)

    @property
    def counts_linked_reports(self) -> bool:
        """In place of its own, since the reports that maintainers linked mostly include the duplicates."""
        return self.sent > 1 and self.sent >= len(self.reports)

    @property
    def reports_sentence(self) -> str:
        """Empty for a single report."""
        count = len(self.reports)
        if self.counts_linked_reports:
            return f"Maintainers have linked {self.sent:,} other people’s reports to it."
        return "" if count == 1 else f"It was reported {'twice' if count == 2 else f'{count:,} times'}."


@dataclass(frozen=True)
class Faq:
    repositories: tuple[str, ...]
    entries: tuple[FaqEntry, ...]
    """By how many people have lately met them."""
    withheld: tuple[str, ...] = ()
    """The private repositories that were left out. For the person who exports, never for a page."""
    links: tuple[FaqEntry, ...] = ()
    """Problems with no page. The search offers their threads."""
    issues: Mapping[Ref, str] = field(default_factory=dict)
    """The URL of every issue that may have had an entry in an earlier export."""
    removals: tuple[ReleaseLine, ...] = ()
    """What the upgrade guides remove or rename. The search offers their sections."""


def heading_of(thread: Thread) -> str:
    return _FURTHER_TAG.sub("", untagged(title_of(thread)))


def title_of(thread: Thread) -> str:
    """Plain text. A phrase that was marked as code gets quotation marks, so that its end still shows."""
    title = _CODE.sub(lambda code: f"“{code[1]}”" if " " in code[1] else code[1], thread.title)
    return " ".join(title.split())[:_LONGEST_HEADING]
