"""What a card shows of each issue, and what two issues have in common."""

import re
from dataclasses import dataclass

from issuekb.answers.stored import member
from issuekb.config import Config
from issuekb.matching.groups import Grouping
from issuekb.matching.matcher import Matcher
from issuekb.matching.matches import Reason
from issuekb.matching.reasons import reason
from issuekb.reading.boilerplate import Boilerplate
from issuekb.reading.errors.ownership import reported_errors
from issuekb.reading.prose import writing
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.sections import sections
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread, now

_SETUP = re.compile(
    r"""\b(?: versions? | platform | environment | operating\ system | os    # "What version are you using?"
           | install | community\ note | existing\ issue                     # "How did you install it?"
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""Headings of a template's sections that say nothing of the problem, and tend to come first."""
_CHARACTERS = 2000


@dataclass(frozen=True)
class Side:
    """All of its text is users', with secrets masked."""

    thread: Thread
    summary: str
    error: str | None
    reply: tuple[str, str] | None
    """The writer and the words of the team's first reply, which often says what the problem really is."""
    closed_for: Ref | None
    reports: int
    """In its group."""


class Sides:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self._grouping = Grouping(store, config)

    def of(self, thread: Thread) -> Side:
        read = member(self._store, self._config.curation, thread)
        errors = reported_errors(thread.title, thread.body, thread.repository)
        replies = (each for each in read.posts if each.for_project and not each.by_reporter and each.blocks)
        reply = next(replies, None)
        return Side(
            thread,
            self._summary(thread),
            mask_secrets(errors[0].text) if errors else None,
            reply and (reply.author.login, _shortened(" ".join(each.text for each in reply.blocks))),
            read.redirect.target if read.redirect else None,
            len(self._grouping.of(thread.ref).issues),
        )

    def in_common(self, thread: Thread, older: Thread) -> Reason:
        matcher = Matcher(self._store, self._config, repositories=())
        return reason(matcher.read(thread.as_opened(), thread.created_at), older)

    def _summary(self, thread: Thread) -> str:
        name = thread.repository
        lines = self._store.kept((Boilerplate, name), lambda: Derived(self._store).boilerplate(name))
        telling = (each.text for each in sections(thread.body) if not _SETUP.search(each.heading))
        written = writing("\n\n".join(telling).strip() or thread.body, Boilerplate(lines, now()))
        return _shortened(f"{written.prose}\n{written.pasted}")


def _shortened(text: str) -> str:
    return mask_secrets(text).strip()[:_CHARACTERS]
