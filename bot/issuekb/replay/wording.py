"""What the terminal and the pages say of a preview, in the same words."""

from issuekb.matching.evidence import Evidence
from issuekb.matching.matches import Level, Match
from issuekb.reading.secrets import mask_secrets
from issuekb.replay.records import Preview, Replayed
from issuekb.threads import MARKER, Thread
from issuekb.triage.recorded_verdicts import without_record

LEVELS: dict[Level, str] = {"answer": "Answers", "links": "Links", "silence": "No comment"}
AS_OPENED = (
    "Each issue is replayed as it was opened, with its best three candidates. This page posts nothing."
)

_LONGEST_TITLE = 256
"""GitHub's own limit, which a dump need not keep."""
_EVIDENCE = {
    Evidence.TRIGGER: "triggers its official answer",
    Evidence.SAME_ERROR: "same error and place",
    Evidence.SAME_CHANGE: "same plan change",
    Evidence.NEAR_COPY: "nearly a copy",
    Evidence.ERROR_ELSEWHERE: "same error elsewhere",
    Evidence.OTHER_SUBJECT: "other flags, codes or attributes",
    Evidence.ONLY_WORDS: "only words in common",
    Evidence.OTHER_INTENT: "a bug and a request",
    Evidence.SAYS_LITTLE: "the report says too little",
    Evidence.FOLLOW_UP: "the report follows it up",
    Evidence.NAMED: "the report links it",
    Evidence.NOTHING_NEW: "no answer to add",
}
"""The others read well under their own names."""


def title(thread: Thread) -> str:
    return mask_secrets(thread.title)[:_LONGEST_TITLE]


def confidence(match: Match) -> str:
    """Rounded down, so that one which misses a threshold does not seem to reach it."""
    return f"{match.confidence:.3f}"[:-1]


def remarks(issue: Replayed, match: Match, thread: Thread) -> list[str]:
    """A candidate's state at the time, and what counted beside its confidence."""
    evidence = (_EVIDENCE.get(each, each.replace("-", " ")) for each in sorted(match.evidence))
    return [thread.state, *evidence, *(["shown"] if is_shown(issue, match) else [])]


def notes(issue: Replayed) -> list[str]:
    marked = ", ".join(f"#{number}" for number in issue.marked)
    said = [
        f"It has since been marked as the same problem as {marked}." if marked else "",
        f"The Action would have skipped it. {issue.skipped}" if issue.comment and issue.skipped else "",
    ]
    return list(filter(None, said))


def is_shown(issue: Replayed, match: Match) -> bool:
    return any(each.ref == match.ref for each in issue.shown)


def visible(comment: str) -> str:
    """Without the hidden lines by which issuekb knows its own comments."""
    return without_record(comment.removeprefix(f"{MARKER}\n").partition("\n")[2]).strip()


def tally(preview: Preview) -> str:
    if not preview.issues:
        return "No issue was opened in that time."
    answers, links, silent = (len(preview.at(level)) for level in LEVELS)
    skipped = sum(bool(each.comment and each.skipped) for each in preview.issues)
    days = sorted(each.report.created_at[:10] for each in preview.issues)
    period = f"on {days[0]}" if days[0] == days[-1] else f"from {days[0]} to {days[-1]}"
    return (
        f"Of {len(days):,} issue{'s' * (len(days) != 1)} opened {period}, {answers:,} would have got an "
        f"answer, {links:,} only links, and {silent:,} no comment."
        + (f" The Action would have skipped {skipped:,} of those with a comment." if skipped else "")
    )


def setting(preview: Preview) -> str:
    needed = preview.thresholds
    said = f"A link needs a confidence of {needed.links:g}, and an answer {needed.answer:g}."
    return " ".join([said, *preview.about_the_judge])
