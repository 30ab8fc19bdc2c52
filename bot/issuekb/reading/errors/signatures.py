"""The distinct errors in a text, each with a key that two reports of it share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from issuekb.patterns import regex
from issuekb.reading.errors import traces
from issuekb.reading.errors.diagnostics import read_diagnostic
from issuekb.reading.errors.keys import codes_in, key_of, keys_of
from issuekb.reading.errors.logs import labelled, with_crashes_unescaped
from issuekb.reading.errors.names import packages_in, with_plain_redactions
from issuekb.reading.errors.starts import Start, passages, starts
from issuekb.reading.errors.stock import is_heading
from issuekb.reading.errors.wording import shown
from issuekb.reading.errors.wrappers import log_record, with_json_as_text
from issuekb.reading.output import Line, output_lines
from issuekb.reading.terraform.addresses import failing_type

MOST_SIGNATURES = 20

_LINES_AFTER = 60
_LINES_ABOVE = 20
_MESSAGE_CHARACTERS = 1500
_REASON_CHARACTERS = 150
"""Of a crash's message. The rest of the line is for the function."""

_SAYS_NOTHING = regex(
    r"""plugin\ did\ not\ respond | request\ cancell?ed | .*plugin\ crashed             # a crash's fallout
      | .*transport\ is\ closing | .*connection\ is\ shut\ down | plugin\ (?:encountered|exited)
      | (?:.*\ )?rpc\ code\ (?:unavailable|canceled)
      | aborting\ due\ to | could\ not\ compile
      | box(?:\ dyn)?\ any$ | ld\ returned | linker\ command\ failed       # verdicts
      | process\ completed\ with\ exit | (?:terraform|process|command)\ exited\ with | exit\ (?:status|code)
      | (?:applying|running)\ plan(?:\ (?:s\ )?occurred)?$ | refreshing\ state(?:\ (?:s\ )?occurred)?$
      | subprocess\ exited | (?:build|update|preview|plan|apply|refresh)\ failed$ | (?:s\ )?occurred$
      | (?:terraform|tofu)\ invocation\ failed | failed\ to\ execute\ (?:terraform|tofu|in$)  # Terragrunt
      | unable\ to\ determine\ underlying\ exit | module\ (?:\w+\ )*has\ finished\ with$
    """,
    re.VERBOSE,
)
_FAILURE = regex(r"(?i)\b(?:failed|error|unable|could not|cannot)\b")
_NAMESPACE = regex(r"^(?:\w+\.)+(?=[A-Z][\w$]*(?:Error|Exception)\b)")


@dataclass(frozen=True, slots=True)
class Signature:
    key: str
    """Normalised words, equal for two reports of one error."""
    text: str
    """The message for people, on one short line."""
    cause: str
    """The end of the key, without what was being done."""
    codes: tuple[str, ...] = ()
    resource: str | None = None
    attribute: str | None = None
    """What a stock message is about."""
    is_stock: bool = False
    """The words are Terraform's own, so any provider can be made to print them."""
    frames: tuple[str, ...] = ()
    """Of a crash that is known by its place, innermost first."""
    place: str = ""
    """The function, the file or the `file:line` in which it was raised, if a trace shows that."""
    packages: tuple[str, ...] = ()
    in_provider_block: bool = False

    @property
    def fingerprint(self) -> str:
        """The cause without its spaces: a line break can fall inside a word, and nothing shows where."""
        return self.cause.replace(" ", "")


def signatures(text: str, is_terraform: bool = False) -> tuple[Signature, ...]:
    """The distinct errors of a title, a body, a comment or a log, in order.

    Where the text is known to be about Terraform, less is needed to take a line for an error.
    Of too many, the first and the last are kept: a log opens with causes and ends with its verdict.
    """
    found: dict[str, Signature] = {}
    for passage in passages(text, is_terraform):
        printed = output_lines(with_crashes_unescaped(with_json_as_text(passage)))
        lines = [each for line in labelled(printed) for each in log_record(line)]
        for signature in _read(lines, is_terraform):
            first = found.setdefault(signature.key, signature)
            if signature.resource and not first.resource:
                found[signature.key] = replace(first, resource=signature.resource)
    distinct = list(found.values())
    del distinct[MOST_SIGNATURES // 2 : -MOST_SIGNATURES // 2]
    return tuple(each for each in distinct if not any(_is_part(each, other) for other in distinct))


def _is_part(part: Signature, whole: Signature) -> bool:
    """A log or a sentence gives only the summary, or only the cause, of an error that is there in full."""
    if part is whole or not (whole.resource or whole.is_stock or whole.frames):
        return False
    if whole.is_stock and is_heading(part.text) and not is_heading(whole.text) and not part.resource:
        return whole.cause == whole.key or whole.key.startswith(part.key)
    is_shorter = whole.key.startswith(f"{part.key} ") or whole.key.endswith(f" {part.key}")
    return is_shorter and part.resource in (None, whole.resource)


def _read(lines: list[Line], is_terraform: bool) -> Iterator[Signature]:
    texts = [line.text.strip() for line in lines]
    found = starts(lines, is_terraform)
    seen: set[str] = set()
    for index, start in found.items():
        end = min(index + 1 + _LINES_AFTER, len(lines))
        stop = next((each for each in range(index + 1, end) if each in found), end)
        below = [] if start.is_inline else lines[index + 1 : stop]
        # A log repeats itself, and reading a repeat again would tell nothing new.
        if (passage := "\n".join(texts[index:stop])) in seen:
            continue
        seen.add(passage)
        if start.manner == "go":
            signature = _go_panic(start.message, [] if start.is_inline else texts[index + 1 : end])
        elif start.manner == "rust":
            signature = _rust_panic(start.message, texts[index + 1 : stop])
        elif start.manner == "exception":
            above = texts[max(0, index - _LINES_ABOVE) : index]
            signature = _exception(start.message, above, texts[index + 1 : stop])
        elif start.manner == "tool":
            signature = _tool_error(start, below)
        else:
            signature = _diagnostic(start, lines[index], below, is_terraform)
        if signature:
            yield signature
        if texts[index].startswith("× ") and (cause := _signature(_last_cause(below))):
            yield cause


def _diagnostic(start: Start, line: Line, below: list[Line], is_terraform: bool) -> Signature | None:
    below = [] if start.manner == "logged" else below
    diagnostic = read_diagnostic(Line(" ".join(start.message.split()), line.framed), below, is_terraform)
    resource = diagnostic.resource or failing_type(line.text)
    if start.manner == "warning":
        is_failure = _FAILURE.search(start.message) or "rror: " in diagnostic.message
        if not (is_failure and (line.framed or is_terraform or resource)):
            return None
    attribute = diagnostic.attribute
    signature = _signature(diagnostic.message, codes=(attribute,) if attribute else ())
    return signature and replace(
        signature,
        text=shown(diagnostic.message[:_MESSAGE_CHARACTERS], attribute) if attribute else signature.text,
        resource=resource,
        attribute=attribute,
        is_stock=diagnostic.is_stock,
        in_provider_block=diagnostic.in_provider_block,
        # On a resource, an image or a module is the reporter's own choice.
        packages=() if resource else signature.packages,
    )


def _tool_error(start: Start, below: list[Line]) -> Signature | None:
    message = start.message.partition(" -> [Help ")[0]  # Maven's
    following = below[0].text if below else ""
    # "These arguments are missing:" goes on, indented, on the next line.
    if message.endswith(":") and re.match(r"\s++(?!Caused by)[\w<`'\"-]", following):
        message += following
    return _signature(message, codes=(start.code,) if start.code else ())


def _last_cause(below: list[Line]) -> str:
    """The innermost cause of a report that is drawn as a tree."""
    for index, line in enumerate(below[:12]):
        if "╰─▶" in line.text:
            rest = []
            for each, _ in below[index + 1 : index + 4]:
                if not each.startswith("    ") or each.strip().startswith(("help:", "hint:")):
                    break
                rest.append(each.strip())
            return " ".join([line.text.partition("╰─▶")[2], *rest])
    return ""


def _exception(message: str, above: list[str], below: list[str]) -> Signature | None:
    frames = traces.managed_frames(below) or traces.python_frames(above)
    words = key_of(_NAMESPACE.sub("", message[:_MESSAGE_CHARACTERS]))
    if frames and (" " not in words or traces.has_runtime_message(words)):
        return _crash(message, frames, frames[0])
    return _signature(message, codes=frames, place=frames[0] if frames else "")


def _go_panic(message: str, below: list[str]) -> Signature | None:
    frames = traces.go_frames([message, *below])
    reason = re.split(r" \[(?:signal|recovered)| goroutine \d", message)[0]
    return _crash(reason, frames, traces.without_package(frames[0])) if frames else _signature(reason)


def _rust_panic(message: str, below: list[str]) -> Signature | None:
    place = re.search(r"(\w{1,80}\.rs):\d+", message)
    if message.startswith("'"):
        message = message[1:].rpartition("', ")[0] or message[1:]
    else:
        message = re.sub(r"^\S+:\d+:?", "", message).strip() or next(iter(below), "")
    frames = traces.rust_frames(below) or ((place[1],) if place else ())
    if place and traces.has_runtime_message(key_of(message[:_MESSAGE_CHARACTERS])):
        # One file has many an `unwrap`, so only the line shows that it is the same one.
        crash = _crash(message, frames, place[1])
        return crash and replace(crash, place=place[0])
    return _signature(message, codes=frames, place=place[1] if place else "")


def _crash(reason: str, frames: tuple[str, ...], place: str) -> Signature | None:
    """Many bugs share one message, and only the place tells them apart."""
    reason = " ".join(reason[:_MESSAGE_CHARACTERS].split())
    words = key_of(reason)
    if not words or _SAYS_NOTHING.match(words):
        return None
    key = f"{words} in {place.lower()}"
    text = shown(f"{shown(reason)[:_REASON_CHARACTERS]} in {place}")
    codes = tuple(dict.fromkeys((*codes_in(reason), *frames)))
    return Signature(key, text, key, codes, frames=frames, place=place)


def _signature(message: str, codes: tuple[str, ...] = (), place: str = "") -> Signature | None:
    message = with_plain_redactions(" ".join(message[:_MESSAGE_CHARACTERS].split()))
    key, cause = keys_of(message)
    if not key or _SAYS_NOTHING.match(key) or not (text := shown(message)):
        return None
    if " " not in key and not re.search(r"[a-z][A-Z](?!rror|xception)", message[:80]):
        return None
    codes = tuple(dict.fromkeys((*codes_in(message), *codes)))
    return Signature(key, text, cause, codes, place=place, packages=packages_in(message))
