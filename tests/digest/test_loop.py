"""The weekly job, through the command line and the fake GitHub."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from issuekb.config import Config
from issuekb.github.repository import look_up
from issuekb.store.database import open_store
from issuekb.sync import rechecking
from issuekb.threads import Ref, now
from reports import event_file, marked_comments
from support import REPO, comment, day, run, thread
from tracker import LOCKED, ORIGINAL, OTHERS, REPEAT

STEP = "As a workaround, set `cache.shared = false` in the config file. Each build then has its own cache."
TIP = comment(STEP, by="example-gus", created_at=day(2))


def repeat(number, **fields):
    closed = {"state": "closed", "closed_at": day(number), "state_reason": "duplicate"}
    said = comment("Duplicate of #1", "owner", "OWNER", created_at=day(number))
    body = f"It stops.\n\n```\n{LOCKED}\n```"
    return thread(number, "Build stops", body, [said], by=f"example-{number}", **{**closed, **fields})


@pytest.fixture(autouse=True)
def synced(github):
    github.load([replace(ORIGINAL, comments=(TIP,)), *OTHERS, repeat(10), repeat(11)])
    run("sync", REPO)


def triage(report, action="opened"):
    event = event_file(report, action, sender={"login": "owner"})
    return json.loads(run("triage", "--event", event, "--post", "--json").stdout)["result"]


def close(github, report):
    github.edit(
        report.ref, state="closed", state_reason="duplicate", closed_at=now(), duplicate_of=ORIGINAL.ref
    )
    return triage(github.thread(report.ref), "closed")


def test_digest_pin_refresh_answer_and_closing(github):
    needing, _, rest = run("digest").stdout.partition("## Growing fast")
    assert "1. **[#1 Parallel builds" in needing
    assert "3 reports in the last 90 days" in needing
    assert f"#issuecomment-{TIP.id})" in needing
    assert "Pin that comment" in needing
    assert "3 earlier reports, all in this problem" in needing
    assert ("Each build then" in needing, "issuekb preview" in rest) == (False, True)

    github.edit_comment(ORIGINAL.ref, TIP.id, pinned=True, pinned_at=now())
    run("sync")
    page = run("digest").stdout
    assert ("Answered by [a pinned comment]" in page, "Pin that comment" in page) == (True, False)

    github.put(report := thread(30, ORIGINAL.title, ORIGINAL.body, by="example-flo", created_at=now()))
    assert triage(report) == "created"
    assert close(github, report) == "silent"
    (answer,) = marked_comments(github, report)
    assert f"> {STEP}" in answer.body

    github.put(vague := thread(31, "Nothing works", "It stops now and then.", created_at=now()))
    assert [triage(vague), close(github, vague), close(github, vague)] == ["silent", "created", "unchanged"]
    (answer,) = marked_comments(github, vague)
    assert f"> {STEP}" in answer.body
    assert "2 new reports, 5 in all" in run("digest").stdout


def test_the_suggested_trigger_needs_no_text_and_leads_to_the_pin(github):
    github.edit_comment(ORIGINAL.ref, TIP.id, pinned=True, pinned_at=now())
    run("sync")
    phrase = run("digest").stdout.partition("--trigger '")[2].partition("'")[0]
    assert run("curate", "answer", 1, "--trigger", phrase).exit_code == 0
    Path("body.md").write_text(REPEAT.body)

    answer = run("triage", "--title", "Help", "--body-file", "body.md").stdout
    assert "This report mentions" in answer
    assert f"> {STEP}" in answer
    assert "--trigger" not in run("digest").stdout


def test_a_comment_hidden_on_a_quiet_issue_arrives_with_the_next_round(github, client, monkeypatch):
    quiet = [
        thread(number, f"Gear {number} slips", comments=[comment("Oil it.")]) for number in range(40, 46)
    ]
    for each in quiet:
        github.put(each)
    run("sync")
    monkeypatch.setattr(rechecking, "_BATCH", 2)
    for each in quiet:
        github.edit_comment(each.ref, each.comments[0].id, minimized=True)

    with open_store(Path("issuekb.db"), write=True) as store:

        def changed():
            return rechecking.recheck(
                client, store, Config(), look_up(client, REPO, Config().changelog), None
            )

        assert changed() == 0
        github.sleep(12 * 60 * 60)
        assert changed() == len(quiet)
        assert store.thread(Ref(REPO, 40)).comments[0].minimized
