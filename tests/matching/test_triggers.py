from dataclasses import replace

import pytest

from issuekb.config import CommentSettings, Config, Curation, OfficialAnswer
from issuekb.failure import IssuekbError
from issuekb.replay.preview import preview
from issuekb.threads import Ref
from issuekb.triage.suggestion import suggest
from support import REPO, day, index, thread
from tracker import ORIGINAL, OTHERS, REPEAT

TRIGGER = "signing key expired"
ANSWER = OfficialAnswer(Ref(REPO, 3), "Run `widgets keys refresh`.", ("key was revoked", TRIGGER))
REPORT = thread(40, "Nothing installs", "It says:\n\n```\n\x1b[31mSigning\x1b[0m key\nexpired\n```")


def configured(*answers, **curation):
    return Config(comment=CommentSettings(1, 1), curation=Curation(answers=answers, **curation))


@pytest.fixture
def tracker(store):
    index(store, ORIGINAL, *OTHERS)
    return store


def test_a_trigger_gives_the_answer_whatever_the_confidence_and_says_why(tracker):
    found = suggest(tracker, configured(ANSWER), REPORT)
    (match,) = found.matches
    assert (found.level, match.ref, match.tier, found.ranked[0]) == ("answer", ANSWER.issue, "likely", match)
    assert "trigger" in match.evidence
    assert f"This report mentions `{TRIGGER}`." in found.comment
    assert ANSWER.text in found.comment


def test_it_outranks_a_confident_match_and_among_triggers_the_config_decides(tracker):
    other = OfficialAnswer(Ref(REPO, 5), "Wait a day.", (TRIGGER,))
    report = replace(REPEAT, body=f"{REPEAT.body}\n{TRIGGER}\nFollow-up to #5")
    for answers in ((ANSWER, other), (other, ANSWER)):
        found = suggest(tracker, configured(*answers).with_thresholds(0.1, 0.1), report)
        assert (found.matches[0].ref, found.matches[-1].ref) == (answers[0].issue, ORIGINAL.ref)
        assert answers[1].text not in found.comment


def test_a_resource_must_be_named_too(tracker):
    config = configured(replace(ANSWER, resource="acme_disk"))
    named = [replace(REPORT, title=f"{name} fails") for name in ("acme_disk", "acme_disk_policy")]
    assert [suggest(tracker, config, each).level for each in named] == ["answer", "silence"]


@pytest.mark.parametrize(
    ("config", "report"),
    [
        (configured(ANSWER), replace(REPORT, body=f"<!-- Does it say {TRIGGER}? -->")),
        (configured(ANSWER), replace(REPORT, number=3)),
        (configured(ANSWER), replace(REPORT, repository="example/gadgets")),
        (configured(ANSWER, ignore_issues=(ANSWER.issue,)), REPORT),
        (configured(replace(ANSWER, issue=Ref(REPO, 99))), REPORT),
    ],
    ids=["hidden text", "its own issue", "another repository", "ignored", "not stored"],
)
def test_where_a_trigger_does_not_count(tracker, config, report):
    assert suggest(tracker, config, report).level == "silence"


def test_a_later_issue_answers_today_but_not_in_a_replay(tracker):
    index(tracker, REPORT, thread(41, "Tracking: the outage"))
    config = configured(replace(ANSWER, issue=Ref(REPO, 41)))
    assert suggest(tracker, config, REPORT).level == "answer"
    assert preview(tracker, config, REPO, [40]).issues[0].level == "silence"


def test_a_phrase_of_many_reports_is_refused_unless_they_are_a_flood_or_one_problem(tracker):
    def report_every(days):
        numbers = range(10, 26)
        index(tracker, *(thread(n, f"Case {n}", f"{TRIGGER} {n}", created_at=day(n * days)) for n in numbers))
        return tuple(Ref(REPO, n) for n in numbers)

    report_every(1)
    assert suggest(tracker, configured(ANSWER), REPORT).level == "answer"
    steady = report_every(20)
    with pytest.raises(IssuekbError, match=f"'{TRIGGER}', which 16 of 20 sampled reports have, such as #10"):
        suggest(tracker, configured(ANSWER), REPORT)
    assert suggest(tracker, configured(ANSWER, merge=((ANSWER.issue, *steady),)), REPORT).level == "answer"
