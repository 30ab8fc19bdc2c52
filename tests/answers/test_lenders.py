from issuekb.answers.lenders import lenders
from issuekb.config import Curation
from issuekb.threads import Ref
from support import REPO, comment, day, thread

ORIGINAL = thread(1)


def duplicate(number, of=1, **marker):
    return thread(
        number, comments=[comment(f"Duplicate of #{of}", **marker)], state="closed", closed_at=day(1)
    )


def lent(asked, *members, merge=(), alike=()):
    return [each.number for each in lenders(asked, members, Curation(merge=merge), alike)]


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
