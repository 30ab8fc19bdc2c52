"""How the posted comments fared, read back from the issues that hold them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from issuekb.config import Curation
from issuekb.github.client import Client, Postponed
from issuekb.github.reader import Reader
from issuekb.progress import Progress, silent
from issuekb.reading.marks import redirects
from issuekb.threads import Ref, Thread
from issuekb.triage.comment import suggested_issues
from issuekb.triage.guards import bot_comments


@dataclass(frozen=True)
class Feedback:
    issue: Ref
    url: str
    thumbs_up: int
    thumbs_down: int
    suggested: tuple[Ref, ...]
    originals: tuple[Ref, ...]
    """What the issue was closed in favour of, if anything."""

    @property
    def confirmed(self) -> bool:
        return not set(self.suggested).isdisjoint(self.originals)


def read_feedback(
    client: Client, repository: str, curation: Curation, since: str, progress: Progress = silent
) -> Iterator[Feedback]:
    """Newest first. It asks GitHub, since a reaction never makes a sync read its issue again."""
    reader, cursor, done = Reader(client, repository), None, 0
    while True:
        page = reader.page("CREATED_AT", since, cursor)
        yield from filter(None, (_feedback(thread, curation, since) for thread in page.threads))
        done += len(page.threads) + len(page.unread)
        progress(f"Reading {repository}", done, page.total)
        if (cursor := page.next_cursor) is None:
            return
        if page.points_are_low:
            raise Postponed("GitHub's hourly rate limit is nearly reached. Ask for fewer --days, or wait.")


def _feedback(thread: Thread, curation: Curation, since: str) -> Feedback | None:
    first, closing = bot_comments(thread, curation), bot_comments(thread, curation, closing=True)
    comment = next(iter(first or closing), None)
    if comment is None or comment.created_at < since:
        return None
    reactions = sum((Counter(dict(each.reactions)) for each in (*first[:1], *closing[:1])), Counter[str]())
    # A closing comment was told where the issue went, so it is no guess to be scored.
    marks = redirects(thread, curation) if first and thread.state == "closed" else ()
    return Feedback(
        issue=thread.ref,
        url=thread.comment_url(comment.id),
        thumbs_up=reactions.get("+1", 0),
        thumbs_down=reactions.get("-1", 0),
        suggested=suggested_issues(comment.body),
        originals=tuple(each.target for each in marks),
    )
