import json
import re
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from issuekb import limits
from issuekb.render.plain import annotation, inert_json, one_line, plain

PARTS = [*"\x1b[]:#\n\r \x07\x9b\x00\x85\u200b\u202e\u2028\u00a0m", "::", "##[", "error"]
awkward = st.lists(st.sampled_from(PARTS) | st.characters(), max_size=40).map("".join)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[1;31mred\x1b[0m", "red"),
        ("\x9b2Jclear", "clear"),
        ("\x1b]0;title\x07after", "after"),
        ("\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\", "link"),
        ("safe\rover\r\nwritten\x08", "safe\nover\nwritten"),
        ("a\u202eb\u2066c\ud800", "abc"),
        ("std::io ##[x]\n::1\tcafé 👩\u200d💻", "std::io ##[x]\n::1\tcafé 👩\u200d💻"),
    ],
)
def test_terminal(text, shown):
    assert plain(text) == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("::error::x", ": :error::x"),
        ("a\r  ::add-mask::x", "a\n  : :add-mask::x"),
        ("\u200b:\x1b[0m:error::x", ": :error::x"),
        ("see ##[error]x", "see ## [error]x"),
        ("std::io::Error", "std::io::Error"),
    ],
)
def test_runner_log(text, shown, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert plain(text) == shown


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=awkward)
def test_nothing_active_survives(text, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    shown = plain(text)
    assert not [each for each in shown if unicodedata.category(each) in ("Cc", "Cf") and each not in "\n\t"]
    assert "##[" not in shown
    assert not any(word.startswith("::") for word in shown.split())
    assert plain(shown) == shown


@pytest.mark.parametrize("unit", ["\x1b]", "\x1b[1;", "\x1bPa"])
def test_unfinished_sequences_at_the_size_limit(unit):
    assert "\x1b" not in plain(unit * (limits.BODY_CHARACTERS // len(unit)))


def test_one_line():
    assert one_line(" a\r\n\tb\u2028\x1b[1mc ") == "a b c"


def test_an_annotation_is_one_escaped_line():
    assert annotation("error", "100%0A\r\nnext") == "::error::100%250A%0Anext"


@given(awkward)
def test_json_is_equal_and_inert(text):
    line = inert_json({text: [text]})
    assert json.loads(line) == json.loads(json.dumps({text: [text]}))
    assert re.fullmatch("[ -~]+", line)
    assert "##[" not in line
