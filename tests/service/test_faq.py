from dataclasses import replace

import pytest

from faq_support import entry
from issuekb.config import CommentRef, CommentSettings, Config, Curation, OfficialAnswer
from issuekb.service.faq import collect
from issuekb.store.database import open_store
from issuekb.threads import Ref
from support import REPO, comment, thread

SAMPLE = "example/terraform-provider-nimbus"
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
    assert found.status.label == "Fixed in 4.1.0"
    assert "state" in found.answer.workarounds[0].cautions


def test_the_most_reported_come_first_then_the_most_recent(sample_faq):
    order = [(len(each.reports), each.latest) for each in sample_faq.entries]
    assert len(set(order)) > 5
    assert order == sorted(order, reverse=True)


def test_an_issue_with_nothing_to_tell_is_left_out(store):
    store.save_threads([thread(1), thread(2, state="closed"), thread(3, state="closed", milestone="1.2.0")])
    assert collect(store, Config()).entries == ()
    curation = Curation(answers=(OfficialAnswer(Ref(REPO, 2), "Do this."),))
    assert [numbers(each) for each in collect(store, Config(curation=curation)).entries] == [[2]]


def test_an_entry_does_not_send_readers_to_a_private_repository(store):
    moved = comment("Closing in favour of example/secret#5.", by="ann", association="MEMBER")
    store.save_threads([thread(1, body="Error: the disk is on fire", comments=[moved], state="closed")])
    store.save_repository("example/secret", private=True)
    assert collect(store, Config(), [REPO]).entries == ()
    (allowed,) = collect(store, Config(allow_private=("example/secret",))).entries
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
    label = entry_with(sample_faq, 212).canonical.labels[0]
    remaining = curated(ignore_labels=(label.upper(),)).entries
    assert not [each for found in remaining for each in found.reports if label in each.labels]


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("[Bug]: `plan`  fails", "plan fails"),
        ("Fails with `no such host` again", "Fails with “no such host” again"),
        ("Bug in the parser", "Bug in the parser"),
        ("[bug]", "example/widgets#1"),
        (f"Token ghp_{'a' * 36} refused", "Token [masked] refused"),
    ],
)
def test_headings_are_plain(title, heading):
    assert entry(1, title).heading == heading


def test_further_workarounds_must_be_sure_or_confirmed():
    found = entry(1, steps={})
    (best,) = found.answer.workarounds
    guess, confirmed = (
        replace(best, comment_id=8, score=0.5),
        replace(best, comment_id=9, score=0.5, confirmations=1),
    )
    found = replace(found, answer=replace(found.answer, workarounds=(best, guess, confirmed)))
    assert found.other_workarounds == [confirmed]


def test_the_status_is_that_of_the_report_which_tracks_the_problem():
    found = entry(1, reports=[2], see_instead=Ref(REPO, 2))
    assert replace(found, canonical=replace(found.canonical, state="closed")).status.key == "open"
