"""Scores the sentence reader beside a small trained model: `python -m benchmarks.sentences CORPORA`.

A hit is a thing that a sentence asserts. The model is a logistic regression on words and pairs of words,
trained on the labels outside held-out/.
"""

import csv
import json
from pathlib import Path
from zlib import crc32

import click
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support

from issuekb.dumps.files import read_threads
from issuekb.reading.blocks import blocks, sentences
from issuekb.reading.sentences.reader import read_sentence
from issuekb.reading.sentences.records import Says
from training.command import FOLDER, Command

LABELS = Path(__file__).parents[1] / "data" / "labels" / "sentences"


def labelled(folder, corpora):
    """Each sentence as read, with the things that its label says it asserts."""
    for path in sorted(folder.glob("*.csv")):
        threads = {each.number: each for each in read_threads(corpora / path.stem / "threads.jsonl.gz")}
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
            thread = threads[int(row["issue"])]
            body = next(each.body for each in thread.comments if each.id == int(row["comment"]))
            texts = (" ".join(it.text[a:b].split()) for it in blocks(body) for a, b in sentences(it.text))
            if text := next((each for each in texts if crc32(each.encode()) == int(row["crc32"])), None):
                truth = {says for says in Says if f"{says}:asserted" in row["says"].split()}
                yield read_sentence(text, thread.repository), truth


def figures(truth, guesses):
    precision, recall, f1, _ = precision_recall_fscore_support(
        truth, guesses, average="binary", zero_division=0
    )
    return {"precision": round(precision, 2), "recall": round(recall, 2), "f1": round(f1, 2)}


@click.command(cls=Command)
@click.argument("corpora", type=FOLDER)
def main(corpora):
    known, unseen = list(labelled(LABELS, corpora)), list(labelled(LABELS / "held-out", corpora))
    words = TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"[\w']+|[?§]", sublinear_tf=True)
    rows = words.fit_transform([each.plain for each, _ in known])
    unseen_rows = words.transform([each.plain for each, _ in unseen])
    pooled = [], [], []
    for says in Says:
        model = LogisticRegression(C=10, class_weight="balanced").fit(rows, [says in it for _, it in known])
        truth, rules = [says in it for _, it in unseen], [each.asserts(says) for each, _ in unseen]
        trained = model.predict(unseen_rows).tolist()
        for column, values in zip(pooled, (truth, rules, trained), strict=True):
            column += values
        scores = {"rules": figures(truth, rules), "model": figures(truth, trained)}
        click.echo(json.dumps({"says": says, "labelled": sum(truth), **scores}))
    truth, rules, trained = pooled
    scores = {"rules": figures(truth, rules), "model": figures(truth, trained)}
    click.echo(json.dumps({"says": "all", "sentences": len(unseen), "labelled": sum(truth), **scores}))


if __name__ == "__main__":
    main()
