import pytest

from issuekb.judge.trial import TrialCounts, conclude, sample_of

ALONE = TrialCounts(caught=15, answered=2, answered_with_original=2, others_commented=5, others_answered=0)


@pytest.mark.parametrize(
    ("with_judge", "questions", "conclusion"),
    [
        (TrialCounts(37, 38, 32, 15, 7), 50, "gains"),
        (TrialCounts(10, 10, 9, 15, 7), 12, "too-few"),
        (TrialCounts(30, 38, 12, 15, 7), 50, "wrong"),
        (TrialCounts(37, 50, 32, 50, 45), 50, "too-eager"),
        (TrialCounts(0, 0, 0, 0, 0), 50, "no-gain"),
    ],
)
def test_each_kind_of_weak_model_is_found_out(with_judge, questions, conclusion):
    assert conclude(ALONE, with_judge, questions, others=50) == conclusion


def test_a_sample_is_half_known_duplicates_as_far_as_they_go():
    questions = dict.fromkeys([3, 5, 8], frozenset({1}))
    small, large = (sample_of(range(1, 30), questions, size) for size in (4, 20))
    assert [len(questions.keys() & each) for each in (small, large)] == [2, 3]
    assert (large[:4], len(set(large))) == (small, 20)
