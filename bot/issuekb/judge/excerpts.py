"""Shortens what people wrote to what a judge needs. Secrets are masked before anything is cut."""

from collections.abc import Container, Iterator
from itertools import groupby

from issuekb.reading.errors.ownership import reported_errors
from issuekb.reading.invisible import without_invisible
from issuekb.reading.prose import line_key, lines
from issuekb.reading.secrets import mask_secrets
from issuekb.threads import Thread

_CUT = "…"
_TITLE_CHARACTERS = 200
_ERROR_CHARACTERS = 220
_PASTED_SHARE = 0.2
"""Of the room, the most that one log or listing may take while there is still prose to show."""


def title_of(thread: Thread, room: int) -> str:
    return _clipped(_cleaned(thread.title), min(room, _TITLE_CHARACTERS))


def report_of(thread: Thread, boilerplate: Container[str], room: int) -> dict[str, str]:
    """The title, the text, and the first error if the text lost it."""
    title, body = title_of(thread, room // 2), _cleaned(thread.body)
    text = _shortened(body, boilerplate, room)
    first = next(iter(reported_errors(title, body, thread.repository)), None)
    if first and line_key(first.text) not in line_key(f"{title} {text}"):
        return {
            "title": title,
            "text": text,
            "error": _clipped(first.text, min(room // 2, _ERROR_CHARACTERS)),
        }
    return {"title": title, "text": text}


def excerpt(markdown: str, room: int) -> str:
    return _shortened(_cleaned(markdown), (), room)


def _cleaned(text: str) -> str:
    return mask_secrets(without_invisible(text, keep_spelling=False))


def _shortened(text: str, boilerplate: Container[str], room: int) -> str:
    runs = list(_runs(text, boilerplate))
    spare = room - sum(len(run) for run, is_pasted in runs if not is_pasted)
    each = max(int(room * _PASTED_SHARE), spare // max(1, sum(is_pasted for _, is_pasted in runs)))
    return _clipped("\n".join(_ends(run, each) if is_pasted else run for run, is_pasted in runs), room)


def _runs(text: str, boilerplate: Container[str]) -> Iterator[tuple[str, bool]]:
    """Each stretch of prose or of pasted text, and whether it was pasted."""
    said = (each for each in lines(text) if each[1] or line_key(each[0]) not in boilerplate)
    for is_pasted, run in groupby(said, key=lambda each: each[1]):
        yield "\n".join(" ".join(line.split()) for line, _ in run), is_pasted


def _ends(pasted: str, room: int) -> str:
    """A log has its command at the start, and its failure at the end."""
    if len(pasted) <= room:
        return pasted
    start, end = pasted[: room // 2], pasted[-(room // 2) :]
    return f"{start.rpartition(' ')[0] or start} {_CUT} {end.partition(' ')[2] or end}"


def _clipped(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1]}{_CUT}"
