from dataclasses import replace

import pytest

from issuekb.config import CommentSettings, Config
from issuekb.store.database import open_store
from issuekb.threads import Ref, now
from issuekb.triage.closing import closing_suggestion
from issuekb.triage.delivery import Delivery
from issuekb.triage.event import read_event
from reports import (
    NIMBUS,
    ORIGINAL,
    WORKAROUND,
    WORKAROUND_ID,
    event_file,
    known_report,
    marked_comments,
    novel_report,
    serve_sample,
)
from support import comment, day, index, thread


@pytest.fixture
def bot(github, client, sample_db):
    serve_sample(github)
    with open_store(sample_db, write=True) as opened:
        yield Delivery(client, opened, Config(), print)


def closed(github, bot, report, by="owner", original=ORIGINAL):
    github.edit(report.ref, state="closed", state_reason="duplicate", closed_at=now(), duplicate_of=original)
    return bot.answer(report.ref, read_event(event_file(report, "closed", sender={"login": by})))


@pytest.mark.parametrize(
    ("said", "has_fix", "has_workaround"),
    [
        ("Duplicate of #212", True, True),
        ("Duplicate of #212 (v4.1.0).", False, True),
        (f"See https://github.com/{NIMBUS}/issues/212#issuecomment-{WORKAROUND_ID}", True, False),
    ],
)
def test_it_gives_only_what_the_maintainer_has_not(github, bot, said, has_fix, has_workaround):
    github.put(report := novel_report())
    github.comment(report.ref, said, "owner", "OWNER")

    assert closed(github, bot, report).result == "created"
    (posted,) = marked_comments(github, report)
    assert "This report was closed for a known problem" in posted.body
    assert ("Fixed in 4.1.0" in posted.body, WORKAROUND in posted.body) == (has_fix, has_workaround)


@pytest.mark.parametrize(
    ("fields", "by", "reason"),
    [
        ({"locked": True}, "owner", "locked"),
        ({"created_at": day(400)}, "owner", "clean-up"),
        ({}, "reporter", "The reporter"),
        ({}, "stale[bot]", "No maintainer"),
    ],
)
def test_some_closings_get_no_comment(github, bot, fields, by, reason):
    github.put(report := novel_report(**fields))

    assert reason in closed(github, bot, report, by).suggestion.reason
    assert marked_comments(github, report) == []


def test_it_obeys_the_dry_run_and_the_cap(github, bot):
    github.put(report := novel_report())
    capped = replace(bot, config=Config(comment=CommentSettings(daily_cap=0)))

    assert WORKAROUND in closed(github, replace(bot, dry_run=True), report).suggestion.comment
    assert "daily_cap" in closed(github, capped, report).suggestion.reason
    assert bot.answer(report.ref).result == "skipped"
    assert marked_comments(github, report) == []


def test_a_first_comment_on_another_problem_is_corrected_for_good(github, bot):
    github.put(report := known_report())
    assert bot.answer(report.ref).result == "created"

    assert closed(github, bot, report, original=Ref(NIMBUS, 258)).result == "created"
    assert bot.answer(report.ref).result == "unchanged"
    first, closing = marked_comments(github, report)
    assert ("closed for #258" in first.body, WORKAROUND in first.body) == (True, False)
    assert "planned for 4.5.0" in closing.body


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_a_link_to_a_step_that_we_cannot_name_needs_someone_for_whom_it_worked(store, is_confirmed):
    step = comment("As a workaround, run the builds one after another, so that only one holds the lock.")
    replies = [step, comment("That worked, thanks!", by="bob")][: 1 + is_confirmed]
    index(store, known := thread(1, "Builds fail on a locked cache", "Two builds fail together.", replies))
    found = closing_suggestion(store, Config(), thread(2, "The cache is locked", by="eve"), known.ref)
    assert (f"#issuecomment-{step.id}" in (found.comment or "")) == is_confirmed
