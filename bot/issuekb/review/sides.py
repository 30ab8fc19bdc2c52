"""What a card shows of each issue, and what two issues have in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from issuekb.comments.posts import Post
from issuekb.config import Config
from issuekb.matching.matcher import Matcher
from issuekb.matching.matches import Reason
from issuekb.matching.reasons import reason
from issuekb.problems.known import KnownProblems
from issuekb.reading.boilerplate import Boilerplate
from issuekb.reading.errors.ownership import reported_errors
from issuekb.reading.prose import lines, writing
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.sections import sections
from issuekb.reading.visible import as_printed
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
_FENCE = re.compile(r"^ {0,3}(?:```|~~~).*", re.MULTILINE)
_CHARACTERS = 4000
"""More than any card shows."""
_PASTED_CHARACTERS = 60


@dataclass(frozen=True)
class Side:
    """All of its text is users', with secrets masked."""

    thread: Thread
    summary: str
    error: str | None
    reply: tuple[str, str] | None
    """The writer and the words of a maintainer's first reply, which often says what the problem really is."""
    closed_for: Ref | None
    reports: int
    """In its group."""


class Sides:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self._problems = KnownProblems(store, config)

    def of(self, thread: Thread) -> Side:
        read = self._problems.member(thread.ref)
        errors = reported_errors(thread.title, thread.body, thread.repository)
        replies = (each for each in read.posts if each.by_maintainer and not each.by_reporter and each.blocks)
        reply = next(replies, None)
        return Side(
            thread,
            self._summary(thread),
            mask_secrets(errors[0].text) if errors else None,
            (reply.author.login, _words(reply)) if reply else None,
            read.redirect.target if read.redirect else None,
            len(self._problems.grouping.of(thread.ref).issues),
        )

    def written_heading(self, reports: Sequence[Thread]) -> str | None:
        refs = {each.ref for each in reports}
        return next((each.text for each in self._config.curation.headings if each.issue in refs), None)

    def in_common(self, thread: Thread, older: Thread) -> Reason:
        matcher = Matcher(self._store, self._config, repositories=())
        return reason(matcher.read(thread.as_opened(), thread.created_at), older)

    def _summary(self, thread: Thread) -> str:
        name = thread.repository
        learned = self._store.kept((Boilerplate, name), lambda: Derived(self._store).boilerplate(name))
        boilerplate = Boilerplate(learned, now())
        described = (each.text for each in sections(thread.body) if not _SETUP.search(each.heading))
        said = lines("\n\n".join(described).strip() or thread.body)
        parts = []
        for is_pasted, run in groupby(said, key=lambda line: line[1]):
            text = mask_secrets("\n".join(line for line, _ in run)[:_CHARACTERS])
            # A glimpse of what was pasted keeps the sentences round it in sense.
            parts.append(_glimpse(text) if is_pasted else as_printed(writing(text, boilerplate).prose))
            if sum(map(len, parts)) > _CHARACTERS:
                break
        return " ".join(parts).strip()


def _glimpse(pasted: str) -> str:
    line = " ".join(_FENCE.sub("", pasted).split())
    return f"«{line[:_PASTED_CHARACTERS]}{'…' * (len(line) > _PASTED_CHARACTERS)}»"


def _words(post: Post) -> str:
    parts = ((each.kind in ("prose", "list"), mask_secrets(each.text[:_CHARACTERS])) for each in post.blocks)
    return " ".join(as_printed(text) if is_prose else _glimpse(text) for is_prose, text in parts)[
        :_CHARACTERS
    ]
