import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb import limits
from issuekb.dumps.records import record_from_thread, thread_from_record
from issuekb.failure import IssuekbError
from issuekb.threads import Thread
from support import comment, thread

LEAST = {"repository": "a/b", "number": 1, "title": "T", "created_at": "2024-01-01T02:00:00+02:00"}
FULL = record_from_thread(thread(1, comments=[comment("Hi")]))


def test_four_fields_are_enough_and_the_rest_may_be_null():
    expected = Thread("a/b", 1, "T", "2024-01-01T00:00:00Z", url="https://github.com/a/b/issues/1")
    assert thread_from_record(LEAST) == thread_from_record(dict.fromkeys(FULL) | LEAST) == expected


def test_unstorable_text_and_addresses_that_are_not_web_pages_are_replaced():
    read = thread_from_record(LEAST | {"body": "a\0b\ud83d", "html_url": "javascript:alert(1)"})
    assert (read.body, read.url) == ("a\ufffdb\ufffd", "https://github.com/a/b/issues/1")


@pytest.mark.parametrize("number", [12, 12.0, "12"])
def test_whole_numbers_as_other_tools_write_them(number):
    assert record_from_thread(thread_from_record(LEAST | {"number": number}))["html_url"].endswith("/12")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("repository", "b"),
        ("number", True),
        ("number", 0),
        ("number", 1.5),
        ("title", None),
        ("created_at", "yesterday"),
        ("state", "merged"),
        ("comments", ["text"]),
        pytest.param("body", "x" * (limits.BODY_CHARACTERS + 1), id="long-body"),
    ],
)
def test_a_bad_field_is_named(key, value):
    with pytest.raises(IssuekbError, match=f"`{key}`"):
        thread_from_record(LEAST | {key: value})


@given(
    st.sampled_from(sorted(FULL)),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(),
        lambda inner: (
            st.lists(inner) | st.dictionaries(st.sampled_from(["id", "name", "login", "+1"]), inner)
        ),
        max_leaves=4,
    ),
)
def test_any_value_is_refused_or_survives_a_round_trip(key, value):
    try:
        read = thread_from_record(FULL | {key: value})
    except IssuekbError:
        return
    assert thread_from_record(record_from_thread(read)) == read
