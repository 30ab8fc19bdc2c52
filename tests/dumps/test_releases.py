import json
from pathlib import Path

import pytest

from issuekb.dumps.files import export_records, read_dump
from issuekb.dumps.importing import import_entries
from issuekb.failure import IssuekbError
from issuekb.store.database import open_store
from issuekb.store.releases import ReleaseTables
from issuekb.threads import ChangelogFile, PullRequest, ReleaseNote
from support import REPO, comment, day, thread

FILES = [ChangelogFile("docs/CHANGES.md", "## 2.0"), ChangelogFile("docs/v1.md", "## 1.0")]
NOTES = [ReleaseNote("v2.0", day(2), "* Größe"), ReleaseNote("v1.0", day(1), "", is_prerelease=True)]
THREAD = thread(
    1,
    comments=[comment("Pin it", pinned=True)],
    updated_at=day(5),
    edited_at=day(4),
    closing_pull_requests=(PullRequest(5, day(3)), PullRequest(6), PullRequest(7, merge_is_known=False)),
    mentioning_pull_requests=(PullRequest(8, day(4)),),
)
BARE = {"repository": REPO, "number": 1, "title": "A title", "created_at": day(1)}


def load(store, *records):
    Path("dump.jsonl").write_text("\n".join(map(json.dumps, records)))
    import_entries(store, read_dump(Path("dump.jsonl")))


def contents(store):
    return list(store.threads()), ReleaseTables(store).changelogs(REPO), ReleaseTables(store).notes(REPO)


@pytest.fixture
def crawled(store):
    store.save_threads([THREAD])
    ReleaseTables(store).save_changelogs(REPO, FILES)
    ReleaseTables(store).save_notes(REPO, NOTES)
    return store


def test_an_export_carries_everything_that_tells_of_fixes(crawled):
    with open_store(Path("other.db"), create=True) as other:
        load(other, *export_records(crawled))
        assert contents(other) == ([THREAD], FILES, NOTES)


def test_a_dump_that_lacks_them_keeps_them(crawled):
    load(crawled, BARE | {"updated_at": day(5), "repository_changelog": FILES[0].text})
    assert contents(crawled) == ([THREAD], FILES, NOTES)


@pytest.mark.parametrize(("updated", "text"), [(2, "* Größe"), (9, "Edited")])
def test_the_newer_copy_of_a_release_note_wins(crawled, updated, text):
    releases = [{"tag_name": "v2.0", "published_at": day(2), "body": "Edited"}, {"tag_name": "a-draft"}]
    load(crawled, BARE | {"updated_at": day(updated), "repository_releases": releases})
    assert [each.text for each in ReleaseTables(crawled).notes(REPO)] == [text, ""]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"repository_releases": "v1"}, "must be a list"),
        ({"repository_releases": [{"published_at": day(1)}]}, "`tag_name` is missing"),
        ({"repository_changelog": "a", "repository_further_changelogs": [{"path": "b"}]}, "must be text"),
    ],
)
def test_a_malformed_field_is_named(store, fields, cause):
    with pytest.raises(IssuekbError, match=f"line 1: .*{cause}"):
        load(store, BARE | fields)
