import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.search.query import LONGEST_TEXT, read_queries


def test_words_lose_their_filler_and_identifiers_stay_whole():
    [query] = read_queries("Why is the nimbus_bucket replaced with -target?")

    assert query.terms == ("why", "nimbus_bucket", "replaced", "target")


@pytest.mark.parametrize("text", ["to be", "deadbeef01", "20240823"])
def test_a_query_of_only_filler_or_an_id_is_still_asked(text):
    assert read_queries(text)[0].terms == tuple(text.split())


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ('"tainted"', ("tainted",)),
        ('bucket "perpetual diff"', ("perpetual diff",)),
        ("bucket “perpetual diff”", ("perpetual diff",)),
        ('"Error: missing expected ["', ("Error: missing expected [",)),
        ('an "unclosed quote', ()),
        ('bucket "my-logs" exists', ()),
        ('creating bucket "my own logs" failed: it exists', ()),
    ],
)
def test_quotes_make_a_phrase_unless_they_are_part_of_a_message(text, phrases):
    assert read_queries(text)[0].phrases == phrases


def test_a_message_has_the_same_key_with_or_without_its_prefix():
    [bare], [whole] = read_queries("missing expected ["), read_queries("│ Error: missing expected [")

    assert bare.error.key == whole.error.key


def test_a_log_asks_each_distinct_error_once_without_its_own_names():
    log = "".join(f'Error: creating bucket "{name}": quota exceeded\n\n' for name in ("ours", "theirs"))

    first, second = read_queries(log + "Error: missing expected [\n")

    assert first.terms == ("creating", "bucket", "quota", "exceeded")
    assert second.text == "missing expected ["


def test_a_plan_is_asked_by_what_changes():
    refreshing = "".join(f"thing{n}.main: Refreshing state...\n" for n in range(40))
    plan = """
  # nimbus_bucket.logs will be updated in-place
  ~ resource "nimbus_bucket" "logs" {
      ~ retention_period = "720h" -> "30d"
    }
"""

    [query] = read_queries(refreshing + plan)

    assert query.terms[0] == "nimbus_bucket"
    assert "retention_period" in query.terms[:3]


@pytest.mark.parametrize("text", ["", " \n", "all is well\n" * LONGEST_TEXT], ids=["empty", "blank", "log"])
def test_nothing_is_asked_by_blank_text_or_a_long_log_without_errors(text):
    assert read_queries(text) == ()


@given(st.lists(st.sampled_from(['"', " ", "\n", "Error: ", "-", "::", "\udcff"]) | st.text(max_size=8)))
def test_any_text_gives_queries_that_can_be_encoded(pieces):
    for query in read_queries("".join(pieces)):
        assert " ".join([query.text, *query.terms, *query.phrases]).encode()
        assert all(query.terms)
