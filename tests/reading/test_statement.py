import pytest

from issuekb.reading.statement import statement

SYMPTOM = "The upload stops at 99% and never ends."


def said(body, boilerplate=()):
    return [each.text for each in statement(body, boilerplate)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_template_and_the_pleasantries_are_left_out(newline):
    body = (
        "- [x] I searched\n\n### What version?\n\n1.2\n\n### Describe your bug\n\n<!-- Be brief -->\n"
        f"Write it here.\n\nHi all! Thanks for this great tool. {SYMPTOM} Thanks!"
    )
    assert said(body.replace("\n", newline), {"write it here."}) == [SYMPTOM]


def test_what_was_expected_keeps_its_heading():
    body = f"### Expected\n\nIt ends.\n\n### Actual\n\n{SYMPTOM}"
    assert said(body) == ["**Expected**:", "It ends.", "**Actual**:", SYMPTOM]


def test_a_long_session_keeps_its_command_and_its_end():
    lines = said(f"{SYMPTOM}\n\n```\n$ up\n" + "sent\n" * 50 + "stuck\n```")[1].split("\n")
    assert (lines[0], "[…]" in lines, lines[-1], len(lines)) == ("$ up", True, "stuck", 12)


def test_a_long_story_is_cut_and_its_question_kept():
    assert said("We keep many files in one place. " * 30 + "Can a folder be skipped?")[1:] == [
        "[…]",
        "Can a folder be skipped?",
    ]


@pytest.mark.parametrize("body", ["", "See title.", "```\nonly code\n```", "![a](b.png)"])
def test_a_report_without_words_says_nothing(body):
    assert said(body) == []
