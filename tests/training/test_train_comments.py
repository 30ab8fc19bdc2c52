import gzip
import json
import shutil
from pathlib import Path

from click.testing import CliRunner

from issuekb.comments.features import Conversation
from issuekb.comments.model import Model, shipped_model
from support import comment, thread
from training.comment_labels import Labelled
from training.train_comments import main

LABELS = Path(__file__).parents[2] / "data" / "labels"


def test_training_learns_from_labels_by_id(tmp_path):
    for invented in ("workarounds/invented", "replies"):
        shutil.copytree(LABELS / invented, tmp_path / "labels" / invented)
    (tmp_path / "corpora" / "toy").mkdir(parents=True)
    common = {"repository": "example/toy", "title": "t", "created_at": "2024-01-01T00:00:00Z"}
    with gzip.open(tmp_path / "corpora/toy/threads.jsonl.gz", "wt") as dump:
        for n in range(1, 31):
            comments = [{"id": 2 * n, "body": "Frobnicate it."}, {"id": 2 * n + 1, "body": "Ponder it."}]
            print(json.dumps({**common, "number": n, "comments": comments}), file=dump)
    rows = [{"number": n, "workarounds": [2 * n], "unsure": []} for n in range(1, 31)]
    (tmp_path / "labels/workarounds/toy.jsonl").write_text("\n".join(map(json.dumps, rows)))

    assert CliRunner().invoke(main, ["labels", "corpora", "--out", "toy.json"]).exit_code == 0

    model = Model(**json.loads(Path("toy.json").read_text()))
    new = Labelled("toy", thread(1, comments=[comment("Frobnicate it."), comment("Ponder it.")]), {})
    conversation = Conversation(new.thread, new.posts, model)
    good, other = (model.in_context(conversation.features(at))[0] for at in (0, 1))
    assert good > 0 > other


def test_a_missing_dump_is_named(tmp_path):
    (tmp_path / "answers").mkdir()
    (tmp_path / "answers/toy.jsonl").touch()
    result = CliRunner().invoke(main, [".", ".", "--out", "toy.json"])
    assert result.exit_code == 1
    assert "threads.jsonl.gz is missing" in result.output


def test_the_shipped_weights_were_trained_on_todays_features():
    one, model = Labelled("toy", thread(1, comments=[comment("Words.")])), shipped_model()
    assert list(Conversation(one.thread, one.posts, model).features(0)) == list(model.features)
