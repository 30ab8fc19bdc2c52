import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from issuekb import bundled
from issuekb.config import Config
from issuekb.dumps.files import read_threads
from issuekb.matching.matcher import Matcher
from issuekb.replay.backtest import predictions
from issuekb.replay.truth import questions, read_pairs
from issuekb.store.database import open_store
from issuekb.triage.suggestion import suggestion_at
from issuekb.triage.weighing import Weigher
from support import comment, index, run
from training.fit_ranker import fit
from training.ranker_examples import examples

THREADS = sorted(read_threads(bundled.SAMPLE / "threads.jsonl"), key=lambda each: each.created_at)
NAME = THREADS[0].repository
TRUTH = bundled.SAMPLE / "duplicates.csv"


def as_of(thread, moment):
    closed = thread.closed_at and thread.closed_at < moment
    then = thread if closed else replace(thread.as_opened(), title_at_open=None)
    return replace(then, comments=tuple(each for each in thread.comments if each.created_at < moment))


@pytest.mark.parametrize("position", [8, 25, 38, 44])
def test_later_issues_comments_and_closings_leak_nothing(store, tmp_path, position):
    report = THREADS[position]
    index(store, *(as_of(each, report.created_at) for each in THREADS[: position + 1]))
    *_, then = predictions(store, Config(), NAME)

    # The future could not be more telling: every older issue repeats the report, links it and is closed.
    later = THREADS[-1].created_at
    giveaway = comment(f"Duplicate of #{report.number}\n\n{report.title}\n{report.body}", created_at=later)
    with open_store(tmp_path / "later.db", create=True) as future:
        index(
            future,
            *(
                replace(
                    each,
                    comments=(*each.comments, giveaway),
                    state="closed",
                    closed_at=each.closed_at or later,
                )
                for each in THREADS
            ),
        )
        assert list(predictions(future, Config(), NAME))[position] == then
        with_hindsight = Matcher(future, Config()).match(report).ranked
        assert [each.confidence for each in with_hindsight] != [each.confidence for each in then.ranked]


def test_the_replay_says_what_triage_would_have_said(sample_db):
    with open_store(sample_db) as store:
        weigher = Weigher(store, Config(), NAME)
        for report, predicted in zip(THREADS, predictions(store, Config(), NAME), strict=True):
            live = suggestion_at(weigher, report.as_opened(), report.created_at)
            assert [match.ref.number for match in live.matches] == predicted.shown(
                Config().comment.thresholds
            )


def test_the_truth_changes_the_score_and_never_a_prediction(sample_db):
    Path("wrong.csv").write_text("duplicate,original\n218,101\n")
    right = json.loads(run("backtest", "--truth", TRUTH, "--predictions", "a.jsonl", "--json").stdout)
    wrong = json.loads(run("backtest", "--truth", "wrong.csv", "--predictions", "b.jsonl", "--json").stdout)
    assert right["recall"]["recall@5"] > 0.8
    assert (wrong["questions"], wrong["recall"]["recall@1"], wrong["misses"][0]["number"]) == (1, 0, 218)
    assert Path("a.jsonl").read_text() == Path("b.jsonl").read_text()
    lines = [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()]
    assert [line["number"] for line in lines] == [each.number for each in THREADS]


def test_the_report_says_when_marks_are_too_few_and_what_they_cannot_show(sample_db):
    printed = run("backtest").stdout
    assert "Too few known duplicates" in printed
    assert "Marks cannot show" in printed
    assert "Recent hits" in printed


def test_a_mute_setting_gets_a_recommendation_that_speaks(sample_db):
    printed = run("backtest", "--threshold", "1", "--answer-threshold", "1").stdout
    assert re.search(r"Recommended: set `threshold = 0\.[2-7]\d?` and `answer_threshold = 0\.75`", printed)
    assert "It counts known duplicates only" in printed


def test_both_levels_are_reported_and_predicted(sample_db):
    summary = json.loads(run("backtest", "--predictions", "p.jsonl", "--json").stdout)
    lines = [json.loads(line) for line in Path("p.jsonl").read_text().splitlines()]
    for level in ("answer", "links"):
        assert summary["levels"][level]["comments"] == sum(line["level"] == level for line in lines) > 0
    assert all(len(line["confidences"]) == len(line["ranked"]) for line in lines)
    assert all((line["level"] == "silence") == (not line["shown"]) for line in lines)


@pytest.mark.parametrize(
    ("text", "message"), [("a,b\n1,2\n", "must start with"), ("duplicate,original\n1,2\n3,x\n", "line 3")]
)
def test_a_malformed_truth_file_is_named(sample_db, text, message):
    Path("truth.csv").write_text(text)
    result = run("backtest", "--truth", "truth.csv")
    assert result.exit_code == 1
    assert "truth.csv" in result.stderr and message in result.stderr


def test_a_truth_file_from_a_spreadsheet_reads_the_same():
    Path("truth.csv").write_bytes("Duplicate,Original\r\n#9, 4\r\n\r\n,\r\n".encode("utf-16"))
    assert read_pairs(Path("truth.csv")) == [(9, 4)]


def test_a_reporter_who_named_the_original_asks_no_question(store):
    first, second, third = THREADS[:3]
    store.save_threads([first, replace(second, body=f"Like #{first.number}"), replace(third, body="")])
    pairs = [(second.number, first.number), (third.number, second.number), (999, 998)]
    assert questions(store, NAME, pairs) == {third.number: {first.number, second.number}}


def test_training_on_the_sample_learns_to_rank_it(sample_db):
    with open_store(sample_db) as store:
        found = list(
            examples(
                store, NAME, read_pairs(TRUTH), {(218, 212): "same", (218, 101): "noise"}, invented=False
            )
        )
    ranker = fit(found)
    asked = [each for each in found if each.origin == "marked" and each.is_question]
    assert sum(each.right[ranker.order(each.pool)[0]] for each in asked) >= 0.8 * len(asked)
    assert ranker.score["errors.unlike"] <= 0 <= ranker.score["meaning.centred"]
