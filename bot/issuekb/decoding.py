"""Bytes to text, the same for every input: UTF-8 or UTF-16, with or without a BOM, gzipped or not.

Every kind of line end becomes a newline.
"""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from issuekb import limits
from issuekb.failure import IssuekbError

STDIN = Path("-")
_GZIP = b"\x1f\x8b"
_PIECE_CHARACTERS = 1 << 18


def source_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, or standard input for `-`."""
    if path == STDIN and sys.stdin is None:
        raise IssuekbError("Standard input is closed. Pipe something in, or name a file.")
    try:
        opened = nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb")
    except OSError as error:
        raise IssuekbError(f"Cannot read {path} ({error.strerror}). Check the path.") from error
    with opened as stream:
        yield stream


def read_text(path: Path, limit: int = limits.LOG_BYTES, *, strict: bool = False) -> str:
    """All of a file, or of standard input for `-`."""
    with open_bytes(path) as stream:
        return read_stream(stream, source_name(path), limit, strict=strict)


def read_stream(stream: IO[bytes], name: str, limit: int = limits.LOG_BYTES, *, strict: bool = False) -> str:
    """All of a stream. Reading stops as soon as it passes `limit` characters."""
    lines, size = [], 0
    for line in text_lines(stream, name, strict=strict):
        lines.append(line)
        if (size := size + len(line)) > limit:
            raise IssuekbError(
                f"{name} is over the limit of {limit:,} characters. Give only the part needed."
            )
    return "".join(lines)


def text_lines(stream: Any, name: str, *, strict: bool = False) -> Iterator[str]:
    """Each line, a very long one in pieces. Stray bytes become U+FFFD, or with `strict` an error."""
    number = 1
    buffered = io.BufferedReader(stream)
    try:
        data: Any = gzip.GzipFile(fileobj=buffered) if buffered.peek(2).startswith(_GZIP) else buffered
        text = io.TextIOWrapper(
            data, json.detect_encoding(data.peek(4)), "surrogateescape" if strict else "replace"
        )
        while line := text.readline(_PIECE_CHARACTERS):
            line.encode()  # raises on the bytes that were escaped, now that we know their line
            number += line.endswith("\n")
            # Files that were joined with `cat` have a BOM at each joint.
            yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise IssuekbError(
            f"{name}, line {number}: this is not UTF-8 or UTF-16 text. Save it as UTF-8."
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise IssuekbError(f"{name} is a damaged or incomplete gzip file. Fetch it again.") from error
