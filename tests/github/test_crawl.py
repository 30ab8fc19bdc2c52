import time
from dataclasses import replace
from random import Random

import pytest

from fake_github.tracker import invented_threads
from issuekb import limits
from issuekb.failure import IssuekbError
from issuekb.github.client import Unavailable, connect
from issuekb.github.crawl import Budget, crawl
from issuekb.github.page_size import PageSize
from issuekb.github.queries import NEWER_FIELDS
from issuekb.github.repository import look_up
from issuekb.threads import Ref
from support import REPO, comment, day, thread

THREADS = invented_threads(120)
NEWEST_FIRST = sorted(THREADS, key=lambda each: (each.updated_at, each.number), reverse=True)


@pytest.fixture
def sync(github, store):
    github.load(THREADS)

    def run(**options):
        client = connect(sleep=github.sleep)
        return crawl(client, store, look_up(client, REPO, "CHANGELOG.md"), **options)

    return run


def served(github):
    return [each for _, each in sorted(github.repository(REPO).threads.items())]


def test_related_issues_and_a_move_to_a_discussion_arrive(github, store, sync):
    moved = replace(THREADS[5], relates_to=(THREADS[0].number,), is_discussion=True)
    github.load([moved])
    sync()
    assert store.thread(moved.ref) == moved


def test_every_field_arrives_and_a_second_sync_takes_three_requests(github, store, sync):
    steps = []
    outcome = sync(progress=lambda _, done, total: steps.append((done, total)))
    assert list(store.threads()) == THREADS
    assert (outcome.changed, outcome.complete, steps) == (120, True, [(50, 120), (100, 120), (120, 120)])
    github.requests.clear()
    assert sync().changed == 0
    assert [each.operation for each in github.requests] == ["Repository", "Releases", "Issues"]


def test_changes_are_picked_up_even_if_they_show_late_or_our_clock_is_wrong(github, store, sync):
    github.sleep(-86_400)
    just_before = github.now()
    github.sleep(30)
    sync()
    github.load([thread(121, updated_at=just_before)])
    github.comment(Ref(REPO, 3), "New")
    assert sync().changed == 2
    assert list(store.threads()) == served(github)


def test_issues_that_change_in_mid_crawl_are_not_lost(github, store, sync):
    def meddle(request):
        if len(github.requests) == 4:
            github.comment(NEWEST_FIRST[0].ref, "Already read")
            github.comment(NEWEST_FIRST[-1].ref, "Not read yet")
            github.delete(NEWEST_FIRST[-2].ref)
            github.put(thread(121))

    github.before_request = meddle
    sync()
    assert list(store.threads()) == served(github)


def test_a_small_budget_takes_the_newest_and_later_runs_complete_the_history(github, store, sync):
    assert not sync(budget=Budget(pages=1)).complete
    assert set(store.numbers(REPO)) == {each.number for each in NEWEST_FIRST[:50]}
    github.put(thread(121))
    caught_up = sync(resume=False)
    assert (caught_up.changed, caught_up.complete) == (1, False)
    assert [sync(budget=Budget(pages=1)).complete for _ in range(2)] == [False, True]
    assert list(store.threads()) == served(github)


def test_a_deadline_stops_after_the_page_in_hand(store, sync):
    assert "time" in sync(budget=Budget(deadline=time.monotonic())).stopped
    assert store.counts(REPO)[0] == 50


def test_a_crawl_too_big_for_an_hour_continues_in_the_next(github, store, sync):
    github.points_per_hour = 7
    assert "rate limit" in sync().stopped
    github.sleep(3600)
    github.points_per_hour = 1000
    assert 0 < sync().changed < 120
    assert list(store.threads()) == THREADS


def test_a_crawl_leaves_points_for_answering_issues(github, sync):
    allowance = github.allowance(github.environment()["GITHUB_TOKEN"], "graphql")
    allowance.used = 899
    assert "nearly reached" in sync().stopped
    assert allowance.used < 910


def test_a_failure_between_a_page_and_its_bookmark_keeps_neither(store, sync):
    store.db.execute(
        "create trigger jam before update of sync_state on repositories"
        " when new.sync_state like '%cursor%' begin select raise(abort, 'jammed'); end"
    )
    with pytest.raises(Exception, match="jammed"):
        sync()
    assert store.counts(REPO) == (0, 0)


def test_a_cursor_that_github_has_forgotten_restarts_the_sweep(store, sync):
    sync(budget=Budget(pages=1))
    state = store.repository(REPO).sync_state
    state["sweeps"][0]["cursor"] = "stale"
    store.save_repository(REPO, sync_state=state)
    assert sync().complete
    assert list(store.threads()) == THREADS


def test_only_a_full_sync_sees_removals_and_it_continues_across_runs(github, store, sync):
    sync()
    for number in (1, 71, 70, 120):
        github.delete(Ref(REPO, number))
    github.transfer(Ref(REPO, 30), "example/other")
    first, second = github.thread(Ref(REPO, 40)).comments[:2]
    github.delete_comment(Ref(REPO, 40), first.id)
    github.edit_comment(Ref(REPO, 40), second.id, minimized=True, minimized_reason="spam")
    assert sync().changed == 0
    outcomes = [sync(full=True, budget=Budget(pages=1)) for _ in range(3)]
    assert [each.complete for each in outcomes] == [False, False, True]
    assert sum(each.removed for each in outcomes) == 5
    assert list(store.threads()) == served(github)


def test_a_full_sync_keeps_issues_opened_in_the_same_second_or_stored_with_a_wrong_date(github, store, sync):
    github.load(replace(each, created_at=day(0)) for each in THREADS)
    store.save_threads([*THREADS, thread(500, created_at=day(0))])
    assert sync(full=True).removed == 1
    assert list(store.threads()) == served(github)


def test_timeouts_shrink_the_page(github, store, sync):
    github.timeout_above_nodes = 8000
    sync()
    assert list(store.threads()) == THREADS
    assert 0 < sum(each.status == 502 for each in github.requests) < len(github.requests) / 3


def test_the_next_run_starts_from_the_page_size_that_worked(github, sync):
    github.timeout_above_nodes = 8000
    sync(budget=Budget(pages=1))
    github.requests.clear()
    sync(resume=False)
    assert {each.status for each in github.requests} == {200}


def test_if_counting_reactions_costs_points_the_crawl_adapts_and_remembers(github, store, sync):
    github.reaction_counts_cost = True
    sync()
    github.put(THREADS[39])
    sync()
    assert list(store.threads()) == served(github)
    assert sum(each.points > 3 for each in github.requests) == 1


def test_an_old_enterprise_server_gives_all_that_it_has(github, store, sync, monkeypatch):
    github.enterprise, github.points_per_hour, github.lacking = True, None, NEWER_FIELDS
    github.repository(REPO).files["CHANGELOG.md"] = "## 1.0.0"
    monkeypatch.setenv("GITHUB_API_URL", github.api_url)
    monkeypatch.delenv("GITHUB_GRAPHQL_URL")
    sync()
    assert list(store.threads()) == [
        replace(each, state_reason=None, comments=tuple(replace(it, pinned=False) for it in each.comments))
        for each in THREADS
    ]
    assert store.changelog(REPO) == "## 1.0.0"
    github.requests.clear()
    sync()
    assert len(github.requests) == 4


@pytest.mark.parametrize("name", sorted(NEWER_FIELDS))
def test_any_one_newer_field_may_be_missing(github, store, sync, name):
    github.lacking = {name}
    sync(budget=Budget(pages=1))
    assert store.counts(REPO)[0] == 50


def test_a_server_too_old_is_named_as_the_cause(github, sync):
    github.lacking = {"timelineItems"}
    with pytest.raises(IssuekbError, match="lacks timelineItems"):
        sync()


def test_an_issue_that_github_cannot_serve_is_stepped_over_kept_and_tried_again(github, store, sync):
    store.save_threads([thread(60, "An older copy")])
    github.broken.add(Ref(REPO, 60))
    outcome = sync(full=True)
    assert (outcome.complete, outcome.changed, outcome.removed) == (True, 119, 0)
    assert "#60" in outcome.warnings[0]
    github.broken.clear()
    assert sync().warnings == ()
    assert list(store.threads()) == THREADS


def test_odd_text_stops_nothing(github, store, sync):
    longest = comment("x" * 262_144)
    github.load(
        [thread(1, "nul \0", "half \ud83d", [longest]), thread(2, body="x" * (limits.BODY_CHARACTERS + 1))]
    )
    assert "#2" in sync().warnings[0]
    odd = store.thread(Ref(REPO, 1))
    assert (odd.title, odd.body, odd.comments[0].body) == ("nul \ufffd", "half \ufffd", longest.body)
    assert store.counts(REPO)[0] == 119


def test_an_outage_is_a_failure_and_skips_nothing(github, store, sync):
    github.faults.upcoming = [None] * 4 + ["502"] * 100
    with pytest.raises(Unavailable):
        sync()
    assert 0 < store.counts(REPO)[0] < 120
    github.faults.upcoming = []
    sync()
    assert list(store.threads()) == THREADS


@pytest.mark.parametrize("seed", range(1, 5))
def test_faults_in_a_fifth_of_replies_change_nothing(github, store, sync, seed):
    github.faults.rate, github.faults.random = 0.2, Random(seed)
    github.reaction_counts_cost, github.timeout_above_nodes = seed % 2, 8000
    sync(full=seed > 2)
    assert list(store.threads()) == THREADS
    assert any(each.fault for each in github.requests)


def page_sizes(github):
    return [each.body["variables"]["issues"] for each in github.requests if each.operation == "Issues"]


def test_an_empty_reply_shrinks_the_page(github, store, sync):
    github.faults.upcoming = [None, None, "empty-200"]
    sync()
    assert (page_sizes(github)[:2], list(store.threads())) == ([50, 25], THREADS)


def test_a_size_that_timed_out_is_not_tried_again_soon_even_by_the_next_run(github, sync):
    github.load(thread(number) for number in range(121, 900))
    github.timeout_above_nodes = 16_000
    sync(budget=Budget(pages=10))
    assert sync().complete
    assert [each.status for each in github.requests].count(502) == 1


def test_the_page_grows_back_in_the_end():
    size = PageSize().after_timeout()
    for _ in range(60):
        size = size.after_page()
    assert size.issues == PageSize().issues


def test_a_first_crawl_leaves_since_out(github, sync):
    sync()
    assert not [each for each in github.requests if None in each.body["variables"].values()]


def test_a_migrated_bookmark_whose_changelog_has_no_path_is_understood(github, store, sync):
    github.repository(REPO).files["CHANGELOG.md"] = "## 2.0.0"
    state = {"since": github.now(), "changelogs": {"": "0" * 40}, "page_size": {"issues": 12}}
    store.save_repository(REPO, sync_state=state, changelog="## 1.0.0")
    assert sync().complete
    assert (page_sizes(github), store.changelog(REPO)) == ([12], "## 2.0.0")


def test_a_run_that_only_met_timeouts_still_teaches_the_next(github, sync):
    github.faults.upcoming = [None, None, "502", "bare-429"]
    assert sync(budget=Budget(time.monotonic() + 30)).changed == 0
    github.requests.clear()
    sync()
    assert page_sizes(github)[0] == 25
