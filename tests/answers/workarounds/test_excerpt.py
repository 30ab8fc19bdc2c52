from hypothesis import given
from hypothesis import strategies as st

from issuekb.answers.workarounds.excerpt import excerpt
from issuekb.answers.workarounds.model import shipped_model
from issuekb.reading.blocks import blocks

CODE = "```hcl\nretries = 5\n\nwait = 10\n```"
STEPS = f"As a workaround, raise the retries:\n\n{CODE}"
CAVEAT = "However, applies take longer."
PARTS = ["Hi all!", STEPS, CAVEAT, "```\nError: no\n```", "1. Stop it\n2. Start it", "size = 3", "It is odd."]


def cut(text):
    return excerpt(blocks(text), shipped_model())


def test_steps_and_caveat_without_greetings_or_logs():
    found = cut(f"Hi all! Same issue here.\n\n```\nError: no\n```\n\n{STEPS}\n\n{CAVEAT}\n\nHope this helps!")
    assert found.text == f"{STEPS}\n\n{CAVEAT}"
    assert found.has_caveat


def test_no_step_in_the_middle_is_lost():
    text = "You can remove the rule first. The gateway needs a minute to settle. Then add the rule back."
    assert cut(text).text == text


def test_a_warning_before_the_steps_is_kept():
    assert cut(f"Back up the state first.\n\n{STEPS}").text.startswith("Back up")


def test_however_that_introduces_the_remedy_is_no_caveat():
    assert not cut("The API is slow. However, you can work around it by setting `wait = 10`.").has_caveat


def test_long_code_is_whole_and_too_long():
    code = "```\n" + "step = 1\n" * 60 + "```"
    found = cut(f"My workaround:\n\n{code}")
    assert found.too_long
    assert code in found.text


@given(st.lists(st.sampled_from(PARTS), max_size=7).map("\n\n".join))
def test_verbatim_with_whole_code_blocks(text):
    found = cut(text)
    assert all(paragraph in text for paragraph in found.text.split("\n\n"))
    assert found.text.count("retries = 5") == found.text.count(CODE)
    assert "Error" not in found.text


def test_a_precaution_is_kept_and_is_no_caveat():
    text = f"{STEPS}\n\nIt is harmless, but take a snapshot of the disk first."
    assert (cut(text).text, cut(text).has_caveat) == (text, False)
