import os
from importlib.util import find_spec
from pathlib import Path

import pytest

from issuekb.answers.network import Network
from issuekb.answers.posts import comment_posts
from issuekb.answers.records import KINDS
from issuekb.config import Curation
from support import comment, thread
from training.comment_labels import HELD_OUT, Labelled, trainable

pytestmark = pytest.mark.skipif(
    not (find_spec("torch") and find_spec("onnx")) and not os.environ.get("CI"),
    reason="the fine-tune extra is not installed",
)


def labelled(number, step, part="", kind="workaround"):
    good, other = comment(step), comment("The weather is fine.")
    return Labelled("toy", thread(number, comments=[good, other]), {good.id: kind}, part=part)


def test_it_trains_on_no_held_out_thread_and_no_post_that_words_rule_out():
    from training.train_network import Case, cases

    examples = [labelled(number, "Frobnicate it.") for number in (*range(1, 61), 99)]
    found = cases(*trainable(examples, [labelled(99, "Frobnicate it twice.", HELD_OUT)]))
    assert found == [Case("user on A title [SEP] Frobnicate it.", workaround=True)] * 60


def test_the_written_network_has_learned_the_labels():
    from training.train_network import cases, fine_tune

    examples = [labelled(number, "Frobnicate it.", kind="solution") for number in range(1, 61)]
    fine_tune(cases(examples, examples), Path("toy.onnx"))
    posts = comment_posts(examples[0].thread, Curation())
    good, other = (Network(Path("toy.onnx")).read("A title", each) for each in posts)
    assert good.answer > 1 > -1 > other.answer
    assert max(good.kinds) == good.kinds[KINDS.index("solution")]
