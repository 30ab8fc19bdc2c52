"""Bytes to text, the same for every input: UTF-8 or UTF-16, with or without a BOM, gzipped or not.

Every kind of line end becomes a newline.
"""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from issuekb import limits
from issuekb.failure import IssuekbError

STDIN = Path("-")

_CHUNK_BYTES = 1 << 18
_UNDECODABLE = "\udcff"  # a lone surrogate, which no valid input decodes to
codecs.register_error("issuekb.mark", lambda error: (_UNDECODABLE, getattr(error, "end", 0)))


def source_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, or standard input for `-`."""
    if path == STDIN:
        if sys.stdin is None:
            raise IssuekbError("Standard input is closed. Pipe something in, or name a file.")
        yield sys.stdin.buffer
        return
    try:
        stream = path.open("rb")
    except OSError as error:
        raise IssuekbError(f"Cannot read {path} ({error.strerror}). Check the path.") from error
    with stream:
        yield stream


def read_text(path: Path, limit: int = limits.LOG_BYTES, *, strict: bool = False) -> str:
    """All of a file, or of standard input for `-`."""
    with open_bytes(path) as stream:
        return read_stream(stream, source_name(path), limit, strict=strict)


def read_stream(stream: IO[bytes], name: str, limit: int = limits.LOG_BYTES, *, strict: bool = False) -> str:
    """All of a stream. Reading stops as soon as it passes `limit` characters."""
    pieces, size = [], 0
    for piece in text_pieces(stream, name, strict=strict):
        size += len(piece)
        if size > limit:
            raise IssuekbError(
                f"{name} is over the limit of {limit:,} characters. Give only the part needed."
            )
        pieces.append(piece)
    return "".join(pieces)


def text_pieces(stream: IO[bytes], name: str, *, strict: bool = False) -> Iterator[str]:
    """Decode a stream piece by piece. Bytes that are not text become U+FFFD, or with `strict` an error."""
    chunks = _chunks(stream, name)
    chunk = next(chunks, b"")
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(_encoding(chunk))("issuekb.mark" if strict else "replace"),
        translate=True,
    )
    line = 1
    while True:
        # Files that were joined with `cat` have a BOM at each joint.
        piece = decoder.decode(chunk, final=not chunk).removeprefix("\ufeff").replace("\n\ufeff", "\n")
        if (fault := piece.find(_UNDECODABLE)) >= 0:
            line += piece.count("\n", 0, fault)
            raise IssuekbError(f"{name}, line {line}: this is not UTF-8 or UTF-16 text. Save it as UTF-8.")
        line += piece.count("\n")
        if piece:
            yield piece
        if not chunk:
            return
        chunk = next(chunks, b"")


def _encoding(head: bytes) -> str:
    if head.startswith(codecs.BOM_UTF16_LE):
        return "utf-16-le"
    if head.startswith(codecs.BOM_UTF16_BE):
        return "utf-16-be"
    # Without a BOM, UTF-16 shows by the zero half of each ASCII character.
    even, odd = head[0:256:2], head[1:256:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def _chunks(stream: IO[bytes], name: str) -> Iterator[bytes]:
    head = stream.read(2)
    source = _Rewound(head, stream)
    reader = gzip.GzipFile(fileobj=source, mode="rb") if head == b"\x1f\x8b" else source
    try:
        while chunk := reader.read(_CHUNK_BYTES):
            yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise IssuekbError(f"{name} is a damaged or incomplete gzip file. Fetch it again.") from error


class _Rewound(io.BufferedIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def read(self, size: int | None = -1, /) -> bytes:
        head = self._head.read(size)
        return head + self._rest.read(-1 if size is None or size < 0 else size - len(head))
