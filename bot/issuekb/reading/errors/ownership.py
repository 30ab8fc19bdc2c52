"""Which of the errors in a post its writer met, and which they only quote from somewhere else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from issuekb.patterns import regex
from issuekb.reading.errors.signatures import Signature, signatures
from issuekb.reading.fences import fenced_lines
from issuekb.reading.terraform.addresses import provider_of

_INTRODUCTION_CHARACTERS = 600

_REFERENCE = regex(r"(?<![\w&])(?<!Step )#\d{1,7}\b|/(?:issues|pull|discussions)/\d|\bGH-\d")
_DISTANCE = regex(
    r"""\b(?: (?:separate|different|another|other|own|unrelated|earlier|older)\ (?:\w+\ )?
              (?:issue|ticket|bug|problem|thread|report)
            | unrelated | not\ (?:related|the\ same|to\ be\ confused) | nothing\ to\ do\ with | unlike
            | (?:different|distinct|separate)\ (?:from|than|to)
            | (?:tracked|reported|covered|discussed)\ (?:separately|elsewhere) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAIM = regex(
    r"""\b(?: same | too | also | again | still | here | mine
            | (?:I|we)(?:'\w+|\ \w+){0,2}
              \ (?:get|got|see|saw|hit|ha[vd]|r[au]n|receiv|fac|encounter|experienc)\w*
            | getting | seeing | hitting | fail(?:s|ed|ing) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_PRESENTS = regex(r"(?i)(?<!wrote)(?<!said):\s*$|\b(?:error|output|log)\W*$")
_POINTS_BACK = regex(
    r"(?i)\s*+(?:that|this|the above)(?: one| error)? (?:is|was|comes|belongs) (?:from|to|a)\b"
)
_OUTPUT = regex(r"\s*+(?:[│╷╵]|(?:Error|error|panic): |with \S+,$|on \S+ line \d)")


def reported_errors(title: str, body: str, repository: str) -> tuple[Signature, ...]:
    """The title's count only where the body has none, since a title is a shortened copy."""
    is_terraform = provider_of(repository) is not None
    return _own(body, is_terraform, is_reply=False) or signatures(title, is_terraform)


def commented_errors(comment: str, repository: str) -> tuple[Signature, ...]:
    return _own(comment, provider_of(repository) is not None, is_reply=True)


def _own(text: str, is_terraform: bool, is_reply: bool) -> tuple[Signature, ...]:
    found = signatures(text, is_terraform)
    if not found:
        return ()
    kept, introduction, has_quoted = [], "", False
    for (kind, part), (_, following) in pairwise([*_parts(text), ("prose", "")]):
        if kind == "prose":
            introduction = part[-_INTRODUCTION_CHARACTERS:]
        is_quoted = _is_about_another(introduction, is_reply)
        if kind != "prose" and _POINTS_BACK.match(following):
            is_quoted = is_quoted or _is_about_another(following[:_INTRODUCTION_CHARACTERS], is_reply=False)
        if kind == "quotation" and is_reply:
            # People also paste their own output as a quotation, but then they say so first.
            is_quoted = is_quoted or not (_CLAIM.search(introduction) or _PRESENTS.search(introduction))
        has_quoted = has_quoted or is_quoted
        kept.append("```" if is_quoted else part)
    return signatures("\n".join(kept), is_terraform) if has_quoted else found


def _is_about_another(prose: str, is_reply: bool) -> bool:
    refers, distances = bool(_REFERENCE.search(prose)), bool(_DISTANCE.search(prose))
    return distances or (refers and not _CLAIM.search(prose)) if is_reply else refers and distances


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Paragraphs of prose, quotations and output, each with its blank lines."""
    kind, after_blank = "output", False
    lines: list[str] = []
    for line, fenced in fenced_lines(text):
        if line.strip():
            is_output = fenced or _OUTPUT.match(line) or (kind == "output" and lines and not after_blank)
            is_quotation = line.lstrip().startswith(">") and (
                not fenced or kind == "quotation" or "```" in line
            )
            now = "quotation" if is_quotation else "output" if is_output else "prose"
            if lines and (now != kind or (now == "prose" and after_blank)):
                yield kind, "\n".join(lines)
                lines = []
            kind = now
        after_blank = not line.strip() or line.lstrip().startswith("```")
        lines.append(line)
    yield kind, "\n".join(lines)
