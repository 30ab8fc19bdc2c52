"""The distinct errors in a text, each with a key that two reports of it share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from issuekb.reading.addresses import ADDRESS, failing_type
from issuekb.reading.output import LONGEST_LINE, printed_lines
from issuekb.reading.traces import go_frames, python_frames, rust_frames
from issuekb.reading.wording import codes_in, key_of

MOST_SIGNATURES = 20

_MOST_PASSAGES = 2000
_LINES_AFTER = 60
_MESSAGE_CHARACTERS = 1500
_SHOWN_CHARACTERS = 160

# Literals, so that a log of 100 MB is scanned at the speed of `str.find`.
_CUES = (
    *("rror:", "rror[", "rror(s)", "rrors occurred", "ERROR", "xception:", "panic", "atal:", "FATAL"),
    *("aused by:", "×", "ssertion", "' failed at", "Error "),
)
_START = re.compile(
    r"(?P<go>(?:^|(?<=: ))(?:panic|fatal error): )"
    r"|(?P<rust>\b(?:thread|task) '[^']{0,80}'(?: \(\d+\))? (?:panicked|failed) at )"
    r"|(?P<terraform>(?<![\w.:])(?<!Original )Error: |^Error (?=[a-z]{2,20}ing\b[^:]{0,200}: ))"
    rf"|(?P<listed>^\* (?={ADDRESS}(?: \(\w+\))?: |provider\.\w+: ))"
    r"|(?P<exception>(?:^(?:E +)?|(?<=`))(?=(?:[a-z_][\w.]{0,80}\.)?[A-Z]\w{0,60}(?:Error|Exception): ))"
    r"|(?P<tool>(?:^|(?<=[:\]\"\d] )|(?<=[`\"]))(?:(?:fatal )?error(?:\[(?P<code>\w{1,12})\])?|ERROR|fatal|FATAL): "
    r"|^(?:Caused by: |× |\[ERROR\] (?!vertex|provider|plugin)))"
    r"|(?P<assertion>(?=\b[Aa]ssertion (?:failed[:!] |[`'\"(].{1,300} failed)))"
)
_DOUBLED = re.compile(r"(?:(?:Error|error|ERROR): ){1,5}")
_LOGGED = re.compile(r"\[ERROR\] .{0,600}?\b(?:error|err): ")
_LIST_HEAD = re.compile(rf"(?:\* )?(?:{ADDRESS}(?: \(\w+\))?: |\d+ errors?(?:\(s\))? occurred:\s*)+")
_LOCATION = re.compile(
    rf"\bwith (?:{ADDRESS}|provider\[\S{{1,200}}),|\bon \S[^\n]{{0,300}}? line \d+(?:, in |:)"
)
_SOURCE = re.compile(r"\d+:(?: |$)|├|on .{1,300} line \d|with \S+,|\(and \d+ more|in (?:resource|data) ")
_END = re.compile(
    r"```|~~~|#{2,6} |</|Warning: |Terraform (?:does not|plan|exited)|\[\w+\] |\$ |\S+: \w+\.\.\."
)
_ADVICE = re.compile(r"This is a bug in the provider|Please report|For (?:more )?information|\bSee https?:")
_SAYS_NOTHING = re.compile(
    r"plugin did not respond|request cancell?ed|.*plugin crashed|.*transport is closing|.*connection is shut down"
    r"|plugin (?:encountered|exited)|rpc code (?:unavailable|canceled)|aborting due to|could not compile"
    r"|(?:internal compiler )?unexpected (?:panic|failure)$|compiler unexpectedly|process completed with exit"
    r"|(?:terraform|process|command) exited with|exit (?:status|code)|(?:applying|running) plan$|box any$"
    r"|refreshing state$|occurred$|explicit (?:panic|failure)$|subprocess exited|build failed$"
)
_GENERIC_SUMMARY = re.compile(
    r"Provider produced|Invalid \w+|Unsupported \w+|Incorrect |Missing required|Conflicting |Insufficient |Too many"
)


@dataclass(frozen=True, slots=True)
class Signature:
    key: str
    """Normalised words, equal for two reports of one error."""
    text: str
    """The message as printed, on one short line."""
    resource: str | None = None
    codes: tuple[str, ...] = ()


def signatures(text: str) -> tuple[Signature, ...]:
    """The first `MOST_SIGNATURES` distinct errors of a title, a body, a comment or a log."""
    found: dict[str, Signature] = {}
    for passage in _passages(text):
        for signature in _read(printed_lines(passage)):
            first = found.setdefault(signature.key, signature)
            if signature.resource and not first.resource:
                found[signature.key] = replace(first, resource=signature.resource)
            if len(found) == MOST_SIGNATURES:
                return tuple(found.values())
    return tuple(found.values())


def _passages(text: str) -> Iterator[str]:
    """The stretches around cues. In a huge log, those at its start and at its end, where the verdict is."""
    reach = 2 * LONGEST_LINE
    cues = sorted(position for cue in _CUES for position in _positions(text, cue, reach))
    if len(cues) > _MOST_PASSAGES:
        cues = cues[: _MOST_PASSAGES // 2] + cues[-_MOST_PASSAGES // 2 :]
    start = end = 0
    for position in cues:
        above = max(0, position - 1500)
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


def _read(printed: list[str]) -> Iterator[Signature]:
    lines = [line.strip() for line in printed]
    starts = {
        index: found
        for index, line in enumerate(lines)
        if (line.startswith("* ") or any(cue in line for cue in _CUES)) and (found := _START.search(line))
    }
    seen: set[tuple[str, ...]] = set()
    for index, start in starts.items():
        below = range(index + 1, min(index + 1 + _LINES_AFTER, len(lines)))
        if start["terraform"] and index - 1 in starts and lines[index - 1].endswith("Original"):
            continue
        stop = next((each for each in below if each in starts), below.stop)
        after = lines[index + 1 : stop]
        # A log repeats itself, and reading a repeat again would tell nothing new.
        if (passage := (lines[index], *after[:12])) in seen:
            continue
        seen.add(passage)
        message, quoted = _message(start)
        if start["go"]:
            signature = _go_panic(message, lines[index + 1 : below.stop])
        elif start["rust"]:
            signature = _rust_panic(message, after)
        elif start["terraform"] or start["listed"] or _LOGGED.search(lines[index]):
            signature = _diagnostic(lines[index], message, [] if quoted else after)
        elif start["exception"] is not None:
            signature = _signature(message, frames=python_frames(lines[max(0, index - 20) : index]))
        else:
            signature = _signature(message, frames=(start["code"],) if start["code"] else ())
        if signature:
            yield signature
        if "×" in start[0] and (cause := _signature(_last_cause(printed[index + 1 : stop]))):
            yield cause


def _message(start: re.Match[str]) -> tuple[str, bool]:
    """The rest of the line, and whether a sentence quotes it."""
    line, rest = start.string, start.string[start.end() :]
    before = line[: start.start()].rstrip()
    for mark in '`"':
        if before.endswith(mark) and line[: start.start()].count(mark) % 2 and mark in rest:
            return (rest.partition(mark)[0] if mark == "`" else rest.rpartition(mark)[0]), True
    return rest.removesuffix("```"), False


def _last_cause(below: list[str]) -> str:
    """The cause that a report in the style of `× failed` and `╰─▶ because` ends with."""
    for index, line in enumerate(below[:12]):
        if "╰─▶" in line:
            rest = []
            for each in below[index + 1 : index + 4]:
                if not each.startswith("    ") or each.strip().startswith(("help:", "hint:")):
                    break
                rest.append(each.strip())
            return " ".join([line.partition("╰─▶")[2], *rest])
    return ""


def _diagnostic(line: str, message: str, after: list[str]) -> Signature | None:
    resource = failing_type("\n".join([line, *after[:14]]))
    if logged := _LOGGED.search(line):
        message, after = line[logged.end() :], []
    for head in (_DOUBLED, _LIST_HEAD, _DOUBLED):
        message = message[found.end() :] if (found := head.match(message)) else message
    paragraphs = _paragraphs([message, *after])
    summary = paragraphs[0]
    if located := _LOCATION.search(summary):
        detail = re.search(r"\s(?=[A-Z][a-z]+ [a-z]+ )", summary[located.end() :])
        tail = [summary[located.end() + detail.end() :]] if detail else []
        summary, paragraphs = summary[: located.start()], [summary, *tail, *paragraphs[1:]]
    whole = summary
    # Terraform's own summaries are headings. A provider's summary is the whole message.
    if _GENERIC_SUMMARY.match(summary) and len(summary) < 70:
        detail_text = next((each for each in paragraphs[1:] if not _SOURCE.match(each)), "")
        whole = f"{summary.rstrip()}: {detail_text}" if detail_text[:1].isupper() else summary
    elif cause := next((each for each in paragraphs[1:] if each.startswith("Original Error:")), None):
        whole = f"{summary} {cause}"
    return _signature(_ADVICE.split(whole)[0], resource)


def _paragraphs(lines: list[str]) -> list[str]:
    """Unwrapped paragraphs, up to the end of the diagnostic."""
    paragraphs = [lines[0]]
    previous = lines[0]
    for line in lines[1:]:
        if _END.match(line):
            break
        if line and previous and _continues(paragraphs[-1], previous, line):
            paragraphs[-1] += " " + line
        elif line:
            paragraphs.append(line)
        previous = line
    return paragraphs


def _continues(paragraph: str, previous: str, line: str) -> bool:
    if _SOURCE.match(line) or _SOURCE.match(paragraph) or line.startswith("* "):
        return False
    unfinished = paragraph.count("(") > paragraph.count(")") or paragraph.count('"') % 2 == 1
    mid_phrase = previous.endswith((":", ",")) or re.search(
        r"\b(?:the|an?|of|to|for|in|is|not)$", previous[-5:]
    )
    new_sentence = re.match(r"[A-Z][a-z']* |I'", line) and (len(previous) < 60 or previous[-1] in ".!")
    return unfinished or bool(mid_phrase) or (not new_sentence and len(previous) >= 30)


def _go_panic(message: str, after: list[str]) -> Signature | None:
    frames = go_frames([message, *after])
    reason = re.split(r" \[(?:signal|recovered)| goroutine \d", message)[0]
    signature = _signature(reason, frames=frames)
    # Many bugs share one panic line; the place tells them apart.
    if signature and frames:
        return replace(signature, key=f"{signature.key} in {frames[0].lower()}")
    return signature


def _rust_panic(message: str, after: list[str]) -> Signature | None:
    place = re.search(r"(\w{1,80}\.rs):\d+", message)
    if message.startswith("'"):
        message = message[1:].rpartition("', ")[0] or message[1:]
    else:
        message = re.sub(r"^\S+:\d+:?", "", message).strip() or next(iter(after), "")
    return _signature(message, frames=rust_frames(after) or ((place[1],) if place else ()))


def _signature(message: str, resource: str | None = None, frames: tuple[str, ...] = ()) -> Signature | None:
    message = " ".join(message[:_MESSAGE_CHARACTERS].split())
    key = key_of(message)
    codes = tuple(dict.fromkeys((*codes_in(message), *frames)))
    if not key or (" " not in key and not codes) or _SAYS_NOTHING.match(key):
        return None
    if len(message) > _SHOWN_CHARACTERS:
        message = message[: _SHOWN_CHARACTERS - 1].rsplit(" ", 1)[0] + "…"
    return Signature(key, message, resource, codes)
