"""Changelogs and release notes, as a crawl stores them."""

from dataclasses import replace

import pytest

from fake_github import ACTIONS_TOKEN, Identity
from issuekb import limits
from issuekb.config import Config
from issuekb.github.crawl import crawl
from issuekb.github.repository import look_up
from issuekb.store.releases import ReleaseTables
from issuekb.threads import ReleaseNote
from support import REPO, day, thread

FILES = [
    *("CHANGELOG-v3.md", "CHANGELOG.md", "History.rst", "changelogs/0.1.x.md", "docs/v1.md", "docs/v2.md"),
    *("README.md", "changelog.py", "changelogs/config.yaml", "changes/12.md"),
]
NOTES = [ReleaseNote(f"v1.{minor}.0", day(minor), f"* Mend (#{minor})") for minor in range(1, 76)]


@pytest.fixture
def remote(github):
    github.load([thread(1)])
    return github.repository(REPO)


@pytest.fixture
def tables(store):
    return ReleaseTables(store)


@pytest.fixture
def sync(github, client, store, remote):
    def run(setting=Config.changelog, **options):
        github.requests.clear()
        return crawl(client, store, look_up(client, REPO, setting), **options)

    return run


def sent(github, operation):
    return [each.operation for each in github.requests].count(operation)


@pytest.mark.parametrize(
    ("setting", "paths"),
    [
        (Config.changelog, ["CHANGELOG.md", "CHANGELOG-v3.md", "History.rst", "changelogs/0.1.x.md"]),
        ("CHANGELOG.md", ["CHANGELOG.md"]),
        (("docs/v2.md", "./docs/v*.md", "absent/*"), ["docs/v2.md", "docs/v1.md"]),
        ("docs/", ["docs/v1.md", "docs/v2.md"]),
        ((), []),
    ],
)
def test_which_files_are_changelogs(remote, tables, sync, setting, paths):
    remote.files.update({path: f"Text of {path}" for path in FILES})
    assert sync(setting).warnings == ()
    assert [(each.path, each.text) for each in tables.changelogs(REPO)] == [
        (path, f"Text of {path}") for path in paths
    ]


def test_only_the_file_that_changed_is_fetched_and_one_that_is_gone_is_dropped(github, remote, tables, sync):
    remote.files.update({"CHANGELOG.md": "four", "CHANGELOG-v3.md": "three", "CHANGELOG-v2.md": "two"})
    sync()
    remote.files["CHANGELOG.md"] = "five"
    del remote.files["CHANGELOG-v2.md"]
    sync()
    assert ([each.text for each in tables.changelogs(REPO)], sent(github, "GET")) == (["five", "three"], 1)


def test_every_published_release_arrives_and_later_syncs_read_only_the_news(github, remote, tables, sync):
    remote.releases = [*NOTES[:-2], ReleaseNote("v9.0.0", None, "A draft")]
    sync()
    assert tables.notes(REPO) == NOTES[:-2][::-1]
    sync()
    assert sent(github, "Releases") == 1
    remote.releases = [*NOTES[:-3], replace(NOTES[-3], text="Edited"), *NOTES[-2:]]
    sync()
    assert (tables.notes(REPO), sent(github, "Releases")) == (remote.releases[::-1], 2)


def test_a_stable_looking_tag_is_a_prerelease_until_the_flag_is_taken_off(remote, tables, sync):
    for is_prerelease in (True, False):
        remote.releases = [NOTES[0], replace(NOTES[1], is_prerelease=is_prerelease)]
        sync()
        assert [each.is_prerelease for each in tables.notes(REPO)] == [is_prerelease, False]


def test_a_full_sync_sees_that_an_old_release_was_deleted(remote, tables, sync):
    remote.releases = list(NOTES)
    sync()
    del remote.releases[0]
    sync(full=True)
    assert tables.notes(REPO) == remote.releases[::-1]


def test_catching_up_reads_one_page_and_the_next_sync_the_rest(github, remote, tables, sync):
    remote.releases = list(NOTES)
    sync(resume=False)
    assert (len(tables.notes(REPO)), sent(github, "Releases")) == (10, 1)
    sync()
    assert tables.notes(REPO) == NOTES[::-1]


def test_past_the_limit_the_newest_notes_are_kept(remote, tables, sync, monkeypatch):
    monkeypatch.setattr(limits, "RELEASE_NOTE_CHARACTERS", 3 * len(NOTES[-1].text))
    remote.releases = list(NOTES)
    sync()
    assert tables.notes(REPO) == NOTES[:-4:-1]


def test_a_token_that_may_not_list_releases_keeps_those_stored_and_reads_issues(github, remote, tables, sync):
    remote.releases = NOTES[:1]
    sync()
    github.tokens[ACTIONS_TOKEN] = Identity("github-actions[bot]", forbidden={"contents"})
    github.put(thread(2))
    outcome = sync()
    assert (outcome.changed, tables.notes(REPO)) == (1, NOTES[:1])
    assert "releases" in outcome.warnings[0]
