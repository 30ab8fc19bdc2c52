import json

import pytest

from issuekb.config import Config
from issuekb.sync.refresh import refresh
from support import REPO, comment, curate, day, run, thread


@pytest.fixture
def empty(store, monkeypatch, tmp_path):
    monkeypatch.setenv("ISSUEKB_DB", str(tmp_path / "empty.db"))
    return store


def listed(*arguments):
    return [json.loads(line) for line in run("groups", "--json", *arguments).stdout.splitlines()]


def test_the_largest_group_comes_first(sample_db):
    sizes = [len(each["issues"]) for each in listed()]

    assert sizes == sorted(sizes, reverse=True)
    assert sizes[-1] == 2
    assert "#212" in run("groups").stdout.splitlines()[1]


def test_growth_is_counted_up_to_the_newest_issue(sample_db):
    curate("merge = [[101, 265], [252, 256]]")

    growing = listed("--growing", "--days", "60")

    assert all(each["recent"] for each in growing)
    assert [each["recent"] for each in growing if {252, 265} & set(each["issues"])] == [2, 1]
    assert not any(212 in each["issues"] for each in growing)


def test_json_lists_every_group_and_the_table_says_what_it_left_out(empty):
    originals = [thread(2 * n, f"Problem {n}") for n in range(1, 36)]
    repeats = [
        thread(each.number + 1, each.title, state="closed", closed_at=each.created_at, duplicate_of=each.ref)
        for each in originals
    ]
    empty.save_threads(originals + repeats)
    refresh(empty, Config())
    curate(f"split = [{[each.number for each in originals]}]", REPO)

    assert len(listed()) == 35
    assert len(listed("--limit", "2")) == 2
    assert "Showing 30 of 35" in run("groups").stderr


def test_links_can_be_ignored(empty):
    original = thread(1, "Crash on start")
    marked = thread(3, "Translate the manual", state="closed", closed_at=day(4), duplicate_of=original.ref)
    empty.save_threads([original, thread(2, "Add a dark theme", by="other"), marked])
    refresh(empty, Config())

    assert [each["issues"] for each in listed()] == [[1, 3]]
    assert listed("--ignore-links") == []


def test_the_cleanup_list_has_open_duplicates_and_fixed_issues(sample_db):
    curate("merge = [[212, 223], [104, 188]]")

    closables = {each["number"]: each for each in listed("--cleanup")}

    assert (closables[223]["original"], closables[223]["fixed_in"]) == (212, "4.1.0")
    assert (closables[188]["original"], closables[188]["fixed_in"]) == (104, None)
    assert not {104, 212, 214, 265} & set(closables)
    assert "Fixed in 4.1.0" in run("groups", "--cleanup").stdout


def test_a_maintainers_word_puts_an_issue_on_the_cleanup_list_unless_it_is_disputed(empty):
    said = comment("This was fixed in 2.1.0.", association="MEMBER", created_at=day(10))
    disputing = comment("This is still broken on 2.1.0.", by="reporter", created_at=day(11))
    empty.save_threads(
        [
            thread(1, "Crash on start", comments=[said]),
            thread(2, "Add a dark theme", comments=[said, disputing], by="other"),
            thread(3, "Translate the manual", comments=[said], by="third", state_reason="reopened"),
        ]
    )
    refresh(empty, Config())

    assert [(each["number"], each["fixed_in"]) for each in listed("--cleanup")] == [(1, "2.1.0")]


@pytest.mark.parametrize("curation", ["split = [[104, 131, 188]]", "ignore_issues = [188]"])
def test_the_cleanup_list_follows_curation(sample_db, curation):
    curate(curation)

    assert 188 not in [each["number"] for each in listed("--cleanup")]


def test_two_lists_at_once_are_wrong_usage(sample_db):
    assert run("groups", "--cleanup", "--growing").exit_code == 2


def test_the_cleanup_list_as_commands(sample_db):
    curate("merge = [[104, 188]]")

    commands = run("groups", "--cleanup", "--gh").stdout.splitlines()

    assert [int(each.split()[3]) for each in commands] == [each["number"] for each in listed("--cleanup")]
    assert any(each.endswith("--duplicate-of 104 --comment 'Duplicate of #104'") for each in commands)
    assert run("groups", "--gh").exit_code == run("groups", "--cleanup", "--gh", "--json").exit_code == 2
