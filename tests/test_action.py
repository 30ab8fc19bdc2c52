"""The steps of action.yml, run with the shipped workflows' permissions against the fake GitHub."""

import json
from dataclasses import replace

import pytest

from fake_runner import ACTION, TOKEN, FakeRunner, workflow_job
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
    first, rerun = (runner.run("answer", event_file(report)) for _ in range(2))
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
    assert runner.run("answer", issue="300").outputs["result"] == "updated"
    assert [WORKAROUND in each.body for each in marked_comments(github, report)] == [False]

    faq = runner.run("faq")
    assert (runner.workspace / "_site/index.html").exists(), faq.log


def test_with_no_cache_and_no_match_the_run_is_green_and_warns(github, runner):
    github.put(report := novel_report())
    job = runner.run("answer", event_file(report))
    assert (job.failed, job.outputs["result"], job.outputs["matches"]) == (False, "silent", "[]")
    assert [line.startswith("::warning::There is no saved database") for line in job.commands] == [True]
    assert "No earlier issue" in job.summary


def test_a_dry_run_consults_further_repositories_and_posts_nothing(github, runner):
    runner.repository, further = "example/widgets", f"{NIMBUS},\n"
    github.put(report := known_report(1, repository=runner.repository))
    assert not runner.run("refresh", repositories=further, full="true").failed
    job = runner.run("answer", event_file(report), repositories=further, dry_run="true", threshold="0.5")
    assert json.loads(job.outputs["matches"])[0]["repository"] == NIMBUS
    assert WORKAROUND in job.summary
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
    job = runner.run("answer", event_file(report), **inputs)
    assert job.failed
    assert [line.startswith("::error::") and cause in line for line in job.commands] == [True]
    assert marked_comments(github, report) == []


@pytest.mark.parametrize("name", ["answer", "refresh", "faq"])
def test_the_workflows_give_only_inputs_that_exist(name):
    assert set(workflow_job(name)[1]) <= set(ACTION["inputs"])
