"""Takes an error out of what carries it: `-json`, structured logs, Pulumi and Crossplane."""

import json
import re
from itertools import islice
from typing import Any

from issuekb.patterns import regex
from issuekb.reading.output import FRAME_END, Line

ENVELOPE = r"""(?:
    [\w/-]{1,40}\.go:\d+:\ sdk\.helper_schema:[ ]                                   # Pulumi's bridge
  | async\ (?:create|update|delete)\ failed:[ ]                                     # Crossplane
  | (?:create|update|delete|observe|connect|apply|destroy)\ failed:\ (?=async\ |cannot\ |failed\ to\ |apply\ )
  | failed\ to\ (?:create|update|delete|observe|read)\ the\ resource:[ ]
  | cannot\ (?:run\ )?(?:refresh|plan|apply|destroy):\ (?=\w+\ failed:)
)"""
"""What a program that drives a provider puts before the provider's error."""

_MOST_DOCUMENTS = 50
_DOCUMENT_CHARACTERS = 20_000

_ENVELOPES = regex(
    rf"""\s*+(?:{ENVELOPE} | (?:refresh|plan|apply|destroy)\ failed:\ | \[\{{0\ | Preview\ failed:[ ]
              | rpc\ error:\ code\ =\ Unknown\ desc\ =\ | (?:refreshing\ )?urn:pulumi:\S{{1,400}}:[ ] )*+""",
    re.VERBOSE,
)
_TRAILER = regex(r": provider=[\w-]+@\S+.*| ?\[(?:\{\{\} \w+\} ?)*\]\}(?:\]| \{0 ).*")
_DIAGNOSTICS = regex(r'"diagnostics?": ?(?=[\[{])')
_FIELD = regex(r'(?<![\w@])"?([\w@]{3,24})(?:": ?|=)(?:"((?:[^"\\]|\\.)*+)|([\w.]++))')
_KLOG = regex(r"(?<!\w)[EF]\d{4} [\d:.]{8,15} +\d+ [\w.-]{1,60}:\d+\] ")
_SOURCE_FILE = regex(r"^\S{1,200}\.go:\d+: ")
_LEVEL = regex(r'level(?:=|": ?")(?:error|fatal)|\tERROR\t|diagnostic_summary=|"error": ?"async ')
_ESCAPE = regex(r'\\(?:u00(3c|3e|26)|([nt])|(["\'\\]))')


def unwrapped(message: str) -> str:
    envelopes = _ENVELOPES.match(message)
    return _TRAILER.sub("", message[envelopes.end() if envelopes else 0 :])


def with_json_as_text(text: str) -> str:
    """The diagnostics of `-json`, as Terraform would have printed them without it."""
    parts, position = [], 0
    for found in islice(_DIAGNOSTICS.finditer(text), _MOST_DOCUMENTS):
        document = text[found.end() : found.end() + _DOCUMENT_CHARACTERS]
        try:
            value, length = json.JSONDecoder(strict=False).raw_decode(document)
        except (ValueError, RecursionError):
            continue  # cut short by its reporter: the summary is still in "@message"
        if found.start() >= position:
            records = [
                each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
            ]
            parts += [text[position : found.start()], *map(_printed, records)]
            position = found.end() + length
    return "".join(parts) + text[position:]


def log_record(line: Line) -> list[Line]:
    """An error of klog, logfmt or a JSON log as a plain one. Any other line stays as it is."""
    klog = _KLOG.search(line.text)
    if not klog and not _LEVEL.search(line.text):
        return [line]
    rest = line.text[klog.end() :] if klog else line.text
    fields = {name: unescaped(quoted or bare) for name, quoted, bare in _FIELD.findall(rest)}
    if "diagnostic_summary" in fields:
        if fields.get("diagnostic_severity") == "WARNING":
            return []
        address = f"{fields['tf_resource_type']}.this" if "tf_resource_type" in fields else ""
        texts = _diagnostic(
            "Error", fields["diagnostic_summary"], address, fields.get("diagnostic_detail", "")
        )
        return [*(Line(each, framed=True) for each in texts), Line(FRAME_END)]
    if klog and not rest.startswith('"'):
        return [Line(f"error: {_SOURCE_FILE.sub('', rest)}")]
    said = rest[1:].partition('"')[0] if klog else fields.get("msg") or fields.get("message", "")
    cause = fields.get("err") or fields.get("error", "")
    # A controller logs every failure under one message, and a wrapper's own words only hide the provider's.
    if said in ("Reconciler error", "Unhandled Error") or unwrapped(cause) != cause:
        said = ""
    message = ": ".join(filter(None, (said, _SOURCE_FILE.sub("", cause))))
    return [Line(f"error: {' '.join(message.split())}")] if message else [line]


def unescaped(quoted: str) -> str:
    """The text of a quoted string, which may have been cut short."""

    def character(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else {"n": "\n", "t": " "}.get(found[2], found[3])

    return _ESCAPE.sub(character, quoted)


def _printed(record: dict[str, Any]) -> str:
    summary, address, detail = (str(record.get(name) or "") for name in ("summary", "address", "detail"))
    label = "Warning" if record.get("severity") == "warning" else "Error"
    return (
        "".join(f"\n│ {line}" for line in _diagnostic(label, summary, address, detail)) + f"\n{FRAME_END}\n"
    )


def _diagnostic(label: str, summary: str, address: str, detail: str) -> list[str]:
    location = [f"with {address},", ""] if address else []
    return [*f"{label}: {summary}".splitlines(), "", *location, *detail.splitlines()]
