import gzip
import json
import shutil
from pathlib import Path

from click.testing import CliRunner

from issuekb.answers.posts import comment_posts
from issuekb.answers.replies import Reception
from issuekb.answers.workarounds.features import ReadPost, context
from issuekb.answers.workarounds.finder import find_workarounds
from issuekb.answers.workarounds.model import Model, shipped_model
from issuekb.config import Curation
from support import comment, thread
from training.train_workarounds import main

INVENTED = Path(__file__).parents[2] / "data" / "labels" / "workarounds" / "invented"


def test_training_learns_from_labels_by_id(tmp_path):
    shutil.copytree(INVENTED, tmp_path / "labels" / "invented")
    (tmp_path / "corpora" / "toy").mkdir(parents=True)
    common = {"repository": "example/toy", "title": "t", "created_at": "2024-01-01T00:00:00Z"}
    with gzip.open(tmp_path / "corpora/toy/threads.jsonl.gz", "wt") as dump:
        for n in range(1, 31):
            comments = [{"id": 2 * n, "body": "Frobnicate it."}, {"id": 2 * n + 1, "body": "Ponder it."}]
            print(json.dumps({**common, "number": n, "comments": comments}), file=dump)
    rows = [{"number": n, "workarounds": [2 * n], "unsure": []} for n in range(1, 31)]
    (tmp_path / "labels/toy.jsonl").write_text("\n".join(map(json.dumps, rows)))

    assert CliRunner().invoke(main, ["labels", "corpora", "--out", "w.json"]).exit_code == 0

    model = Model(**json.loads((tmp_path / "w.json").read_text()))
    new = thread(1, comments=[comment("Frobnicate it."), comment("Ponder it.")])
    assert [each.text for each in find_workarounds(new, Curation(), model)] == ["Frobnicate it."]


def test_a_missing_dump_is_named(tmp_path):
    (tmp_path / "toy.jsonl").touch()
    result = CliRunner().invoke(main, [".", ".", "--out", "w.json"])
    assert result.exit_code == 1
    assert "threads.jsonl.gz is missing" in result.output


def test_the_shipped_weights_were_trained_on_todays_features():
    one = thread(1, comments=[comment("Words.")])
    readings = [ReadPost(post) for post in comment_posts(one, Curation())]
    assert list(context(one, readings, [0.0], Reception(), 0, shipped_model())) == list(
        shipped_model().context
    )
