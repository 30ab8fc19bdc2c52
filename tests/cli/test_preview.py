import json
from pathlib import Path

import pytest

from issuekb.store.database import open_store
from reports import NIMBUS, WORKAROUND, known_report, novel_report
from support import curate, index, run


@pytest.fixture
def this_week(sample_db):
    with open_store(sample_db, write=True) as store:
        index(store, known_report(300), novel_report(301, title="Translate the \x1b[2J[red]logo"))


def numbers(*options):
    return [json.loads(line)["number"] for line in run("preview", "--json", *options).stdout.splitlines()]


def test_issues_are_chosen_by_count_by_age_or_by_name(this_week):
    assert len(numbers()) == 50
    assert numbers("--last", 2) == numbers("--days", 7) == [301, 300]
    assert numbers("--days", 7, "--last", 1) == [301]
    assert numbers("--days", 7, "--only-comments") == [300]
    assert numbers("218", f"{NIMBUS}#212", "#218") == [218, 212]


def test_the_terminal_has_the_level_the_comment_the_candidates_and_a_tally(this_week):
    printed = run("preview", "--days", 7).stdout
    assert "#300  answer  " in printed
    assert "#301  silence  Translate the [red]logo" in printed
    assert WORKAROUND in printed
    assert "issuekb:" not in printed
    assert sum(line.startswith("  0.") for line in printed.splitlines()) == 6
    assert "1 would have got an answer, 0 only links, and 1 no comment" in printed


def test_a_page_is_written_by_its_suffix_and_the_markdown_one_calls_on_nobody(this_week):
    curate('[comment]\nclosing = "cc @example/triage"')
    for name in ("page.HTML", "page.md"):
        assert f"Wrote {name}." in run("preview", 300, "--out", name).stderr
    assert "cc @example/triage" in Path("page.HTML").read_text(encoding="utf-8")
    assert "cc `@example/triage`" in Path("page.md").read_text(encoding="utf-8")


def test_a_quiet_week_is_no_failure(sample_db):
    assert "No issue was opened in that time." in run("preview", "--days", 1).stdout
    assert numbers("--days", 1) == []


def test_a_lower_threshold_brings_links_and_no_answers(sample_db):
    def levels(*options):
        printed = run("preview", "--json", "--last", 50, *options).stdout
        return [json.loads(line)["level"] for line in printed.splitlines()]

    usual, eager = levels(), levels("--threshold", 0.01)
    assert eager.count("links") > usual.count("links")
    assert eager.count("answer") == usual.count("answer")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["218", "--last", 3], 2, "not both"),
        (["--last", 0], 2, "--last"),
        (["--days", 10**12], 2, "--days"),
        (["--out", "issuekb.db"], 2, ".html or .md"),
        (["--out", "a.md", "--json"], 2, "not both"),
        (["--out", "absent/a.md"], 1, "no folder absent"),
        (["218", "other/repo#1"], 2, "one repository"),
        (["99999"], 1, "#99999 is not in the database"),
        (["--repo", "other/repo"], 1, "other/repo is not in the database"),
    ],
)
def test_bad_input_is_named(sample_db, options, status, cause):
    result = run("preview", *options)
    assert (result.exit_code, cause in result.stderr) == (status, True), result.stderr


def test_an_unfinished_index_is_refused(sample_db):
    with open_store(sample_db, write=True) as store:
        store.save_threads([known_report()])
    assert "not fully indexed" in run("preview").stderr
