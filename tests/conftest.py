import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from issuekb.store.database import open_store

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

# Tests get a home of their own, but share the downloaded model.
os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """An empty folder and home, no token, and GitHub's address pointed at a closed loopback port."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GH_", "ISSUEKB_", "RUNNER_", "XDG_CONFIG")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GITHUB_API_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path / "empty.db", create=True) as opened:
        yield opened


@pytest.fixture
def github(isolated, monkeypatch):
    """A running, empty fake GitHub, with its address and a workflow's token in the environment."""
    from fake_github import FakeGitHub

    with FakeGitHub() as fake:
        for name, value in fake.environment().items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def client(github):
    """A client of the fake GitHub. Its waits move the fake's clock instead of taking time."""
    from issuekb.github.client import connect

    return connect(sleep=github.sleep)


@pytest.fixture(scope="session")
def indexed_sample(tmp_path_factory):
    from issuekb import bundled
    from issuekb.config import Config
    from issuekb.dumps.files import read_threads
    from issuekb.sync.refresh import refresh

    path = tmp_path_factory.mktemp("sample") / "sample.db"
    with open_store(path, create=True) as opened:
        opened.save_threads(read_threads(bundled.SAMPLE / "threads.jsonl"))
        changelog = (bundled.SAMPLE / "CHANGELOG.md").read_text(encoding="utf-8")
        opened.save_repository(opened.repositories()[0].name, changelog=changelog)
        refresh(opened, Config())
    return path


@pytest.fixture
def sample_db(indexed_sample, tmp_path):
    """A private copy of the indexed sample, at the default path."""
    return Path(shutil.copy(indexed_sample, tmp_path / "issuekb.db"))


@pytest.fixture(scope="session")
def sample_faq(indexed_sample):
    from issuekb.config import Config
    from issuekb.faq.collection import collect

    with open_store(indexed_sample) as store:
        return collect(store, Config())


@pytest.fixture
def judge_server(isolated, monkeypatch):
    """A running fake judge that finds everything to be noise, set in the environment."""
    from fake_judge import FakeJudge

    with FakeJudge() as fake:
        for name, value in fake.environment().items():
            monkeypatch.setenv(name, value)
        yield fake
