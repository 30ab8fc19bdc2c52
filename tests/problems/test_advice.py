"""Whose words are quoted, and what speaks against them. All threads are invented."""

import pytest

from issuekb.comments.network import shipped_network
from issuekb.config import CommentRef, Curation
from issuekb.problems.advice import advice_from
from issuekb.problems.members import Member
from support import comment, day, thread

STEP = "As a workaround, set `retry_count = 5`."
EDITS = [{"updated_at": day(20)}, {"edit_time_unknown": True}]


def advice(said=None, *, before=(), after=(), pinned=False, score=0.9, **fields):
    """Of one comment, or else of the report itself."""
    issue, name = thread(1, comments=[*before, *filter(None, [said]), *after], **fields), said and said.id
    curation = Curation(pin=(CommentRef(issue.ref, name),) if pinned else ())
    member = Member(issue, curation, shipped_network().read)
    (assessed,) = (each for each in member.assessed if each.post.comment_id == name)
    return advice_from(member, assessed, "workaround", score)


def own(text, **fields):
    return comment(text, by="mo", association="MEMBER", **fields)


def worked(by="bob", **fields):
    return comment("That worked for me.", by=by, created_at=day(9), **fields)


def test_a_users_step_is_named_and_linked():
    found = advice(comment(STEP))
    assert (found.standing, found.link_only, found.quote, found.text) == ("user", "not-vouched", None, STEP)
    assert found.step


@pytest.mark.parametrize("association", ["NONE", "OWNER"])
def test_no_reply_vouches(association):
    found = advice(comment(STEP), after=[worked(association=association)])
    assert (found.confirmations, found.link_only) == (1, "not-vouched")


def test_a_maintainer_vouches_by_writing_or_pinning():
    found = [advice(own(STEP)), advice(comment(STEP, pinned=True)), advice(comment(STEP), pinned=True)]
    assert [each.standing for each in found] == ["maintainer", "pinned", "pinned"]
    assert {each.quote for each in found} == {STEP}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_voids_an_earlier_pin(edit):
    for found in (
        advice(comment(STEP, **edit), pinned=True),
        advice(comment(STEP, pinned=True, **edit)),
        advice(comment(STEP, pinned=True, pinned_at=day(9), **edit)),
    ):
        assert (found.pinned, found.standing, found.quote) == (True, "user", None)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_voids_an_earlier_confirmation(edit):
    assert advice(comment(STEP, **edit), after=[worked()]).confirmations == 0


def test_what_came_after_the_edit_holds():
    found = advice(comment(STEP, updated_at=day(2), pinned=True, pinned_at=day(3)), after=[worked()])
    assert (found.quote, found.confirmations) == (STEP, 1)


@pytest.mark.parametrize("edit", EDITS)
def test_a_maintainer_may_edit_their_own_words(edit):
    assert advice(own(STEP, **edit)).quote == STEP


@pytest.mark.parametrize("body", [STEP, "The second region is fine."])
def test_an_edit_voids_the_pin_of_a_report(body):
    assert advice(body=body, pinned=True).quote == body
    assert advice(body=body, pinned=True, edited_at=day(20)).link_only == "not-vouched"


@pytest.mark.parametrize(("edited_at", "confirmations"), [(None, 1), (day(2), 1), (day(20), 0)])
def test_an_edit_voids_the_earlier_confirmations_of_a_report(edited_at, confirmations):
    assert advice(body=STEP, after=[worked()], edited_at=edited_at).confirmations == confirmations


def test_struck_out_advice_is_not_quoted():
    assert advice(own(f"~~Set `zones = 2`.~~\n\n{STEP}")).quote == STEP


def test_a_citation_from_the_manual_is_kept_but_not_one_from_the_thread():
    words = "That is intended. The manual says:\n\n> Later patterns win over earlier ones.\n\nSo swap them."
    assert advice(own(words)).quote == words
    reply = own(f"No. You said:\n\n> {STEP}\n\nThat is not needed.")
    assert advice(reply, before=[comment(STEP)]).quote == "No. You said:\n\n[…]\n\nThat is not needed."


def test_a_caveat_makes_it_partial_but_however_before_the_remedy_does_not():
    assert advice(own(f"{STEP}\n\nHowever, applies take longer.")).partial
    assert not advice(own("The API is slow. However, you can work around it by setting `wait = 10`.")).partial


@pytest.mark.parametrize(
    "text",
    [STEP, f"@reporter {STEP}", f"> Can I skip it?\n\n{STEP}", f"{STEP} See `--maybe` and `@scope/a`."],
)
def test_nothing_speaks_against_a_plain_answer(text):
    assert advice(own(text)).doubts == ()


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"As I said above: {STEP}", "leans-on-thread"),
        ("Alternatively, set `retry_count = 5`.", "leans-on-thread"),
        (f"{STEP} That is what @bob meant.", "leans-on-thread"),
        ("Why not `--exclude`?", "asks"),
    ],
)
def test_what_does_not_stand_alone_is_doubted(text, doubt):
    assert advice(own(text)).doubts == (doubt,)


def test_a_low_score_is_unsure_until_someone_backs_it():
    assert advice(comment(STEP), score=0.4).doubts == ("unsure",)
    assert advice(comment(STEP), score=0.4, after=[worked()]).doubts == ()
    assert advice(comment(STEP), score=0.4, pinned=True).doubts == ()


def test_a_failure_is_a_doubt():
    failed = comment("@helper that did not work for us.", by="cy")
    assert advice(comment(STEP), after=[worked(), failed]).doubts == ("failed-for-some",)


def test_an_answer_goes_out_of_date():
    promise, late = own(f"{STEP} We will fix the default."), {"state": "closed", "closed_at": day(200)}
    assert advice(promise, state="closed").doubts == advice(own(STEP), **late).doubts == ("may-be-outdated",)
    assert advice(promise).doubts == advice(own(STEP), **late, state_reason="not_planned").doubts == ()


@pytest.mark.parametrize(("by", "doubts"), [("bob", ("leans-on-thread",)), ("reporter", ())])
def test_a_reply_to_an_onlookers_own_failure_is_doubted(by, doubts):
    failure = comment("With `gears==3.1` I get:\n\n```\nerror: the package gears was withdrawn\n```", by=by)
    assert advice(own("As a workaround, add `gears==3.1` yourself."), before=[failure]).doubts == doubts
