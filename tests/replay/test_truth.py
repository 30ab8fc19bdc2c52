from pathlib import Path

import pytest

from issuekb.failure import IssuekbError
from issuekb.replay.truth import read_pairs


def read(text, encoding="utf-8"):
    Path("truth.csv").write_bytes(text.encode(encoding))
    return read_pairs(Path("truth.csv"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("duplicate;original\r\n1209;4\r\n;\r\n", "utf-8-sig"),
        ("duplicate\toriginal\r\n1209\t4\r\n", "utf-16"),
        ('sep=;\n"Original";"Note, if any";"Duplicate"\n4;"a;\nb";"#1209"\n', "utf-8"),
        ('Known duplicates,\n\nduplicate, original\n"1,209", 4.0\n', "utf-8"),
        ("duplicate;original;Größe\n1.209;4,00\n", "cp1252"),
    ],
)
def test_tables_as_spreadsheets_save_them(text, encoding):
    assert read(text, encoding) == [(1209, 4)]


@pytest.mark.parametrize("row", ["9;", "9;four", "9;4.5", "9;-4", "9,4"])
def test_a_bad_row_is_named(row):
    with pytest.raises(IssuekbError, match="line 4: expected two issue numbers"):
        read(f"A title\nduplicate;original\n2;1\n{row}\n")
