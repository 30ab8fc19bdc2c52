import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.changelog import Changelog


def read(text):
    return Changelog(text, "example/widgets")


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("## 2.1.0 (March 05, 2024)", "2024-03-05"),
        ("## v2.1.0 (Mar 5, 2024)", "2024-03-05"),
        ("## [2.1.0] - 2024-03-05", "2024-03-05"),
        ("## 2.1.0\n\nReleased on 2024-03-05.", "2024-03-05"),
        ("2.1.0\n=====", None),
        ("# 2.1.0 (February 31, 2024)", None),
    ],
)
def test_headings(heading, day):
    (entry,) = read(f"{heading}\n\n### Fixed\n\n- a crash (#7)").citing(7)
    assert (str(entry.release.version), entry.release.date, entry.section) == ("2.1.0", day, "fixed")


def test_unreleased_is_not_a_release():
    log = read("## 2.2.0 (Unreleased)\n* new [GH-8]\n## 2.1.0 (March 05, 2024)\n* old (#7)")
    assert str(log.latest) == "2.1.0"
    assert log.citing(8)[0].release.version is None
    assert log.citing(7)[0].release.anchor == "210-march-05-2024"


def test_wrapped_entries_names_and_other_repositories():
    log = read("## 1.0.0\nBUG FIXES:\n* resource/w_box: fix `lid.size`\n  again (#3, other/repo#4)")
    assert log.naming("w_box") == log.naming("size") == log.citing(3) != ()
    assert log.citing(4) == ()


@given(
    st.lists(st.sampled_from(["## 1.0", "\n", "* ", "#1", "  ", "---", "(2024-13-01)", "`a_b`"])).map("".join)
)
def test_any_text_gives_only_entries_that_cite(text):
    assert all("#1" in entry.text for entry in read(text).citing(1))
