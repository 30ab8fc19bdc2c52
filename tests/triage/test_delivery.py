from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

import tracker
from fake_github import APP_TOKEN, PERSONAL_TOKEN, WRITE_FAULTS
from issuekb.config import CommentRef, CommentSettings, Config, Curation, OfficialAnswer
from issuekb.failure import IssuekbError
from issuekb.github.client import connect
from issuekb.store.database import open_store
from issuekb.threads import MARKER, Author, Ref, timestamp
from issuekb.triage import freshness
from issuekb.triage.delivery import Delivery
from issuekb.triage.event import read_event
from reports import (
    BODY,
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
from support import REPO, thread


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def bot(github, client, sample_db, warnings):
    """Its database was imported, never synced."""
    serve_sample(github)
    with open_store(sample_db, write=True) as opened:
        yield Delivery(client, opened, Config(), warnings.append)


def opened(github, bot, report, action="opened", **payload):
    github.put(report)
    return bot.answer(report.ref, read_event(event_file(report, action, **payload)))


def configured(bot, curation=None, **settings):
    return replace(bot, config=Config(comment=CommentSettings(**settings), curation=curation or Curation()))


def writes(github):
    return [each.method for each in github.requests if each.method != "GET" and each.path != "/graphql"]


def test_a_rerun_changes_nothing(github, bot, warnings):
    report = known_report()
    first = opened(github, bot, report)
    assert (first.result, bot.answer(report.ref).result) == ("created", "unchanged")
    (posted,) = marked_comments(github, report)
    assert WORKAROUND in posted.body
    assert first.url == report.comment_url(posted.id)
    assert (writes(github), warnings) == (["POST"], [])


LAST_WEEK = timestamp(datetime.now(UTC) - timedelta(days=7))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"author": Author("renovate[bot]", True)}, "A bot"),
        ({"author": Author("owner", association="OWNER")}, "A maintainer"),
        ({"author": Author("Private-Member")}, "A maintainer"),
        ({"locked": True}, "locked"),
        ({"state": "closed"}, "closed"),
        ({"labels": ("No-Bot",)}, "skip_labels"),
        ({"labels": ("spam",)}, "ignores"),
        ({"created_at": LAST_WEEK}, "max_age_days"),
    ],
)
def test_some_issues_are_skipped_before_any_crawl(github, bot, fields, reason):
    curation = Curation(maintainers=("private-member",), ignore_labels=("spam",))
    outcome = opened(github, configured(bot, curation, skip_labels=("no-bot",)), known_report(**fields))
    assert outcome.result == "skipped"
    assert reason in outcome.suggestion.reason
    assert {each.operation for each in github.requests} == {"Repository", "Issue", "Comments"}


def test_only_an_opening_starts_a_comment(github, bot):
    assert opened(github, bot, known_report(), "edited").result == "skipped"
    assert "transferred" in opened(github, bot, known_report(), changes={"old_issue": {}}).suggestion.reason
    assert writes(github) == []


def test_an_edit_corrects_or_removes_the_comment(github, bot):
    report = known_report()
    opened(github, bot, report)
    github.edit(report.ref, body=BODY.replace("4.0.1", "4.2.0"))
    event = read_event(event_file(report, "edited"))
    assert bot.answer(report.ref, event).result == "updated"
    assert ["may be a regression" in each.body for each in marked_comments(github, report)] == [True]
    github.edit(report.ref, title=novel_report().title, body="")
    assert replace(bot, dry_run=True).answer(report.ref, event).result == "silent"
    assert bot.answer(report.ref, event).result == "removed"
    assert writes(github) == ["POST", "PATCH", "DELETE"]


def test_hiding_a_workaround_corrects_even_an_old_closed_issue(github, bot):
    report = known_report()
    opened(github, bot, report)
    github.edit(report.ref, state="closed")
    github.sleep(30 * 24 * 3600)
    hiding = configured(bot, Curation(hide=(CommentRef(ORIGINAL, WORKAROUND_ID),)), daily_cap=0)
    assert hiding.answer(report.ref).result == "updated"
    assert [WORKAROUND in each.body for each in marked_comments(github, report)] == [False]


def test_a_rerun_deletes_a_repeat_that_surfaced_late(github, bot):
    report = known_report()
    opened(github, bot, report)
    (first,) = marked_comments(github, report)
    github.comment(report.ref, first.body, first.author.login)
    assert bot.answer(report.ref).result == "unchanged"
    assert marked_comments(github, report) == [first]


def test_a_strangers_marker_does_not_count(github, bot):
    report = known_report()
    github.put(report)
    pasted = github.comment(report.ref, f"{MARKER}\nNothing to see")
    assert bot.answer(report.ref).result == "created"
    assert marked_comments(github, report)[0] == pasted


@pytest.mark.parametrize("token", [APP_TOKEN, PERSONAL_TOKEN])
def test_another_token_adds_no_second_comment(github, bot, monkeypatch, token):
    report, bot = known_report(), configured(bot, Curation(maintainers=("example-maintainer",)))
    monkeypatch.setenv("GITHUB_TOKEN", token)
    assert opened(github, replace(bot, client=connect()), report).result == "created"
    assert "another account" in bot.answer(report.ref).suggestion.reason
    assert writes(github) == ["POST"]


@pytest.mark.parametrize(
    ("rival", "result"), [("github-actions[bot]", "created"), ("an-app[bot]", "skipped")]
)
def test_a_run_that_loses_a_race_takes_its_comment_back(github, bot, rival, result):
    report = known_report()
    github.before_request = lambda it: it.operation == "POST" and github.comment(report.ref, MARKER, rival)
    assert opened(github, bot, report).result == result
    assert [each.body for each in marked_comments(github, report)] == [MARKER]


def test_the_daily_cap_lifts_after_a_day(github, bot):
    capped = configured(bot, daily_cap=1, threshold=0.1)
    assert opened(github, capped, known_report(300)).result == "created"
    assert "daily_cap" in opened(github, capped, known_report(301)).suggestion.reason
    earlier = marked_comments(github, known_report(300))[0]
    github.edit_comment(Ref(NIMBUS, 300), earlier.id, created_at=LAST_WEEK)
    assert capped.answer(Ref(NIMBUS, 301)).result == "created"


def test_a_label_that_was_taken_off_stays_off(github, bot):
    report, labelling = known_report(), configured(bot, label="possible-duplicate")
    opened(github, labelling, report)
    assert github.thread(report.ref).labels == ("possible-duplicate",)
    github.edit(report.ref, labels=())
    labelling.answer(report.ref)
    assert github.thread(report.ref).labels == ()


@pytest.mark.parametrize("change", ["edited", "hidden", "deleted", "issue deleted", "issue transferred"])
def test_a_workaround_that_no_longer_stands_is_not_quoted(github, bot, change):
    assert opened(github, bot, novel_report(299)).result == "silent"  # now the database is up to date
    steps = next(each.body for each in github.thread(ORIGINAL).comments if each.id == WORKAROUND_ID)
    {
        "edited": lambda: github.edit_comment(ORIGINAL, WORKAROUND_ID, body=steps.replace("orders", "evil")),
        "hidden": lambda: github.edit_comment(ORIGINAL, WORKAROUND_ID, minimized=True),
        "deleted": lambda: github.delete_comment(ORIGINAL, WORKAROUND_ID),
        "issue deleted": lambda: github.delete(ORIGINAL),
        "issue transferred": lambda: github.transfer(ORIGINAL, "example/other"),
    }[change]()
    assert "terraform state rm" not in (opened(github, bot, known_report()).suggestion.comment or "")


def test_the_second_of_two_reports_finds_the_first(github, bot):
    body = "Creating a nimbus_satellite fails.\n```\nError: orbit decayed before the antenna unfolded\n```"
    first = known_report(300, title="nimbus_satellite: orbit decayed on create", body=body)
    github.put(replace(first, created_at=timestamp(datetime.now(UTC) - timedelta(minutes=1))))
    second = known_report(301, title="Orbit decayed error for nimbus_satellite", body=body)
    assert opened(github, bot, second).suggestion.matches[0].ref == first.ref


def test_without_a_database_the_work_is_bounded_and_a_good_comment_stays(
    github, bot, store, warnings, monkeypatch
):
    report = known_report()
    opened(github, bot, report)
    for number in range(400, 460):
        github.put(novel_report(number, title=f"Typo on page {number}"))
    monkeypatch.setattr(freshness, "_CRAWL_PAGES", 1)
    assert WORKAROUND in replace(bot, store=store).answer(report.ref).suggestion.comment
    assert store.thread(Ref(NIMBUS, 104)) is None
    assert "no saved database" in warnings[0]


def test_a_repository_that_became_private_is_no_longer_quoted(github, bot):
    report = thread(1, "Plan fails", BODY.replace("nimbus", "cirrus"), created_at=known_report().created_at)
    assert NIMBUS in opened(github, bot, report).suggestion.comment
    github.repository(NIMBUS).private = True
    assert bot.answer(report.ref).result == "removed"


def test_a_renamed_repository_is_answered_under_its_new_name(github, bot):
    report = known_report()
    github.put(report)
    github.rename(NIMBUS, "example/renamed")
    outcome = bot.answer(report.ref, read_event(event_file(report)))
    assert (outcome.result, outcome.suggestion.matches[0].ref) == ("created", Ref("example/renamed", 212))


def test_a_missing_issue_is_skipped_for_an_event_but_an_error_by_hand(bot):
    report = known_report()
    assert bot.answer(report.ref, read_event(event_file(report))).result == "skipped"
    with pytest.raises(IssuekbError, match="GitHub has no issue"):
        bot.answer(report.ref)


def test_200_events_with_faults_on_post_give_no_double_and_no_lost_comment(github, client, store):
    random, bot = Random(1), Delivery(client, store, Config(), lambda warning: None)
    github.points_per_hour = None
    github.load([tracker.failure(1, "widgets_gear", "the gear has no teeth left to turn")])
    for number in range(2, 202):
        report = replace(github.thread(Ref(REPO, 1)), number=number, url="", created_at=github.now())
        github.faults.on_post = random.choices(WRITE_FAULTS, k=random.randint(1, 3))
        assert opened(github, bot, replace(report, updated_at=github.now())).result == "created"
        github.sleep(600)  # whatever was still on its way has arrived
        assert len(marked_comments(github, report)) == 1
        # Keeps each event as quick as the first.
        github.delete(report.ref)
        store.delete_threads(REPO, [number])
    assert {each.fault for each in github.requests} >= set(WRITE_FAULTS)
    assert "DELETE" not in writes(github)  # a double that was tidied away would still have been mailed


def test_the_issue_of_a_triggered_answer_is_fetched_if_the_database_lacks_it(github, bot):
    opened(github, bot, novel_report(300))
    bot.store.delete_threads(NIMBUS, [ORIGINAL.number])
    answers = (OfficialAnswer(ORIGINAL, "We are on it.", ("logo into Welsh",)),)
    outcome = opened(github, configured(bot, Curation(answers=answers)), report := novel_report(301))
    assert outcome.result == "created"
    assert "We are on it." in marked_comments(github, report)[0].body
