"""The part of a report where its writer says how they got around the problem."""

import re
from itertools import takewhile

from issuekb.patterns import regex
from issuekb.reading.blocks import Block, blocks
from issuekb.reading.cues import cues_in
from issuekb.reading.sentences.reader import read_blocks
from issuekb.reading.sentences.records import Says
from issuekb.reading.withdrawn import without_struck

_HINT = regex(r"work(?:ed|ing)?[- ]?a?round|(?:got|get) around|mitigat|temporary (?:fix|solution)", re.I)
_HEADING = regex(r"#{1,6} |\*\*[^\n]{1,80}\*\*:?$")
_NOTHING = regex(r"[\W_]*(?:none|n/a|no|nothing|unknown|not (?:known|yet|that))(?![a-z-])", re.I)
_MOST_BLOCKS = 5


def own_workaround(body: str) -> list[Block]:
    """Empty where the report has none, only asks for one, or tells of one that failed."""
    own = (
        [each for each in blocks(without_struck(body)) if each.kind != "quote"] if _HINT.search(body) else []
    )
    for at, block in enumerate(own):
        if block.kind in ("prose", "list") and _HINT.search(block.text):
            rest = list(takewhile(lambda each: not _is_heading(each), own[at + 1 :][:_MOST_BLOCKS]))
            cues = {cue for each in read_blocks([block], "") for cue in cues_in(each.plain)}
            if _is_heading(block):
                is_offered = bool(rest) and not _NOTHING.match(rest[0].text)
            else:
                is_offered = bool(cues & {"offers_workaround", "worked_around"})
            has_failed = any(each.asserts(Says.FAILED) for each in read_blocks([block, *rest], ""))
            if is_offered and not has_failed and "asks_workaround" not in cues:
                return [block, *rest]
    return []


def _is_heading(block: Block) -> bool:
    return block.kind == "prose" and bool(_HEADING.match(block.text))
