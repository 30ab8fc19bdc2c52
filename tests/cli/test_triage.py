import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fake_github import READ_ONLY_TOKEN
from issuekb import bundled
from issuekb.dumps.files import read_threads
from issuekb.store.database import open_store
from issuekb.threads import Author
from reports import (
    BODY,
    NIMBUS,
    TITLE,
    WORKAROUND,
    event_file,
    known_report,
    marked_comments,
    novel_report,
    serve_sample,
)
from support import run


@pytest.fixture(autouse=True)
def database(sample_db):
    return sample_db


def record(*arguments, **options):
    result = run("triage", *arguments, "--json", **options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_draft_needs_no_token(encoding):
    Path("body.md").write_bytes(BODY.replace("\n", "\r\n").encode(encoding))
    found = record("--repo", NIMBUS, "--title", TITLE, "--body-file", "body.md")
    assert WORKAROUND in found["comment"]
    first = found["matches"][0]
    assert (first["repository"], first["number"], first["tier"]) == (NIMBUS, 212, "likely")


PASTED = """│ Error: missing expected [
│
│   with nimbus_database_account.billing,
│   on data.tf line 41, in resource "nimbus_database_account" "billing":
"""
FORM = f"""### Provider Version

4.0.1

### Affected Resource(s)

nimbus_database_account

### What happened?

A bot bumped our lock file overnight, and every pipeline has been red since. We touched nothing.

```shell
{PASTED}```

### Steps to Reproduce

_No response_
"""


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("All pipelines red since Tuesday", FORM),
        ("Nothing works any more", f"Any idea what this means?\n\n{PASTED}"),
        ("nimbus_database_account: Error: missing expected [", ""),
    ],
    ids=["form", "no fence", "title only"],
)
def test_a_report_in_other_words_gets_the_workaround_among_all_rivals(github, indexed_sample, title, body):
    shutil.copy(indexed_sample, "issuekb.db")
    github.load(read_threads(bundled.SAMPLE / "threads.jsonl"))
    github.put(report := known_report(title=title, body=body))
    assert record("--event", event_file(report), "--post")["result"] == "created"
    (posted,) = marked_comments(github, report)
    assert WORKAROUND in posted.body
    assert "/issues/212" in posted.body


def test_a_stored_issue_imports_neither_github_nor_rich(sample_db):
    with open_store(sample_db, write=True) as store:
        store.save_threads([known_report(299)])
    program = (
        "import sys; from issuekb.cli.main import main; main(['triage', '299'], standalone_mode=False);"
        "print({'github', 'rich'} & set(sys.modules))"
    )
    printed = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert WORKAROUND in printed
    assert printed.endswith("set()\n")


def test_no_match_is_a_success_with_a_reason():
    result = run("triage", "--event", event_file(novel_report()))
    assert (result.exit_code, result.stdout) == (0, "")
    assert "No comment. No earlier issue" in result.stderr


def test_the_threshold_overrides_the_config():
    Path("issuekb.toml").write_text("[comment]\nthreshold = 1.0\n")
    event = event_file(novel_report())
    assert record("--event", event)["comment"] is None
    assert record("--event", event, "--threshold", "0")["comment"]


def test_explain_shows_scores_even_when_silent():
    assert "signals" in run("triage", "212", "--explain").stdout
    candidates = record("--event", event_file(novel_report()), "--explain")["candidates"]
    assert candidates
    assert all(each["signals"] and each["title"] for each in candidates)


def test_events_of_pull_requests_and_bots_are_skipped():
    for payload in ({"pull_request": {}}, {"issue": {"pull_request": {"url": "x"}}}):
        assert "pull request" in record("--event", "-", "--post", input=json.dumps(payload))["reason"]
    assert "bot" in record("--event", event_file(known_report(author=Author("a[bot]", True))))["reason"]


@pytest.mark.parametrize(
    "payload", ["", "{", "[]", "{}", "[" * 100_000, '{"issue": 1}', '{"issue": {"number": 1}}'], ids=range(7)
)
def test_a_bad_payload_is_one_message(payload):
    result = run("triage", "--event", "-", input=payload)
    assert result.exit_code == 1
    assert "is not the payload of an issue event" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [[], ["1", "--title", "a"], ["--title", "a", "--post"], ["1", "--threshold", "nan"], ["what"]],
)
def test_wrong_usage(arguments):
    assert run("triage", *arguments).exit_code == 2


def test_only_post_writes_to_github(github):
    serve_sample(github)
    github.put(report := known_report())
    event = event_file(report)
    assert record("--event", event)["comment"]
    assert github.requests == []
    planned = record("--event", event, "--post", "--dry-run")
    assert (planned["result"], marked_comments(github, report)) == ("suggested", [])
    assert record("--event", event, "--post")["result"] == "created"
    assert [each.body for each in marked_comments(github, report)] == [planned["comment"]]


def test_a_token_that_cannot_write_fails_clearly(github, monkeypatch):
    serve_sample(github)
    github.put(known_report())
    monkeypatch.setenv("GITHUB_TOKEN", READ_ONLY_TOKEN)
    result = run("triage", "300", "--post")
    assert result.exit_code == 1
    assert "issues: write" in result.stderr
    assert READ_ONLY_TOKEN not in result.output
