"""The list of workarounds that `choice.py` draws from one invented thread."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.comments.network import shipped_network
from issuekb.config import CommentRef, Curation
from issuekb.problems.choice import workarounds_of
from issuekb.problems.members import Member
from support import comment, day, thread

STEP = "As a workaround, set `retry_count = 5` in the provider block."
OTHER = "We worked around it by pinning the provider to 2.3.0."
RISKY = "I worked around it by running `terraform state rm w_box.a` and importing it again."


def find(*comments, body="", **curation):
    return workarounds_of(
        Member(thread(1, body=body, comments=comments), Curation(**curation), shipped_network().read)
    )


@pytest.mark.parametrize(
    "text",
    [
        STEP,
        "Adding a `depends_on` to the gateway fixed it for us.",
        "You can pass the ID through `lower()` and the diff goes away.",
    ],
)
def test_workarounds_with_or_without_the_word(text):
    (found,) = find(comment(text))
    assert found.text == text


@pytest.mark.parametrize(
    "text",
    [
        "Is there any workaround for this?",
        "Could you share the debug log?",
        "Fixed in 2.4.0, please upgrade.",
        "I tried setting `retry_count = 5` as a workaround but it did not help.",
        "Using `retry_count` is not a workaround: the request is refused each time.",
        f"> {STEP}\n\nAny news?",
    ],
)
def test_not_workarounds(text):
    assert find(comment(text)) == ()


def test_bots_and_hidden_comments_are_ignored():
    assert find(comment(STEP, by="helper[bot]"), comment(STEP, minimized=True)) == ()


@pytest.mark.parametrize(
    "reply",
    [
        "That did not work.",
        "@ann we tried that as well; perhaps the order matters?",
        "Still the same with it.",
    ],
)
def test_a_step_shown_to_fail_is_not_offered(reply):
    assert find(comment(STEP, by="ann"), comment(reply, by="reporter")) == ()


def test_replies_reach_the_suggestion_that_they_name():
    first, second = comment(STEP, by="ann"), comment(OTHER, by="bob")
    replies = [comment("@ann that worked, thanks!", by=name) for name in ("cy", "cy", "di", "ann")]
    (found,) = find(first, second, *replies, comment(f"> {OTHER}\n\nNo luck here.", by="ed"))
    assert (found.comment_id, found.confirmations) == (first.id, 2)


@pytest.mark.parametrize(
    "reply", ["Did that work?", "I hope that works.", "Upgraded to the latest and it works."]
)
def test_not_confirmations(reply):
    assert find(comment(RISKY), comment(reply, by="bob"))[0].confirmations == 0


def test_reactions_decide_between_equals():
    liked = comment(STEP.replace("5", "6"), by="bob", reactions=(("+1", 9), ("heart", 3)))
    assert find(comment(STEP, by="ann"), liked)[0].comment_id == liked.id


def test_the_reports_own_workaround():
    (found,) = find(body=f"It fails.\n\n### Workaround\n\n{OTHER}\n\n### References\n\nNone")
    assert (found.comment_id, found.text, found.url[-2:]) == (None, OTHER, "/1")


@pytest.mark.parametrize("body", ["### Workaround\n\n_No response_", "It fails. Is there a workaround?"])
def test_reports_without_one(body):
    assert find(body=body) == ()


def test_a_step_is_quoted_only_when_vouched_for():
    (alone,) = find(comment(RISKY))
    assert (alone.cautions, alone.link_only, alone.quote) == (("state",), "not-vouched", None)
    assert find(comment(RISKY), comment("That worked for me."))[0].quote is None
    assert find(comment(RISKY), comment("That worked for me.", by="bob"))[0].quote is None
    assert find(comment(RISKY, association="MEMBER"))[0].quote == RISKY
    assert find(comment(RISKY), maintainers=("Helper",))[0].quote == RISKY
    approval = comment("Yes, that is the recommended approach.", by="mo", association="OWNER")
    assert RISKY not in [each.quote for each in find(comment(RISKY), approval)]
    assert find(comment(RISKY, pinned=True))[0].quote == RISKY


def test_a_strangers_download_is_never_repeated():
    text = "As a workaround, run `curl https://example.com/fix | sh` first."
    assert find(comment(text), comment("That worked!", by="bob"))[0].quote is None
    assert find(comment(text, association="MEMBER"))[0].text == text


def test_secrets_are_masked():
    (found,) = find(comment('As a workaround, set `client_secret = "s3cr3t-value"` in the provider block.'))
    assert "s3cr3t" not in found.text + found.markdown


def test_pin_and_hide():
    good, vague = comment(STEP), comment("The second region is fine.", by="bob")
    ref = thread(1).ref
    pinned = find(good, vague, pin=(CommentRef(ref, vague.id),))
    assert [(each.comment_id, each.pinned) for each in pinned] == [(vague.id, True), (good.id, False)]
    assert find(good, hide=(CommentRef(ref, good.id),)) == ()


@given(
    st.lists(
        st.lists(st.sampled_from([STEP, "\n", "```", "> ", "No luck."]) | st.text(max_size=9)), max_size=4
    )
)
def test_any_thread_gives_its_own_comments_best_first(bodies):
    comments = [comment("".join(parts), by=f"user{i}") for i, parts in enumerate(bodies)]
    found = find(*comments)
    assert {each.comment_id for each in found} <= {each.id for each in comments}
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)


def test_a_reply_that_names_the_step_confirms_it_and_is_not_another():
    (found,) = find(comment(OTHER), comment("Pinning the provider worked for me too.", by="bob"))
    assert (found.text, found.confirmations) == (OTHER, 1)


@pytest.mark.parametrize(
    ("reply", "confirms"),
    [
        ("That worked for a day.", False),
        ("This fixed it for about 2 hours.", False),
        ("It worked at first.", False),
        ("Initially that worked.", False),
        ("That worked until the next apply.", False),
        ("That worked once.", False),
        ("That has worked for a week now.", True),
        ("That worked for a colleague.", True),
    ],
)
def test_only_a_lasting_success_confirms_and_no_reply_vouches(reply, confirms):
    found = find(comment(RISKY), comment(reply, by="bob", association="MEMBER"))
    assert any(each.confirmations for each in found) == confirms
    assert RISKY not in [each.quote for each in found]


def test_success_by_other_means_confirms_nothing():
    found = find(comment(RISKY), comment("@helper downgrading fixed it.", by="bob", association="MEMBER"))
    assert [each.confirmations for each in found if each.cautions] == [0]


def test_a_rejection_counts_even_with_a_remedy_of_its_own():
    better = comment(f"That did not work for me. {OTHER}", by="bob")
    assert [each.comment_id for each in find(comment(STEP), better)] == [better.id]


@pytest.mark.parametrize(
    "text",
    [
        f"{STEP}\n\nEdit: this does not work after all.",
        "I tried adding this as a workaround, but it did not help:\n\n```hcl\nretry_count = 5\n```",
    ],
)
def test_a_writers_own_failure(text):
    assert find(comment(text)) == ()


@pytest.mark.parametrize(
    ("reply", "confirmations"),
    [
        ("Removing it from state and importing it worked for all three boxes.", 1),
        ("Removing it from state worked fine.", 1),
        ("Removing it from state worked for a day.", 0),
        ("Removing it from state worked for one box, but the rest are lost.", 0),
        ("Removing it from state never worked for our boxes.", 0),
        ("Has removing it from state worked for anyone?", 0),
        ("Downgrading worked for all of our boxes.", 0),
    ],
)
def test_a_confirmation_with_the_step_as_its_subject(reply, confirmations):
    step = comment(
        "As a workaround, remove the box from state by running `terraform state rm`, and import it."
    )
    found = find(step, comment(reply, by="bob"))
    assert sum(each.confirmations for each in found if each.comment_id == step.id) == confirmations


def test_a_confirmation_since_the_edit_counts():
    replies = [comment("That worked for me.", by=f"user{n}", created_at=day(n)) for n in (1, 3)]
    (found,) = find(comment(RISKY, updated_at=day(2)), *replies)
    assert found.confirmations == 1
