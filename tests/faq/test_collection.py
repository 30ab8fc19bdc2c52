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
from issuekb.faq.cards import card
from issuekb.faq.collection import collect
from issuekb.faq.search_data import findable
from issuekb.store.database import open_store
from issuekb.threads import Author, Ref
from support import REPO, comment, day, index, thread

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


def met(number, title, people, *comments, **fields):
    joined = [comment("Same here.", by=f"user{n}", created_at=day(number)) for n in range(people - 1)]
    return thread(number, title, REPORT, [*comments, *joined], **fields)


def test_a_fixed_problem_stays_while_people_still_report_it(store):
    repeat = comment("Duplicate of #8", by="ann", association="OWNER", created_at=day(900))
    fixed = [(8, "Folders are skipped"), (9, "Add a quiet mode"), (802, "Uploads stall at the end")]
    index(
        store,
        *(met(number, title, 5, state="closed", closed_at=day(number + 1)) for number, title in fixed),
        thread(900, "My folder is missing", "It is gone.", [repeat], state="closed"),
    )
    changelog = "## 2.0.0 (2026-03-16)\n\n- Fix uploads that stall (#802)\n\n"
    changelog += "## 1.0.0 (2024-01-12)\n\n- Add a quiet mode (#9)\n- Fix skipped folders (#8)\n"
    store.save_repository(REPO, changelog=changelog)
    found = collect(store, Config())
    assert {each.heading for each in found.entries} == {"Folders are skipped", "Uploads stall at the end"}
    assert [numbers(each) for each in found.links] == [[9]]


def test_an_open_problem_needs_no_answer_and_a_closed_one_needs_something_to_tell(store):
    store.save_threads([met(1, "Stalls", 4), met(2, "Skips", 4, state="closed"), met(3, "Typo", 1)])
    found = collect(store, Config())
    assert [[numbers(each) for each in some] for some in (found.entries, found.links)] == [[[1]], [[2]]]


def test_reports_that_a_maintainer_links_count_and_are_searched(store):
    def sent(number, title):
        reply = comment("This looks related to #1.", by="ann", association="OWNER", created_at=day(number))
        return thread(number, title, title, [reply], author=Author(f"user{number}"))

    index(store, thread(1, "Stalls", REPORT), sent(2, "The spinner never stops"), sent(3, "Frozen bar"))
    found = entry_with(collect(store, Config()), 1)
    assert found.reports_sentence == "Maintainers have linked 2 other people’s reports to it."
    assert "Frozen bar" in findable(found, card(found)).reports


def test_an_answered_question_goes_when_nobody_has_asked_it_for_years(store):
    def question(number):
        answer = comment(SOLUTION, by="ann", association="OWNER", created_at=day(number))
        thanks = comment("That works, thanks!", by="reporter", created_at=day(number))
        return met(number, "How do I skip a folder?", 2, answer, thanks, state="closed")

    store.save_threads([question(1), question(4001)])
    assert [numbers(each) for each in collect(store, Config()).entries] == [[4001]]


def test_only_reviewed_entries_are_published_if_the_config_says_so(sample_faq, sample_db):
    lead = entry_with(sample_faq, 212).answer.lead
    curation = Curation(pin=(lead.post,), answers=(OfficialAnswer(ref(128), "Mended."),))
    with open_store(sample_db) as store:
        found = collect(store, Config(curation=curation, faq=FaqSettings(reviewed_only=True)))
    assert ([numbers(each) for each in found.entries], found.links) == ([GROUP, [128]], ())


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


def test_a_wish_needs_more_people_than_a_fault_and_a_question_needs_another_report(store):
    titles = [("Uploads fail", 2), ("Add a quiet mode", 2), ("Add a dark mode", 5), ("How do I skip it?", 5)]
    store.save_threads([met(number, *each) for number, each in enumerate(titles, 1)])
    assert {each.heading: each.status_sentence for each in collect(store, Config()).entries} == {
        "Uploads fail": "This is known, and still open.",
        "Add a dark mode": "This has been asked for, and the request is still open.",
    }
