from dataclasses import replace

import pytest

from issuekb.failure import IssuekbError
from issuekb.threads import Ref
from support import REPO, comment, thread


def test_only_differences_count_as_changes(store):
    first, second = thread(1, comments=[comment("a"), comment("b")]), thread(2)
    assert store.save_threads([second, first]) == 2
    shorter = replace(first, comments=first.comments[1:])
    assert store.save_threads([shorter, second]) == 1
    assert (list(store.threads()), store.counts(REPO)) == ([shorter, second], (2, 1))


def test_repositories_are_apart_and_letter_case_makes_no_difference(store):
    store.save_threads([thread(1), thread(2, repository=REPO.upper()), thread(1, "Other", repository="a/b")])
    assert [each.name for each in store.repositories()] == ["a/b", REPO]
    assert store.numbers(REPO.title()) == [1, 2]
    assert store.thread(Ref("A/B", 1)).title == "Other"


def test_saving_a_repository_keeps_the_fields_not_given(store):
    store.save_repository(REPO, private=True, changelog="log", sync_state={"since": "x"})
    store.save_repository(REPO, private=False)
    saved = store.repository(REPO)
    assert (saved.private, saved.sync_state, store.changelog(REPO)) == (False, {"since": "x"}, "log")


def test_deleting_a_thread_deletes_its_comments(store):
    store.save_threads([thread(1, comments=[comment("a")]), thread(2)])
    store.delete_threads(REPO, [1, 404])
    assert (store.numbers(REPO), store.db["comments"].count) == ([2], 0)


def test_renaming_moves_threads_and_their_addresses(store):
    store.save_threads([thread(1)])
    store.rename_repository(REPO, "a/b")
    assert list(store.threads()) == [thread(1, repository="a/b")]


def test_what_is_missing_is_named(store):
    store.save_threads([thread(1)])
    with pytest.raises(IssuekbError, match=f"a/b is not in the database, which holds {REPO}"):
        store.require_repository("a/b")
    with pytest.raises(IssuekbError, match=f"{REPO}#2 is not in the database"):
        store.require_thread(Ref(REPO, 2))
