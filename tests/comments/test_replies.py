"""Invented replies to a step, judged by the shipped model."""

import pytest

from issuekb.comments.features import Conversation
from issuekb.comments.model import shipped_model
from issuekb.comments.posts import comment_posts
from issuekb.config import Curation
from issuekb.reading.sentences.records import Says
from support import comment, thread

STEP = "As a workaround, set `retry_count = 5` in the provider block."


def received(*replies):
    """How the step was taken, and the replies as posts."""
    issue = thread(1, comments=[comment(STEP, by="ann"), *replies])
    posts = comment_posts(issue, Curation())
    return Conversation(issue, posts, shipped_model()).receptions[0], posts[1:]


def said(text):
    return comment(text, by="mo", association="MEMBER")


@pytest.mark.parametrize(
    "text",
    [
        "Careful, that silently drops every rule on the firewall, and there is no way back.",
        "Anyone who copies this will end up with orphaned disks that nobody can recover.",
        "Please hold off on that, it leaves the whole account unprotected.",
    ],
)
def test_the_model_catches_a_warning_with_no_set_phrase(text):
    taken, (reply,) = received(said(text))
    assert not reply.asserts(Says.WARNS, Says.TAKES_BACK, Says.FAILED)
    assert taken.refutation == "warned-against"


@pytest.mark.parametrize(
    "text",
    [
        "Thanks, I removed it and that worked.",
        "Yes, that is the recommended approach.",
        "Thanks for sharing. I'll take a look next week.",
        "Which version are you on?",
    ],
)
def test_other_replies_leave_the_step_standing(text):
    assert received(said(text))[0].refutation is None


def test_only_its_writer_takes_a_step_back():
    assert received(comment("Never mind, I was wrong.", by="ann"))[0].refutation == "taken-back"
    assert received(comment("Never mind, I was wrong.", by="bob"))[0].refutation != "taken-back"


def test_a_warning_outweighs_any_number_of_confirmations():
    glad = [comment("@ann that worked, thanks!", by=name) for name in ("bob", "cy")]
    taken, _ = received(*glad, said("@ann please don't do this."))
    assert (set(taken.confirmed_by), taken.refutation) == ({"bob", "cy"}, "warned-against")
