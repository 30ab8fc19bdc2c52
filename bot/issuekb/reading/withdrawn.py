"""Takes out of Markdown what its writer struck out or hid, and leaves code as it is."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from issuekb.patterns import regex
from issuekb.reading.blocks import block_parser
from issuekb.reading.fences import fenced_lines

LONGEST_PARSED = 20_000
"""Characters. The Markdown parser is quadratic on some texts, and no quote is nearly this long."""

_MARK = regex(
    r"""
    \\[!-~]                                                          # an escape, which is no mark
    | (?P<ticks>`++)
    | (?P<tildes>~++)
    | (?P<comment><!--)
    | <(?P<closing>/)?(?P<tag>[a-z]{1,10})(?:\s[^<>]{0,1000}+)?/?>   # <del>, </del>, <img src="...">
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_STRIKING_TAGS = frozenset({"del", "s", "strike"})
_LAYOUT_TAGS = {
    **dict.fromkeys(("b", "em", "i", "ins", "kbd", "samp", "small", "span", "strong", "sub", "sup", "u"), ""),
    **dict.fromkeys(("details", "div", "p", "summary"), "\n"),
    **dict.fromkeys(("code", "tt"), "`"),
    "pre": "\n```\n",
}
"""What stands for each tag, if the text also closes it. Otherwise it is a placeholder: `cp <p> .`"""

# GitHub also strikes from one tilde to the next in `PATH=~/a:~/b` and `HEAD~1..HEAD~2`. No writer means that,
# and dropping it would alter a command.
_LONE_OPENER = regex(r"""(?<![^\s(\[*_>"'])~(?![\s/\\=>])""")
_LONE_CLOSER = regex(r"(?<=\S)~(?![\w/\\=>])")
_LINE_START = regex(r"^", re.MULTILINE)


class _Cut(NamedTuple):
    start: int
    end: int
    replacement: str = ""


class _Mark(NamedTuple):
    found: re.Match[str]
    paragraph: int


def without_struck(markdown: str) -> str:
    """Drop what stands between `~~`, `~`, `<del>`, `<s>` or `<strike>`. Marks inside code are not marks."""
    if "~" not in markdown and "<" not in markdown:
        return markdown
    text = re.sub(r"\r\n?", "\n", markdown)
    marks = list(_marks(text))
    cuts = [*_between_tildes(text, marks), *_between_tags(text, marks)]
    return _cut(text, cuts) if cuts else markdown


def without_html(markdown: str) -> str:
    """Drop HTML comments, which nobody on GitHub has seen, and the tags that only lay text out."""
    if "<" not in markdown:
        return markdown
    marks = [each.found for each in _marks(markdown)]
    closed = {found["tag"].lower() for found in marks if found["closing"]}
    cuts = []
    for found in marks:
        tag = (found["tag"] or "").lower()
        if found["comment"]:
            cuts.append(_Cut(found.start(), _comment_end(found)))
        elif tag == "img" and "src" in found[0].lower():
            cuts.append(_Cut(*found.span(), "(image)"))
        elif tag == "br":
            # A line end would break a row of a table.
            in_table = "|" in markdown[found.end() : found.end() + 500].partition("\n")[0]
            cuts.append(_Cut(*found.span(), " " if in_table else "\n"))
        elif tag in closed and tag in _LAYOUT_TAGS:
            cuts.append(_Cut(*found.span(), "" if tag == "code" and "pre" in closed else _LAYOUT_TAGS[tag]))
    return _cut(markdown, cuts)


def _between_tildes(text: str, marks: Iterable[_Mark]) -> Iterator[_Cut]:
    openers: dict[str, _Mark] = {}
    for mark in marks:
        tildes, (start, end) = mark.found["tildes"], mark.found.span()
        if tildes == "~":
            opens, closes = bool(_LONE_OPENER.match(text, start)), bool(_LONE_CLOSER.match(text, start))
        elif tildes == "~~":
            opens, closes = bool(text[end : end + 1].strip()), bool(text[start - 1 : start].strip())
        else:
            continue
        opener = openers.get(tildes)
        if opener and opener.paragraph != mark.paragraph:
            # GitHub strikes nothing across paragraphs, but whoever wraps whole ones in ~~ has withdrawn them.
            closes = tildes == "~~" and _starts_line(opener.found) and text[end : end + 1] in ("", "\n")
        if opener and closes:
            yield _Cut(openers.pop(tildes).found.start(), end)
        elif opens or (tildes == "~~" and _starts_line(mark.found)):
            openers[tildes] = mark


def _between_tags(text: str, marks: Iterable[_Mark]) -> Iterator[_Cut]:
    start = depth = 0
    for found, _ in marks:
        if (found["tag"] or "").lower() not in _STRIKING_TAGS:
            continue
        if not found["closing"]:
            start, depth = start if depth else found.start(), depth + 1
        elif depth:
            depth -= 1
            yield _Cut(start, found.end())
    if depth:
        # As in a browser, a tag that is never closed strikes out the rest.
        yield _Cut(start, len(text))


def _cut(text: str, cuts: Iterable[_Cut]) -> str:
    kept, position = [], 0
    for start, end, replacement in sorted(cuts):
        if start >= position:
            kept += [text[position:start], replacement]
        leaves_two_spaces = not replacement and text[start - 1 : start] in ("", " ", "\n")
        position = max(position, end + (leaves_two_spaces and text.startswith(" ", end)))
    return "".join(kept) + text[position:]


def _marks(text: str) -> Iterator[_Mark]:
    """The tildes, tags and starts of HTML comments that stand outside code and outside such comments."""
    position, last_comment_end = 0, text.rfind("-->")
    for start, end in _paragraphs(text):
        runs = defaultdict(list)
        for run in re.finditer("`+", text[start:end]):
            runs[len(run[0])].append(start + run.end())
        position = max(position, start)
        while found := _MARK.search(text, position, end):
            position = found.end()
            if found["ticks"]:
                ends = runs[len(found["ticks"])]
                closer = bisect_right(ends, position)
                position = ends[closer] if closer < len(ends) else position
            elif not found["comment"]:
                yield _Mark(found, start)
            elif found.start() < last_comment_end or _starts_line(found):
                yield _Mark(found, start)
                position = _comment_end(found)


def _comment_end(found: re.Match[str]) -> int:
    end = found.string.find("-->", found.start() + 2)
    return end + 3 if end >= 0 else len(found.string)


def _starts_line(found: re.Match[str]) -> bool:
    return found.string[found.start() - 1 : found.start()] in ("", "\n")


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """Where each stretch of text between code blocks and paragraph breaks starts and ends."""
    starts = [*(found.start() for found in _LINE_START.finditer(text)), len(text)]
    is_code = {0: False}
    if len(text) <= LONGEST_PARSED:
        for token in block_parser().parse(text):
            if token.map and token.type in ("inline", "fence", "code_block"):
                is_code[token.map[0]], is_code[token.map[1]] = token.type != "inline", False
    else:
        # Only a line feed ends a line here.
        for number, (line, fenced) in enumerate(fenced_lines(re.sub(r"[^\S\n]|[\x1c-\x1e]", " ", text))):
            if fenced or not line.strip():
                is_code[number], is_code[number + 1] = fenced, False
    for first, after in pairwise([*sorted(is_code), len(starts) - 1]):
        if not is_code[first]:
            yield starts[first], starts[after]
