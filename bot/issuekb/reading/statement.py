"""The few lines of a report that say what is wrong, in its writer's words."""

import re
from collections.abc import Container, Iterator, Sequence

from issuekb.reading.blocks import CUT, Block, blocks, sentences
from issuekb.reading.markdown import standing
from issuekb.reading.prose import line_key
from issuekb.reading.sections import sections

_READ_CHARACTERS = 20_000
_PROSE_CHARACTERS = 600
_FEWEST_CHARACTERS = 30
_ENOUGH_CHARACTERS = 120
"""A description that says less is followed by what happened and what was expected."""
_CODE_LINES = 12
_LINE_CHARACTERS = 200
_MOST_CODE_BLOCKS = 2

_DESCRIPTION = re.compile(
    r"^$ | describe | description | summary | problem | question | ^(?:the\ )?(?:issue|bug)$ | happened",
    re.VERBOSE | re.IGNORECASE,
)
_OUTCOME = re.compile(r"actual|current|observed|expected", re.IGNORECASE)
_STEPS = re.compile(r"reproduc|steps|example|motivation|use case", re.IGNORECASE)
_NOT_THE_PROBLEM = re.compile(r"version|existing issue|tick this|checklist|workaround|solution", re.I)
_FURNITURE = re.compile(
    r"""\s* (?: [-*]\ \[[ xX]\] | \#{1,6}\  | </?(?:details|summary)     # a checklist, a heading, a fold
              | <img\  | (?:n/?a|none|see\ (?:above|below|title))\W*$ )""",
    re.VERBOSE | re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    r"""^\W*(?:hi|hey|hello|greetings|dear)\b[\w @-]{0,25}\W*$ | ^@[\w-]+\W*$
      | \b(?:thanks?|thx|cheers|kudos|regards|appreciated?|apolog\w+|sorry|congrat\w+)\b(?!\ to\b)
      | \b(?:great|awesome|amazing|excellent|fantastic|wonderful|nice)\ (?:\w+\ )?
            (?:tool|work|project|job|software|program|utility)\b
      | \b(?:love|loving|fan\ of|enjoying)\ [`\w ]{1,25}[.!]""",
    re.VERBOSE | re.IGNORECASE,
)
_THE_POINT = re.compile(
    r"""\?$ | \?\s | \bwould\ be\ (?:\w+\ )?(?:nice|great|useful|helpful|good)
      | \bi(?:'d|\ would)?\ (?:like|want|expect(?:ed)?|propose|suggest)\b
      | \b(?:but|however|instead|fails?)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TROUBLE = re.compile(
    r"n't\b|\b(?:not?\b|cannot|error|fail|crash|panic|hang|slow|wrong|incorrect|unable|should|request)", re.I
)
_PADDING = re.compile(r"(?<=\S) {40,}")
"""What a progress bar leaves before the next message."""
_ADDRESS = re.compile(r"!\[[^\]]{0,200}\]|https?://\S+")
_ASIDE = re.compile(r"\b(?:DEBUG|TRACE)\b|\ --(?:version|debug)\b")
"""In pasted output: it is there for the maintainer, and tells a reader nothing."""


def statement(body: str, boilerplate: Container[str] = ()) -> tuple[Block, ...]:
    """Prose, with the short code that it introduces. Empty where the report has no words of its own."""
    parts = sections(standing(body[:_READ_CHARACTERS].replace("\r\n", "\n")))
    found: list[Block] = []
    unused = [each for each in parts if not _NOT_THE_PROBLEM.search(each.heading)]
    for pattern, enough in ((_DESCRIPTION, 1), (_OUTCOME, _ENOUGH_CHARACTERS), (_STEPS, _FEWEST_CHARACTERS)):
        if _prose_length(found) >= enough:
            continue
        for section in [each for each in unused if pattern.search(each.heading)]:
            unused.remove(section)
            own = list(_own_blocks(section.text, boilerplate))
            # Without its heading, what was expected reads as if it had happened.
            is_named = pattern is not _DESCRIPTION and any(each is not CUT for each in own)
            found += [_label(section.heading), *own] if is_named else own
    kept = _opening(found)
    if (
        kept
        and kept[-1] is CUT
        and not any(_THE_POINT.search(each.text) for each in kept if each.kind == "prose")
    ):
        kept += _point(found, kept)
    # A few words and then a cut have only set the scene.
    is_cut = kept and kept[-1] is CUT
    if is_cut and not any(_THE_POINT.search(each.text) or _TROUBLE.search(each.text) for each in kept):
        return ()
    needed = _ENOUGH_CHARACTERS if is_cut else _FEWEST_CHARACTERS
    return kept if _prose_length(kept) >= needed else ()


def _label(heading: str) -> Block:
    return Block("prose", f"**{heading.rstrip('?')}**:")


def _own_blocks(text: str, boilerplate: Container[str]) -> Iterator[Block]:
    for block in blocks(text):
        if block.kind in ("code", "log", "quote"):
            yield CUT if _ASIDE.search(block.text) else block
        elif not _FURNITURE.match(block.text):
            own = "\n".join(line for line in block.text.split("\n") if line_key(line) not in boilerplate)
            if own := (_without_pleasantries(own) if block.kind == "prose" else own).strip():
                yield Block(block.kind, own)


def _without_pleasantries(prose: str) -> str:
    """Those at either end, so that what remains is one unbroken quote."""
    said = [(start, end) for start, end in sentences(prose) if not _PLEASANTRY.search(prose[start:end])]
    return prose[said[0][0] : said[-1][1]] if said else ""


def _opening(found: Sequence[Block]) -> tuple[Block, ...]:
    kept: list[Block] = []
    for block in found:
        room = _PROSE_CHARACTERS - _prose_length(kept)
        if block is CUT:
            kept = list(_ended(kept))
        elif block.kind in ("code", "log"):
            if sum(each.kind in ("code", "log") for each in kept) == _MOST_CODE_BLOCKS:
                return _ended(kept)
            kept.append(_shortened(block))
        elif len(block.text) <= room:
            kept.append(block)
        else:
            ends = [end for _, end in sentences(block.text) if end <= room]
            if ends and block.kind == "prose":
                kept.append(Block("prose", block.text[: ends[-1]].strip()))
            return _ended(kept)
    breaks_off = kept and kept[-1].kind == "prose" and kept[-1].text.endswith((":", ","))
    return _ended(kept) if breaks_off else tuple(kept)


def _ended(kept: list[Block]) -> tuple[Block, ...]:
    """With the cut marked, and without words that announce what was cut."""
    while len(kept) > 1 and (kept[-1] is CUT or _breaks_off(kept[-1])):
        kept.pop()
    return (*kept, CUT) if kept else ()


def _breaks_off(block: Block) -> bool:
    """Whether its last sentence runs on into something else."""
    if block.kind == "prose" and block.text[-1:].isalpha():
        return True
    return block.kind in ("prose", "list") and block.text.endswith((":", ","))


def _point(found: Sequence[Block], kept: Sequence[Block]) -> tuple[Block, ...]:
    """Many set the scene at length, and only then say what they want."""
    for block in (each for each in found if each.kind == "prose"):
        for sentence in (block.text[start:end].strip() for start, end in sentences(block.text)):
            is_whole = len(sentence) <= _PROSE_CHARACTERS // 2 and not sentence.endswith(":")
            if is_whole and _THE_POINT.search(sentence) and not any(sentence in each.text for each in kept):
                return (Block("prose", sentence),)
    return ()


def _shortened(block: Block) -> Block:
    lines = block.text.split("\n")
    if lines[0].lstrip().startswith(("```", "~~~")):
        lines = [line for line in lines[1:] if not line.lstrip().startswith(("```", "~~~"))]
    if len(lines) > _CODE_LINES:
        # The command is at the top, and what came of it at the bottom.
        lines = [*lines[: _CODE_LINES // 2], CUT.text, *lines[-_CODE_LINES // 2 + 1 :]]
    lines = [_PADDING.sub("  ", line) for line in lines]
    cut = (line if len(line) <= _LINE_CHARACTERS else f"{line[:_LINE_CHARACTERS]}…" for line in lines)
    return Block(block.kind, "\n".join(cut).strip("\n"), bare=True)


def _prose_length(found: Sequence[Block]) -> int:
    own = (each for each in found if each.kind not in ("code", "log") and each is not CUT)
    return sum(len(_ADDRESS.sub("", each.text)) for each in own if not each.text.endswith("**:"))
