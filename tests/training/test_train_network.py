import os
from importlib.util import find_spec
from pathlib import Path

import pytest

from issuekb.comments.model import KINDS
from issuekb.comments.network import Network, network_input
from issuekb.comments.posts import comment_posts
from issuekb.config import Curation
from support import comment, thread
from training.comment_labels import Labelled

pytestmark = pytest.mark.skipif(
    not (find_spec("torch") and find_spec("onnx")) and not os.environ.get("CI"),
    reason="the fine-tune extra is not installed",
)


def labelled(number, step, **fields):
    good, other = comment(step), comment("The weather is fine.")
    steps, answers = {good.id: True, other.id: False}, {good.id: "solution", other.id: None}
    return Labelled("toy", thread(number, comments=[good, other]), steps, answers, **fields)


def test_it_trains_on_no_held_out_thread_and_no_post_without_a_label():
    from training.train_network import Case, cases

    unlabelled = Labelled("toy", thread(3, comments=[comment("Ponder it.")]))
    assert cases([labelled(1, "Frobnicate it."), labelled(2, "Twirl it.", is_held_out=True), unlabelled]) == [
        Case("member on A title [SEP] Frobnicate it.", step=1, answer=1, kind=KINDS.index("solution")),
        Case("member on A title [SEP] The weather is fine.", step=0, answer=0),
    ]


def test_the_written_network_has_learned_the_labels():
    from training.train_network import cases, fine_tune

    examples = [labelled(number, "Frobnicate it.") for number in range(1, 61)]
    fine_tune(cases(examples), Path("toy.onnx"))
    posts = comment_posts(examples[0].thread, Curation())
    texts = (network_input("A title", each) for each in posts)
    (_, good, *kinds), (_, other, *_) = map(Network(Path("toy.onnx")).read, texts)
    assert good > 1 > -1 > other
    assert max(kinds) == kinds[KINDS.index("solution")]
