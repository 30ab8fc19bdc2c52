"""Streams the objects out of JSON in any layout: one a line, an array, arrays end to end or nested."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NoReturn

import ijson

from issuekb import limits
from issuekb.failure import IssuekbError

# The faster backends refuse half of an emoji, which GitHub leaves behind where it cuts a text.
_PARSER = ijson.get_backend("python")
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def json_objects(lines: Iterable[str], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object and the line that it starts on. Only one is in memory at a time."""
    pieces, line = iter(lines), 1
    for piece in pieces:
        if piece.strip():
            whole = _line_of_object(piece, pieces)
            if (record := _loaded("".join(whole))) is None:
                # Another layout, or a fault. The slow parser reads the one and explains the other.
                yield from _streamed(chain(whole, pieces), name, line)
                return
            yield line, record
            piece = whole[-1]
        line += piece.endswith("\n")


def _line_of_object(first: str, pieces: Iterator[str]) -> list[str]:
    """The pieces of a line that opens an object, up to the limit. An array's line may be a whole dump."""
    whole, size = [first], len(first)
    while first.startswith("{") and not whole[-1].endswith("\n") and size <= limits.DUMP_LINE_BYTES:
        if (piece := next(pieces, None)) is None:
            break
        whole.append(piece)
        size += len(piece)
    return whole


def _loaded(text: str) -> dict[str, Any] | None:
    """The object, if the text is exactly one and within the limits."""
    with suppress(ValueError, RecursionError):
        if text.startswith("{") and len(text) <= limits.DUMP_LINE_BYTES:
            record: dict[str, Any] = json.loads(text, parse_constant=_refuse)
            return record if _depth(record) <= limits.NESTING else None
    return None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def _depth(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value
    return 1 + max((_depth(each) for each in inner if isinstance(each, dict | list)), default=0)


def _streamed(lines: Iterable[str], name: str, line: int) -> Iterator[tuple[int, dict[str, Any]]]:
    events = ijson.sendable_list()
    parser = _PARSER.basic_parse_coro(events, multiple_values=True, use_float=True)
    try:
        yield from _objects(lines, name, line, parser, events)
    finally:
        # Left open in mid-value, the parser would print a traceback when it is collected.
        with suppress(ijson.JSONError, ValueError):
            parser.close()


def _objects(
    lines: Iterable[str], name: str, line: int, parser: Any, events: list[tuple[str, Any]]
) -> Iterator[tuple[int, dict[str, Any]]]:
    record: Any = None
    first_line = line
    depth = record_depth = size = 0

    def fault(cause: str) -> IssuekbError:
        place = first_line if record else line
        return IssuekbError(f"{name}, line {place}: {cause}. Correct it, or make the dump again.")

    for text in chain(filter(None, lines), [""]):
        broken = None
        try:
            parser.send(text.encode())
        except StopIteration:
            pass
        except (ijson.JSONError, ValueError) as error:
            broken = error
        for event, value in events:
            if record is None and event == "start_map":
                record, first_line, record_depth, size = ijson.ObjectBuilder(), line, depth, 0
            elif record is None and event not in _DEPTH_CHANGE:
                raise fault("expected a JSON object")
            depth += _DEPTH_CHANGE.get(event, 0)
            if depth > limits.NESTING:
                raise fault(f"the nesting is over the limit of {limits.NESTING} levels")
            if record:
                record.event(event, value)
                if depth == record_depth:
                    yield first_line, record.value
                    record, size = None, 0
        events.clear()
        if broken and (text or size or depth):
            cause = "the file ends too early" if not text else str(broken)[:80]
            raise fault(
                f"not valid JSON ({cause}{f' on line {line}' if record and line > first_line else ''})"
            )
        size += len(text.strip()) if record or not text.endswith("\n") else 0
        if size > limits.DUMP_LINE_BYTES:
            raise fault(f"the record is over the limit of {limits.DUMP_LINE_BYTES // limits.MEGABYTE} MB")
        line += text.count("\n")
