import pytest

from issuekb.comments.assessment import assess
from issuekb.comments.model import shipped_model
from issuekb.comments.network import shipped_network
from issuekb.comments.posts import comment_posts
from issuekb.config import Curation
from issuekb.problems.choice import STEP
from support import comment, thread


def step(text):
    issue = thread(1, "Applies crash", comments=[comment(text)])
    (found,) = assess(issue, comment_posts(issue, Curation()), shipped_model(), shipped_network().read)
    return found.step


@pytest.mark.parametrize(
    "text",
    [
        "Removing it from the state and importing it again fixed it for us.",
        "Editing the state is not an option for us, so we set `retries = 5` instead.",
        "We got around it by pinning to 2.3.",
    ],
)
def test_a_step(text):
    assert step(text) >= STEP


@pytest.mark.parametrize(
    "text",
    [
        "Removing it from the state is not an option for us, we have 400 of them.",
        "Pinning to 2.3 wasted two days, never again.",
        "I refuse to edit the state by hand. I'll wait for the fix.",
    ],
)
def test_a_complaint_about_a_step(text):
    assert step(text) < STEP
