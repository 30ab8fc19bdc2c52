"""What kind of issue a thread is. The project's labels say so better than the reporter's wording."""

import re

from issuekb.answers.fixes.likeness import is_request
from issuekb.reading.subject import read_subject
from issuekb.service.closing.records import Ground
from issuekb.threads import Thread

_QUESTION_LABEL = re.compile(r"question|^(?:\w+[:/] ?)?(?:support|usage|how.?to)$", re.IGNORECASE)
_WORK_LABEL = re.compile(
    r"""\bbug\b | crash | regression | enhancement | feature | wish | \bdoc(?:s|umentation)?\b
      | help.wanted | good.first | \baccepted | confirmed | needs.(?:design|decision)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_work(thread: Thread) -> bool:
    """It is labelled or planned as something to do, so helping its reporter does not end it."""
    return bool(thread.milestone) or any(map(_WORK_LABEL.search, thread.labels))


def is_question(thread: Thread) -> bool:
    """Some projects also label a request "question" while they have not decided on it."""
    intent = read_subject(thread.title, "", "", thread.repository).intent
    is_labelled = any(map(_QUESTION_LABEL.search, thread.labels))
    return not is_work(thread) and (intent == "question" or (is_labelled and intent != "request"))


def ground_when_done(thread: Thread) -> Ground:
    return "shipped" if is_request(thread) else "fixed"
