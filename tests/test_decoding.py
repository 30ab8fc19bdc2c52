import gzip
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.decoding import read_stream, read_text
from issuekb.failure import IssuekbError

TEXT = "Error: café ✓ 🙂\n\nsecond line\n"


def decode(data, **options):
    return read_stream(io.BytesIO(data), "input", **options)


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_every_way_of_saving_gives_the_same_text(encoding, bom, line_end, pack):
    assert decode(pack((bom + TEXT.replace("\n", line_end)).encode(encoding)), strict=True) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_characters_and_line_ends_survive_chunk_boundaries(encoding):
    assert decode(("🙂é\r\nx" * 300_000).encode(encoding), strict=True) == "🙂é\nx" * 300_000


def test_joined_files_lose_every_bom():
    assert decode("a\n".encode("utf-8-sig") + "b\n".encode("utf-8-sig")) == "a\nb\n"


def test_stray_bytes_are_replaced_or_when_strict_located():
    assert decode(b"ok\ncaf\xe9\n") == "ok\ncaf\ufffd\n"
    with pytest.raises(IssuekbError, match="input, line 2: this is not UTF-8"):
        decode(b"ok\ncaf\xe9\n", strict=True)


def test_reading_stops_at_the_limit():
    stream = io.BytesIO(b"x" * 10_000_000)
    stream.close = lambda: None
    with pytest.raises(IssuekbError, match="over the limit of 1,000"):
        read_stream(stream, "log", 1000)
    assert stream.tell() < 1_000_000
    assert decode(b"x" * 1000, limit=1000) == "x" * 1000


def test_the_limit_counts_unpacked_text():
    with pytest.raises(IssuekbError, match="over the limit"):
        decode(gzip.compress(b"x" * 1_000_000), limit=10_000)


def test_a_cut_gzip_file_is_named():
    with pytest.raises(IssuekbError, match="input is a damaged or incomplete gzip"):
        decode(gzip.compress(TEXT.encode())[:-6])


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_an_unreadable_path_is_named(name):
    with pytest.raises(IssuekbError, match=f"Cannot read {name}"):
        read_text(Path(name))


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), st.binary())
def test_any_bytes_give_storable_text(bom, data):
    assert b"\r" not in decode(bom + data.removeprefix(b"\x1f")).encode()
