import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path
from random import Random

import pytest

from fake_github import ACTIONS_TOKEN
from fake_github.tracker import invented_threads
from issuekb.store.database import open_store
from support import REPO, run, thread

DB = Path("issuekb.db")
SYNC = [sys.executable, "-m", "issuekb", "sync", REPO]


@pytest.fixture(autouse=True)
def two_issues(github):
    github.load([thread(1, "Gears slip"), thread(2, "Springs snap")])


def numbers(repository=REPO):
    with open_store(DB) as store:
        return store.numbers(repository)


def test_sync_crawls_and_indexes_and_a_second_one_does_almost_nothing(github):
    github.repository(REPO).files["NEWS.md"] = "## 1.0.0"
    Path("config.toml").write_text('changelog = "NEWS.md"\n')
    first = run("--config", "config.toml", "sync", REPO)
    assert (first.exit_code, first.stdout) == (0, "")
    assert "2 issues and 0 comments stored" in first.stderr
    assert "Indexed 2 issues" in first.stderr
    with open_store(DB) as store:
        assert store.changelog(REPO) == "## 1.0.0"
    github.requests.clear()
    assert "encoded 0." in run("--config", "config.toml", "sync").stderr
    assert len(github.requests) == 3
    assert not any(ACTIONS_TOKEN.encode() in path.read_bytes() for path in Path().glob("issuekb.db*"))
    assert ACTIONS_TOKEN not in first.output


def test_with_no_name_it_takes_the_current_repository(monkeypatch):
    assert run("sync").exit_code == 2
    monkeypatch.setenv("GITHUB_REPOSITORY", REPO)
    run("sync")
    assert numbers() == [1, 2]


def test_several_repositories_a_rename_and_a_full_sync(github):
    github.load([thread(9, repository="example/other")])
    run("sync", REPO, "example/other")
    github.rename(REPO, "example/gadgets")
    github.delete(thread(1).ref)
    assert f"{REPO} is now called example/gadgets" in run("sync", "--full").stderr
    assert (numbers("example/gadgets"), numbers("example/other")) == ([2], [9])


def test_out_of_time_it_says_so_and_succeeds(github):
    github.load(thread(number) for number in range(1, 301))
    with open_store(DB, create=True) as store:
        store.save_threads(thread(number) for number in range(1, 251))
    result = run("sync", REPO, "--max-minutes", 0)
    assert result.exit_code == 0
    assert f"The crawl of {REPO} is incomplete" in result.stderr
    assert "The index is incomplete" in result.stderr
    assert "incomplete" not in run("sync").stderr
    assert len(numbers()) == 300


def test_with_no_points_left_it_fails_only_if_it_has_nothing(github):
    github.points_per_hour = 0
    assert (run("sync", REPO).exit_code, DB.exists()) == (1, False)
    with open_store(DB, create=True) as store:
        store.save_threads([thread(1)])
    result = run("sync")
    assert (result.exit_code, "rate limit" in result.stderr) == (0, True)


@pytest.mark.parametrize("has_data", [False, True])
@pytest.mark.parametrize(
    ("names", "environment", "message"),
    [
        ([REPO], {"GITHUB_TOKEN": "", "PATH": ""}, "no GitHub token"),
        ([REPO], {"GITHUB_TOKEN": "expired"}, "rejected the token"),
        (["example/missing"], {}, "no repository example/missing"),
    ],
)
def test_a_failure_gives_one_message_and_leaves_data_as_it_was(has_data, names, environment, message):
    if has_data:
        with open_store(DB, create=True) as store:
            store.save_threads([thread(7)])
    before = {path: path.read_bytes() for path in Path().glob("issuekb.db*")}
    result = run("sync", *names, env=environment)
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    assert message in result.stderr
    assert {path: path.read_bytes() for path in Path().glob("issuekb.db*")} == before


def test_a_corrupt_database_fails_before_any_request(github):
    DB.write_text("not a database " * 100)
    result = run("sync", REPO)
    assert (result.exit_code, "corrupt" in result.stderr, github.requests) == (1, True, [])


def test_a_model_that_cannot_be_downloaded_fails_before_the_first_write(tmp_path):
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "no-models")}
    done = subprocess.run(SYNC, env=offline, capture_output=True, text=True)
    assert (done.returncode, "model" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert not DB.exists()


def test_faults_and_ten_kills_give_the_same_export_as_a_clean_crawl(github):
    github.load(invented_threads(240))
    assert run("--db", "clean.db", "sync", REPO).exit_code == 0
    random = Random(1)
    # Small pages, so that the crawl is long enough for all ten kills to land in it.
    github.faults.rate, github.timeout_above_nodes = 0.2, 6000
    progress = []
    for _ in range(10):
        kill_sync(github, after_requests=random.randint(6, 10), delay=random.uniform(0, 0.03))
        progress.append(len(numbers()) if DB.exists() else 0)
    assert len({count for count in progress if 0 < count < 240}) >= 4
    assert subprocess.run(SYNC, capture_output=True).returncode == 0
    clean = timeless_export("clean.db")
    assert len(clean.splitlines()) == 240
    assert timeless_export(DB) == clean


def timeless_export(database):
    return re.sub(r'"checked_at": ?"[^"]*"', "", run("--db", database, "export").stdout)


def kill_sync(github, after_requests, delay):
    due, last = threading.Event(), len(github.requests) + after_requests
    github.before_request = lambda _: len(github.requests) >= last and due.set()
    with subprocess.Popen(SYNC, stderr=subprocess.DEVNULL) as process:
        reached = due.wait(120)
        time.sleep(delay)
        process.kill()
    assert reached
    assert process.returncode != 0


OTHER = "example/other"
MISHAPS = {
    "no repository": lambda github: github.delete_repository(REPO),
    "switched off": lambda github: setattr(github.repository(REPO), "has_issues", False),
    "SAML": lambda github: setattr(github.repository(REPO), "guard", "single-sign-on"),
    "IP allow list": lambda github: setattr(github.repository(REPO), "guard", "allow-list"),
}


@pytest.mark.parametrize("cause", MISHAPS)
def test_one_unreadable_repository_is_kept_and_stops_no_other(github, cause):
    github.load([thread(9, repository=OTHER)])
    run("sync", REPO, OTHER)
    MISHAPS[cause](github)
    github.put(thread(10, repository=OTHER))
    result = run("sync", "--full", REPO, OTHER)
    assert (result.exit_code, numbers(), numbers(OTHER)) == (0, [1, 2], [9, 10])
    assert cause in result.stderr
    assert f"issuekb forget {REPO}" in result.stderr
    github.delete_repository(OTHER)
    result = run("sync")
    assert (result.exit_code, "None of the 2" in result.stderr, numbers(OTHER)) == (1, True, [9, 10])


def test_a_repository_that_vanishes_in_mid_crawl_stops_no_other(github):
    github.load([thread(9, repository=OTHER)])
    github.before_request = lambda it: (
        it.operation == "Issues" and github.find(REPO) and MISHAPS["SAML"](github)
    )
    result = run("sync", REPO, OTHER)
    assert (result.exit_code, "SAML" in result.stderr, numbers(OTHER)) == (0, True, [9])


def test_a_dripping_reply_does_not_outlast_the_time_given(github, monkeypatch):
    monkeypatch.setattr("issuekb.github.client._GRACE_SECONDS", 3)
    github.faults.upcoming = [None, None, "drip"]
    result = run("sync", REPO, "--max-minutes", 0.01)
    assert (result.exit_code, "Time ran out while" in result.stderr, len(github.requests)) == (0, True, 3)
    run("sync")
    assert numbers() == [1, 2]
