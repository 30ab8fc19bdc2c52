"""Reads who took part in each thread and when, without its text."""

import json
from collections import defaultdict
from dataclasses import dataclass

from issuekb.store.source import Store
from issuekb.threads import MAINTAINER_ASSOCIATIONS

_ISSUES = """
select number, author, created_at, state, reactions, url,
    exists (select 1 from signatures where issue_id = id),
    exists (select 1 from comments where issue_id = issues.id and pinned)
from issues where repository = ?
"""
_COMMENTERS = """
select number, comments.author, min(comments.created_at) from issues join comments on issue_id = issues.id
where repository = ? and not comments.author_is_bot and not minimized
    and comments.author_association not in (select value from json_each(?))
    and not exists (
        select 1 from permissions
        where permissions.repository = issues.repository and login = comments.author and can_write
    )
group by number, comments.author
"""


@dataclass(frozen=True)
class Participation:
    number: int
    reporter: str
    created_at: str
    is_open: bool
    thumbs_up: int
    url: str
    holds_an_error: bool
    has_pinned_comment: bool
    commenters: dict[str, str]
    """When each person first commented, less those whom GitHub calls maintainers."""


def participation(store: Store, repository: str) -> dict[int, Participation]:
    commenters: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for number, login, at in store.db.execute(
        _COMMENTERS, [repository, json.dumps(sorted(MAINTAINER_ASSOCIATIONS))]
    ):
        commenters[number][login] = at
    found = {}
    for number, reporter, at, state, reactions, url, error, pinned in store.db.execute(_ISSUES, [repository]):
        thumbs = json.loads(reactions).get("+1", 0)
        found[number] = Participation(
            number, reporter, at, state == "open", thumbs, url, bool(error), bool(pinned), commenters[number]
        )
    return found
