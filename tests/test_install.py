"""The package as users get it. Dependencies are borrowed from this environment, so only ours is installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
# Read before a test's home replaces the real one, where pip keeps its settings and its cache.
PIP_ENVIRONMENT = dict(os.environ)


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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_install(repository, tmp_path, source):
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository, env=PIP_ENVIRONMENT)
        (requirement,) = tmp_path.glob("issuekb-*.whl")
    installed, elsewhere = tmp_path / "installed", tmp_path / "elsewhere"
    call(
        *pip, "install", "--no-deps", "--no-compile", "--target", installed, requirement, env=PIP_ENVIRONMENT
    )
    elsewhere.mkdir()
    options = {"cwd": elsewhere, "env": {**os.environ, "PYTHONPATH": str(installed)}}

    places = call(sys.executable, "-c", "from issuekb.bundled import *; print(SAMPLE, WORKFLOWS)", **options)
    assert places.strip() == f"{installed / 'issuekb' / 'sample'} {installed / 'issuekb' / 'workflows'}"
    assert "/issues/212" in call(installed / "bin" / "issuekb", "demo", "--out", "faq", **options)
    assert "missing expected [" in (elsewhere / "faq" / "index.html").read_text("utf-8")
    assert (elsewhere / "faq" / "assets" / "issuekb-style.css").is_file()
