"""The steps of action.yml, run with the shipped workflows' permissions against the fake GitHub."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from fake_runner import ACTION, ROOT, TOKEN, FakeRunner, workflow_job
from issuekb.config import DEFAULT_MODEL
from issuekb.index.encoders import load_encoder
from reports import (
    NIMBUS,
    ORIGINAL,
    TITLE,
    WORKAROUND,
    WORKAROUND_ID,
    event_file,
    known_report,
    marked_comments,
    novel_report,
    serve_sample,
)

HOSTILE = "$(touch pwned) `touch pwned` ##[error]x ::add-mask::y"
REAL_HOME = str(Path.home())  # where pip keeps its settings


@pytest.fixture
def runner(github, tmp_path):
    load_encoder(DEFAULT_MODEL)  # a warm cache holds the model
    serve_sample(github)
    return FakeRunner(github, NIMBUS, tmp_path)


def test_refresh_answer_rerun_correct_and_publish(github, runner):
    github.load([replace(github.thread(ORIGINAL), title=f"{github.thread(ORIGINAL).title} {HOSTILE}")])
    refresh = runner.run("refresh")
    assert (refresh.failed, refresh.commands, len(runner.cache)) == (False, [], 1), refresh.log

    github.put(report := known_report(title=f"{TITLE} {HOSTILE}"))
    assert runner.run("answer", event_file(report)).outputs["result"] == "suggested"  # as `init` wrote it
    first, rerun = (runner.run("answer", event_file(report), dry_run="false") for _ in range(2))
    assert (first.outputs["result"], rerun.outputs["result"]) == ("created", "unchanged"), first.log
    (posted,) = marked_comments(github, report)
    assert WORKAROUND in posted.body
    assert "upgrade to 4.1.0" in posted.body
    assert posted.body in first.summary
    assert first.outputs["comment-url"] == report.comment_url(posted.id)
    assert json.loads(first.outputs["matches"])[0]["number"] == ORIGINAL.number
    assert "pwned" in first.log
    assert (first.commands, list(runner.workspace.iterdir())) == ([], [])
    files = [path for path in runner.folder.rglob("*") if path.is_file()]
    assert not [path for path in files if TOKEN.encode() in path.read_bytes()]
    assert TOKEN not in refresh.log + first.log

    (runner.workspace / ".github").mkdir()
    hide = f'[curation]\nhide = ["{ORIGINAL.number}#issuecomment-{WORKAROUND_ID}"]'
    (runner.workspace / ".github/issuekb.toml").write_text(hide)
    assert runner.run("answer", issue="300", dry_run="false").outputs["result"] == "updated"
    assert [WORKAROUND in each.body for each in marked_comments(github, report)] == [False]

    faq = runner.run("faq")
    assert (runner.workspace / "_site/index.html").exists(), faq.log


@pytest.mark.skipif(not os.environ.get("CI"), reason="Downloads every dependency. Set CI=1 to run it.")
def test_the_first_run_installs_pinned_versions_and_the_next_uses_the_cache(github, runner, monkeypatch):
    monkeypatch.setenv("HOME", REAL_HOME)
    runner.warm = False
    refresh = runner.run("refresh")
    assert (refresh.failed, len(runner.cache)) == (False, 2), refresh.log
    (wheel,) = runner.temp.glob("issuekb/install/venv/lib/*/site-packages/issuekb-*/WHEEL")
    builder = re.search(r"Generator: (\S+) (\S+)", wheel.read_text())
    assert f"{builder[1]}=={builder[2]}" in (ROOT / "constraints.txt").read_text().split()

    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    github.put(report := known_report())
    answer = runner.run("answer", event_file(report), dry_run="false")
    assert answer.outputs["result"] == "created", answer.log


def test_with_no_cache_and_no_match_the_run_is_green_and_warns(github, runner):
    github.put(report := novel_report())
    job = runner.run("answer", event_file(report))
    assert (job.failed, job.outputs["result"], job.outputs["matches"]) == (False, "silent", "[]")
    assert [line.startswith("::warning::There is no saved database") for line in job.commands] == [True]
    assert "No earlier issue" in job.summary
    assert (job.outputs["level"], job.summary.count(", confidence 0.")) == ("silence", 3)


def test_a_repository_with_no_issues_and_no_changelog_can_switch_it_on(github, runner):
    runner.repository = github.repository("example/new").name
    refresh, faq = runner.run("refresh"), runner.run("faq")
    github.put(report := novel_report(1, repository=runner.repository))
    answer = runner.run("answer", event_file(report))
    assert [(job.failed, job.commands) for job in (refresh, faq, answer)] == [(False, [])] * 3
    assert (runner.workspace / "_site/index.html").exists()


def test_a_dry_run_consults_further_repositories_and_posts_nothing(github, runner):
    runner.repository, further = "example/widgets", f"{NIMBUS},\n"
    github.put(report := known_report(1, repository=runner.repository))
    assert not runner.run("refresh", repositories=further, full="true").failed
    job = runner.run("answer", event_file(report), repositories=further, dry_run="true", threshold="0.5")
    assert json.loads(job.outputs["matches"])[0]["repository"] == NIMBUS
    assert job.outputs["level"] == "links"
    assert f"#issuecomment-{WORKAROUND_ID}" in job.summary
    assert marked_comments(github, report) == []


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"token": "expired"}, "rejected the token"),
        ({"mode": "anser"}, "'mode'"),
        ({"dry_run": "yes"}, "'dry-run'"),
        ({"threshold": "80%"}, "refused an input"),
        ({"config": "absent.toml"}, "absent.toml"),
        ({"mode": "faq"}, "Run the refresh workflow first"),
    ],
)
def test_a_failure_is_one_annotation_and_no_comment(github, runner, inputs, cause):
    github.put(report := known_report())
    job = runner.run("answer", event_file(report), **{"dry_run": "false", **inputs})
    assert job.failed
    assert [line.startswith("::error::") and cause in line for line in job.commands] == [True]
    assert marked_comments(github, report) == []


def test_a_crash_is_annotated_too(runner, tmp_path, monkeypatch):
    (tmp_path / "click.py").write_text("raise RuntimeError('a broken install')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    job = runner.run("refresh")
    assert job.failed
    assert [line.startswith("::error::issuekb stopped with status 1") for line in job.commands] == [True]


@pytest.mark.parametrize("name", ["answer", "refresh", "faq"])
def test_the_workflows_give_only_inputs_that_exist(name):
    assert set(workflow_job(name)[1]) <= set(ACTION["inputs"])


def test_the_manual_states_every_input_with_its_real_default():
    table = (ROOT / "docs/action.md").read_text(encoding="utf-8").partition("## Inputs")[2].partition("##")[0]
    stated = dict(re.findall(r"(?m)^\| `([\w-]+)` \|[^|]*\| (?:`([^`]+)`)?", table))
    assert stated == {name: each["default"].strip("${ }") for name, each in ACTION["inputs"].items()}
