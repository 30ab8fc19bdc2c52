"""What a triage run came to, as JSON and as the outputs and summary of a job."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from issuekb.matching.matches import Match
from issuekb.triage.comment import render_candidates
from issuekb.triage.suggestion import Suggestion

Result = Literal["suggested", "silent", "skipped", "created", "updated", "unchanged", "removed"]

_HEADLINES: dict[Result, str] = {
    "suggested": "This comment was not posted.",
    "silent": "No comment.",
    "skipped": "No comment.",
    "created": "Posted this comment.",
    "updated": "Corrected the comment.",
    "unchanged": "The comment is already there, and up to date.",
    "removed": "Removed the comment.",
}


@dataclass(frozen=True)
class Outcome:
    result: Result
    suggestion: Suggestion
    url: str | None = None
    """Of the comment on GitHub."""
    judge_warnings: tuple[str, ...] = ()

    @classmethod
    def skipped(cls, reason: str) -> "Outcome":
        return cls("skipped", Suggestion(reason=reason))

    @classmethod
    def unposted(cls, suggestion: Suggestion) -> "Outcome":
        return cls("suggested" if suggestion.comment else "silent", suggestion)

    @property
    def headline(self) -> str:
        return " ".join(filter(None, [_HEADLINES[self.result], self.suggestion.reason, self.url]))


def match_fields(match: Match) -> dict[str, object]:
    return {
        "repository": match.ref.repository,
        "number": match.ref.number,
        "confidence": round(match.confidence, 4),
        "tier": match.tier,
        "evidence": sorted(match.evidence),
    }


def tell_runner(outcome: Outcome) -> None:
    """Write the step's outputs and the job summary, where a runner asks for them.

    Outputs hold no text from any issue, since workflows paste them into scripts.
    """
    outputs = {
        "result": outcome.result,
        "level": outcome.suggestion.level,
        "matches": json.dumps([match_fields(each) for each in outcome.suggestion.matches]),
        "comment-url": outcome.url or "",
    }
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))
    body = outcome.suggestion.comment or ""
    if not body and outcome.suggestion.candidates:
        body = f"The closest earlier issues:\n\n{render_candidates(outcome.suggestion.candidates)}"
    warnings = "".join(f"⚠️ {each}\n\n" for each in outcome.judge_warnings)
    _append("GITHUB_STEP_SUMMARY", f"### issuekb\n\n{warnings}{outcome.headline}\n\n{body}\n")


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(text)
