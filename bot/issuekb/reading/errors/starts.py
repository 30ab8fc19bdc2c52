"""Finds the lines on which an error begins, and says in which program's manner it is written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from issuekb.patterns import regex
from issuekb.reading.errors import stock
from issuekb.reading.errors.traces import managed_frames
from issuekb.reading.errors.wrappers import ENVELOPE, unescaped
from issuekb.reading.output import FENCE, FRAME_END, LONGEST_LINE, Line
from issuekb.reading.terraform.addresses import ADDRESS, TYPE

Manner = Literal["diagnostic", "warning", "logged", "go", "rust", "exception", "tool"]

_PASSAGES_EACH_END = 50
_LONGEST_POST = 300_000
"""Only people leave out labels, and anything longer is a log as it was written."""
_CONTEXT_ABOVE = 1500
_SUMMARY_LINES = 8

# Literals, so that a log of 100 MB is scanned at the speed of `str.find`.
_CUES = (
    *("rror:", "rror[", "rror(s)", "rrors occurred", "ERRO", "Error ", ": error ", '"error"', "=error"),
    *("xception", "panic", "atal:", "FATA", "=fatal", "aused by:", "×", "ssertion", "Traceback ("),
    *(" failed: ", " is invalid: ", " to the server", "operation error", "Client#", "unexpected status"),
    *(".go:", "Warning: ", "npm error", "ERR!", "ERR_PNPM"),
)
_STOCK_CUES = (
    *("Provider produced", "Provider returned", "When applying", "When expanding", " planned "),
    *("the apply op", "error was enc", " value, however", "was implemented", "Root ", "AttributeName("),
    *(": was ", ": block ", "element ", "address to set", "while waiting", " argument ", "Blocks of"),
    *(".tf line", "values for"),
)
_ANY_CUE = regex("|".join(map(re.escape, (*_CUES, *_STOCK_CUES))))
_LABELLED = regex(
    rf"""(?P<go> (?<![\w-])(?:panic|fatal\ error(?=:\ (?:concurrent|all\ goroutines|stack\ overflow))):[ ]
            | (?=\bruntime\ error:\ (?:invalid\ memory|index\ out|slice\ bounds|integer\ divide)) )
      | (?P<rust> (?:\bthread\ '[^']{{0,80}}'(?:\ \(\d+\))?\ )?\bpanicked\ at\ (?='|\S+:\d) )
      | (?P<logged> (?:^Error:\ \S{{0,40}}\ )?                                 # CI may add a label of its own
            \[ERROR\]\ (?:vertex\ |[\w.<>-]{{1,200}}:\ eval:).{{0,600}}?\b(?:error|err):[ ] )
      | (?P<diagnostic>
            (?<![\w.:])(?<!Original\ )Error:(?:\*\*)?[ ]
          | ^(?:\*\ )?(?=Error\ (?:while\ |when\ )?[a-z]{{2,20}}ing\b[^:]{{0,200}}:\ )
          | (?=Provider\ (?:produced|returned)\ in)
          | ^\*\ (?={ADDRESS}(?:\ \(\w+\))?:\ |provider\.\w+:\ )              # before Terraform 0.12
          | (?:error:\ +)?(?={ENVELOPE}) )
      | (?P<warning> ^Warning:[ ] )
      | (?P<exception>
            (?:^(?:E\ +|Uncaught\ )?|(?<=`))
            (?=(?:[a-z_][\w.]{{0,80}}\.)?[A-Z]\w{{0,60}}(?:Error|Exception):\ )
          | (?:^|(?<=[:>\]".]\ ))                                  # Java and .NET, after any prefix
            (?=(?:\w{{1,40}}\.){{1,12}}[A-Z][\w$]{{0,60}}(?:Error|Exception)
               (?:\ \((?:0x)?\w{{1,10}}\))?(?::\ |$)) )
      | (?P<tool>
            (?:^|(?<=[:\]"\d)]\ )|(?<=[`"]))
            (?:(?:fatal\ )?error(?:\[(?P<code>\w{{1,12}})\])?|ERROR|fatal|FATAL):[ ]
          | (?<=:\ )error\ (?=[A-Z]{{2,6}}\d{{3,5}}:\ )                       # error CS0246:
          | ^(?:Caused\ by:\ |×\ |\[ERROR\]\ (?!vertex|provider|plugin))
          | (?=\b[Aa]ssertion\ (?:failed[:!]\ |[`'"(].{{1,300}}\ failed))
          | (?=Error\ from\ server(?:\ \(\w+\))?:\ )                          # kubectl
          | ^(?=The\ \w+\ "[^"]{{1,253}}"\ is\ invalid:\ |Unable\ to\ connect\ to\ the\ server:
               |The\ connection\ to\ the\ server\ \S+\ was\ refused) )
    """,
    re.VERBOSE,
)
# A cloud SDK's error is known by its envelope, even where the reporter left out the word "Error:".
_SERVICE = regex(r"operation error [\w ]{1,40}: |Client#\w+: |googleapi: Error |unexpected status \d")
_STOCK_DETAIL = regex(stock.DETAIL, re.VERBOSE)
# What providers print has one form: "creating Vault (shop): the name is taken".
_CHAIN = regex(
    rf"""(?:^(?:\[\w{{1,20}}\]:?\ )?(?:`?{TYPE}`?(?::|\ -)\ )?|(?<=`))         # a title's tag and resource
        (?P<error>(?:[Ee]rror\ )?(?!missing|warning)[a-z]{{2,20}}ing\ [^:`]{{2,200}}:\ (?!\w+=)\S)
    """,
    re.VERBOSE,
)
_LOCATION = regex(rf"with {ADDRESS},$|on \S{{1,300}}\.tf line \d+, in ")
_LIST_OPENING = regex(r"\berrors?(?:\(s\))? occurred:$")
_TRACEBACK = regex(r'Traceback \(most recent|^File "[^"]+", line \d')
_RAISED = regex(r"(?:\w+\.)*[A-Z][a-z]*[A-Z]\w+(?:: |$)")
_STRING = regex(r'(?:[^"\\]|\\.)*+')


@dataclass(frozen=True, slots=True)
class Start:
    manner: Manner
    message: str
    """The rest of the line."""
    is_inline: bool = False
    """A sentence or a string holds all of it, so the lines below are not its own."""
    code: str | None = None


def passages(text: str, is_terraform: bool) -> Iterator[str]:
    """The stretches around cues. In a huge log, the first and the last of each cue."""
    reach = 2 * LONGEST_LINE
    cues: set[int] = set()
    unlabelled = (*_STOCK_CUES, "ing ") if is_terraform else _STOCK_CUES
    for cue in _CUES if len(text) > _LONGEST_POST else (*_CUES, *unlabelled):
        if cue in text:
            positions = list(_positions(text, cue, reach))
            cues.update(positions[:_PASSAGES_EACH_END], positions[-_PASSAGES_EACH_END:])
    start = end = 0
    for position in sorted(cues):
        above = max(0, position - _CONTEXT_ABOVE)
        if above > end:
            yield text[start:end]
            start = max(above, text.find("\n", above, position) + 1)
        end = position + reach
    if end:
        yield text[start:end]


def _positions(text: str, cue: str, reach: int) -> Iterator[int]:
    position = text.find(cue)
    while position >= 0:
        yield position
        position = text.find(cue, position + reach // 2)


def starts(lines: Sequence[Line], is_terraform: bool) -> dict[int, Start]:
    """By line, in order."""
    texts = [line.text.strip() for line in lines]
    found: dict[int, Start] = {}
    in_diagnostic = in_list = in_fence = in_traceback = False
    for index, text in enumerate(texts):
        above = texts[index - 1] if index else ""
        start = None
        in_fence ^= text.startswith(FENCE)
        if text.startswith((FENCE, FRAME_END, "##")):
            in_diagnostic = in_list = in_traceback = False
        elif not lines[index].framed and _TRACEBACK.search(text):
            in_diagnostic, in_traceback = False, True
        elif in_traceback and _RAISED.match(text):
            start, in_traceback = Start("exception", text), False
        elif text.startswith("* ") or _ANY_CUE.search(text):
            label = _LABELLED.search(text)
            has_trace = label and label["exception"] is not None and _is_frame(texts, index + 1)
            if label and (has_trace or not (in_diagnostic and _is_inner(label, above, lines[index].framed))):
                start = _labelled(label, in_diagnostic)
        if in_list and text.startswith("* ") and not (start and start.manner == "diagnostic"):
            start = Start("diagnostic", text)
        if not start and not in_diagnostic and text:
            is_output = in_fence or lines[index].framed or len(texts) == 1 or text.startswith("error ")
            start = _unlabelled(text, is_terraform and is_output, is_terraform)
            if not start and _LOCATION.match(text) and (first := _summary_above(texts, index)) is not None:
                found.setdefault(first, Start("diagnostic", texts[first]))
                in_diagnostic = True
        if start:
            found[index] = start
            in_diagnostic = start.manner in ("diagnostic", "warning") and not start.is_inline
        in_list = in_list or bool(_LIST_OPENING.search(text[-30:]))
    return dict(sorted(found.items()))


def _is_frame(texts: list[str], index: int) -> bool:
    return bool(managed_frames(texts[index : index + 1]))


def _labelled(label: re.Match[str], in_diagnostic: bool) -> Start:
    line = label.string
    service = _SERVICE.search(line)
    if service and not in_diagnostic and label.start() > service.start():
        return _from("diagnostic", line, 0, 0)
    manners: tuple[Manner, ...] = ("go", "rust", "logged", "diagnostic", "warning", "exception", "tool")
    manner = next(each for each in manners if label[each] is not None)
    # Pulumi passes a provider's error on under a label of its own.
    if manner == "tool" and (service or _STOCK_DETAIL.search(line)):
        manner = "diagnostic"
    return _from(manner, line, label.start(), label.end(), label["code"])


def _unlabelled(line: str, is_output: bool, is_terraform: bool) -> Start | None:
    chain = _CHAIN.search(line) if is_terraform else None
    opening = chain.start("error") if chain else len(line)
    if chain and (is_output or line[:opening].endswith("`") or _SERVICE.search(line)):
        return _from("diagnostic", line, opening, opening)
    if is_output and stock.is_heading(line) and " " in line:
        return Start("diagnostic", line)
    if not _ANY_CUE.search(line):
        return None
    if _SERVICE.search(line):
        return Start("diagnostic", line)
    if detail := _STOCK_DETAIL.search(line):
        opening = min(opening, detail.start())
        return _from("diagnostic", line, opening, opening)
    return None


def _summary_above(texts: list[str], location: int) -> int | None:
    """A location shows that the paragraph above it is a diagnostic, whatever became of its label."""
    last = location - 1 if location and texts[location - 1] else location - 2
    first = last + 1
    while first > max(0, last - _SUMMARY_LINES) and texts[first - 1][:1] not in ("", "`", "#", FRAME_END):
        if first <= last and texts[first - 1].endswith(":"):
            break
        first -= 1
    return first if 0 <= first <= last else None


def _is_inner(label: re.Match[str], above: str, framed: bool) -> bool:
    """A diagnostic's own text holds labels too, and wrapping can bring one to the start of a line."""
    if label["go"] or label["rust"] or label["logged"] or label[0].startswith("* "):
        return False
    if above.endswith(("Original", " with", "googleapi:")):
        return True
    if label["warning"] or (label[0].startswith("Error:") and not label.start()):
        return False
    if framed or label.string.startswith("Error "):
        return True
    return bool(above) and (
        label["exception"] is not None or (label.start() > 0 and label["diagnostic"] is None)
    )


def _from(manner: Manner, line: str, start: int, end: int, code: str | None = None) -> Start:
    before, rest = line[:start], line[end:]
    if before.count("`") % 2 and "`" in rest and before.rstrip().endswith("`"):
        return Start(manner, rest.partition("`")[0], True, code)
    if before.count('"') % 2 and '"' in rest and before.rstrip().endswith('"'):
        is_json = before.endswith(('":"', '": "', '="')) and (string := _STRING.match(rest))
        return Start(
            manner, unescaped(string[0]) if is_json and string else rest.rpartition('"')[0], True, code
        )
    return Start(manner, rest, False, code)
