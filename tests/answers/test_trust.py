"""Whose words are quoted. All threads are invented."""

from dataclasses import replace

import pytest

from issuekb.answers.advice import advice_from
from issuekb.answers.assessment import Assessed
from issuekb.answers.members import Member
from issuekb.config import CommentRef, Curation
from support import comment, day, thread

RISKY = "As a workaround, run `npm install -g widget-fixer`."
HARMLESS = "As a workaround, set `retry_count = 5`."


def advice(said, *, team=(), pinned=False, **assessed):
    own = thread(1, comments=[said])
    curation = Curation(pin=(CommentRef(own.ref, said.id),) if pinned else ())
    return advice_from(Member(own, curation, frozenset(team)), Assessed(said.id, **assessed), "workaround", 1)


def test_an_outsider_is_quoted_only_for_a_harmless_step():
    assert advice(comment(HARMLESS)).quote == HARMLESS
    assert advice(comment(RISKY)).link_only == "unconfirmed-risk"


def test_another_outsiders_word_does_not_vouch_for_a_risky_step():
    found = advice(comment(RISKY), confirmed_by={"bob": day(9)})
    assert (found.confirmations, found.link_only) == (1, "unconfirmed-risk")


def test_a_maintainer_vouches_by_writing_endorsing_or_pinning():
    assert advice(comment(RISKY, association="MEMBER")).quote == RISKY
    assert advice(comment(RISKY), endorsed_at=day(9)).quote == RISKY
    assert advice(comment(RISKY), pinned=True).quote == RISKY


def test_an_inferred_maintainer_is_credited_but_does_not_vouch():
    found = advice(comment(RISKY, by="mo"), team=["mo"])
    assert (found.by_maintainer, found.link_only) == (True, "unconfirmed-risk")
    assert advice(comment("That is how globs are meant to match.", by="mo"), team=["mo"]).quote


@pytest.mark.parametrize("backing", [{"endorsed_at": day(9)}, {"pinned": True}])
def test_an_edit_voids_earlier_backing(backing):
    found = advice(replace(comment(RISKY), updated_at=day(20)), confirmed_by={"bob": day(9)}, **backing)
    assert (found.confirmations, found.link_only) == (0, "unconfirmed-risk")


def test_struck_out_advice_is_not_quoted():
    found = advice(comment(f"~~Set `zones = 2`.~~\n\n{HARMLESS}", association="MEMBER"))
    assert found.quote == HARMLESS


def test_a_citation_from_the_manual_is_kept_but_not_one_from_the_thread():
    words = "That is intended. The manual says:\n\n> Later patterns win over earlier ones.\n\nSo swap them."
    assert advice(comment(words, association="MEMBER")).quote == words

    said = comment(f"No. You said:\n\n> {RISKY}\n\nThat is not needed.", association="MEMBER")
    own = Member(thread(1, comments=[comment(RISKY), said]), Curation())
    quote = advice_from(own, Assessed(said.id), "explanation", 1).quote
    assert quote == "No. You said:\n\n[…]\n\nThat is not needed."
