import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.config import Curation
from issuekb.reading.marks import Redirect, originals, redirects, statements
from issuekb.reading.references import references
from issuekb.threads import MARKER, Author, PullRequest, Ref
from support import REPO, comment, day, thread


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Duplicate of #26", "duplicate"),
        ("dupe of 26", "duplicate"),
        (f"Thanks! This is a **duplicate** of https://github.com/{REPO}/issues/26.", "duplicate"),
        ("I think this is a dup of #26. Closing.", "duplicate"),
        ("Closing in favour of #26", "tracked"),
        (
            "I've opened #26 for the docs - which I'm going to close this in favour of, can you follow it?",
            "tracked",
        ),
        ("Let's track this in #26", "tracked"),
    ],
)
def test_statements(text, kind):
    said = comment(text)
    assert statements(said, REPO) == (Redirect(Ref(REPO, 26), kind, said.created_at, said.id),)


@pytest.mark.parametrize(
    "text",
    [
        "Is this a duplicate of #26?",
        "Might be a duplicate of #26",
        "This isn't a duplicate of #26",
        "If so, this is a duplicate of #26",
        "> Duplicate of #26",
        "#26 is a duplicate of this",
        "#25 is a duplicate of #26",
        "The second problem is tracked in #26",
        "Closing #25 in favour of #26",
        "Closing #26 in favour of this",
        f"{MARKER}\nDuplicate of #26",
    ],
)
def test_not_statements(text):
    assert statements(comment(text), REPO) == ()


def marks(*comments, **fields):
    return [each.target.number for each in redirects(thread(50, comments=comments, **fields))]


def test_a_stranger_or_an_opinion_counts_only_with_the_closing_that_followed():
    for said in comment("Duplicate of #2"), comment("I think this is a dupe of #2", association="MEMBER"):
        assert marks(said) == marks(said, state="closed", closed_at=day(400)) == []
        assert marks(said, state="closed", closed_at=day(1)) == [2]


def test_a_maintainer_marks_and_takes_back():
    said = comment("Duplicate of #2 and #3", association="MEMBER")
    assert marks(said) == [2, 3]
    assert marks(said, comment("Sorry, not a duplicate of #2.", association="MEMBER")) == [3]
    assert marks(comment("Duplicate of #2", association="MEMBER", minimized=True)) == []
    assert redirects(thread(5, comments=[comment("Dupe of #2", by="ann")]), Curation(maintainers=("Ann",)))


def test_the_close_reason_is_a_mark():
    closed = thread(5, state="closed", closed_at=day(6), duplicate_of=Ref(REPO, 2))
    assert redirects(closed) == (Redirect(Ref(REPO, 2), "duplicate", day(6), None, leads=True),)


PIECES = ["duplicate of ", "#", "12", "§", "§7", "\n", "`", "closing ", "in favour of ", " and ", "a/b"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_targets_come_from_the_text(text):
    for ref in [*references(text, REPO), *(each.target for each in statements(comment(text), REPO))]:
        assert str(ref.number) in text.replace("*", "")


def closed(*comments, **fields):
    found = redirects(thread(50, comments=comments, state="closed", closed_at=day(1), **fields))
    return [(each.target.short(REPO), each.trusted, each.leads) for each in found]


def test_a_mark_says_who_stands_behind_it():
    assert closed(comment("Duplicate of #2", association="MEMBER")) == [("#2", True, True)]
    assert closed(comment("Duplicate of #2", by="reporter")) == [("#2", False, True)]
    assert closed(comment("Duplicate of #2")) == [("#2", False, False)]
    assert closed(comment("Duplicate of #2", by="ghost"), by="ghost") == [("#2", False, False)]
    assert closed(comment("Duplicate of #2", by="a[bot]", association="MEMBER")) == [("#2", False, False)]


def test_the_close_reason_may_be_the_reporters_own_doing():
    field, said = Ref(REPO, 2), comment("Let's track this in #2", association="MEMBER")
    assert closed(duplicate_of=field) == [("#2", False, True)]
    assert closed(comment("Thanks!", association="MEMBER"), duplicate_of=field) == [("#2", False, True)]
    assert closed(said, duplicate_of=field) == [("#2", True, True)]
    assert closed(duplicate_of=field, author=Author("ann", association="OWNER")) == [("#2", True, True)]


def test_only_a_maintainer_points_to_another_repository():
    assert closed(comment("Duplicate of a/b#2"), comment("Dupe of a/b#3", by="reporter")) == []
    assert closed(duplicate_of=Ref("a/b", 2)) == []
    assert closed(comment("Duplicate of a/b#2", association="MEMBER")) == [("a/b#2", True, True)]


def test_a_maintainers_mark_displaces_a_strangers():
    early = comment("Duplicate of #2 and #3")
    assert closed(early, comment("Duplicate of #3", association="MEMBER")) == [("#3", True, True)]


def test_an_outsiders_mark_never_outweighs_a_fix():
    merged, said = (PullRequest(5, day(1)),), comment("Fixed in 2.4.0.", association="MEMBER")
    assert closed(comment("Duplicate of #2"), closing_pull_requests=merged) == []
    assert closed(comment("Duplicate of #2"), said) == []
    assert closed(comment("Duplicate of #2", by="reporter"), said) == [("#2", False, False)]


def test_a_passer_by_cannot_name_a_later_original_or_edit_a_mark_in():
    assert closed(comment("Duplicate of #60"), comment("Closing.", association="MEMBER")) == []
    assert closed(comment("Duplicate of #2", updated_at=day(9))) == []


def test_a_dump_that_names_no_maintainers_keeps_its_marks_for_groups():
    marked = thread(50, comments=[comment("Duplicate of #60")], state="closed", closed_at=day(1))
    assert originals(marked, Curation()) == [60]


def test_a_question_mark_after_an_address_still_asks():
    def marks(ending):
        said = comment(f"Duplicate of https://github.com/{REPO}/issues/1{ending}", association="MEMBER")
        return [each.target.number for each in redirects(thread(2, comments=[said]))]

    assert (marks("?"), marks("?tab=all")) == ([], [1])
