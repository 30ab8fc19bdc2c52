"""Which accounts are machines, by what GitHub says and by their names."""

import re

from issuekb.patterns import regex
from issuekb.threads import ACTIONS_LOGIN, Author, Comment

_BOT_LOGIN = regex(r"(?:\[bot\]|[-_]bot|[-_]robot)$", re.IGNORECASE)
_TOOL_LOGIN = regex(r"bot\d{0,3}$|^bot[-_]|[-_](?:ci|automation|releaser?|releases)$", re.IGNORECASE)
# The words of release tools, which outlive a bot's account when that is deleted.
_NOTICE = regex(r"\W{0,3}(?::\w+: )?This (?:[a-z]+ )?has been (?:released|resolved) in ")


def is_bot(author: Author) -> bool:
    return author.is_bot or author.login == ACTIONS_LOGIN or bool(_BOT_LOGIN.search(author.login))


def may_announce_releases(comment: Comment) -> bool:
    author = comment.author
    by_name = is_bot(author) or _TOOL_LOGIN.search(author.login)
    return comment.is_evidence and bool(by_name or (author.login == "ghost" and _NOTICE.match(comment.body)))
