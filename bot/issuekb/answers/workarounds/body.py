"""Finds the part of a report where its writer says how they got around the problem."""

import re
from collections.abc import Sequence

from issuekb.answers.cues import says
from issuekb.answers.posts import Post, is_bot, opening_post, plain
from issuekb.answers.replies import reports_failure
from issuekb.config import Curation
from issuekb.reading.blocks import Block, blocks
from issuekb.reading.withdrawn import without_struck
from issuekb.threads import Thread

_BODY_HINT = re.compile(
    r"work(?:ed|ing)?[- ]?a?round|(?:got|get) around|mitigat|temporary (?:fix|solution)", re.I
)
_HEADING = re.compile(r"#{1,6} |\*\*[^\n]{1,80}\*\*:?$")
_NOTHING = re.compile(r"[\W_]*(?:none|n/a|no|nothing|unknown|not (?:known|yet|that))(?![a-z-])")


def body_post(thread: Thread, curation: Curation) -> Post | None:
    if is_bot(thread.author) or not _BODY_HINT.search(thread.body):
        return None
    own = [block for block in blocks(without_struck(thread.body)) if block.kind != "quote"]
    for at, block in enumerate(own):
        if block.kind in ("prose", "list") and _BODY_HINT.search(block.text):
            words = plain(block.text)
            offered = says(words, "offers_workaround", "worked_around") or _HEADING.match(block.text)
            post = opening_post(thread, _section(own, at), curation)
            empty = not post.blocks[bool(_HEADING.match(block.text)) :] or _NOTHING.match(
                post.prose.partition("\n")[2]
            )
            if offered and not (empty or says(words, "asks_workaround") or reports_failure(post)):
                return post
    return None


def _section(own: Sequence[Block], start: int) -> list[Block]:
    section = [own[start]]
    for block in own[start + 1 : start + 6]:
        if block.kind == "prose" and _HEADING.match(block.text):
            break
        section.append(block)
    return section
