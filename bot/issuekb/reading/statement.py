"""The few lines of a report that say what is wrong, in its writer's words."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile

from issuekb.patterns import regex
from issuekb.reading.blocks import CUT, Block, blocks, sentences
from issuekb.reading.markdown import standing
from issuekb.reading.prose import line_key
from issuekb.reading.sections import sections

_READ_CHARACTERS = 20_000
_PROSE_CHARACTERS = 900
_FEWEST_CHARACTERS = 30
_ENOUGH_CHARACTERS = 120
"""A description that says less is followed by what happened and what was expected."""
_CODE_LINES = 16
_LINE_CHARACTERS = 200
_MOST_CODE_BLOCKS = 3
"""A passage ends before code beyond these bounds. A part of a script or a log would mislead."""

_DESCRIPTION = regex(
    r"^$ | describe | description | summary | problem | question | ^(?:the\ )?(?:issue|bug)$ | happened",
    re.VERBOSE | re.IGNORECASE,
)
_OUTCOMES = {
    "Steps": regex(r"reproduc|steps|example|snippet", re.IGNORECASE),
    "Actual": regex(r"actual|current|observed", re.IGNORECASE),
    "Expected": regex(r"expected", re.IGNORECASE),
}
"""Our word for each kind of section. Without one, what was expected reads as if it had happened."""
_NOT_THE_PROBLEM = regex(r"version|existing issue|tick this|checklist|workaround|solution", re.I)
_FURNITURE = regex(
    r"""\s* (?: \#{1,6}\  | </?(?:details|summary)  # a heading, a fold
              | <img\  | (?:n/?a|none|see\ (?:above|below|title))\W*$ )""",
    re.VERBOSE | re.IGNORECASE,
)
_PLEASANTRY = regex(
    r"""^\W*(?:hi|hey|hello|greetings|dear)\b[\w @-]{0,25}\W*$ | ^@[\w-]+\W*$
      | \b(?:thanks?|thx|cheers|kudos|regards|appreciated?|apolog\w+|sorry|congrat\w+)\b(?!\ to\b)
      | \b(?:great|awesome|amazing|excellent|fantastic|wonderful|nice)\ (?:\w+\ )?
            (?:tool|work|project|job|software|program|utility)\b
      | \b(?:love|loving|fan\ of|enjoying)\ [`\w ]{1,25}[.!]""",
    re.VERBOSE | re.IGNORECASE,
)
_THE_POINT = regex(
    r"""\?$ | \?\s | \bwould\ be\ (?:\w+\ )?(?:nice|great|useful|helpful|good)
      | \bi(?:'d|\ would)?\ (?:like|want|expect(?:ed)?|propose|suggest)\b
      | \b(?:but|however|instead|fails?)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TROUBLE = regex(
    r"n't\b|\b(?:not?\b|never|cannot|error|fail|crash|panic|hang|slow|wrong|incorrect|unable|should|request)",
    re.I,
)
_FORM_LINE = regex(
    r"""\W{0,6} \[[ xX]{0,3}\]                                          # "- [x] I searched"
      | [^:\n.]{0,40} \b(?:version|os|platform|system)\b [^:\n.]{0,40} :  # "My version (or commit): 1.2"
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CODE_SPAN = regex(r"(?<!`)(`{1,3})([^`]{1,2000})\1")
_SCRIPT_SIGN = regex(r"^\s*(?:#!|[$%❯➜] )|[{}|\\]|\$[\w({@]|\w=\S|;\s*$|\^-|&&")
_HOME = regex(
    r"""(?: (?<![\w.~-]) (?:/mnt/[a-z]|/cygdrive/[a-z]|/[a-z]|/var|/usr)? /(?:home|Users)/      # /home/ann
          | \b[A-Za-z]:[\\/]{1,2}[Uu]sers[\\/]{1,2} (?:\w{1,30}\ (?=\w{1,30}\\))? )     # C:\Users\Ann Lee
        [\w.@-]{1,60}""",
    re.VERBOSE,
)
_ADDRESS = regex(r"!\[[^\]]{0,200}\]|https?://\S+")
_ASIDE = regex(r"\b(?:DEBUG|TRACE)\b|\ --(?:version|debug)\b")
"""In pasted output: it is there for the maintainer, and tells a reader nothing."""


def statement(body: str, boilerplate: Container[str] = ()) -> tuple[Block, ...]:
    """One passage: prose, with the short code that it introduces. Empty where the report has no clean one."""
    parts = sections(standing(body[:_READ_CHARACTERS].replace("\r\n", "\n")))
    described: list[Block] = []
    outcomes: list[Block] = []
    for section in (each for each in parts if not _NOT_THE_PROBLEM.search(each.heading)):
        own = list(_own_blocks(section.text, boilerplate))
        if label := next((name for name, it in _OUTCOMES.items() if it.search(section.heading)), None):
            outcomes += [Block("prose", f"**{label}**:"), *own] if own else []
        elif _DESCRIPTION.search(section.heading):
            described += own
    kept = _opening(described if _prose_length(described) >= _ENOUGH_CHARACTERS else described + outcomes)
    if kept and kept[-1] is CUT:
        # A few words and then a cut have only set the scene.
        said = " ".join(each.text for each in kept if each.kind == "prose")
        says_it = _THE_POINT.search(said) or _TROUBLE.search(said)
        return kept if says_it and _prose_length(kept) >= _ENOUGH_CHARACTERS else ()
    return kept if _prose_length(kept) >= _FEWEST_CHARACTERS else ()


def opening_words(passage: str) -> str:
    """Of a statement as Markdown, the first paragraph that can be read with no label or code."""
    prose = (
        each.text for each in takewhile(lambda it: not _is_label(it), blocks(passage)) if each.kind == "prose"
    )
    return next((each for each in prose if len(each) >= _FEWEST_CHARACTERS and not each.endswith(":")), "")


def _is_label(block: Block) -> bool:
    return block.text.endswith("**:")


def without_home_paths(text: str) -> str:
    """They hold their owner's name."""
    return _HOME.sub("~", text)


def code_spans(markdown: str) -> list[str]:
    """Those in its prose."""
    prose = (each.text for each in blocks(markdown) if each.kind in ("prose", "list"))
    return [found[2].strip() for text in prose for found in _CODE_SPAN.finditer(text)]


def _own_blocks(text: str, boilerplate: Container[str]) -> Iterator[Block]:
    """With CUT for one that cannot be shown."""
    for block in blocks(text):
        if block.kind in ("code", "log"):
            lines = block.text.split("\n")
            is_short = len(lines) <= _CODE_LINES and max(map(len, lines)) <= _LINE_CHARACTERS
            yield block if is_short and not _ASIDE.search(block.text) else CUT
        elif not _FURNITURE.match(block.text):
            lines = block.text.split("\n")
            kept = [it for it in lines if line_key(it) not in boilerplate and not _FORM_LINE.match(it)]
            # The other items of a template's list are its fields.
            own = "" if block.kind == "list" and kept != lines else "\n".join(kept)
            if _would_be_flattened(own):
                yield CUT
            elif own := (_without_pleasantries(own) if block.kind == "prose" else own).strip():
                yield Block(block.kind, own)


def _would_be_flattened(prose: str) -> bool:
    """Whether it holds a script or output with no fence, whose lines Markdown runs together."""
    if any("\n" in found[2].strip() for found in _CODE_SPAN.finditer(prose) if len(found[1]) == 1):
        return True
    lines = _ADDRESS.sub("", _CODE_SPAN.sub("", prose)).split("\n")
    return any(_SCRIPT_SIGN.search(line) and not line.rstrip().endswith((".", "?", ":")) for line in lines)


def _without_pleasantries(prose: str) -> str:
    """Those at either end, so that what remains is one unbroken quote."""
    said = [(start, end) for start, end in sentences(prose) if not _PLEASANTRY.search(prose[start:end])]
    return prose[said[0][0] : said[-1][1]] if said else ""


def _opening(found: Sequence[Block]) -> tuple[Block, ...]:
    """Whole blocks, up to the first that cannot be shown or has no room."""
    kept: list[Block] = []
    for block in found:
        pasted = sum(each.kind in ("code", "log") for each in (*kept, block))
        if block is CUT or pasted > _MOST_CODE_BLOCKS or _prose_length([*kept, block]) > _PROSE_CHARACTERS:
            return _ended(kept)
        kept.append(block)
    breaks_off = kept and kept[-1].kind == "prose" and kept[-1].text.endswith((":", ","))
    return _ended(kept) if breaks_off else tuple(kept)


def _ended(kept: list[Block]) -> tuple[Block, ...]:
    """With the cut marked, and without words that announce what was cut."""
    while kept and _breaks_off(kept[-1]):
        kept.pop()
    return (*kept, CUT) if kept else ()


def _breaks_off(block: Block) -> bool:
    """Whether its last sentence runs on into something else."""
    if block.kind == "prose" and block.text[-1:].isalpha():
        return True
    return block.kind in ("prose", "list") and block.text.endswith((":", ","))


def _prose_length(found: Sequence[Block]) -> int:
    own = (each for each in found if each.kind not in ("code", "log") and each is not CUT)
    return sum(len(_ADDRESS.sub("", each.text)) for each in own if not _is_label(each))
