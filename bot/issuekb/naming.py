"""Which repository and which issue someone means."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from issuekb import limits
from issuekb.config import CommentRef, Config
from issuekb.config.checkout import chosen_repository, nearby_repositories
from issuekb.failure import IssuekbError
from issuekb.threads import Ref, Thread, now, storable

if TYPE_CHECKING:
    from issuekb.store.source import Store

_BARE_NUMBER = re.compile(r"#?([0-9]{1,9})")

_COMMENT = re.compile(r"(?P<issue>.+)#issuecomment-(?P<id>[0-9]{1,18})")
_ANCHOR = re.compile(r"#(?!issue-)[A-Za-z]")  # meant as a comment, so it must not pass for the body


def default_repository(config: Config, store: "Store | None" = None) -> str | None:
    """The repository that is meant when none is named.

    One chosen in the config or by GH_REPO always counts. The workflow's and the git remotes' are guesses,
    so they count only if the database holds them or is empty. Last comes the database's only repository.
    """
    held = {each.name.lower(): each.name for each in store.repositories()} if store else {}
    if chosen := config.repository or chosen_repository():
        return held.get(chosen.lower(), chosen)
    if len(held) == 1:
        return next(iter(held.values()))
    for name in nearby_repositories():
        if not held or name.lower() in held:
            return held.get(name.lower(), name)
    return None


def named_issue(store: "Store", config: Config, text: str, repository: str | None = None) -> Ref:
    """Failing all else, a bare number is the one stored issue that has it."""
    home = repository or default_repository(config, store)
    if home is None and (bare := _BARE_NUMBER.fullmatch(text.strip())):
        holders = [each.name for each in store.repositories() if store.thread(Ref(each.name, int(bare[1])))]
        home = holders[0] if len(holders) == 1 else None
    return Ref.parse(text, home)


def issue_or_words(store: "Store", config: Config, query: str, repository: str | None = None) -> Ref | str:
    """What a search asks for. A number without a `#`, such as 409, is a word."""
    try:
        return query if query.strip().isdigit() else named_issue(store, config, query, repository)
    except IssuekbError:
        if _BARE_NUMBER.fullmatch(query.strip()):
            raise
        return query


def draft(store: "Store", repository: str, title: str, body: str) -> Thread:
    """A report that is not on GitHub, as if it were the repository's next issue."""
    if len(title) + len(body) > limits.BODY_CHARACTERS:
        raise IssuekbError(f"The report is over {limits.BODY_CHARACTERS:,} characters. Shorten it.")
    number = max(store.numbers(repository), default=0) + 1
    return Thread(repository, number, storable(title), now(), storable(body))


def named_post(store: "Store", config: Config, text: str, repository: str | None = None) -> CommentRef:
    """A comment by its URL or as `123#issuecomment-456`. An issue alone means its own body."""
    text = text.strip()
    if found := _COMMENT.fullmatch(text):
        return CommentRef(named_issue(store, config, found["issue"], repository), int(found["id"]))
    if not _ANCHOR.search(text):
        with suppress(IssuekbError):
            return CommentRef(named_issue(store, config, text, repository), None)
    raise IssuekbError(f"{text[:80]!r} is not a comment. Give its URL, or write ISSUE#issuecomment-ID.")
