import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.changelog import Changelog
from issuekb.threads import ReleaseNote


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
        ("2.1.0 (5 March 2024)\r\n-----\r", "2024-03-05"),
        ("# Widgets version 2.1.0", None),
        ("## 2.1.0\n\n### Upcoming deprecations", None),
        ("# 2.1.0 (February 31, 2024)", None),
    ],
)
def test_headings(heading, day):
    later = "## 3.0.0 (2024-06-01)\n\n"
    (entry,) = read(f"{later}{heading}\n\n### Fixed\n\n- a crash (#7)").citing(7)
    assert (str(entry.release.version), entry.release.date, entry.section) == ("2.1.0", day, "fixed")


def test_unreleased_is_not_a_release():
    log = read("## 2.2.0 (Unreleased)\n* new [GH-8]\n## 2.1.0 (March 05, 2024)\n* old (#7)")
    assert str(log.latest) == "2.1.0"
    assert log.citing(8)[0].release.version is None
    assert log.citing(7)[0].release.anchor == "210-march-05-2024"


def test_wrapped_entries_names_and_other_repositories():
    log = read("## 1.0.0\nBUG FIXES:\n* resource/w_box: fix `lid.size`\n  again (#3, other/repo#4)")
    assert log.holding("w_box") == log.holding("size") == list(log.citing(3)) != []
    assert log.citing(4) == ()


@given(
    st.lists(st.sampled_from(["## 1.0", "\n", "* ", "#1", "  ", "---", "(2024-13-01)", "`a_b`"])).map("".join)
)
def test_any_text_gives_only_entries_that_cite(text):
    assert all("#1" in entry.text for entry in read(text).citing(1))


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("* [FEATURE #7](https://github.com/example/widgets/issues/7):\n  Add a flag.", [7]),
        ("* FEATURE #7: Add a flag.", [7]),
        ("* [BUG #7], [BUG #8]: Mend it.", [7, 8]),
        ("- Fix the build #7", [7]),
        ("This release fixes #7.", [7]),
        ("See #7 for the plan.", []),
        ("* Mend a crash introduced in #8 (#7)", [7]),
        ("* Follow-up to [#8](https://github.com/example/widgets/pull/8) (#7)", [7]),
        ("* [PERF #7](https://github.com/other/library/pull/7): Go faster.", []),
    ],
)
def test_citations(line, numbers):
    log = read(f"## 1.0.0\n{line}")
    assert [number for number in range(1, 10) if log.citing(number)] == numbers


def test_only_tags_of_the_project_itself_are_releases():
    tags = ["v1.0.0", "widgets-1.1.0", "release/1.2.0", "2.0.0-rc1", "parser-v7.0.0", "nightly"]
    log = Changelog("", "example/widgets", [ReleaseNote(tag, "2024-03-05T00:00:00Z", "") for tag in tags])
    assert (list(map(str, log.releases)), str(log.latest)) == (
        ["1.0.0", "1.1.0", "1.2.0", "2.0.0-rc1"],
        "1.2.0",
    )


def test_an_earlier_changelog_has_later_and_undatable_releases_as_unreleased():
    text = "## 4.0\n- D (#4)\n## 3.0 (2024-03-01)\n- C (#3)\n## 2.0 (2024-02-01)\n- B (#2)\n## 1.0\n- A (#1)"
    today = Changelog(text, "example/widgets")
    then = today.before("2024-03-01")
    assert [str(then.citing(n)[0].release.version) for n in (1, 2, 3, 4)] == ["1.0", "2.0", "None", "None"]
    assert (str(then.latest), then.latest_date, str(today.latest)) == ("2.0", "2024-02-01", "3.0")


def test_an_entry_does_not_settle_the_bug_that_it_caused():
    changelog = Changelog("## 2.0.0\n* Fix the hang (#19). Note that this introduced a new bug: #94.", "a/b")
    assert (len(changelog.citing(19)), len(changelog.citing(94))) == (1, 0)
