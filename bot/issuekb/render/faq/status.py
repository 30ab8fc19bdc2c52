"""Where a problem stands, in a few words."""

from dataclasses import dataclass

from issuekb.answers.records import Answer

STATUSES = {
    "open": "Open",
    "fixed": "Fixed",
    "possibly-fixed": "Possibly fixed",
    "merged": "Fix merged",
    "upstream": "Upstream",
    "by-design": "By design",
    "elsewhere": "Tracked elsewhere",
    "closed": "Closed",
}


@dataclass(frozen=True)
class Status:
    key: str
    """One of STATUSES. It appears in the URL of a filtered list."""
    version: str | None = None

    @property
    def label(self) -> str:
        return STATUSES[self.key] + (f" in {self.version}" if self.version else "")


def status_of(answer: Answer, *, is_open: bool, moved: bool) -> Status:
    if answer.fixed_in:
        return Status("fixed", answer.fixed_in.version)
    if answer.unreleased:
        return Status("merged")
    if answer.possibly_fixed_in:
        return Status("possibly-fixed", answer.possibly_fixed_in.version)
    if answer.verdict and answer.verdict.kind in ("upstream", "by-design"):
        return Status(answer.verdict.kind)
    if is_open:
        return Status("open")
    return Status("elsewhere" if moved else "closed")
