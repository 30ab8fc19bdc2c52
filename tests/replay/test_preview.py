import json
from dataclasses import replace
from pathlib import Path

import pytest

from issuekb import bundled
from issuekb.config import Config
from issuekb.dumps.files import read_threads
from issuekb.reading.changelog import Changelog
from issuekb.replay.preview import preview
from issuekb.store.database import open_store
from issuekb.threads import PullRequest, Ref
from issuekb.triage.suggestion import suggest
from reports import BODY, NIMBUS, ORIGINAL, known_report
from support import REPO, comment, curate, day, index, run, thread
from tracker import ORIGINAL as LOCKED
from tracker import OTHERS, REPEAT

STEP = "As a workaround, set `cache_lock = false` in the config file. That avoids the error."
CHANGELOG = (
    "## 2.0.0 ({})\n\n### Fixed\n\n- Retry a locked cache file (#6)\n\n## 1.0.0 (2023-06-01)\n\n- First"
)
EAGER = Config().with_thresholds(0.1, 0.1)


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def agreed(*options):
    """The preview's records, once they are seen to be the backtest's."""
    run("backtest", "--predictions", "p.jsonl", *options)
    predicted = lines(Path("p.jsonl").read_text())
    previewed = lines(run("preview", "--last", 999, "--json", *options).stdout)[::-1]
    assert [
        (it["number"], it["level"], it["shown"], it["ranked"][:3], it["confidences"][:3]) for it in predicted
    ] == [
        (
            it["number"],
            it["level"],
            [each["number"] for each in it["matches"]],
            [each["number"] for each in it["candidates"]],
            [each["confidence"] for each in it["candidates"]],
        )
        for it in previewed
    ]
    assert all((each["comment"] is None) == (each["level"] == "silence") for each in previewed)
    return {each["number"]: each for each in previewed}


@pytest.mark.parametrize("options", [(), ("--threshold", 0.02, "--answer-threshold", 0.4)])
def test_it_agrees_with_the_backtest_at_any_setting(sample_db, options):
    assert {each["level"] for each in agreed(*options).values()} == {"answer", "links", "silence"}


def test_it_obeys_a_split_as_triage_does(sample_db):
    with open_store(sample_db, write=True) as store:
        index(store, known_report())

    def shown():
        return [each["number"] for each in json.loads(run("preview", 300, "--json").stdout)["matches"]]

    assert shown()[0] == ORIGINAL.number
    curate("split = [[212, 300]]")
    assert ORIGINAL.number not in shown()


def test_both_give_a_triggered_answer(sample_db):
    with open_store(sample_db, write=True) as store:
        index(store, known_report(title="Translate the logo", body="It says: dragon not painted."))
    curate('[[curation.answers]]\nissue = 212\ntext = "Paint it."\ntriggers = ["dragon not painted"]')
    assert "Paint it." in agreed()[300]["comment"]


def test_both_are_silent_on_a_linked_issue_with_no_answer_to_add(sample_db):
    with open_store(sample_db, write=True) as store:
        bare = store.thread(ORIGINAL).as_opened()
        store.delete_threads(NIMBUS, [each for each in store.numbers(NIMBUS) if each > ORIGINAL.number])
        store.save_repository(NIMBUS, changelog="")
        index(store, bare, known_report(body=f"{BODY}\nLooks like #212."))
    assert agreed()[300]["reason"].startswith("The reporter already linked #212")


def test_the_comment_is_the_one_that_triage_gave_on_that_day(indexed_sample, store, monkeypatch):
    """The tracker is built up again in a second database, which never holds the future."""
    threads = sorted(read_threads(bundled.SAMPLE / "threads.jsonl"), key=lambda each: each.created_at)
    with open_store(indexed_sample) as whole:
        whole_changelog = whole.changelog(NIMBUS)
        replayed = preview(whole, EAGER, NIMBUS, [each.number for each in threads]).issues
        today = [suggest(whole, EAGER, each.report).comment for each in replayed]
    changed_since = [it for it, now in zip(replayed, today, strict=True) if it.comment not in (None, now)]
    assert len(changed_since) >= 5
    for issue in changed_since[:: len(changed_since) // 5]:
        moment = issue.report.created_at
        store.save_repository(NIMBUS, changelog=released_before(whole_changelog, moment))
        index(store, *(each.before(moment) for each in threads if each.created_at < moment))
        monkeypatch.setattr("issuekb.matching.matcher.now", lambda moment=moment: moment)
        assert suggest(store, EAGER, issue.report).comment == issue.comment


def released_before(changelog, moment):
    for release in Changelog(changelog, NIMBUS).releases.values():
        if release.date >= moment[:10]:
            changelog = changelog.replace(release.heading, "Unreleased")
    return changelog


@pytest.mark.parametrize(("when", "is_known"), [(20, True), (40, False)])
def test_a_comment_closing_and_fix_count_only_if_they_came_first(store, when, is_known):
    settled = replace(
        LOCKED,
        comments=(comment(STEP, "example-lead", "OWNER", created_at=day(when)),),
        state="closed",
        closed_at=day(when),
        closing_pull_requests=(PullRequest(6, day(when)),),
    )
    store.save_repository(REPO, changelog=CHANGELOG.format(day(when + 1)[:10]))
    index(store, settled, *OTHERS, REPEAT)
    (issue,) = preview(store, EAGER, REPO, [REPEAT.number]).issues
    assert [each in issue.comment for each in ("cache_lock", "(closed)", "2.0.0")] == [is_known] * 3
    assert issue.candidates[0][1].state == ("closed" if is_known else "open")


def test_a_fix_that_was_merged_but_not_yet_out_is_said_to_be_so(store):
    fixed = replace(LOCKED, state="closed", closed_at=day(9), closing_pull_requests=(PullRequest(6, day(9)),))
    store.save_repository(REPO, changelog=CHANGELOG.format(day(31)[:10]))
    index(store, fixed, *OTHERS, REPEAT)
    (issue,) = preview(store, EAGER, REPO, [REPEAT.number]).issues
    assert "No release is known to include it yet" in issue.comment
    assert "2.0.0" in suggest(store, EAGER, REPEAT).comment


@pytest.mark.parametrize(("marked_on", "is_lent"), [(20, True), (40, False)])
def test_another_thread_lends_its_answer_only_once_it_was_marked(store, marked_on, is_lent):
    said = [
        comment(STEP, "example-lead", "OWNER", created_at=day(10)),
        comment("Duplicate of #1", "example-lead", "OWNER", created_at=day(marked_on)),
    ]
    index(store, LOCKED, *OTHERS, thread(8, "Odd stop at night", "It stops.", said), REPEAT)
    (issue,) = preview(store, EAGER, REPO, [REPEAT.number]).issues
    assert issue.shown[0].ref == Ref(REPO, 1)
    assert ("cache_lock" in issue.comment) == is_lent


def test_it_says_what_the_action_would_skip_and_what_was_marked_since(store):
    mark = comment("Duplicate of #1", "example-lead", "OWNER", created_at=day(31))
    closed = replace(REPEAT, state="closed", closed_at=day(31), locked=True, comments=(mark,))
    index(store, LOCKED, *OTHERS, closed)
    (issue,) = preview(store, EAGER, REPO, [REPEAT.number]).issues
    assert (issue.skipped, issue.marked) == (None, (1,))
    own = replace(EAGER, curation=replace(EAGER.curation, maintainers=(REPEAT.author.login,)))
    (issue,) = preview(store, own, REPO, [REPEAT.number]).issues
    assert (issue.skipped, issue.level) == ("A maintainer opened the issue.", "answer")
