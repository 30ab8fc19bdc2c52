import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from issuekb import bundled
from issuekb.config import Config
from issuekb.faq.collection import collect
from issuekb.store.database import open_store
from support import REPO, day, run, thread

DB = Path("issuekb.db")
OTHER = "example/other"


def load(*options, repository=REPO, **fields):
    record = {"repository": repository, "number": 1, "title": "Gears slip", "created_at": day(1), **fields}
    return run("import", "-", *options, input=json.dumps(record))


def privacy():
    with open_store(DB) as store:
        return {each.name: each.private if each.privacy_known else None for each in store.repositories()}


def published(*names):
    with open_store(DB) as store:
        return collect(store, Config(), names).repositories


@pytest.mark.parametrize(
    ("options", "dump_says", "private", "advises"),
    [
        ([], None, None, True),
        ([], False, False, False),
        ([], True, True, False),
        (["--public"], None, False, False),
        (["--public"], True, True, True),
        (["--private"], False, True, False),
    ],
)
def test_what_an_import_and_the_next_export_say(options, dump_says, private, advises):
    said = load(*options, repository_private=dump_says).stderr
    assert privacy() == {REPO: private}
    assert (f"import --public --repo {REPO}" in said) == advises
    assert json.loads(run("export").stdout).get("repository_private") == private
    load()
    assert privacy() == {REPO: private}


def test_unknown_privacy_counts_as_private_until_the_user_says(judge_server):
    load()
    assert published() == (REPO,)
    load("--public", repository=OTHER)
    assert (published(), published(REPO)) == ((OTHER,), (REPO,))
    advice = f"issuekb import --public --repo {REPO}"
    assert advice in run("faq", "--out", "site").stderr
    assert advice in run("judge", "--repo", REPO, "--limit", 1).stderr
    assert "may be private" in run("status").stdout
    assert run(*advice.split()[1:]).exit_code == 0
    assert published() == (OTHER, REPO)
    run("import", "--private", "--repo", REPO)
    assert published(REPO) == ()
    assert run("import", "--public", "--repo", "example/typo").exit_code == 1


def test_the_sample_says_that_it_is_public():
    run("import", bundled.SAMPLE / "threads.jsonl")
    assert list(privacy().values()) == [False]


def test_a_repository_that_sync_cannot_read_is_unknown_whatever_an_old_dump_says(github):
    github.load([thread(1)])
    run("sync", REPO)
    github.repository(REPO).guard = "single-sign-on"
    assert run("sync").exit_code == 1
    load(repository_private=False)
    assert privacy() == {REPO: None}
    github.repository(REPO).guard = None
    run("sync")
    assert privacy() == {REPO: False}


@pytest.mark.parametrize(("bookmark", "private"), [("{}", None), ('{"repository_id": "1"}', False)])
def test_in_an_older_file_only_what_was_synced_stays_public(bookmark, private):
    DB.write_bytes(
        gzip.decompress((Path(__file__).parent / "store/formats/005_judgements.db.gz").read_bytes())
    )
    with closing(sqlite3.connect(DB)) as old, old:
        old.execute("update repositories set sync_state = ?", [bookmark])
    assert list(privacy().values()) == [private]
