"""The distinct errors in a text, each with a key that two reports of it share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from issuekb.reading.errors.diagnostics import diagnostic_message
from issuekb.reading.errors.keys import codes_in, key_of
from issuekb.reading.errors.traces import go_frames, python_frames, rust_frames
from issuekb.reading.output import LONGEST_LINE, printed_lines
from issuekb.reading.terraform.addresses import ADDRESS, failing_type

MOST_SIGNATURES = 20

_PASSAGES_EACH_END = 50
_LINES_AFTER = 60
_MESSAGE_CHARACTERS = 1500
_SHOWN_CHARACTERS = 160

# Literals, so that a log of 100 MB is scanned at the speed of `str.find`.
_CUES = (
    *("rror:", "rror[", "rror(s)", "rrors occurred", "ERROR", "xception:", "panic", "atal:", "FATAL"),
    *("aused by:", "×", "ssertion", "' failed at", "Error "),
    *("Provider produced", "operation error", "Client#", "unexpected status"),
)
_ANY_CUE = re.compile("|".join(map(re.escape, _CUES)))
_START = re.compile(
    r"(?P<go>(?:^|(?<=: ))(?:panic|fatal error(?=: (?:concurrent|all goroutines|stack overflow))): )"
    r"|(?P<rust>\b(?:thread|task) '[^']{0,80}'(?: \(\d+\))? (?:panicked|failed) at )"
    r"|(?P<terraform>(?<![\w.:])(?<!Original )Error: |^Error (?=[a-z]{2,20}ing\b[^:]{0,200}: )"
    r"|(?=Provider produced in))"
    rf"|(?P<listed>^\* (?={ADDRESS}(?: \(\w+\))?: |provider\.\w+: ))"
    r"|(?P<exception>(?:^(?:E +)?|(?<=`))(?=(?:[a-z_][\w.]{0,80}\.)?[A-Z]\w{0,60}(?:Error|Exception): ))"
    r"|(?P<tool>(?:^|(?<=[:\]\"\d] )|(?<=[`\"]))"
    r"(?:(?:fatal )?error(?:\[(?P<code>\w{1,12})\])?|ERROR|fatal|FATAL): "
    r"|^(?:Caused by: |× |\[ERROR\] (?!vertex|provider|plugin)))"
    r"|(?P<assertion>(?=\b[Aa]ssertion (?:failed[:!] |[`'\"(].{1,300} failed)))"
)
# A cloud SDK's error is known by its envelope, even where the reporter left out the word "Error:".
_SERVICE = re.compile(r"operation error [\w ]{1,40}: |Client#\w+: |googleapi: Error |unexpected status \d")
_LOGGED = re.compile(r"\[ERROR\] .{0,600}?\b(?:error|err): ")
_SAYS_NOTHING = re.compile(
    r"plugin did not respond|request cancell?ed|.*plugin crashed|.*transport is closing"
    r"|.*connection is shut down|plugin (?:encountered|exited)|rpc code (?:unavailable|canceled)"
    r"|aborting due to|could not compile|(?:internal compiler )?unexpected (?:panic|failure)$"
    r"|compiler unexpectedly|process completed with exit|(?:terraform|process|command) exited with"
    r"|exit (?:status|code)|(?:applying|running) plan$|box(?: dyn)? any$|refreshing state$"
    r"|subprocess exited|build failed$|ld returned|linker command failed"
)
_COMMON_PANIC = re.compile(
    r"called \w+ unwrap on none|index out of bounds|assertion (?:failed )?left|explicit "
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
    """The distinct errors of a title, a body, a comment or a log, in order.

    Of too many, the first and the last are kept: a log opens with causes and ends with its verdict.
    """
    found: dict[str, Signature] = {}
    for passage in _passages(text):
        for signature in _read(printed_lines(passage)):
            first = found.setdefault(signature.key, signature)
            if signature.resource and not first.resource:
                found[signature.key] = replace(first, resource=signature.resource)
    distinct = list(found.values())
    del distinct[MOST_SIGNATURES // 2 : -MOST_SIGNATURES // 2]
    return tuple(distinct)


def _passages(text: str) -> Iterator[str]:
    """The stretches around cues. In a huge log, the first and the last of each cue."""
    reach = 2 * LONGEST_LINE
    cues: set[int] = set()
    for cue in _CUES:
        positions = list(_positions(text, cue, reach))
        cues.update(positions[:_PASSAGES_EACH_END], positions[-_PASSAGES_EACH_END:])
    start = end = 0
    for position in sorted(cues):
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
    starts = _starts(lines)
    seen: set[str] = set()
    for index, start in starts.items():
        end = min(index + 1 + _LINES_AFTER, len(lines))
        stop = next((each for each in range(index + 1, end) if each in starts), end)
        after = printed[index + 1 : stop]
        # A log repeats itself, and reading a repeat again would tell nothing new.
        if (passage := "\n".join([lines[index], *after[:12]])) in seen:
            continue
        seen.add(passage)
        message, quoted = _message(start)
        if start["go"]:
            signature = _go_panic(message, lines[index + 1 : end])
        elif start["rust"]:
            signature = _rust_panic(message, lines[index + 1 : stop])
        elif start["exception"] is not None:
            signature = _exception(message, lines[max(0, index - 20) : index])
        elif logged := _LOGGED.search(lines[index]):
            message = diagnostic_message(lines[index][logged.end() :], [], framed=False)
            signature = _signature(message, failing_type(lines[index]))
        elif start["terraform"] is not None or start["listed"]:
            framed = printed[index].startswith(" ") and not start["listed"]
            message = diagnostic_message(message, [] if quoted else after, framed)
            signature = _signature(message, failing_type("\n".join([lines[index], *after[:20]])))
        else:
            signature = _signature(message, frames=(start["code"],) if start["code"] else ())
        if signature:
            yield signature
        if "×" in start[0] and (cause := _signature(_last_cause(after))):
            yield cause


def _starts(lines: list[str]) -> dict[int, re.Match[str]]:
    """The lines on which an error begins."""
    starts = {}
    in_diagnostic = False
    for index, line in enumerate(lines):
        if line.startswith("```"):
            in_diagnostic = False
        elif line.startswith("* ") or _ANY_CUE.search(line):
            found = _START.search(line)
            service = _SERVICE.search(line)
            if service and not in_diagnostic and (not found or found.start() > service.start()):
                found = _START.match(f"Error: {line}")
            # Wrapping can bring the "Error:" of "Original Error:" or "with error:" to the start of a line.
            wrapped = found and in_diagnostic and not found["listed"] and _is_wrapped(lines[index - 1], found)
            if found and not wrapped:
                starts[index] = found
                in_diagnostic = found["terraform"] is not None or bool(found["listed"])
    return starts


def _is_wrapped(above: str, start: re.Match[str]) -> bool:
    if start["go"] or start["rust"] or _LOGGED.search(start.string):
        return False
    if start[0] == "Error " and above.endswith(":"):
        return True
    is_inner = start["exception"] is not None or (start.start() > 0 and start["terraform"] is None)
    return above.endswith(("Original", " with", "googleapi:")) or (bool(above) and is_inner)


def _message(start: re.Match[str]) -> tuple[str, bool]:
    """The rest of the line, and whether a sentence quotes it."""
    line, rest = start.string, start.string[start.end() :]
    before = line[: start.start()].rstrip()
    for mark in '`"':
        if before.endswith(mark) and line[: start.start()].count(mark) % 2 and mark in rest:
            return (rest.partition(mark)[0] if mark == "`" else rest.rpartition(mark)[0]), True
    return rest.removesuffix("```"), False


def _last_cause(below: list[str]) -> str:
    """The innermost cause of a report that is drawn as a tree."""
    for index, line in enumerate(below[:12]):
        if "╰─▶" in line:
            rest = []
            for each in below[index + 1 : index + 4]:
                if not each.startswith("    ") or each.strip().startswith(("help:", "hint:")):
                    break
                rest.append(each.strip())
            return " ".join([line.partition("╰─▶")[2], *rest])
    return ""


def _exception(message: str, above: list[str]) -> Signature | None:
    frames = python_frames(above)
    return _signature(
        message, frames=frames, place=frames[0] if frames and " " not in key_of(message) else ""
    )


def _go_panic(message: str, after: list[str]) -> Signature | None:
    frames = go_frames([message, *after])
    reason = re.split(r" \[(?:signal|recovered)| goroutine \d", message)[0]
    # Many bugs share one panic line; the place tells them apart.
    return _signature(reason, frames=frames, place=frames[0] if frames else "")


def _rust_panic(message: str, after: list[str]) -> Signature | None:
    place = re.search(r"(\w{1,80}\.rs):\d+", message)
    if message.startswith("'"):
        message = message[1:].rpartition("', ")[0] or message[1:]
    else:
        message = re.sub(r"^\S+:\d+:?", "", message).strip() or next(iter(after), "")
    file = place[1] if place else ""
    frames = rust_frames(after) or ((file,) if file else ())
    return _signature(message, frames=frames, place=file if _COMMON_PANIC.match(key_of(message)) else "")


def _signature(
    message: str, resource: str | None = None, frames: tuple[str, ...] = (), place: str = ""
) -> Signature | None:
    message = " ".join(message[:_MESSAGE_CHARACTERS].split())
    key = key_of(message)
    if not key or _SAYS_NOTHING.match(key):
        return None
    codes = tuple(dict.fromkeys((*codes_in(message), *frames)))
    if place:
        key += f" in {place.lower()}"
    if " " not in key and not re.search(r"[a-z][A-Z](?!rror|xception)", message[:80]):
        return None
    if len(message) > _SHOWN_CHARACTERS:
        message = message[: _SHOWN_CHARACTERS - 1].rsplit(" ", 1)[0] + "…"
    return Signature(key, message, resource, codes)
