from dataclasses import replace

import pytest

from issuekb.config import Config, Curation
from issuekb.matching.matcher import Matcher
from issuekb.threads import MARKER, Ref
from support import REPO, comment, day, index, thread
from tracker import LOCKED, ORIGINAL, OTHERS, REPEAT, failure

RARE = "missing expected ["


def ranking(store, report, **options):
    return Matcher(store, Config(**options)).match(report)


def shown(store, report):
    return [(match.ref.number, match.tier) for match in ranking(store, report).shown]


def test_a_tracker_of_five_issues_finds_a_repeat_and_says_why(store):
    index(store, ORIGINAL, *OTHERS)
    (match,) = ranking(store, REPEAT).shown
    assert match.ref == ORIGINAL.ref
    assert match.reason.error == LOCKED.removeprefix("error: ")
    assert match.signals


@pytest.mark.parametrize("older", [0, 1, 5])
@pytest.mark.parametrize("title", ["Publish an ARM image", "Windows builds should use all cores"])
def test_something_always_leads_among_few_issues_but_gets_no_comment(store, older, title):
    index(store, *[ORIGINAL, *OTHERS][:older])
    assert shown(store, thread(30, title, "This would save us time.")) == []


def test_only_older_issues_match(store):
    index(store, ORIGINAL, *OTHERS, REPEAT)
    assert ranking(store, ORIGINAL).ranked == ()
    assert REPEAT.ref not in [match.ref for match in ranking(store, REPEAT).ranked]


def test_an_error_in_a_comment_counts_unless_it_is_hidden_or_ours(store):
    report = failure(30, "nimbus_vault", RARE)
    vague = thread(1, "nimbus_vault broke after upgrading", "terraform plan fails for nimbus_vault")
    vague = replace(vague, body=f'{vague.body}\nresource "nimbus_vault" "v" {{}}')
    for unseen in (comment(report.body, minimized=True), comment(f"{MARKER}\n{report.body}")):
        index(store, replace(vague, comments=(unseen,)), *OTHERS)
        assert ranking(store, report).ranked[0].reason.error is None
    index(store, replace(vague, comments=(comment(report.body),)))
    assert shown(store, report) == [(1, "likely")]


@pytest.mark.parametrize(
    ("error", "expected"), [(RARE, [(1, "same-error")]), ("context deadline exceeded", [])]
)
@pytest.mark.parametrize("repository", [REPO, "example/other"])
def test_only_a_distinctive_error_is_found_elsewhere(store, error, expected, repository):
    index(store, failure(1, "nimbus_vault", error, "Vault upgrade is broken", repository=repository), *OTHERS)
    assert shown(store, failure(30, "nimbus_gateway", error, "Cannot refresh our gateway")) == expected


def test_another_repository_is_consulted_only_if_asked_for(store):
    index(store, failure(1, "nimbus_vault", RARE, repository="example/other"))
    assert Matcher(store, Config(), ()).match(failure(30, "nimbus_vault", RARE)).shown == ()


def test_a_plan_diff_with_no_error_is_found(store):
    def diff(number, title, name):
        plan = f'  # nimbus_zone.{name} will be updated in-place\n  ~ resource "nimbus_zone" "{name}" {{\n'
        return thread(number, title, plan + f'      ~ keep_days = "{number}" -> {number}\n    }}', by=name)

    index(store, diff(1, "Zone reports changes when there are none", "a"), *OTHERS)
    (match,) = ranking(store, diff(30, "Plan is never clean", "b")).shown
    assert (match.ref.number, match.reason.attributes) == (1, ("keep_days",))


def test_see_instead_follows_closings_to_an_issue_that_is_not_stored(store):
    def closed(each, original):
        return replace(each, state="closed", closed_at=day(9), duplicate_of=Ref(REPO, original))

    index(store, closed(ORIGINAL, 2), closed(OTHERS[0], 900), *OTHERS[1:])
    assert ranking(store, REPEAT).ranked[0].see_instead == Ref(REPO, 900)


def test_marked_duplicates_of_each_other_rank_once(store):
    twin = replace(REPEAT, number=8, created_at=day(8), comments=(comment("Duplicate of #1"),))
    index(store, ORIGINAL, *OTHERS, twin)
    assert len({1, 8} & {match.ref.number for match in ranking(store, REPEAT).ranked}) == 1


@pytest.mark.parametrize(
    "curation", [Curation(ignore_issues=(ORIGINAL.ref,)), Curation(ignore_labels=("SPAM",))]
)
def test_ignored_issues_never_match(store, curation):
    index(store, replace(ORIGINAL, labels=("spam",)), *OTHERS)
    assert ORIGINAL.ref not in [match.ref for match in ranking(store, REPEAT, curation=curation).ranked]


@pytest.mark.parametrize(
    ("title", "body", "tier"),
    [
        ("Broken since today", f"Our nimbus_vault now gives\n\nError: {RARE}", "likely"),
        (f"{RARE} on nimbus_vault", "No idea why.", "related"),
    ],
)
def test_a_short_report_needs_no_terraform_output(store, title, body, tier):
    index(store, failure(1, "nimbus_vault", RARE), *OTHERS)
    (match,) = ranking(store, thread(30, title, body)).shown
    assert (match.ref.number, match.tier, match.reason.error) == (1, tier, RARE)


def test_a_copy_of_an_issue_that_was_closed_long_ago_gets_the_answer(store):
    old = replace(OTHERS[3], state="closed", closed_at=day(6))
    index(store, ORIGINAL, *OTHERS[:3], old)
    found = ranking(store, thread(3000, old.title, old.body))
    assert (found.level, found.shown[0].ref) == ("answer", old.ref)


@pytest.mark.parametrize(
    ("title", "preface", "level"),
    [
        ("Rule W0612 reports a false positive in a lambda", "", "answer"),
        ("Rule W0713 reports a false positive in a lambda", "", "links"),
        ("Rule W0612 reports a false positive in a lambda", "Split from #1. ", "silence"),
    ],
)
def test_another_code_or_a_follow_up_gets_no_answer(store, title, preface, level):
    body = "The variable is used inside the lambda, yet the checker calls it unused and removes it."
    index(store, thread(1, "Rule W0612 reports a false positive in a lambda", body, by="example-a"), *OTHERS)
    assert ranking(store, thread(30, title, preface + body)).level == level
