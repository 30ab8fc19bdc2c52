import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.titles import untagged


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        (" [Bug]: Plan fails", "Plan fails"),
        ("(Feature request) Tags", "Tags"),
        ("question: why?", "why?"),
        ("[bug]", ""),
        ("Bug in the parser", "Bug in the parser"),
        ("feature::gate panics", "feature::gate panics"),
        ("[storage] Plan fails", "[storage] Plan fails"),
    ],
)
def test_only_a_templates_tag_is_removed(title, rest):
    assert untagged(title) == rest


@given(st.sampled_from(["", "[Bug]", "help: "]), st.text())
def test_the_rest_is_the_end_of_the_title(tag, text):
    assert (tag + text).strip().endswith(untagged(tag + text))
