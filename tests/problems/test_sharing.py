from dataclasses import replace

import pytest

from issuekb.comments.network import shipped_network
from issuekb.config import Config, Curation
from issuekb.problems.known import KnownProblems
from issuekb.problems.members import Member
from issuekb.problems.sharing import Sharing
from issuekb.threads import Ref
from support import REPO, comment, day, index, thread
from tracker import ORIGINAL as REPORTED
from tracker import OTHERS, REPEAT

ORIGINAL = thread(1)


def duplicate(number, of=1, **marker):
    return thread(
        number, comments=[comment(f"Duplicate of #{of}", **marker)], state="closed", closed_at=day(1)
    )


def lent(asked, *others, merge=(), alike=()):
    members = [Member(each, Curation(merge=merge), shipped_network().read) for each in (asked, *others)]
    return [each.member.thread.number for each in Sharing(members, alike).sources(members[0])[1:]]


def test_advice_passes_both_ways_over_a_maintainers_mark():
    second, third = (duplicate(number, association="MEMBER") for number in (2, 3))
    assert lent(ORIGINAL, second, third) == [2, 3]
    assert lent(second, ORIGINAL, third) == [1, 3]


def test_a_reporter_borrows_from_the_original_and_lends_it_nothing():
    own = duplicate(2, by="reporter")
    assert lent(own, ORIGINAL) == [1]
    assert lent(ORIGINAL, own) == []


def test_a_passer_by_moves_no_advice():
    marked = duplicate(2)
    assert lent(marked, ORIGINAL) == lent(ORIGINAL, marked) == []


def test_a_copy_of_a_self_marked_issue_does_not_come_in_behind_it():
    assert lent(ORIGINAL, duplicate(2, by="reporter"), thread(3), alike=[(3, 2)]) == []


def test_a_sure_match_or_the_config_is_more_than_a_mark():
    own = duplicate(2, by="reporter")
    assert lent(ORIGINAL, own, alike=[(2, 1)]) == [2]
    assert lent(ORIGINAL, own, merge=((Ref(REPO, 1), Ref(REPO, 2)),)) == [2]


@pytest.mark.parametrize(
    ("writer", "is_merged", "is_lent"),
    [
        ({}, False, False),
        ({"association": "MEMBER"}, False, True),
        ({"pinned": True}, False, True),
        ({}, True, True),
    ],
)
def test_a_report_joined_only_by_its_words_lends_only_vouched_comments(store, writer, is_merged, is_lent):
    step = comment("As a workaround, set `jobs = 1` in the build settings.", **writer)
    copy = replace(
        REPEAT, title=REPORTED.title, body=REPORTED.body, comments=(step, comment("That worked!", by="bob"))
    )
    config = Config(curation=Curation(merge=((REPORTED.ref, copy.ref),) if is_merged else ()))
    index(store, REPORTED, *OTHERS, copy, config=config)
    known = KnownProblems(store, config)
    problem = known.of(REPORTED.ref)
    assert [each.ref for each in problem.reports] == [REPORTED.ref, copy.ref]
    assert known.alone(copy.ref).answer.lead.comment_id == step.id
    assert [each.comment_id for each in problem.answer.workarounds] == [step.id] * is_lent
    assert bool(problem.answer.lead) == is_lent


@pytest.mark.parametrize("is_in_the_home", [True, False])
def test_a_bare_word_of_a_fix_counts_only_in_the_home_issue(store, is_in_the_home):
    word = (comment("This has been fixed.", association="MEMBER"),)
    closed = {"state": "closed", "closed_at": day(90)}
    home = replace(REPORTED, comments=word if is_in_the_home else (), **closed)
    other = replace(REPEAT, comments=() if is_in_the_home else word, **closed)
    config = Config(curation=Curation(merge=((home.ref, other.ref),)))
    index(store, home, *OTHERS, other, config=config)
    problem = KnownProblems(store, config).of(home.ref)
    assert (problem.home, problem.status) == (home.ref, "said-fixed" if is_in_the_home else "closed")
