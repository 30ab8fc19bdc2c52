from pathlib import Path

import pytest

from issuekb.comments.model import OUTPUTS
from issuekb.comments.network import Network, network_input, shipped_network
from issuekb.comments.posts import comment_posts
from issuekb.config import Curation
from issuekb.failure import IssuekbError
from support import comment, thread


def post(body):
    return comment_posts(thread(1, comments=[comment(body)]), Curation())[0]


def score(post):
    return shipped_network().read(network_input("Applies time out", post))[OUTPUTS.index("step")]


def test_it_reads_the_writers_own_sentences_without_names():
    body = "> How?\n\n@ann set `a_very_long_setting` or `b`, see https://example.com/x\n\n```\nb = 1\n```"
    assert (
        network_input("It hangs", post(body))
        == "member on It hangs [SEP] @ set `a_very_long_se` or `b`, see link [code]"
    )


def test_it_tells_a_step_from_a_plea_in_the_same_words():
    step = post("We got around it by pinning the provider to the older release.")
    plea = post("Is there a way to get around it without pinning the provider to the older release?")
    assert score(step) - 2 > score(plea)


@pytest.mark.parametrize("body", ["", "\ud800", "\0", "`" * 5000, "word " * 50_000], ids=range(5))
def test_text_that_says_nothing_is_no_workaround(body):
    assert score(post(body)) < 0


@pytest.mark.parametrize("content", [None, b"", b"not a network"])
def test_a_damaged_file_is_named(content):
    if content is not None:
        Path("broken.onnx").write_bytes(content)
    with pytest.raises(IssuekbError, match=r"broken\.onnx is missing or damaged"):
        Network(Path("broken.onnx")).read("Words.")
