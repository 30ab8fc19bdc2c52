import json
from pathlib import Path

import pytest

from issuekb.config import Config, Curation
from issuekb.store.database import open_store
from issuekb.store.releases import ReleaseTables
from issuekb.threads import ChangelogFile, ReleaseNote
from support import REPO, comment, day, index, run, thread

GONE = "example/gone"


@pytest.fixture(autouse=True)
def two_repositories():
    with open_store(Path("issuekb.db"), create=True) as store:
        secret = thread(1, "Gears slip", "Error: zanzibar broke", [comment("zanzibar")], repository=GONE)
        index(store, secret, thread(1, "Gears slip"))
        tables = ReleaseTables(store)
        tables.save_changelogs(GONE, [ChangelogFile(name, "zanzibar") for name in ("a.md", "b.md")])
        tables.save_notes(GONE, [ReleaseNote("v1.0", day(1), "zanzibar")])


def test_nothing_of_it_stays_in_the_file_and_the_rest_still_answers():
    kept = run("export", "--repo", REPO).stdout
    result = run("forget", GONE.upper())
    assert (result.exit_code, result.stderr) == (0, f"Forgot {GONE}: 1 issue and 1 comment.\n")
    assert not is_on_disk("zanzibar")
    assert run("export").stdout == kept
    found = run("search", "--json", "gears slip").stdout.splitlines()
    assert [json.loads(line)["repository"] for line in found] == [REPO]


def test_an_unknown_name_removes_nothing():
    before = run("export").stdout
    result = run("forget", GONE, "example/typo")
    assert (result.exit_code, "example/typo is not in" in result.stderr) == (1, True)
    assert run("export").stdout == before


def test_no_name_stays_in_the_settings():
    with open_store(Path("issuekb.db"), write=True) as store:
        index(store, config=Config(curation=Curation(maintainers=("zanzibar",))))
    run("forget", GONE)
    assert (is_on_disk("zanzibar"), is_on_disk(GONE)) == (False, False)


def test_with_a_reader_in_the_way_it_fails_and_can_be_finished(monkeypatch):
    monkeypatch.setattr("issuekb.store.database._WAIT_SECONDS", 0.1)
    with open_store(Path("issuekb.db")) as reader:
        with reader.atomic():
            reader.counts(GONE)
            result = run("forget", GONE)
        assert (result.exit_code, "Could not finish" in result.stderr, "Forgot" in result.stderr) == (
            1,
            True,
            False,
        )
        assert (run("forget").exit_code, is_on_disk("zanzibar")) == (0, False)


def is_on_disk(text):
    return any(text.encode() in path.read_bytes() for path in Path().glob("issuekb.db*"))
