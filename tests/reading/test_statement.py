import pytest

from issuekb.reading.statement import statement, without_home_paths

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


def test_a_passage_ends_before_a_long_session_and_what_announces_it():
    told = f"{SYMPTOM} " * 4
    assert said(f"{told}\n\nSee:\n\n```\n$ up\n" + "sent\n" * 50 + "```\n\nOdd.") == [told.strip(), "[…]"]


def test_a_story_that_is_cut_before_its_point_is_left_out():
    assert said("We keep many files in one place.\n\n" * 40 + "Can a folder be skipped?") == []


def test_a_forms_fields_and_headings_are_left_out():
    body = f"- Rule (if any): 7\n- My version: 1.2\n\nOS: Linux\n{SYMPTOM}"
    body += "\n\n### What had you expected?\n\nAn end."
    assert said(body) == [SYMPTOM, "**Expected**:", "An end."]


@pytest.mark.parametrize("script", ["#!/bin/sh\nup $1", "`up a\nup b`", "for f in *; do\nup $f\ndone"])
def test_a_script_with_no_fence_is_not_run_together(script):
    assert said(f"{script}\n\n{SYMPTOM}") == []


@pytest.mark.parametrize("home", ["/home/ann", "/Users/ann.lee", "C:\\Users\\ann", "/mnt/c/Users/ann"])
def test_a_home_path_loses_its_name(home):
    assert without_home_paths(f"in `{home}/src`, a.org/home/docs") == "in `~/src`, a.org/home/docs"


@pytest.mark.parametrize("body", ["", "See title.", "```\nonly code\n```", "![a](b.png)"])
def test_a_report_without_words_says_nothing(body):
    assert said(body) == []
