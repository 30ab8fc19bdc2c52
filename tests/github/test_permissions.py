import json
from datetime import timedelta
from pathlib import Path

import pytest

from fake_github.world import Identity
from issuekb.config import Config, Curation
from issuekb.github import permissions
from issuekb.github.crawl import crawl
from issuekb.github.repository import look_up
from issuekb.store.database import open_store
from issuekb.store.outlines import participation
from issuekb.triage.delivery import Delivery
from support import REPO, comment, run, thread


@pytest.fixture(autouse=True)
def tracker(github):
    quiet = [comment("Looking.", "Quiet", "MEMBER")]
    others = [comment("Hi", "owner", "OWNER"), comment("Hi", "stale[bot]"), comment("Hi", "ghost")]
    github.load(
        [
            thread(1, "Gears slip", comments=[*quiet, *others, comment("Me too", "user")]),
            thread(2, "Springs snap", comments=[comment("Duplicate of #1", "Quiet", "MEMBER")]),
            thread(3, "Belts fray", comments=[*quiet, comment("Still so", "asker")], by="asker"),
        ]
    )
    github.repository(REPO).private_members.add("Quiet")
    github.repository(REPO).roles["quiet"] = "maintain"


@pytest.fixture
def sync(github, client, store):
    """Returns the logins that were asked about."""

    def once(deadline=None):
        github.requests.clear()
        remote = look_up(client, REPO, ())
        crawl(client, store, remote)
        permissions.update_permissions(client, store, remote, deadline)
        return asked(github)

    return once


def asked(github):
    return [each.path.split("/")[-2] for each in github.requests if each.path.endswith("/permission")]


def wait(github, days):
    github.sleep(timedelta(days=days).total_seconds())


def test_the_likeliest_come_first_within_the_budget_and_nobody_twice(sync, monkeypatch):
    monkeypatch.setattr(permissions, "_MOST_LOOKUPS", 2)
    assert [sync(deadline=0), sync(), sync(), sync()] == [[], ["quiet", "user"], ["asker"], []]


@pytest.mark.parametrize(
    ("role", "counts"), [("admin", True), ("write", True), ("triage", False), (None, False)]
)
def test_write_access_makes_a_maintainer_of_that_repository_only(github, store, sync, role, counts):
    github.repository(REPO).roles["quiet"] = role
    assert (sync(), sync()) == (["quiet", "user", "asker"], [])
    store.save_threads([thread(1, comments=[comment("Hi", "Quiet")], repository="example/other")])
    elsewhere, here = (each.comments[0].author for each in store.threads() if each.number == 1)
    assert (Curation().is_maintainer(elsewhere), Curation().is_maintainer(here)) == (False, counts)
    assert ("Quiet" in participation(store, REPO)[1].commenters) != counts


def test_answers_age(github, store, sync):
    sync()
    github.repository(REPO).roles = {"user": "write"}
    wait(github, 8)
    assert (sync(), store.permitted(REPO)) == (["quiet"], set())
    wait(github, 53)
    assert (sync(), store.permitted(REPO)) == (["user", "asker"], {"user"})


@pytest.mark.parametrize("fault", ["403", "500"])
def test_an_error_stops_the_lookups_and_leaves_the_association(github, store, sync, fault):
    sync()
    wait(github, 61)
    if fault == "403":
        github.tokens = dict.fromkeys(github.tokens, Identity("visitor", can_write=False))
    else:
        github.before_request = lambda it: it.method == "GET" and github.faults.upcoming.append("500")
    assert (set(sync()), store.permitted(REPO)) == ({"quiet"}, set())


def test_a_mark_follows_its_writer_s_standing(github):
    def marks_after_sync():
        assert run("sync", REPO).exit_code == 0
        with open_store(Path("issuekb.db")) as store:
            return store.db.execute("select original from marks").fetchall()

    assert marks_after_sync() == [(1,)]
    github.repository(REPO).roles.clear()
    wait(github, 8)
    assert marks_after_sync() == []


def test_they_are_exported_imported_and_forgotten():
    run("sync", REPO)
    exported = run("export").stdout
    assert len(json.loads(exported.splitlines()[0])["repository_permissions"]) == 3
    run("--db", "copy.db", "import", "-", input=exported)
    assert run("--db", "copy.db", "export").stdout == exported
    with open_store(Path("copy.db")) as copy:
        assert copy.permitted(REPO.upper()) == {"quiet"}
    run("forget", REPO)
    assert not [path for path in Path().glob("issuekb.db*") if b"quiet" in path.read_bytes().lower()]


def test_an_answer_run_knows_a_private_member_and_looks_nobody_up(github, client, store, sync):
    sync()
    wait(github, 8)
    github.requests.clear()
    reasons = []
    for number, by in ((4, "Quiet"), (5, "newcomer")):
        github.put(report := thread(number, "Gears slip", by=by, created_at=github.now()))
        reasons.append(repr(Delivery(client, store, Config(), print, dry_run=True).answer(report.ref)))
    assert (["A maintainer" in each for each in reasons], asked(github)) == ([True, False], [])
