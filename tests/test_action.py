"""The steps of action.yml, run with the shipped workflows' permissions against the fake GitHub."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from fake_hub import refusing_hub
from fake_judge import KEY, FakeJudge, Raw
from fake_runner import ACTION, ROOT, TOKEN, FakeRunner, is_pinned, workflow_job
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


def test_the_digest_has_the_week_up_to_now_and_writes_nothing(github, runner):
    runner.run("refresh")
    saved = list(runner.cache)
    github.put(report := known_report(title=f"{TITLE} @octocat {HOSTILE}"))
    job = runner.run("digest", days="", threshold="0.2", answer_threshold="0.8")
    assert (job.failed, job.commands, list(runner.cache)) == (False, [], saved), job.log
    assert "Of 1 issue opened" in job.summary
    assert "a confidence of 0.2, and an answer 0.8" in job.summary
    assert WORKAROUND in job.summary
    assert job.summary.count("@octocat") == job.summary.count("`@octocat`") == 1
    assert (marked_comments(github, report), list(runner.workspace.iterdir())) == ([], [])
    assert set(workflow_job("digest")[0]["permissions"].values()) == {"read"}

    wrong = runner.run("digest", days="a week")
    assert (wrong.failed, wrong.summary, "--days" in wrong.log) == (True, "", True)


@pytest.mark.skipif(not os.environ.get("CI"), reason="Downloads every dependency. Set CI=1 to run it.")
def test_the_first_run_installs_pinned_versions_and_the_next_uses_the_cache(github, runner, monkeypatch):
    monkeypatch.setenv("HOME", REAL_HOME)
    runner.warm = runner.has_model = False
    refresh = runner.run("refresh")
    assert (refresh.failed, len(runner.cache)) == (False, 3), refresh.log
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


def test_a_private_repository_stays_out_of_a_public_one_s_cache(github, runner):
    runner.repository = github.repository("example/new").name
    github.repository(NIMBUS).private = True
    job = runner.run("refresh", repositories=NIMBUS)
    assert (job.failed, "forks can read" in job.log, NIMBUS in job.summary) == (False, True, False)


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
        ({"mode": "digest"}, "Run the refresh workflow first"),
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


@pytest.mark.parametrize("name", ["answer", "refresh", "faq", "digest"])
def test_the_workflows_give_only_inputs_that_exist(name):
    assert set(workflow_job(name)[1]) <= set(ACTION["inputs"])


def test_the_manual_states_every_input_with_its_real_default():
    table = (ROOT / "docs/action.md").read_text(encoding="utf-8").partition("## Inputs")[2].partition("##")[0]
    stated = dict(re.findall(r"(?m)^\| `([\w-]+)` \|[^|]*\| (?:`([^`]+)`)?", table))
    assert stated == {name: each["default"].strip("${ }") for name, each in ACTION["inputs"].items()}


def test_every_action_that_we_use_is_pinned_by_commit():
    files = [ROOT / "action.yml", *ROOT.glob("workflows/*.yml"), *ROOT.glob(".github/workflows/*.yml")]
    used = {name for path in files for name in re.findall(r"uses: (\S+)", path.read_text(encoding="utf-8"))}
    assert [name for name in used if not is_pinned(name)] == ["YOUR_ORG/issuekb@COMMIT"]


@pytest.mark.parametrize(
    ("status", "inputs", "sent", "cause"),
    [(429, {}, "the-jobs", "rate limit was reached"), (401, {"hf_token": "given"}, "given", "HF_TOKEN")],
)
def test_a_refused_model_is_named_and_not_cached(runner, monkeypatch, status, inputs, sent, cause):
    runner.has_model = False
    with refusing_hub(status) as (address, seen):
        monkeypatch.setenv("HF_ENDPOINT", address)
        monkeypatch.setenv("HF_TOKEN", "the-jobs")
        job = runner.run("refresh", **inputs)
    assert [f"HTTP {status}" in line and cause in line for line in job.commands] == [True], job.log
    assert f"Bearer {sent}" in seen
    assert runner.cache == {}


def test_a_new_issuekb_keeps_the_cached_model_and_a_new_model_keeps_the_install(tmp_path):
    root = tmp_path / "copy"
    shutil.copytree(ROOT / "bot", root / "bot", ignore=shutil.ignore_patterns("models", "__pycache__"))

    def changed_by(path, old, new):
        def keys():
            (tmp_path / "output").write_text("")
            unset = dict.fromkeys(["EXTRAS", "DRY_RUN", "FULL", "CONFIG", "RUNNER_OS", "RUNNER_ARCH"], "")
            run = {
                "MODE": "refresh",
                "GITHUB_RUN_ID": "1",
                "GITHUB_RUN_ATTEMPT": "1",
                "PYTHON": sys.executable,
            }
            places = {"GITHUB_ACTION_PATH": str(root), "GITHUB_OUTPUT": "output"}
            subprocess.run(
                ["bash", ROOT / "action/plan.sh"], env=os.environ | unset | run | places, check=True
            )
            return set((tmp_path / "output").read_text().split())

        before = keys()
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        return {line.partition("=")[0] for line in keys() - before}

    encoders, config = root / "bot/issuekb/index/encoders.py", tmp_path / "issuekb.toml"
    config.write_text('model = "one"')
    assert changed_by(encoders, "_TOKENS = ", "_TOKENS = 1") == {"install-key"}
    assert changed_by(encoders, '_REVISION = "', '_REVISION = "0') == {"install-key", "model-key"}
    assert changed_by(config, "one", "two") == {"model-key"}


def wheel(index, name, version, *requires):
    """An empty package, in a folder that pip can use as an index."""
    folder, stem = index / name, f"{name.replace('-', '_')}-{version}"
    folder.mkdir(parents=True)
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    with zipfile.ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as archive:
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}"
        archive.writestr(f"{stem}.dist-info/METADATA", about + "Provides-Extra: sentence-transformers\n")
        archive.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{stem}.dist-info/RECORD", "")
    (folder / "index.html").write_text(f'<a href="{path.name}">{path.name}</a>')
    return path


def test_the_extra_brings_pytorch_without_cuda(tmp_path):
    usual, cpu, project = (tmp_path / name for name in ("usual", "cpu", "project"))
    for name in ("hatchling", "nvidia-cublas", "sympy"):
        wheel(usual, name, "1.0")
    wheel(usual, "torch", "2.0", "sympy", "nvidia-cublas")
    wheel(cpu, "torch", "2.0+cpu", "sympy")
    built = wheel(tmp_path, "project", "1.0", 'torch; extra == "sentence-transformers"')
    (project / "constraints.txt").write_text("torch==2.0")
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    (project / "backend.py").write_text(
        "import shutil\ndef build_wheel(folder, *_, **__):\n"
        f"    shutil.copy({str(built)!r}, folder)\n    return {built.name!r}"
    )
    environment = {
        "PATH": os.environ["PATH"],
        "PYTHON": sys.executable,
        "EXTRAS": "sentence-transformers",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTION_PATH": str(project),
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_CACHE_DIR": "1",
        "PIP_INDEX_URL": usual.as_uri(),
        "ISSUEKB_TORCH_INDEX": cpu.as_uri(),
    }
    subprocess.run(["bash", ROOT / "action/install.sh"], env=environment, check=True)
    installed = {path.stem for path in tmp_path.glob("issuekb/install/venv/lib/*/site-packages/*.dist-info")}
    assert {"torch-2.0+cpu", "sympy-1.0"} <= installed
    assert "nvidia_cublas-1.0" not in installed


def test_a_refresh_that_was_not_saved_fails_and_one_on_another_branch_warns(github, runner):
    runner.repository, runner.can_save, runner.branch = github.repository("example/new").name, False, "trial"
    job = runner.run("refresh")
    warning, failure = job.commands
    assert warning.startswith("::warning::This refresh is not on the default branch")
    assert (job.failed, failure.startswith("::error::The database was not saved")) == (True, True)


def test_it_starts_where_python_cannot_find_its_own_library(github, runner, tmp_path):
    runner.repository, runner.python = github.repository("example/new").name, tmp_path / "tool/bin/python"
    runner.python.parent.mkdir(parents=True)
    runner.python.write_text(
        f'#!/bin/bash\n[[ $LD_LIBRARY_PATH == "{tmp_path}/tool/lib"* ]] || exit 127\n'
        f'exec "{sys.executable}" "$@"'
    )
    runner.python.chmod(0o755)
    job = runner.run("refresh")
    assert (job.failed, len(runner.cache)) == (False, 1), job.log


def test_a_slow_judge_gets_the_time_that_is_left_and_the_cache_is_saved(runner):
    runner.run("refresh")
    with FakeJudge() as judge:
        judge.seconds = 600
        job = runner.run(
            "refresh", judge_url=judge.url, judge_model="slow", judge_limit="9", max_minutes="0.15"
        )
    assert (job.failed, job.commands, len(runner.cache)) == (False, [], 2), job.log
    assert "The time is up" in job.log


def test_the_judges_inputs_reach_every_mode_and_its_failure_is_seen(github, runner):
    with FakeJudge() as judge:
        inputs = {"judge_url": judge.url, "judge_model": "arbiter", "judge_key": KEY}
        refresh = runner.run("refresh", judge_limit="2", **inputs)
        assert [each.headers["Authorization"] for each in judge.requests] == [f"Bearer {KEY}"] * 2, (
            refresh.log
        )
        judge.reply = Raw(404)
        github.put(report := known_report())
        jobs = [runner.run("answer", event_file(report), **inputs), runner.run("digest", **inputs)]
    for job in jobs:
        assert (job.failed, "no such model" in job.summary) == (False, True), job.log
        assert any(line.startswith("::warning::The judge") for line in job.commands)
        assert KEY not in job.log + job.summary
    assert jobs[0].outputs["level"] == "answer"
