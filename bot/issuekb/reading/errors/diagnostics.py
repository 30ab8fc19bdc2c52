"""A Terraform diagnostic as a structure: its summary, its location, and the detail with the cause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from issuekb.patterns import regex
from issuekb.reading.errors import stock
from issuekb.reading.errors.keys import codes_in
from issuekb.reading.errors.values import without_values
from issuekb.reading.errors.wording import PROMPT
from issuekb.reading.errors.wrappers import unwrapped
from issuekb.reading.output import Line
from issuekb.reading.terraform.addresses import ADDRESS, failing_type

_PARAGRAPH_CHARACTERS = 8000
_MESSAGE_CHARACTERS = 3000
_FULL_LINE = 56
"""Terraform wraps at 78 columns by default, and few terminals are much narrower."""

_HEAD = regex(
    rf"""(?: (?:Error|error|ERROR):\ + | \*\ | {ADDRESS}(?:\ \(\w+\))?:[ ]
           | \d+\ errors?(?:\(s\))?\ occurred:\ ? ){{1,12}}""",
    re.VERBOSE,
)
_LOCATION = regex(rf"\bwith (?:{ADDRESS}|provider\[\S{{1,200}}),|\bon \S{{1,300}} line \d+(?:, in |:)")
_PROVIDER_BLOCK = regex(r'\bwith provider\[|, in provider "')
_SOURCE = regex(
    r"""\d+:(?:\ |$)                                    # 12: resource "a_b" "c" {
      | on\ .{1,300}\ line\ \d | with\ \S.{0,400},$ | with\ \S+,\ +on\ | in\ (?:resource|data)\ "
      | \(and\ \d+\ more | \(source\ code\ not
      | ├ | \|[\ -] | (?:var|local|each|count|module|data)\.\S+\ (?:is|will\ be)\ # the values in the excerpt
    """,
    re.VERBOSE,
)
_ASSIGNMENT = regex(r"\d+: +([a-z]\w*) *[={]")
_END = regex(
    rf"""``` | ~~~ | ╵ | \#{{2,6}}\ | </?(?:details|summary|pre|code|p)> | \*\*\w | {PROMPT}
      | Warning:\ | (?:Terraform|OpenTofu)\ (?:does\ not|plan|exited|v\d) | Releasing\ state\ lock
      | \[\w+\]\ (?!\[) | \S+:\ \w+(?:\ \w+)?\.\.\. | \S+:\ \w+\ complete\ after       # the run goes on
      | make(?:\[\d+\])?:\ | exit\ status\ \d | Stack\ trace\ from | ---\ FAIL
      | Traceback\ \( | File\ " | time=\S+\ level=
      | (?:Caused\ by|hint|help|note|[Uu]sage):(?:\ |$) | at\ \S+\ ?\( | at\ \S+:\d | Operation\ failed:
      | (?:[Rr]eason|[Tt]ype|status|observedGeneration):[ ]   # the rest of a Kubernetes condition
    """,
    re.VERBOSE,
)
_CAUSE = regex(
    r"""(?:Original\ Error|Cause):                      # after any amount of advice
      | (?:Status|Code):\ " | The\ parsed\ (?:Resource\ )?ID\ was
      | \*\ `?/                                         # a list of what is in the way
    """,
    re.VERBOSE,
)
_PERSON = regex(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Tt]hanks|[Aa]nyone)\b|^[^.]*\?|^(?:[\w']+\W{0,2}){1,3}$")
_MID_PHRASE = regex(r"(?:[:,]|\b(?:the|an?|of|to|for|in|is|not|with))$")
_SENTENCE = regex(r"[A-Z][a-z']* [a-z]|I'|The |[A-Z][a-z]+ \"")
_GOES_ON = regex(r"(?!I[ ']|\S+/\S+$)[\w(\[{\"'`.]|-- |/\S+ ")
_CUT = regex(r"[\[(<]?(?:\.\.\.|…)[\])>]?|\[[\w ]{1,40}\]")


@dataclass(frozen=True, slots=True)
class Diagnostic:
    message: str
    """The summary and the cause, on one line."""
    resource: str | None
    attribute: str | None
    is_stock: bool
    in_provider_block: bool


def read_diagnostic(first: Line, below: Sequence[Line], is_terraform: bool) -> Diagnostic:
    """`first` follows the word "Error:". Other programs print that too, but no detail below it."""
    lines = list(_own_lines(first, below))
    summary, *rest = _paragraphs(lines)
    resource = failing_type(
        " ".join(["Error:", summary.text, *(each.text for each in rest)])[:_MESSAGE_CHARACTERS]
    )
    heading = unwrapped(summary.text)
    if head := _HEAD.match(heading):
        heading = heading[head.end() :]
    if located := _LOCATION.search(heading):
        after = heading[located.end() :]
        if sentence := re.search(r"\s(?=[A-Z][a-z]* [a-z]+ )", after):
            rest.insert(0, Line(after[sentence.end() :], framed=True))
        heading = heading[: located.start()].rstrip()
    whole = _joined(heading, _detail(heading, rest, is_terraform or bool(resource)))
    message = stock.without_stock(without_values(whole, keep_short=True)[:_MESSAGE_CHARACTERS])
    assigned = next((found[1] for each in rest if (found := _ASSIGNMENT.match(each.text))), None)
    is_stock = stock.is_stock(whole[:_MESSAGE_CHARACTERS])
    attribute = (stock.attribute_in(message) or assigned) if is_stock else None
    in_provider_block = any(_PROVIDER_BLOCK.search(each.text) for each in (summary, *rest))
    return Diagnostic(message, resource, attribute, is_stock, in_provider_block)


def _detail(summary: str, paragraphs: list[Line], is_terraform: bool) -> list[str]:
    """Without a frame, nothing marks where the output ends and the reporter goes on."""
    is_located = any(_SOURCE.match(each.text) for each in paragraphs)
    said = [each for each in paragraphs if not _SOURCE.match(each.text) and not _CUT.fullmatch(each.text)]
    if causes := [each.text for each in said if _CAUSE.match(each.text)]:
        return causes[:1]
    is_open = ": " not in summary or summary.endswith(":")
    is_stock = stock.is_heading(summary) or stock.is_stock(summary[:_MESSAGE_CHARACTERS])
    detail: list[str] = []
    has_cause = False
    for text, framed in said:
        opening = text[:_MESSAGE_CHARACTERS]
        if not framed:
            is_expected = not has_cause and (is_stock or (is_terraform and is_located))
            looks_printed = (is_terraform or is_stock or bool(codes_in(opening))) and _is_printed(opening)
            is_padding = not stock.without_stock(opening)
            if not (is_open and (is_expected or looks_printed or is_padding)) or _PERSON.search(opening):
                break
            has_cause = has_cause or not (is_padding or text.endswith(":"))
        # Providers often give one text as both summary and detail.
        if text not in summary:
            detail.append(text)
    return detail


def _is_printed(paragraph: str) -> bool:
    """Go's errors start in lower case and chain with colons, which people's sentences seldom do."""
    return paragraph[0].islower() or ": " in paragraph or paragraph[0] in "{["


def _joined(summary: str, detail: list[str]) -> str:
    if not detail:
        return summary
    if detail[0].startswith(summary):
        return " ".join(detail)
    return f"{summary.rstrip('.:')}: {' '.join(detail)}"


def _own_lines(first: Line, below: Sequence[Line]) -> list[Line]:
    lines = [Line(first.text.strip(), first.framed)]
    in_frame = first.framed
    for text, framed in below:
        text = text.strip()
        if text and ((in_frame and not framed) or (not framed and _END.match(text))):
            break
        in_frame = in_frame or framed
        lines.append(Line(text, framed))
    return lines


def _paragraphs(lines: list[Line]) -> list[Line]:
    paragraphs = [lines[0]]
    previous = lines[0].text
    for line in lines[1:]:
        paragraph = paragraphs[-1]
        if line.text and previous and _continues(paragraph.text, previous, line):
            paragraphs[-1] = Line(f"{paragraph.text} {line.text}"[:_PARAGRAPH_CHARACTERS], paragraph.framed)
        elif line.text:
            paragraphs.append(line)
        previous = line.text
    return paragraphs


def _is_whole(summary: str) -> bool:
    """Pasting can lose the blank line below a summary."""
    return stock.is_heading(summary) or summary.endswith(".")


def _continues(paragraph: str, previous: str, line: Line) -> bool:
    text = line.text
    if _SOURCE.match(text) or text.startswith("* ") or _CUT.fullmatch(text) or _CUT.fullmatch(previous):
        return False
    if _SOURCE.match(paragraph):
        # A long location wraps too, but the detail starts a sentence.
        return previous[-1] not in ",:{" and not text[0].isupper() and not paragraph[0].isdigit()
    if _CAUSE.match(text) and previous.endswith("."):
        return False
    if paragraph == previous and ":" not in paragraph and _SENTENCE.match(text) and _is_whole(paragraph):
        return False
    if line.framed or paragraph.count("(") > paragraph.count(")") or paragraph.count('"') % 2:
        return True
    if _MID_PHRASE.search(previous[-6:]) or re.match(r"[A-Z][\w ]{0,30}: \"|(?:Target|Suggested) ", text):
        return True
    # A line was wrapped if the next word would not have fitted, and it ends no sentence.
    was_full = len(previous) + len(text.partition(" ")[0]) >= _FULL_LINE
    return was_full and previous[-1] not in ".!?" and bool(_GOES_ON.match(text))
