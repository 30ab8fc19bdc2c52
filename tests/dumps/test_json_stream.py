import json
from itertools import chain, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb import limits
from issuekb.dumps.json_stream import json_objects
from issuekb.failure import IssuekbError

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)
LAYOUTS = [
    lambda records: "\n\n".join(map(json.dumps, records)),
    lambda records: json.dumps(records, indent=2, ensure_ascii=False),
    lambda records: json.dumps(records[:1]) + json.dumps(records[1:]),
    lambda records: json.dumps([records[:1], records[1:]]),
]


def read(text, size=1000):
    lines = text.splitlines(keepends=True)
    return list(
        json_objects((line[at : at + size] for line in lines for at in range(0, len(line), size)), "dump")
    )


@given(
    st.lists(st.dictionaries(st.text(max_size=3), values, max_size=3), max_size=4),
    st.sampled_from(LAYOUTS),
    st.integers(1, 40),
)
def test_any_layout_cut_anywhere_gives_the_records(records, layout, size):
    assert [record for _, record in read(layout(records), size)] == records


@given(st.text('{}[],:"a1 \n\\'), st.integers(1, 5))
def test_any_text_gives_objects_or_names_a_line(text, size):
    try:
        assert all(isinstance(record, dict) for _, record in read(text, size))
    except IssuekbError as error:
        assert str(error).startswith("dump, line ")


def test_lines_are_counted():
    assert [line for line, _ in read('\n{}\n[{\n"a": 1\n},\n{}]', 3)] == [2, 3, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{}\n{"a": "cut', "line 2: not valid JSON"),
        ('{}\n{"a": 1\n{}', "line 2: not valid JSON .* on line 3"),
        ("[{},\n{}", "line 2: not valid JSON .the file ends too early"),
        ("[{}\n{}]", "line 2: not valid JSON"),
        ('{}\n\n{"a": NaN}\n', "line 3: not valid JSON"),
        ("number,title", "line 1: not valid JSON"),
        ("{}\n[1, 2]", "line 2: expected a JSON object"),
        pytest.param("[" * 1000, "nesting is over the limit", id="arrays"),
        pytest.param('{"a":' * 101 + "1" + "}" * 101, "nesting is over the limit", id="objects"),
        pytest.param('{"a":' * 100_000, "nesting is over the limit", id="past-the-stack"),
        pytest.param('{"a":' + "1" * 9000 + "}", "line 1: not valid JSON", id="digits"),
    ],
)
def test_a_fault_names_its_line(text, message):
    with pytest.raises(IssuekbError, match=message):
        read(text)


def test_the_size_limit_is_on_a_record_not_on_an_array(monkeypatch):
    monkeypatch.setattr(limits, "DUMP_LINE_BYTES", 100)
    assert len(read(json.dumps([{"a": "x" * 80}] * 50), 7)) == 50
    with pytest.raises(IssuekbError, match="line 1: the record is over the limit"):
        list(json_objects(chain(['{"a": "'], repeat("x")), "endless"))


@pytest.mark.parametrize(
    ("text", "records"), [("", []), ("\n \n", []), ('{"a": "\\ud83d"}', [{"a": "\ud83d"}])]
)
def test_an_empty_file_and_half_an_emoji_are_read(text, records):
    assert [record for _, record in read(text)] == records


def test_json_lines_are_read_without_the_slow_parser(monkeypatch):
    monkeypatch.delattr("issuekb.dumps.json_stream._PARSER")
    assert read('{"a": [1]}\n\n{"b": "long"}\n{}', 4) == [(1, {"a": [1]}), (3, {"b": "long"}), (4, {})]


def test_a_whole_line_is_held_to_the_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "DUMP_LINE_BYTES", 100)
    with pytest.raises(IssuekbError, match="line 2: the record is over the limit"):
        read("{}\n" + json.dumps({"a": "x" * 200}) + "\n", 7)
