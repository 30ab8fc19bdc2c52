import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from issuekb.comments import model
from issuekb.comments.network import Network
from issuekb.config import CommentRef, Config, Curation
from issuekb.problems import known, resolving
from issuekb.problems.known import KnownProblems
from issuekb.store import database
from issuekb.store.database import open_store
from issuekb.sync.refresh import refresh_index
from support import REPO, comment, day
from tracker import ORIGINAL, OTHERS

DB = Path("issuekb.db")
WORKAROUND = "As a workaround, pass `--private-cache`:\n\n```\nwidgets build --private-cache\n```"
STEP = comment(WORKAROUND, by="example-gil", created_at=day(2))
THANKS = comment("That worked, thanks!", by=ORIGINAL.author.login, created_at=day(3))
THREAD = replace(ORIGINAL, comments=(STEP, THANKS))
POST = CommentRef(THREAD.ref, STEP.id)


@pytest.fixture(autouse=True)
def unresolved(isolated):
    with open_store(DB, create=True) as store:
        store.save_threads([THREAD, *OTHERS])
        refresh_index(store, Config())


@pytest.fixture
def work(monkeypatch):
    """The slow steps that were taken: `resolve` for a problem, and `read` for each comment."""
    done = []

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: done.append(name) or real(*arguments))

    count(resolving, "resolve")
    count(Network, "read")
    return done


@pytest.fixture
def stored(work):
    """The problem as a first reader left it."""
    problem = read()
    assert (problem.answer.lead.post, problem.answer.lead.standing) == (POST, "user")
    assert set(work) == {"resolve", "read"}
    work.clear()
    return problem


def read(**curation):
    with open_store(DB) as store:
        return KnownProblems(store, Config(curation=Curation(**curation))).of(THREAD.ref)


def save(*threads):
    with open_store(DB, write=True) as store:
        store.save_threads(threads)


def test_what_a_reader_worked_out_is_reused(stored, work):
    assert (read(), work) == (stored, [])


def test_a_decision_about_other_threads_changes_nothing(stored, work):
    assert (read(hide=(CommentRef(OTHERS[0].ref, None),), skipped=("pairs 3",)), work) == (stored, [])


@pytest.mark.parametrize(
    ("curation", "standing"),
    [
        ({"pin": (POST,)}, "pinned"),
        ({"hide": (POST,)}, None),
        ({"maintainers": ("Example-Gil",)}, "maintainer"),
    ],
)
def test_a_change_of_the_config_shows_at_once_and_can_be_undone(stored, work, curation, standing):
    lead = read(**curation).answer.lead
    assert (lead and lead.standing, work) == (standing, ["resolve"])
    assert (read(**curation).answer.lead, work) == (lead, ["resolve"])
    assert (read(), "read" in work) == (stored, False)


def test_a_new_changelog_shows_at_once(stored, work):
    with open_store(DB, write=True) as store:
        store.save_repository(REPO, changelog="## 2.4.0 (2024-01-10)\n\n- Fix locked cache files (#1)\n")
    answer = read().answer
    assert (stored.answer.has_word_of_fix, answer.possibly_fixed_in.version, work) == (
        False,
        "2.4.0",
        ["resolve"],
    )


def test_a_changed_thread_shows_at_once(stored, work):
    save(replace(THREAD, state="closed", state_reason="not_planned", closed_at=day(4)))
    assert (stored.status, read().status, work) == ("open", "not-planned", ["resolve"])


def test_only_an_edited_comment_is_read_again(stored, work):
    edited = replace(STEP, body=WORKAROUND.replace("private-cache", "own-cache"))
    save(replace(THREAD, comments=(edited, THANKS)))
    assert (read().answer.lead.step.names, work) == (("--own-cache",), ["resolve", "read"])


def test_a_new_model_file_shows_at_once(stored, work, monkeypatch, request):
    shipped, weights = json.loads(model.WEIGHTS.read_text("utf-8")), Path("comments.json")
    weights.write_text(
        json.dumps({**shipped, "output": [[it / 2 for it in row] for row in shipped["output"]]})
    )
    for module, loaded in ((model, model.shipped_model), (known, known._models_digest)):
        monkeypatch.setattr(module, "WEIGHTS", weights)
        loaded.cache_clear()
        request.addfinalizer(loaded.cache_clear)
    assert (read() != stored, work) == (True, ["resolve"])


def test_a_reader_works_on_a_read_only_database(work, monkeypatch):
    # A file's mode does not bind root, so SQLite itself is told.
    with monkeypatch.context() as patch:
        patch.setattr(
            database, "_connect", lambda path, **_: sqlite3.connect(f"file:{path}?mode=ro", uri=True)
        )
        problem = read()
    assert problem.answer.lead.post == POST
    assert (read(), work.count("resolve")) == (problem, 2)


def test_a_reader_does_not_wait_for_a_writer(work):
    with closing(sqlite3.connect(DB)) as writer:
        writer.execute("begin immediate")
        with open_store(DB) as store:
            first, again = (KnownProblems(store, Config()).of(THREAD.ref) for _ in range(2))
    assert (first.answer.lead.post, again, work.count("resolve")) == (POST, first, 1)
    assert (read(), read(), work.count("resolve")) == (first, first, 2)
