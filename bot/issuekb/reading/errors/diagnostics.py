"""The message of a Terraform diagnostic: unwrapped, and without its location and source excerpt."""

import re

from issuekb.reading.errors.keys import codes_in
from issuekb.reading.terraform.addresses import ADDRESS

_HEAD = re.compile(
    rf"(?:(?:Error|error|ERROR): |\* |{ADDRESS}(?: \(\w+\))?: |\d+ errors?(?:\(s\))? occurred: ?){{1,12}}"
)
_LOCATION = re.compile(rf"\bwith (?:{ADDRESS}|provider\[\S{{1,200}}),|\bon \S{{1,300}} line \d+(?:, in |:)")
_SOURCE = re.compile(r"\d+:(?: |$)|├|on .{1,300} line \d|with \S+,$|\(and \d+ more|in (?:resource|data) ")
_END = re.compile(
    r"```|~~~|#{2,6} |</|Warning: |Terraform (?:does not|plan|exited)|\[\w+\] |\$ |\S+: \w+\.\.\."
    r"|make(?:\[\d+\])?: |Releasing state lock|exit status \d|(?:Caused by|hint|help|note): |at \S+ ?\("
)
_ADVICE = re.compile(r"This is a bug in the provider|Please report|For (?:more )?information|\bSee https?:")
_CAUSE = re.compile(r"Original Error:|(?:Status|Code): \"|The parsed Resource ID was missing")
_HEADING = re.compile(
    r"(?:Provider produced|Invalid|Unsupported|Incorrect|Missing required|Conflicting|Insufficient|Too many"
    r"|Unable to|Reference to|Duplicate|Value Conversion|(?:Client|API) Error)[\w -]{0,50}"
)
_PERSON = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Tt]hanks|[Aa]nyone)\b|^[^.]*\?|^(?:\S+ ?){1,3}$")
_MID_PHRASE = re.compile(r"(?:[:,]|\b(?:the|an?|of|to|for|in|is|not|with))$")


def diagnostic_message(first: str, below: list[str], framed: bool) -> str:
    """`first` follows the word "Error:". In a frame, every line that belongs to the error is indented."""
    summary, *paragraphs = _paragraphs(first, below, framed)
    if head := _HEAD.match(summary):
        summary = summary[head.end() :]
    if located := _LOCATION.search(summary):
        rest = summary[located.end() :]
        if sentence := re.search(r"\s(?=[A-Z][a-z]* [a-z]+ )", rest):
            paragraphs.insert(0, rest[sentence.end() :])
        summary = summary[: located.start()].rstrip()
    return _ADVICE.split(_with_detail(summary, [each for each in paragraphs if not _SOURCE.match(each)]))[0]


def _with_detail(summary: str, paragraphs: list[str]) -> str:
    """Most providers put everything in the summary. Terraform's own summaries are only headings."""
    if cause := next((each for each in paragraphs if _CAUSE.match(each)), None):
        return f"{summary} {cause}"
    if "still contains Resources" in summary:
        return " ".join([summary, *(each for each in paragraphs if "/providers/" in each)])
    if ": " in summary:
        return summary
    if _HEADING.fullmatch(summary):
        detail = next((each for each in paragraphs if each[0].isupper()), "")
        if detail and not _PERSON.search(detail):
            return f"{summary}: {detail}"
    if paragraphs and ": " in paragraphs[0] and codes_in(paragraphs[0]) and not _PERSON.search(paragraphs[0]):
        return f"{summary}: {paragraphs[0]}"
    return summary


def _paragraphs(first: str, below: list[str], framed: bool) -> list[str]:
    paragraphs = [first.strip()]
    previous = first.strip()
    for printed in below:
        line = printed.strip()
        if _END.match(line) or (framed and line and not printed[0].isspace()):
            break
        if line and previous and _continues(paragraphs[-1], previous, line, framed):
            paragraphs[-1] += f" {line}"
        elif line:
            paragraphs.append(line)
        previous = line
    return paragraphs


def _continues(paragraph: str, previous: str, line: str, framed: bool) -> bool:
    if _SOURCE.match(line) or _SOURCE.match(paragraph) or line.startswith("* "):
        return False
    if _HEADING.fullmatch(paragraph) and re.match(r"[A-Z][a-z]* [a-z]", line):
        return False
    if framed or paragraph.count("(") > paragraph.count(")") or paragraph.count('"') % 2:
        return True
    if _MID_PHRASE.search(previous[-6:]) or re.match(r"[A-Z][\w ]{0,30}: \"", line):
        return True
    starts_sentence = re.match(r"[A-Z][a-z']* |I'", line) and (len(previous) < 60 or previous[-1] in ".!")
    return not starts_sentence and len(previous) >= 30
