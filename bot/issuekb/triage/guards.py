"""Which issues get no comment, whatever they match. Each reason is a sentence with no text from the issue."""

from dataclasses import replace

from issuekb.config import Config, Curation
from issuekb.threads import MARKER, Comment, Thread, is_closing_comment, seconds

_DAY = 24 * 60 * 60
_OLDEST_AT_CLOSING = 30
"""In days. Older reports are closed in clean-ups, many at a time, and their writers have moved on."""


def unwelcome(report: Thread, config: Config) -> str | None:
    labels = {label.lower() for label in report.labels}
    if report.author.is_bot:
        return "A bot opened the issue."
    if config.curation.is_maintainer(report.author):
        return "A maintainer opened the issue."
    if report.locked:
        return "The issue is locked."
    if report.state == "closed":
        return "The issue is closed."
    if any(label.lower() in labels for label in config.comment.skip_labels):
        return "The issue has a label in `skip_labels`."
    if config.curation.ignores(report):
        return "The config ignores the issue or one of its labels."
    return None


def too_old(report: Thread, config: Config, now: str) -> str | None:
    days = config.comment.max_age_days
    if seconds(now) - seconds(report.created_at) > days * _DAY:
        return f"The issue is older than `max_age_days` ({days})."
    return None


def unwelcome_at_closing(report: Thread, config: Config, now: str) -> str | None:
    days = max(_OLDEST_AT_CLOSING, config.comment.max_age_days)
    if seconds(now) - seconds(report.created_at) > days * _DAY:
        return f"The issue is over {days} days old, so its closing counts as a clean-up."
    return unwelcome(replace(report, state="open"), config)


def bot_comments(thread: Thread, curation: Curation, *, closing: bool = False) -> list[Comment]:
    """issuekb's comments, whichever token posted them. A marker that a stranger pasted does not count."""
    return [
        each
        for each in thread.comments
        if each.body.startswith(MARKER)
        and (each.author.is_bot or curation.is_maintainer(each.author))
        and is_closing_comment(each.body) == closing
    ]
