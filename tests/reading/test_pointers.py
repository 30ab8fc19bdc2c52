from dataclasses import replace

import pytest

from issuekb.config import Config, Curation
from issuekb.matching.groups import Grouping
from issuekb.problems.demand import Audience
from issuekb.reading.pointers import sending
from issuekb.replay.truth import marked_pairs
from issuekb.store.edges import Pointer
from issuekb.threads import Author, PullRequest, Ref, seconds
from support import REPO, comment, day, index, thread


def answered(text, number=50, association="MEMBER", **fields):
    said = comment(text, by="keeper", association=association, created_at=day(60))
    return thread(number, comments=[said], **{"state": "closed", "closed_at": day(60), **fields})


def sent(report):
    found = sending(report, Curation())
    return found.original, [each.target for each in found.pointers]


@pytest.mark.parametrize("closed_at", [day(60), None])
@pytest.mark.parametrize(
    "text",
    [
        "Thanks! This is #7",
        "I think you're looking for #7.",
        "We don't support that yet. See #7 for the request.",
        "Unlike #3, this comes from the cache. Please follow #7.",
        "See also #7",
    ],
)
def test_closing_while_naming_one_issue_sends_the_report_there(text, closed_at):
    assert sent(answered(text, closed_at=closed_at)) == (7, [7])


@pytest.mark.parametrize(
    ("text", "fields", "targets"),
    [
        ("Is this #7?", {}, [7]),
        ("This might be #7.", {}, [7]),
        ("See #7 and #8", {}, [7, 8]),
        ("This is #7", {"state": "open", "closed_at": None}, [7]),
        ("This is #7", {"closed_at": day(70)}, [7]),
        ("This is #7", {"closing_pull_requests": (PullRequest(51, day(60)),)}, [7]),
        ("This is not #7", {}, []),
        ("#7 is a different problem.", {}, []),
        ("#7*5 times", {}, []),
        ("Fixed by #7", {}, []),
        ("Please provide a minimal example. See #7.", {}, []),
        ("This is #7", {"association": "NONE"}, []),
        ("Noted.", {"relates_to": (7,)}, [7]),
    ],
)
def test_other_pointers_join_nothing(text, fields, targets):
    assert sent(answered(text, **fields)) == (None, targets)


def test_a_pointer_counts_from_when_it_was_written_and_joins_from_the_closing():
    closed_at = day(60).replace(":00Z", ":30Z")
    (found,) = sending(answered("This is #7", closed_at=closed_at), Curation()).pointers
    assert found == Pointer(50, 7, seconds(day(60)), seconds(closed_at))


@pytest.mark.parametrize("duplicate_of", [None, Ref(REPO, 7)])
@pytest.mark.parametrize(
    ("reply", "original"),
    [
        ("Thanks, agreed.", 7),
        ("This is not a duplicate.", None),
        ("That is a different bug, please reopen", None),
    ],
)
def test_a_bots_closure_that_the_reporter_disputes_is_no_mark(reply, original, duplicate_of):
    closure = replace(
        comment("Closing as a duplicate of #7", created_at=day(60)), author=Author("tidy[bot]", True)
    )
    said = [closure, comment(reply, by="reporter", created_at=day(61))]
    report = thread(50, comments=said, state="closed", closed_at=day(60), duplicate_of=duplicate_of)
    assert sent(report)[0] == original


def test_pointers_reach_groups_demand_and_truth_and_follow_the_config(store):
    closed = answered("This is #7", 50, "NONE", title="Slow start", by="ann")
    asked = answered("Is this #7?", 51, "NONE", title="Wrong colour", by="bo")
    index(store, thread(7, "The cache is never emptied"), closed, asked)

    def known(curation):
        groups = Grouping(store, Config(curation=curation)).all(REPO)
        demand = Audience(store, curation, REPO).demand([7])
        return [each.issues for each in groups], demand.sent, marked_pairs(store, REPO, curation)

    assert known(Curation()) == ([], 0, [])
    assert known(Curation(maintainers=("keeper",))) == ([(7, 50)], 2, [(50, 7)])
