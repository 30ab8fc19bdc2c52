import json
import re
import subprocess
from pathlib import Path

import pytest

from issuekb.config import Config, Thresholds, load_config
from support import run

ANSWER = Path(".github/workflows/issuekb-answer.yml")
CONFIG = Path(".github/issuekb.toml")


def workflows():
    return {path.stem: path.read_text() for path in Path(".github/workflows").iterdir()}


def test_it_writes_at_the_git_root(tmp_path, monkeypatch):
    for name in (".git", "docs"):
        Path(name).mkdir()
    monkeypatch.chdir("docs")
    assert run("init", "--action-ref", "acme/issuekb@v1").exit_code == 0
    monkeypatch.chdir(tmp_path)
    assert set(workflows()) == {"issuekb-answer", "issuekb-refresh", "issuekb-digest"}
    assert all("uses: acme/issuekb@v1\n" in text for text in workflows().values())
    assert load_config(CONFIG) == Config()


def settings(config):
    tables = {**vars(config), **vars(config.comment), **vars(config.curation), **vars(config.faq)}
    return {key: value for key, value in tables.items() if key not in ("comment", "curation", "faq")}


def test_the_config_has_a_valid_example_of_every_key_and_repeats_no_default():
    run("init")
    CONFIG.write_text(re.sub(r"(?m)^# (?=\w+ = |\[\[)", "", CONFIG.read_text()))
    examples = settings(load_config(CONFIG))
    assert [key for key, default in settings(Config()).items() if examples[key] == default] == []


def test_the_manual_states_the_real_defaults():
    manual = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    stated = dict(re.findall(r"(?m)^\| `(\w+)` \| `([^`]+)` \|", manual))
    defaults = {key: value for key, value in settings(Config()).items() if key not in vars(Config().curation)}
    del defaults["guides"]  # its long list is given in words
    assert stated == {key: json.dumps(it).strip('"') for key, it in defaults.items() if it is not None}
    assert f"| `threshold` | {Thresholds.links} |" in manual
    assert f"| `answer_threshold` | {Thresholds.answer} |" in manual


def test_nothing_is_overwritten_unasked_and_a_config_never():
    run("init", "--no-digest")
    ANSWER.write_text("mine")
    CONFIG.write_text("# mine")
    assert "which differs" in run("init", "--no-digest").stderr
    assert ANSWER.read_text() == "mine"
    run("init", "--no-digest", "--force", "--action-ref", "./tools/issuekb")
    assert set(workflows()) == {"issuekb-answer", "issuekb-refresh"}
    assert "uses: ./tools/issuekb" in ANSWER.read_text()
    assert "sparse" not in ANSWER.read_text()
    assert CONFIG.read_text() == "# mine"


def test_a_config_at_the_root_is_not_hidden_by_a_new_one():
    Path("issuekb.toml").write_text("")
    run("init")
    assert not CONFIG.exists()


@pytest.mark.parametrize(
    ("url", "uses"),
    [("https://github.com/acme/issuekb.git", "acme/issuekb@abc123"), ("file:///src/issuekb", "YOUR_ORG/")],
)
def test_the_default_action_is_the_commit_that_was_installed(tmp_path, monkeypatch, url, uses):
    record = tmp_path / "site/issuekb-0.1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: issuekb\nVersion: 0.1.0\n")
    (record / "direct_url.json").write_text(json.dumps({"url": url, "vcs_info": {"commit_id": "abc123"}}))
    monkeypatch.syspath_prepend(record.parent)
    assert ("placeholder" in run("init").stderr) == uses.startswith("YOUR_ORG")
    assert f"uses: {uses}" in ANSWER.read_text()


@pytest.mark.parametrize("ref", ["", "acme/issuekb", "acme@v1", "acme/issuekb@v1\nrun: x", "a/b@${{ x }}"])
def test_a_bad_action_ref_writes_nothing(ref):
    assert run("init", "--action-ref", ref).exit_code == 2
    assert not Path(".github").exists()


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", *identity, *arguments], capture_output=True, text=True, check=True).stdout


def test_the_faq_workflow_is_written_when_asked_for_and_is_no_rival_to_itself():
    run("init", "--faq")
    assert "deploy-pages" in workflows()["issuekb-faq"]
    assert "issuekb-faq.yml is up to date" in run("init", "--faq").stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".github/workflows/docs.yml", "- uses: actions/deploy-pages@v5"),
        (".github/workflows/docs.yaml", "- uses: peaceiris/actions-gh-pages@v4"),
        (".github/workflows/docs.yml", "- run: mkdocs gh-deploy"),
        ("docs/_config.yml", "theme: minima"),
    ],
)
def test_beside_another_pages_site_the_step_is_shown_instead(name, text):
    Path(name).parent.mkdir(parents=True)
    Path(name).write_text(text)
    said = run("init", "--faq", "--force", "--action-ref", "acme/issuekb@v1").stderr
    assert "issuekb-faq" not in workflows()
    assert name in said
    assert "- uses: acme/issuekb@v1\n        with:\n          mode: faq\n" in said


def test_a_pages_branch_is_another_site():
    git("init")
    git("commit", "--allow-empty", "-m", "Start")
    git("update-ref", "refs/remotes/origin/gh-pages", "HEAD")
    assert "the branch gh-pages" in run("init", "--faq").stderr
    assert "issuekb-faq" not in workflows()


@pytest.mark.parametrize("name", ["issuekb.db", "#my [issues].db"])
def test_git_takes_neither_the_database_nor_its_side_files(name):
    git("init")
    Path(".gitignore").write_text("mine")
    for each in ("mine", name, f"{name}-wal", f"{name}-shm", f"{name}.lock"):
        Path(each).touch()
    run("--db", name, "init")
    once = Path(".gitignore").read_text()
    run("--db", name, "init")
    git("add", "-A")
    assert [each for each in git("ls-files").splitlines() if not each.startswith(".github/")] == [
        ".gitignore"
    ]
    assert Path(".gitignore").read_text() == once


def test_a_second_run_fills_in_the_placeholder_and_keeps_edits():
    run("init", "--faq")
    ANSWER.write_text(ANSWER.read_text() + "# mine\n")
    before = workflows()
    assert run("init", "--action-ref", "acme/issuekb@v1").exit_code == 0
    assert all("uses: acme/issuekb@v1\n" in text for text in workflows().values())
    assert workflows() == {
        name: text.replace("YOUR_ORG/issuekb@COMMIT", "acme/issuekb@v1") for name, text in before.items()
    }
