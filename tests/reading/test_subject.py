import pytest

from issuekb.reading.subject import continued_issues, read_subject


def subject(title, body=""):
    return read_subject(title, body, body, "a/b")


@pytest.mark.parametrize(
    ("title", "body", "intent"),
    [
        ("Add a --quiet flag", "", "request"),
        ("[Feature request] error counts", "", "request"),
        ("Colours in pipes", "It would be really nice to keep them.", "request"),
        ("Export crashes on empty input", "It would be nice if it did not.", "bug"),
        ("How do I skip a folder?", "", "question"),
        ("Colours in pipes", "", "unknown"),
    ],
)
def test_the_intent(title, body, intent):
    assert subject(title, body).intent == intent


def test_flags_codes_and_names_come_from_the_title():
    found = subject("W0612 fires on `match_all` with --fix -v (PEP604)", "Also with --diff and NO_COLOR.")
    assert (found.flags, found.codes, found.names) == (("--fix", "-v"), ("W0612",), ("match_all",))
    assert found.mentioned == ("--diff", "NO_COLOR")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Follow-up to #12 and #13. See also #14.", (12, 13)),
        ("Split out from https://github.com/a/b/issues/7", (7,)),
        ("This is different from #3, which is about Linux.", (3,)),
        ("A follow-up to other/repo#5", ()),
        ("Looks like #12.", ()),
    ],
)
def test_the_issues_that_a_report_was_filed_apart_from(text, numbers):
    assert continued_issues(text, "a/b") == numbers
