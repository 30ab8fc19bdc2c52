"""Answers from an invented provider's changelog and guide."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from fake_judge import verdicts
from issuekb import limits
from issuekb.config import Config
from issuekb.github.crawl import crawl
from issuekb.github.repository import look_up
from issuekb.judge.request import INSTRUCTIONS
from issuekb.release_notes.lookup import candidate_lines, removals, settling_lines
from issuekb.store.database import open_store
from issuekb.store.releases import ReleaseTables
from issuekb.threads import ChangelogFile, PullRequest
from issuekb.triage.recorded_verdicts import recorded_judgements
from issuekb.triage.suggestion import suggest
from support import index, run, thread

ACME = "example/terraform-provider-acme"
CHANGELOG = """
## 2.4.0 (Unreleased)
BUG FIXES:
* `acme_disk` - fix reading `wipe_mode`

## 2.3.0 (2024-04-01)
* `acme_disk` - support for the `burst_limit` property
* `acme_disk` - revert the fix of `retry_count`

## 2.2.0 (2024-03-01)
* **New Data Source:** `acme_disk`
* resource/acme_disk: Add `dead_letter_queue_enabled` argument
* `acme_disk` - support for the `Turbo` value in `disk_tier`
BUG FIXES:
* storage: fixed a permadiff in `keep_days` on `acme_disk` resource
* `acme_disk` - fix `retry_count` (#7)
* `acme_disk` - fix `zone_id` (#8)
* `acme_disk` - fix the casing of `sku.name`

## 2.0.1 (2024-02-20)
BUG FIXES:
* `acme_disk` - fix `zone_id` (#8)

## 2.0.0 (2024-02-01)
"""
GUIDE = """
## Removed Resources
### `acme_tape`
Use `acme_disk`.
## Changes in Resources
### `acme_disk`
* The `backup.enable_copy` property has been renamed to `backup.copy_enabled`.
* The `burst_limit` property has been removed.
* The `tls_version` property now defaults to `Tls12`.
```hcl
# `size_gb` has been removed
```
## Changes in Data Sources
### `acme_disk`
* The `pool_name` property has been removed in favour of `pool_id`.
"""
GUIDE_PATH = "docs/guides/2.0-upgrade.md"


def rejected(name, block='resource "acme_disk"'):
    return (
        f'```\nError: Unsupported argument\n\n  on main.tf line 2, in {block} "a":\n   2: {name} = 1\n\n'
        f'An argument named "{name}" is not expected here.\n```\n'
    )


def diff(name):
    return f'```\n  ~ resource "acme_disk" "a" {{\n      ~ {name} = 1 -> 2\n    }}\n```\n'


def configured(block):
    return f'```\nresource "acme_disk" "a" {{\n  {block} {{\n    enable_copy = 1\n  }}\n}}\n```\n'


def report(body, version="2.1.0", title="Trouble", number=200):
    ran = f"### Acme Provider Version\n\n{version}\n\n" if version else ""
    return thread(number, title, f"{ran}### Description\n\n{body}", repository=ACME)


def request(title, version=None):
    return report("### New or Affected Resource(s)\n\nacme_disk", version, title)


@pytest.fixture
def notes(store):
    ReleaseTables(store).save_changelogs(ACME, [ChangelogFile("CHANGELOG.md", CHANGELOG)])
    ReleaseTables(store).save_guides(ACME, [ChangelogFile(GUIDE_PATH, GUIDE)])
    return store


@pytest.fixture
def imported():
    Path(GUIDE_PATH).parent.mkdir(parents=True)
    Path(GUIDE_PATH).write_text(GUIDE)
    Path("CHANGELOG.md").write_text(CHANGELOG)
    done = run("import", "--docs", "docs", "--changelog", "CHANGELOG.md", "--repo", ACME, "--public")
    assert "1 upgrade guide" in done.stderr


def triaged(body):
    return json.loads(run("triage", "--title", "T", "--body-file", "-", "--json", input=body).stdout)


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (report(rejected("enable_copy")), "removed 2.0"),
        (report(rejected("enable_copy") + configured("backup")), "removed 2.0"),
        (report(rejected("enable_copy") + configured("mirror")), ""),
        (report(rejected("enable_copy"), "1.9.0"), ""),
        (report(rejected("copy_enabled")), ""),
        (report(rejected("size_gb")), ""),
        (report(rejected("pool_name")), ""),
        (report(rejected("pool_name", 'data "acme_disk"')), "removed 2.0"),
        (report(rejected("burst_limit")), "removed 2.0, shipped 2.3.0"),
        (report(rejected("burst_limit"), "2.3.0"), ""),
        (
            report('Error: Invalid resource type: it does not support resource type "acme_tape".'),
            "removed 2.0",
        ),
        (report(diff("tls_version") + "Since the upgrade."), "changed 2.0"),
        (report(diff("tls_version")), ""),
        (report(diff("keep_days")), "fixed 2.2.0"),
        (report(diff("keep_days"), None), ""),
        (report(diff("keep_days"), "2.3.0"), ""),
        (report(diff("zone_id"), "2.0.0"), "fixed 2.0.1"),
        (report(diff("zone_id"), "2.0.1"), ""),
        (report(diff("retry_count")), ""),
        (report(diff("wipe_mode")), ""),
        (report(diff("name")), ""),
        (request("Support a dead letter queue"), "shipped 2.2.0"),
        (request("Support a dead letter queue", "2.2.0"), ""),
        (request("Data source for disks"), "shipped 2.2.0"),
        (request("Support Turbo as `disk_tier`"), "shipped 2.2.0"),
        (request("Support Ultra as `disk_tier`", "2.1.0"), ""),
    ],
)
def test_what_is_said(notes, asked, said):
    assert ", ".join(f"{it.claim} {it.version}" for it in settling_lines(notes, Config(), asked)) == said


def test_a_replay_knows_no_later_release(notes):
    asked = report(rejected("enable_copy"), None)
    assert settling_lines(notes, Config(), asked, "2024-02-02T00:00:00Z")
    assert not settling_lines(notes, Config(), asked, "2024-01-20T00:00:00Z")


def test_candidates_and_removals(notes):
    assert removals(notes, Config(), ACME)[-1].url.endswith("#acme_disk-1")
    offered = candidate_lines(notes, Config(), report(diff("tls_version")))
    assert [it["about"] for it in offered.values()] == ["acme_disk tls_version"]
    assert [(it.kind, it.resource, it.name) for it in removals(notes, Config(), ACME)] == [
        ("resource", "acme_tape", None),
        ("resource", "acme_disk", "backup.enable_copy"),
        ("data source", "acme_disk", "pool_name"),
    ]


@pytest.mark.parametrize(
    ("title", "body", "said"),
    [
        ("Add a --quiet flag", "", ["shipped"]),
        ("Support --quiet with --json", "", []),
        ("Broken", "error: unrecognized option '--depth'", ["removed"]),
        ("Broken", "error: unrecognized option '--loud'", ["removed"]),
    ],
)
def test_flags_of_other_projects(store, title, body, said):
    log = "## 1.1.0 (2024-01-05)\n* Add `-q/--quiet` flag.\n* Rename `--depth` to `--max-depth`.\n"
    tables = ReleaseTables(store)
    tables.save_changelogs("a/tool", [ChangelogFile(None, log)])
    tables.save_guides("a/tool", [ChangelogFile("UPGRADING.md", "## From 0.9 to 1.0\n`--loud` was removed.")])
    asked = thread(9, title, body, repository="a/tool")
    assert [it.claim for it in settling_lines(store, Config(), asked)] == said


def test_one_comment_holds_the_issue_its_pull_request_and_the_line(notes):
    body = rejected("enable_copy")
    earlier = report(body, title="acme_disk rejects enable_copy", number=100)
    index(notes, replace(earlier, closing_pull_requests=(PullRequest(101, is_open=True),)))
    comment = suggest(
        notes, Config(), replace(earlier, number=200, created_at="2024-09-01T00:00:00Z")
    ).comment
    assert comment.index("/issues/100") < comment.index("/pull/101") < comment.index("`backup.copy_enabled`")


def test_a_fix_is_said_once(notes):
    earlier = report(diff("keep_days"), title="acme_disk: keep_days always changes", number=40)
    index(notes, earlier)
    comment = suggest(
        notes, Config(), replace(earlier, number=200, created_at="2024-09-01T00:00:00Z")
    ).comment
    assert "/issues/40" in comment
    assert comment.count("fixed a permadiff") == 1


def test_with_no_issue_it_answers_searches_exports_and_forgets(imported):
    answer = triaged(rejected("enable_copy"))
    assert answer["level"] == "answer"
    assert f"https://github.com/{ACME}/blob/HEAD/{GUIDE_PATH}#acme_disk" in answer["comment"]
    assert "Shipped in 2.2.0" in run("search", "dead_letter_queue_enabled").stdout
    assert "copy_enabled" in run("search", "-", input=rejected("enable_copy")).stdout
    assert (
        "Tls12"
        in json.loads(run("search", "-", "--json", input=diff("tls_version")).stdout)["release_lines"][0][
            "text"
        ]
    )

    run("export", "--out", "kept.jsonl")
    run("forget", ACME)
    assert b"copy_enabled" not in Path("issuekb.db").read_bytes()
    assert run("import", "kept.jsonl").exit_code == 0
    assert triaged(rejected("enable_copy")) == answer


@pytest.mark.parametrize(
    ("body", "verdict", "is_said"),
    [
        (diff("tls_version"), "same", True),
        (diff("tls_version"), "useful", False),
        (rejected("enable_copy"), "useful", True),
        (rejected("enable_copy"), "noise", False),
    ],
)
def test_the_judge_confirms_a_line_or_rules_it_out_with_no_issue(
    imported, judge_server, body, verdict, is_said
):
    judge_server.reply = verdicts(others=verdict)
    comment = triaged(body)["comment"]
    (sent,) = judge_server.requests
    assert bool(comment) == is_said
    assert recorded_judgements(comment or "").keys() == (sent.candidates.keys() if is_said else set())


def test_lines_share_the_request_and_their_verdicts_are_exported(imported, judge_server):
    body = diff("tls_version")
    with open_store(Path("issuekb.db"), write=True) as store:
        index(store, report(body, title="acme_disk: tls_version changes", number=40))
    judge_server.reply = lambda sent: verdicts({"#40": "noise"}, others="same")(sent)
    comment = triaged(body)["comment"]
    assert "Tls12" in comment
    run("export", "--out", "kept.jsonl")
    run("forget", ACME)
    run("import", "kept.jsonl")
    assert triaged(body)["comment"] == comment
    assert [[name[:4] for name in each.candidates] for each in judge_server.requests] == [["#40", "line"]]
    triaged("acme_disk changes")
    assert judge_server.requests[1].body["messages"][0]["content"] == INSTRUCTIONS


def test_a_maintainer_hides_a_line(imported):
    assert "No stored" in run("curate", "hide-line", "never written").stderr
    assert triaged(rejected("enable_copy"))["comment"]
    assert run("curate", "hide-line", "enable_copy property has been renamed").exit_code == 0
    run("faq", "--out", "site")
    searched = Path("site/assets/issuekb-data.js").read_text()
    assert ("enable_copy" in searched, "pool_name" in searched) == (False, True)
    assert triaged(rejected("enable_copy"))["comment"] is None


def test_sync_fetches_changed_guides_and_open_pull_requests(github, client, store, monkeypatch):
    pulls = (PullRequest(2, is_open=True), PullRequest(3))
    github.load([replace(report("", number=1), closing_pull_requests=pulls)])
    files = github.repository(ACME).files
    files.update({GUIDE_PATH: GUIDE, "docs/guides/login.md": "No", "UPGRADING.md": "Short"})

    def sync():
        github.requests.clear()
        warnings = crawl(client, store, look_up(client, ACME, ())).warnings
        return [each.path for each in ReleaseTables(store).guides(ACME)], len(github.requests), warnings

    assert sync()[0] == ["UPGRADING.md", GUIDE_PATH]
    assert next(store.threads()).closing_pull_requests == pulls
    unchanged = sync()[1]
    files[GUIDE_PATH] += "More."
    monkeypatch.setattr(limits, "GUIDE_CHARACTERS", 100)
    paths, requests, warnings = sync()
    assert (paths, requests) == (["UPGRADING.md"], unchanged + 1)
    assert "Skipped the guide" in warnings[0]
