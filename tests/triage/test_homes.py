from dataclasses import replace

import pytest

from issuekb.config import Config, Thresholds
from issuekb.replay.backtest import predictions
from issuekb.threads import Ref
from issuekb.triage.suggestion import suggest
from support import REPO, comment, day, index, thread
from tracker import ORIGINAL, OTHERS, REPEAT

HOME = thread(6, "Make the cache safe for concurrent use", "It needs a lock file.")


def closed(report, words, on=10, **fields):
    said = comment(words, association="MEMBER", created_at=day(on))
    return replace(report, comments=(said,), state="closed", closed_at=day(on), **fields)


def fellow(number, words="Thanks! This is #6", on=10):
    return closed(thread(number, REPEAT.title, REPEAT.body, by=f"example-{number}"), words, on)


def test_a_problem_takes_one_line_under_its_home_issue(store):
    index(store, *OTHERS, HOME, fellow(7), fellow(8))
    found = suggest(store, Config(), REPEAT)
    assert [each.ref.number for each in found.matches] == [6]
    assert HOME.title in found.comment
    assert "#7" not in found.comment


@pytest.mark.parametrize(("on", "shown"), [(10, [6]), (40, [7])])
def test_a_replay_names_the_home_only_once_the_pointer_was_written(store, on, shown):
    index(store, *OTHERS, HOME, fellow(7, on=on), REPEAT)
    record = list(predictions(store, Config(), REPO))[-1].record(Thresholds())
    assert record["shown"] == record["ranked"][:1] == shown


def test_a_strangers_mark_sends_nobody_to_another_issue(store):
    marked = replace(fellow(7), comments=(comment("Duplicate of #6", created_at=day(10)),))
    index(store, *OTHERS, HOME, marked)
    assert suggest(store, Config(), REPEAT).matches[0].ref == Ref(REPO, 7)


@pytest.mark.parametrize(
    ("words", "fields", "why"),
    [
        ("Sorry.", {"state_reason": "not_planned"}, "(closed as not planned)"),
        ("Closing due to inactivity.", {"state_reason": "not_planned"}, "(closed for inactivity)"),
        ("Sorry.", {"state_reason": "not_planned", "labels": ("stale",)}, "(closed for inactivity)"),
        ("Locking, as there has been no activity since it was closed.", {}, "(closed)"),
        ("Let's talk.", {"is_discussion": True}, "(moved to a discussion)"),
    ],
)
def test_the_comment_says_why_it_is_closed(store, words, fields, why):
    index(store, *OTHERS, closed(replace(ORIGINAL, title=REPEAT.title, body=REPEAT.body), words, **fields))
    assert why in suggest(store, Config(), REPEAT).comment


def test_in_a_circle_of_closed_duplicates_none_is_the_one_to_follow(store):
    index(store, *OTHERS, fellow(7, "Duplicate of #8"), fellow(8, "Duplicate of #7"))
    found = suggest(store, Config(), REPEAT)
    assert [each.ref.number for each in found.matches] == [7]
    assert "#8" not in found.comment
