from dataclasses import replace

import pytest

from faq_support import entry
from issuekb.config import (
    CommentRef,
    CommentSettings,
    Config,
    Curation,
    FaqHeading,
    FaqSettings,
    OfficialAnswer,
)
from issuekb.faq.collection import collect
from issuekb.store.database import open_store
from issuekb.threads import Ref
from support import REPO, comment, day, thread

SAMPLE = "example/terraform-provider-nimbus"
REPORT = "Uploads of my project go through every folder, and are never quiet for minutes."
SOLUTION = (
    "You can use the `--exclude` flag for that. It skips the folder:\n\n```\nwidgets --exclude build\n```"
)
GROUP = [212, 214, 216, 218, 223]


def ref(number):
    return Ref(SAMPLE, number)


def numbers(found):
    return [each.number for each in found.reports]


def entry_with(faq, number):
    return next((each for each in faq.entries if number in numbers(each)), None)


@pytest.fixture
def curated(sample_db):
    def collected(links_only=False, **curation):
        with open_store(sample_db) as store:
            config = Config(comment=CommentSettings(links_only=links_only), curation=Curation(**curation))
            return collect(store, config)

    return collected


def test_one_problem_is_one_entry_without_its_lookalikes(sample_faq):
    found = entry_with(sample_faq, 212)
    assert numbers(found) == GROUP
    assert found.status_label == "Fixed in 4.1.0"
    assert "state" in found.answer.workarounds[0].cautions


def test_a_current_problem_comes_before_one_fixed_years_ago_and_needs_no_workaround(store):
    def problem(number, title):
        people = [comment("Same here.", by=f"user{n}", created_at=day(number)) for n in range(number % 10)]
        return thread(number, title, REPORT, people, state="closed", closed_at=day(number + 1))

    store.save_threads([problem(9, "Add a quiet mode"), problem(802, "Uploads stall at the end")])
    changelog = "## 2.0.0 (2026-03-16)\n\n- Fix uploads that stall (#802)\n\n"
    changelog += "## 1.0.0 (2024-01-12)\n\n- Add a quiet mode (#9)\n"
    store.save_repository(REPO, changelog=changelog)
    found = collect(store, Config()).entries
    assert [(numbers(each), each.is_history) for each in found] == [([802], False), ([9], True)]


def test_a_question_needs_a_second_asker_and_must_not_be_stale(store):
    def question(number, *others):
        answer = comment(SOLUTION, by="ann", association="OWNER", created_at=day(number))
        thanks = comment("That works, thanks!", by="reporter", created_at=day(number))
        joined = [comment("I wondered too.", by=each, created_at=day(number)) for each in others]
        return thread(number, "How do I skip a folder?", REPORT, [answer, thanks, *joined], state="closed")

    store.save_threads([question(1, "bob"), question(4000), question(4001, "bob")])
    assert [numbers(each) for each in collect(store, Config()).entries] == [[4001]]


def test_only_reviewed_entries_are_published_if_the_config_says_so(sample_faq, sample_db):
    lead = entry_with(sample_faq, 212).answer.lead
    curation = Curation(pin=(lead.post,), answers=(OfficialAnswer(ref(128), "Mended."),))
    with open_store(sample_db) as store:
        found = collect(store, Config(curation=curation, faq=FaqSettings(reviewed_only=True)))
    assert ([numbers(each) for each in found.entries], found.pointers) == ([GROUP, [128]], ())


def test_the_curation_sets_a_heading_through_any_report(curated):
    found = curated(headings=(FaqHeading(ref(216), "Plans fail after 4.0"),))
    assert entry_with(found, 212).heading == "Plans fail after 4.0"


def test_every_issue_keeps_an_address_unless_it_is_ignored(curated):
    issues = curated(ignore_issues=(ref(137),)).issues
    assert (ref(128) in issues, ref(137) in issues) == (True, False)


def test_an_issue_with_nothing_to_tell_is_left_out(store):
    store.save_threads([thread(1), thread(2, state="closed"), thread(3, state="closed", milestone="1.2.0")])
    assert collect(store, Config()).entries == ()
    curation = Curation(answers=(OfficialAnswer(Ref(REPO, 2), "Do this."),))
    assert [numbers(each) for each in collect(store, Config(curation=curation)).entries] == [[2]]


def test_an_entry_does_not_send_readers_to_a_private_repository(store):
    moved = comment("Closing in favour of example/secret#5.", by="ann", association="MEMBER")
    store.save_threads([thread(1, body="Error: the disk is on fire", comments=[moved], state="closed")])
    store.save_repository("example/secret", private=True)
    config = Config(curation=Curation(answers=(OfficialAnswer(Ref(REPO, 1), "Cool it."),)))
    assert collect(store, config, [REPO]).entries[0].moved_to is None
    (allowed,) = collect(store, replace(config, allow_private=("example/secret",))).entries
    assert allowed.moved_to == Ref("example/secret", 5)


def test_pin_hide_and_links_only(sample_faq, curated):
    best = entry_with(sample_faq, 212).answer.workarounds[0]
    hidden = entry_with(curated(hide=(CommentRef(best.issue, best.comment_id),)), 212)
    assert best.url not in [each.url for each in hidden.answer.workarounds]
    pinned = entry_with(curated(pin=(CommentRef(ref(214), None),)), 212).answer.workarounds[0]
    assert (pinned.issue, pinned.comment_id) == (ref(214), None)
    assert {
        each.quote for found in curated(links_only=True).entries for each in found.answer.workarounds
    } == {None}


def test_merge_and_split(curated):
    assert {*GROUP, 227} <= set(numbers(entry_with(curated(merge=((ref(212), ref(227)),)), 212)))
    assert 223 not in numbers(entry_with(curated(split=((ref(212), ref(223)),)), 212))


def test_ignored_issues_and_labels_are_left_out(sample_faq, curated):
    assert entry_with(curated(ignore_issues=(ref(212),)), 212) is None
    label = entry_with(sample_faq, 212).home.labels[0]
    remaining = curated(ignore_labels=(label.upper(),)).entries
    assert not [each for found in remaining for each in found.reports if label in each.labels]


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("[Bug]: `plan`  fails", "plan fails"),
        ("Fails with `no such host` again", "Fails with “no such host” again"),
        ("[FR] Feature flags", "Feature flags"),
        ("Bug in the parser", "Bug in the parser"),
        ("[bug]", "example/widgets#1"),
    ],
)
def test_headings_are_plain(title, heading):
    assert entry(1, title).heading == heading


def test_further_workarounds_must_be_sure_or_confirmed():
    found = entry(1, steps={})
    (best,) = found.answer.workarounds
    guess, confirmed = (
        replace(best, comment_id=8, doubts=("unsure",)),
        replace(best, comment_id=9, confirmations=1),
    )
    found = replace(found, answer=replace(found.answer, workarounds=(best, guess, confirmed)))
    assert found.other_workarounds == [confirmed]


@pytest.mark.parametrize(
    "line", ["Rework uploads. This introduces a stall: #1", "Add a note on stalls to the docs (#1)"]
)
def test_a_release_that_only_caused_or_described_a_bug_is_not_its_fix(store, line):
    store.save_threads(
        [thread(1, "Uploads stall at the end", REPORT, [comment("Same here.")], state="closed")]
    )
    store.save_repository(REPO, changelog=f"## 2.0.0 (2024-01-12)\n\n- {line}\n")
    assert collect(store, Config()).entries == ()
