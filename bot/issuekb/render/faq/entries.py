"""A FAQ and its entries, as the pages read them."""

import re
from dataclasses import dataclass

from issuekb.answers.records import Advice, Answer
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.titles import untagged
from issuekb.render.faq.status import Status, status_of
from issuekb.threads import Ref, Thread

_CODE = re.compile(r"`{1,3}([^`]{1,200})`{1,3}")
_LONGEST_HEADING = 256
_MOST_OTHERS = 3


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
        return bool(
            self.answer.official or (self.answer.lead and self.answer.lead.kind in ("workaround", "solution"))
        )

    @property
    def other_workarounds(self) -> list[Advice]:
        return self.answer.other_workarounds[:_MOST_OTHERS]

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
