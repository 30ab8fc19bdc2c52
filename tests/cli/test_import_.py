import json
import re
from pathlib import Path

import pytest

from issuekb import limits
from issuekb.dumps.dialects import GH_FIELDS
from issuekb.dumps.records import record_from_thread
from issuekb.store.database import open_store
from support import REPO, comment, run, thread


def lines(*threads):
    return "".join(json.dumps(record_from_thread(each)) + "\n" for each in threads)


def test_import_stores_and_indexes():
    Path("a.jsonl").write_text(lines(thread(1, comments=[comment("Hi")])))
    result = run("import", "a.jsonl", "-", input=lines(thread(2)).encode("utf-16"))
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Read 2 issues and 1 comment; 2 issues new or changed." in result.stderr
    status = json.loads(run("status", "--json").stdout)
    assert (status["issues"], status["comments"], status["unindexed"]) == (2, 1, 0)
    assert "encoded 0" in run("import", "a.jsonl").stderr


def test_a_changelog_with_issues_and_alone():
    Path("log.md").write_bytes("## 1.0\r\n".encode("utf-16"))
    run("import", "-", "--changelog", "log.md", input=lines(thread(1)))
    assert "no issues of a/b" in run("import", "--changelog", "-", "--repo", "a/b", input="## 2.0").stderr
    assert run("import", "--changelog", "log.md").exit_code == 2
    with open_store(Path("issuekb.db")) as store:
        assert (store.changelog(REPO), store.changelog("a/b")) == ("## 1.0\n", "## 2.0")


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (lines(thread(1)) + "\n{oops", [], "standard input, line 3: not valid JSON"),
        ("[]", [], "holds no issues"),
        (lines(thread(1)), ["missing.json"], "no file at missing.json"),
        (lines(thread(1)), ["--changelog", "missing.md"], "Cannot read missing.md"),
    ],
    ids=["malformed", "empty", "missing-dump", "missing-changelog"],
)
def test_a_failed_import_leaves_no_database(tmp_path, text, arguments, message):
    result = run("import", "-", *arguments, input=text)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert list(tmp_path.glob("issuekb.db*")) == []


def test_a_bad_second_file_undoes_the_first():
    run("import", "-", input=lines(thread(1)))
    before = run("export").stdout
    Path("bad.json").write_text("{}")
    assert run("import", "-", "bad.json", input=lines(thread(1, "Renamed"), thread(2))).exit_code == 1
    assert run("export").stdout == before == lines(thread(1))


def test_a_model_that_cannot_be_loaded_fails_before_anything_is_stored(tmp_path):
    Path("issuekb.toml").write_text('model = "./no-such-model"')
    result = run("import", "-", input=lines(thread(1)))
    assert (result.exit_code, "no-such-model" in result.stderr) == (1, True)
    assert list(tmp_path.glob("issuekb.db*")) == []


@pytest.mark.parametrize("arguments", [[], ["-", "--changelog", "-"]])
def test_wrong_usage(arguments):
    assert run("import", *arguments).exit_code == 2


def test_a_changelog_over_the_limit_is_refused(tmp_path):
    result = run("import", "--changelog", "-", "--repo", REPO, input="x" * (limits.CHANGELOG_CHARACTERS + 1))
    assert (result.exit_code, "limit" in result.stderr) == (1, True)
    assert list(tmp_path.glob("issuekb.db*")) == []


def test_several_changelogs_keep_their_names_for_links():
    closed = [thread(number, state="closed") for number in (1, 2)]
    Path("copy.md").write_text("## 4.0.0\n* Mend (#1)")
    Path("CHANGELOG-v3.md").write_text("## 3.0.0\n* Mend (#2)")
    run("import", "-", "--changelog", "copy.md", "--changelog", "CHANGELOG-v3.md", input=lines(*closed))
    assert "/blob/HEAD/CHANGELOG.md#400" in run("show", 1, "--json").stdout
    assert "/blob/HEAD/CHANGELOG-v3.md#300" in run("show", 2, "--json").stdout
    assert "2 changelogs" in run("status").stdout


def test_an_over_long_text_is_cut_and_named():
    long = "x " * limits.BODY_CHARACTERS
    loose = {"id": 8, "body": long, "issue_url": f"https://api.github.com/repos/{REPO}/issues/1"}
    dump = lines(thread(1, comments=[comment(long, id=7), comment("Short")]), thread(2, body=long))
    result = run("import", "-", input=dump + json.dumps(loose))
    assert result.exit_code == 0
    for post in (f"comment 7 of {REPO}#1", f"the body of {REPO}#2", f"comment 8 of {REPO}#1"):
        assert f"Cut {post} to the limit" in result.stderr
    with open_store(Path("issuekb.db")) as store:
        first, second = store.threads()
    assert sorted(len(each.body) for each in (*first.comments, second)) == [5, *[limits.BODY_CHARACTERS] * 3]


def test_the_help_asks_gh_for_every_field_that_we_use():
    asked = re.findall(r"fields=(?:\$fields,)?(\S+)", run("import", "--help").stdout)
    assert ",".join(asked) == GH_FIELDS


def test_what_gh_prints_gives_the_fixing_release():
    notice = {
        "author": {"login": "github-actions"},
        "body": "This functionality has been released in v1.1.0.",
        "url": f"https://github.com/{REPO}/issues/1#issuecomment-5",
    }
    common = {"title": "Gears slip", "createdAt": "2024-01-01T00:00:00Z", "state": "CLOSED"}
    issues = [
        {**common, "number": 1, "comments": [notice]},
        {**common, "number": 2, "title": "No logo", "closedByPullRequestsReferences": [{"number": 9}]},
    ]
    Path("CHANGELOG.md").write_text("## 1.2.0 (2024-02-01)\n* Mend (#9)")
    run("import", "-", "--repo", REPO, "--changelog", "CHANGELOG.md", input=json.dumps(issues))
    assert "Fixed in 1.1.0" in run("show", 1).stdout
    assert "Fixed in 1.2.0" in run("show", 2).stdout
