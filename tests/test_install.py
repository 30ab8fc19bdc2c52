"""The package as users get it: in a fresh environment, with whatever versions pip chooses today."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
# Read before a test's home replaces the real one, where pip keeps its settings and its cache.
PIP_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PIP_CONSTRAINT"}


def call(*command, **options):
    done = subprocess.run([str(each) for each in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("bot", "data", "workflows"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        call(*git, *arguments, cwd=folder)
    return folder


@pytest.mark.skipif(not os.environ.get("CI"), reason="Downloads every dependency. Set CI=1 to run it.")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_unpinned_install(repository, tmp_path, source):
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository, env=PIP_ENVIRONMENT)
        (requirement,) = tmp_path.glob("issuekb-*.whl")
    fresh, elsewhere = tmp_path / "fresh", tmp_path / "elsewhere"
    call(sys.executable, "-m", "venv", "--without-pip", fresh)
    call(*pip, "--python", fresh / "bin/python", "install", "--no-compile", requirement, env=PIP_ENVIRONMENT)
    elsewhere.mkdir()

    comment = call(fresh / "bin/issuekb", "demo", "--out", "faq", cwd=elsewhere)
    assert "/issues/212" in comment
    assert "terraform state rm" in comment
    assert "missing expected [" in (elsewhere / "faq" / "index.html").read_text("utf-8")
    assert (elsewhere / "faq" / "assets" / "issuekb-style.css").is_file()
    call(fresh / "bin/issuekb", "init", elsewhere)
    assert (elsewhere / ".github/workflows/issuekb-answer.yml").is_file()
