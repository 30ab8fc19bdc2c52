import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.comments.quotes import LONGEST_CHARACTERS, quote_of
from issuekb.reading.blocks import blocks

CODE = "```hcl\nretries = 5\n\nwait = 10\n```"
STEPS = f"As a workaround, raise the retries:\n\n{CODE}"
CAVEAT = "However, applies take longer."
CHATTER = "The history of this part of the code is long, and it has had several owners over the years. " * 9
PARTS = [
    "Hi all!",
    STEPS,
    CAVEAT,
    "```\nError: no\n```",
    "1. Stop it\n2. Start it",
    "size = 3",
    CHATTER.strip(),
]


def cut(*paragraphs):
    return quote_of(blocks("\n\n".join(each.strip() for each in paragraphs)))


@pytest.mark.parametrize(
    "text",
    [
        "That is how it is meant to work. Pass `-S` instead. The guide has more.",
        "There are two ways:\n\n1. Stop it\n2. Start it",
        f"Back up the state first.\n\n{STEPS}\n\n{CAVEAT}",
        "Thanks to caching this is slow, so pass `--fresh`.",
        "Thanks for the report, but you need `--fresh` here.",
    ],
)
def test_a_short_comment_is_whole(text):
    assert cut(text).text == text


def test_greetings_and_logs_are_left_out():
    found = cut("Hi all! Same issue here.", "```\nError: no\n```", STEPS, CAVEAT, "Hope this helps!")
    assert found.text == f"{STEPS}\n\n{CAVEAT}"
    assert cut("@ann Thanks for the report! Use `--fresh`.").text == "Use `--fresh`."


def test_a_log_that_a_sentence_points_at_leaves_a_mark():
    assert (
        cut("If you see this:", "```\nError: no\n```", "Pass `-S`.").text
        == "If you see this:\n\n[…]\n\nPass `-S`."
    )


def test_a_long_comment_is_cut_by_paragraphs_around_its_steps():
    found = cut(*[CHATTER] * 3, STEPS, *[CHATTER] * 3)
    assert found.stands_alone
    assert STEPS in found.text
    assert found.text.startswith("[…]\n\nThe history") and found.text.endswith("\n\n[…]")


@pytest.mark.parametrize(
    "paragraphs",
    [["My workaround:", "```\n" + "step = 1\n" * 60 + "```"], [STEPS, f"However, mind this. {CHATTER * 3}"]],
)
def test_what_no_cut_leaves_useful_is_whole_and_does_not_stand_alone(paragraphs):
    found = cut(*paragraphs)
    assert not found.stands_alone
    assert paragraphs[-1].strip() in found.text


@given(st.lists(st.sampled_from(PARTS), max_size=9))
def test_verbatim_with_whole_code_blocks(parts):
    found = cut(*parts)
    assert all(each in "\n\n".join([*parts, "[…]"]) for each in found.text.split("\n\n"))
    assert found.text.count("retries = 5") == found.text.count(CODE)
    assert "Error" not in found.text
    assert not found.stands_alone or len(found.text) < 1.1 * LONGEST_CHARACTERS


@pytest.mark.parametrize("aside", ["Dupe of #86.", "Sorry, I was on mobile before.", "Good question!"])
def test_an_opening_that_means_nothing_to_a_stranger_is_left_out(aside):
    assert cut(f"{aside} Pass `--fresh`.").text == "Pass `--fresh`."
