import json
from pathlib import Path

import pytest

from issuekb import limits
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
