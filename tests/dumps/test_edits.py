import json
from pathlib import Path

import pytest

from issuekb.dumps.files import export_records, read_dump
from issuekb.dumps.importing import import_entries
from issuekb.github.crawl import crawl
from issuekb.github.repository import look_up
from issuekb.store.database import open_store
from support import REPO, comment, day, thread


def load(store, record):
    Path("dump.json").write_text(json.dumps(record))
    import_entries(store, read_dump(Path("dump.json")))
    return store.thread(thread(1).ref).comments[0]


def gh_issue(body, edited):
    url = thread(1).url
    said = {"url": f"{url}#issuecomment-7", "body": body, "createdAt": day(1), "includesCreatedEdit": edited}
    return {
        "number": 1,
        "title": "T",
        "url": url,
        "createdAt": day(1),
        "updatedAt": day(9),
        "comments": [said],
    }


@pytest.mark.parametrize("edited", [False, True])
def test_an_edit_without_a_time_may_be_after_any_moment_and_survives_an_export(store, edited):
    assert load(store, gh_issue("Retry", edited)).edited_after(day(999)) == edited
    (exported,) = export_records(store)
    store.forget([REPO])
    assert load(store, exported).edited_after(day(999)) == edited


def test_a_later_dump_can_give_the_time(store):
    load(store, gh_issue("Retry", True))
    timed = load(store, {"id": 7, "issue_url": thread(1).url, "body": "Retry", "updated_at": day(3)})
    assert (timed.edited_after(day(2)), timed.edited_after(day(3))) == (True, False)


@pytest.mark.parametrize(("body", "holds"), [("Retry\r\n", True), ("Run this", False)])
def test_other_words_in_a_dump_void_a_stored_pin(store, body, holds):
    pinned = comment("Retry", id=7, updated_at=day(2), pinned=True, pinned_at=day(3))
    store.save_threads([thread(1, comments=[pinned])])
    assert load(store, gh_issue(body, True)).pin_holds == holds


@pytest.mark.parametrize(
    ("lacking", "holds"), [(set(), [True, True, False]), ({"pinnedAt"}, [True, False, False])]
)
def test_a_crawled_pin_holds_until_an_edit(github, client, store, lacking, holds):
    github.lacking = lacking
    github.load(
        thread(number, comments=[comment("Retry", updated_at=day(edited), pinned=True, pinned_at=day(3))])
        for number, edited in enumerate([0, 2, 4], 1)
    )
    crawl(client, store, look_up(client, REPO, ()))
    assert [each.comments[0].pin_holds for each in store.threads()] == holds


def test_when_an_issue_was_edited_survives_crawl_export_and_import(github, client, store):
    github.load([thread(1, edited_at=day(3)), thread(2)])
    crawl(client, store, look_up(client, REPO, ()))
    Path("dump.jsonl").write_text("\n".join(map(json.dumps, export_records(store))))
    with open_store(Path("other.db"), create=True) as other:
        import_entries(other, read_dump(Path("dump.jsonl")))
        assert [each.edited_at for each in other.threads()] == [day(3), None]


def test_a_dump_in_graphql_s_names_says_when_an_issue_was_edited(store):
    load(store, gh_issue("Hello", False) | {"lastEditedAt": day(3)})
    assert store.thread(thread(1).ref).edited_at == day(3)
