"""A run that an issue starts has no verdicts from the run before it, except those in the comment."""

import shutil
from dataclasses import replace

import pytest

from fake_judge import Raw, verdicts
from issuekb.triage.recorded_verdicts import recorded_judgements
from reports import BODY, WORKAROUND, WORKAROUND_ID, known_report, marked_comments, serve_sample
from support import run


@pytest.fixture
def report(github):
    serve_sample(github)
    github.put(report := known_report())
    return report


@pytest.fixture
def post(github, report, indexed_sample, tmp_path_factory):
    def from_the_cache(*options):
        restored = shutil.copy(indexed_sample, tmp_path_factory.mktemp("run"))
        result = run("--db", restored, "triage", report.number, "--post", *options)
        assert result.exit_code == 0, result.output
        return [each.body for each in marked_comments(github, report)]

    return from_the_cache


def test_a_rerun_neither_asks_again_nor_flips_the_comment(post, judge_server):
    judge_server.reply = verdicts({"#236": ("same", 910023601), "#212": "useful"})
    (posted,) = post()
    assert "known problem: **[#236" in posted
    judge_server.reply = verdicts()
    assert post() == post("--no-judge") == [posted]
    assert len(judge_server.requests) == 1


def test_a_rerun_keeps_a_line_that_only_the_judge_confirmed(post, judge_server):
    judge_server.reply = lambda it: verdicts({name: "same" for name in it.candidates if "line" in name})(it)
    (posted,) = post()
    assert "[changelog]" in posted
    assert post() == post("--no-judge") == [posted]
    assert len(judge_server.requests) == 1


def test_a_comment_that_was_posted_during_an_outage_stays(post, judge_server):
    judge_server.reply = Raw(503)
    (posted,) = post()
    judge_server.reply = verdicts()
    assert (post(), WORKAROUND in posted, recorded_judgements(posted)) == ([posted], True, {})


def test_a_rewritten_report_is_judged_again_once_the_judge_replies(github, report, post, judge_server):
    judge_server.reply = verdicts({"#236": "same"})
    post()
    github.put(replace(github.thread(report.ref), body=f"{BODY}\nIt began with 4.0."))
    judge_server.reply = Raw(503)
    assert "known problem: **[#236" in post()[0]
    judge_server.reply = verdicts({"#212": ("same", WORKAROUND_ID)})
    assert WORKAROUND in post()[0]


def test_a_record_is_read_only_from_the_third_line():
    line = "<!-- issuekb:judged 0a a/b#1=same:7:6,7 a/b#2=noise:: -->"
    assert [each.offered for each in recorded_judgements(f"\r\n\r\n{line}\r\n").values()] == [(6, 7), ()]
    assert [recorded_judgements(each) for each in (f"\n\n\n{line}", f"\n\n> {line}", "")] == [{}] * 3
