from itertools import islice

import pytest

from issuekb.cleanup.listing import closables
from issuekb.config import Config, Curation
from issuekb.matching.groups import Grouping
from issuekb.review.calibration import calibrate
from issuekb.review.options import options
from issuekb.review.print_calibration import calibration_lines
from issuekb.review.questions import open_questions
from issuekb.store.database import open_store
from issuekb.store.edges import BestMatch, EdgeTable
from issuekb.threads import Ref
from support import REPO, comment, index, thread

# Each issue is matched with one of its own. Low confidences are the most common, as on any tracker.
BANDS = {0.25: range(101, 141), 0.4: range(141, 161), 0.6: range(161, 171), 0.9: range(171, 176)}


@pytest.fixture(scope="module")
def matched(tmp_path_factory):
    confidences = {number: confidence for confidence, numbers in BANDS.items() for number in numbers}
    marked = {"state": "closed", "state_reason": "duplicate", "duplicate_of": Ref(REPO, 70)}
    with open_store(tmp_path_factory.mktemp("matched") / "matched.db", create=True) as store:
        newer = (thread(number, **(marked if number == 170 else {})) for number in confidences)
        index(store, *(thread(number - 100) for number in confidences), *newer)
        table = EdgeTable(store)
        table.discard_matches()
        table.save_matches(REPO, [BestMatch(n, 0, n - 100, each) for n, each in confidences.items()])
        yield store


def pairs(*numbers):
    return tuple((Ref(REPO, number), Ref(REPO, number - 100)) for number in numbers)


def asked(store, **curation):
    return open_questions(store, Config(curation=Curation(**curation)), REPO, ["pairs"])


def test_the_bands_take_turns_also_after_a_stop(matched):
    assert [each.confidence for each in islice(asked(matched), 8)] == [0.9, 0.6, 0.4, 0.25] * 2
    assert next(asked(matched, merge=pairs(175), split=pairs(169))).confidence == 0.4


def test_what_is_marked_decided_or_follows_from_decisions_is_not_asked(matched):
    through_another = ((Ref(REPO, 1), Ref(REPO, 2)), *pairs(102))
    left = asked(
        matched, merge=through_another, related=((Ref(REPO, 101), Ref(REPO, 102)),), split=pairs(103)
    )

    everything = {number for numbers in BANDS.values() for number in numbers}
    assert everything - {each.thread.number for each in left} == {101, 102, 103, 170}


def test_each_bands_decisions_stand_for_that_band_alone(matched):
    curation = Curation(
        merge=pairs(101, *range(141, 145), *range(161, 170), *range(171, 176)),
        related=pairs(102, 103, 104),
        split=pairs(*range(105, 109), *range(145, 149)),
    )
    config = Config(curation=curation)
    found = calibrate(matched, config, REPO)

    lowest, *_, highest = found.links
    # Pooling the 30 decisions would give 19 of 30.
    assert lowest.same.share == pytest.approx((40 / 8 + 20 / 2 + 10 + 5) / 75, abs=0.001)
    assert lowest.worth_a_link.share == pytest.approx((40 / 2 + 20 / 2 + 10 + 5) / 75, abs=0.001)
    assert lowest.same.low < lowest.same.share < lowest.same.high - 0.1
    assert (highest.same.low, highest.same.high) == (1, 1)
    assert "0.50 to 0.75       10       1        9" in "\n".join(
        calibration_lines(found, config.comment.thresholds)
    )


def test_too_few_decisions_give_no_figure(matched):
    few = calibrate(matched, Config(curation=Curation(merge=pairs(171, 172))), REPO)
    lopsided = calibrate(matched, Config(curation=Curation(merge=pairs(*range(141, 176)))), REPO)

    assert (few.needed, few.links) == (28, ())
    assert [each.same is None for each in lopsided.links] == [True, False, False, False]


def test_a_lone_report_is_asked_about_once_others_have_joined_it(store):
    step = "As a workaround, set `retries = 0` in the config file. That avoids the crash."
    said = [comment(step, by="owner", association="OWNER"), comment("That worked, thanks!", by="ana")]
    joined = thread(1, "Crash on start", "It crashes.", [*said, comment("Same here.", by="bo")])
    index(store, joined, thread(2, "Uploads hang", "No progress.", [comment(step, association="OWNER")]))

    (question,) = open_questions(store, Config(), REPO, ["answers"])

    assert (question.thread.number, question.choices[0].comment_id) == (1, said[0].id)


def test_a_duplicate_that_is_kept_open_is_grouped_and_leaves_the_clean_up_list(sample_db):
    with open_store(sample_db) as store:
        name = store.repositories()[0].name
        question = next(
            each for each in open_questions(store, Config(), name, ["cleanup"]) if each.settles_pair
        )
        config = Config(curation=next(each.saves for each in options(question) if each.key == "k"))
        grouping = Grouping(store, config)

        assert question.closable.original.number in grouping.of(question.thread.ref).issues
        assert question.thread not in [each.thread for each in closables(store, config, grouping, name)]
        asked_again = open_questions(store, config, name, ["pairs", "cleanup"])
        assert question.thread not in [each.thread for each in asked_again]


def test_a_closed_report_and_a_problem_with_a_pin_on_github_are_not_asked_about(store):
    pinned = comment("Set `retries = 0` in the config file.", pinned=True)
    closed = thread(3, "Typo in the guide", state="closed")
    index(store, thread(1, "Crash on start", comments=[pinned]), thread(2, "Add a theme"), closed, thread(4))
    EdgeTable(store).save_matches(
        REPO, [BestMatch(2, 0, 1, 0.9), BestMatch(3, 0, 1, 0.5), BestMatch(4, 0, 1, 0.5)]
    )

    assert [
        (each.topic, each.thread.number)
        for each in open_questions(store, Config(), REPO, ["answers", "pairs"])
    ] == [("pairs", 4)]
