import os
from importlib.util import find_spec
from pathlib import Path

import pytest

from issuekb.answers.network import Network
from issuekb.answers.posts import comment_posts
from issuekb.config import Curation
from support import comment, thread
from training.workaround_labels import HELD_OUT, Labelled

pytestmark = pytest.mark.skipif(
    not (find_spec("torch") and find_spec("onnx")) and not os.environ.get("CI"),
    reason="the fine-tune extra is not installed",
)


def labelled(number, step, part=""):
    good, other = comment(step), comment("The weather is fine.")
    return Labelled("toy", thread(number, comments=[good, other]), frozenset([good.id]), part=part)


def test_it_trains_on_no_held_out_thread_and_no_post_that_words_rule_out():
    from training.train_network import cases

    examples = [labelled(number, "Frobnicate it.") for number in range(1, 61)]
    found = cases([*examples, labelled(99, "Frobnicate it twice.", HELD_OUT)])
    assert found == [("Frobnicate it.", True)] * 60


def test_the_written_network_has_learned_the_labels():
    from training.train_network import fine_tune

    fine_tune([("Frobnicate it.", True), ("The weather is fine.", False)] * 60, Path("toy.onnx"))

    posts = comment_posts(labelled(1, "Frobnicate it.").thread, Curation())
    good, other = map(Network(Path("toy.onnx")).score, posts)
    assert good > 1 > -1 > other
