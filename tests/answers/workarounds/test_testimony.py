import pytest

from issuekb.answers.posts import comment_posts
from issuekb.answers.workarounds.testimony import testimony as weight_of
from issuekb.config import Curation
from support import comment, thread


def added(text, **writer):
    (post,) = comment_posts(thread(1, comments=[comment(text, **writer)]), Curation())
    return weight_of(post)


@pytest.mark.parametrize(
    "text",
    [
        "We doubled the memory of the build agent and it hasn't happened again.",
        "Switched the job to a larger machine. No more crashes so far.",
        "After splitting the module in two the timeout has not returned.",
        "Bumping to 3.1 before 4.0 did fix it here, thanks.",
    ],
)
def test_a_cure(text):
    assert added(text) > 0


@pytest.mark.parametrize(
    "text",
    [
        "Removing it from the state is not an option for us, we have 400 of them.",
        "Pinning to 2.3 wasted two days, never again.",
        "I refuse to edit the state by hand. I'll wait for the fix.",
    ],
)
def test_a_complaint(text):
    assert added(text) < 0
    assert added(text, association="MEMBER") == 0


@pytest.mark.parametrize(
    "text",
    [
        "It has not come back since Tuesday.",
        "We doubled the memory. No more crashes, we thought, but it still fails.",
        "Editing the state is not an option for us, so we set `retries = 5` instead.",
    ],
)
def test_neither(text):
    assert added(text) == 0
