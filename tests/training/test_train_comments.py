import gzip
import json
import shutil
from pathlib import Path

from click.testing import CliRunner

from issuekb.answers.model import Model, shipped_models
from support import comment, thread
from training.comment_labels import Labelled
from training.train_comments import answer_features, main, workaround_features

INVENTED = Path(__file__).parents[2] / "data" / "labels" / "workarounds" / "invented"


def test_training_learns_from_labels_by_id(tmp_path):
    shutil.copytree(INVENTED, tmp_path / "labels/workarounds/invented")
    (tmp_path / "corpora" / "toy").mkdir(parents=True)
    common = {"repository": "example/toy", "title": "t", "created_at": "2024-01-01T00:00:00Z"}
    with gzip.open(tmp_path / "corpora/toy/threads.jsonl.gz", "wt") as dump:
        for n in range(1, 31):
            comments = [{"id": 2 * n, "body": "Frobnicate it."}, {"id": 2 * n + 1, "body": "Ponder it."}]
            print(json.dumps({**common, "number": n, "comments": comments}), file=dump)
    rows = [{"number": n, "workarounds": [2 * n], "unsure": []} for n in range(1, 31)]
    (tmp_path / "labels/workarounds/toy.jsonl").write_text("\n".join(map(json.dumps, rows)))

    assert CliRunner().invoke(main, ["labels", "corpora", "--out", "."]).exit_code == 0

    model = Model.load(tmp_path / "workarounds.json")
    new = Labelled("toy", thread(1, comments=[comment("Frobnicate it."), comment("Ponder it.")]), {})
    good, other = map(model.score, workaround_features(new, model))
    assert good > 0 > other
    assert Model.load(tmp_path / "answers.json").trees


def test_a_missing_dump_is_named(tmp_path):
    (tmp_path / "answers").mkdir()
    (tmp_path / "answers/toy.jsonl").touch()
    result = CliRunner().invoke(main, [".", ".", "--out", "."])
    assert result.exit_code == 1
    assert "threads.jsonl.gz is missing" in result.output


def test_the_shipped_weights_were_trained_on_todays_features():
    one, models = Labelled("toy", thread(1, comments=[comment("Words.")]), {}), shipped_models()
    assert list(workaround_features(one, models.workarounds)[0]) == list(models.workarounds.context)
    assert list(answer_features(one, models.answers)[0]) == list(models.answers.context)
