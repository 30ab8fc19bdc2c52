"""Streams the objects out of JSON in any layout: one a line, an array, arrays end to end or nested."""

import json
import re
from collections.abc import Iterator
from typing import Any

from issuekb import limits
from issuekb.failure import IssuekbError

_NOT_BLANK = re.compile(r"[^ \t\n\ufeff]")
_LONGEST_TOKEN = 16  # a fault this near the end of the buffer may only be a literal or an escape cut in two
_DECODER = json.JSONDecoder()


def json_objects(pieces: Iterator[str], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object and the line that it starts on. Only one is in memory at a time."""
    text = _Cursor(pieces, name)
    depth, previous = 0, ""
    while mark := text.peek():
        needs_comma = depth > 0 and previous in ("{", "]")
        if mark == "{" and not needs_comma:
            yield text.line, text.take_object()
        elif mark == "[" and not needs_comma:
            depth += 1
            if depth > limits.NESTING:
                raise text.too_deep()
            text.advance(1)
        elif mark == "]" and depth > 0 and previous != ",":
            depth -= 1
            text.advance(1)
        elif mark == "," and needs_comma:
            text.advance(1)
        else:
            raise text.fault(f"expected {'a comma' if needs_comma else 'a JSON object'}, found {mark!r}")
        previous = mark
    if depth:
        raise text.fault("the file ends inside an array, so it is incomplete")


class _Cursor:
    def __init__(self, pieces: Iterator[str], name: str) -> None:
        self.line = 1
        self._pieces = pieces
        self._name = name
        self._buffer = ""
        self._at = 0

    def fault(self, cause: str) -> IssuekbError:
        return IssuekbError(f"{self._name}, line {self.line}: {cause}. Correct it, or make the dump again.")

    def too_deep(self) -> IssuekbError:
        return self.fault(f"the nesting is over the limit of {limits.NESTING} levels")

    def advance(self, count: int) -> None:
        self.line += self._buffer.count("\n", self._at, self._at + count)
        self._at += count

    def peek(self) -> str:
        """Skip blanks and return the next character, or nothing at the end."""
        while not (found := _NOT_BLANK.search(self._buffer, self._at)):
            self.advance(len(self._buffer) - self._at)
            if not self._read_more():
                return ""
        self.advance(found.start() - self._at)
        return found[0]

    def take_object(self) -> dict[str, Any]:
        while True:
            try:
                record, end = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - _LONGEST_TOKEN
                if cut:
                    self._refuse_size(len(self._buffer) - self._at)
                    if self._read_more():
                        continue
                later = error.doc.count("\n", self._at, error.pos)
                place = f" on line {self.line + later}" if later else ""
                raise self.fault(f"not valid JSON ({error.msg.removesuffix(' at')}{place})") from error
            except RecursionError:
                raise self.too_deep() from None
            except ValueError as error:
                raise self.fault("a number has too many digits") from error
            self._refuse_size(end - self._at)
            if _too_deep(record):
                raise self.too_deep()
            self.advance(end - self._at)
            return dict(record)

    def _refuse_size(self, size: int) -> None:
        if size > limits.DUMP_LINE_BYTES:
            raise self.fault(
                f"the record is over the limit of {limits.DUMP_LINE_BYTES // limits.MEGABYTE} MB"
            )

    def _read_more(self) -> bool:
        """Double what is unread, so that parsing a long record again and again stays linear."""
        unread = len(self._buffer) - self._at
        wanted = min(unread, limits.DUMP_LINE_BYTES - unread)
        more, size = [], 0
        for piece in self._pieces:
            more.append(piece)
            size += len(piece)
            if size > wanted:
                break
        if more:
            self._buffer, self._at = "".join([self._buffer[self._at :], *more]), 0
        return bool(more)


def _too_deep(record: dict[str, Any]) -> bool:
    level: list[Any] = [record]
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
        if not level:
            return False
    return True
