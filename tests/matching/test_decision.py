import pytest

from issuekb.config import CommentSettings, Config, Thresholds
from issuekb.matching.decision import decide, level
from issuekb.matching.evidence import Evidence as E
from issuekb.matching.matches import Match
from issuekb.threads import Ref

USUAL = Thresholds(links=0.3, answer=0.7)


@pytest.mark.parametrize(
    ("confidence", "evidence", "expected"),
    [
        (0.29, [], "silence"),
        (0.3, [], "links"),
        (0.69, [], "links"),
        (0.7, [], "answer"),
        (0.0, [E.SAME_ERROR], "answer"),
        (0.0, [E.SAME_CHANGE], "answer"),
        (0.0, [E.NEAR_COPY], "answer"),
        (0.0, [E.ERROR_ELSEWHERE], "links"),
        (0.0, [E.SIMILAR_SYMPTOM], "links"),
        (0.9, [E.OTHER_RESOURCE, E.ERROR_ELSEWHERE], "links"),
        (0.5, [E.OTHER_RESOURCE], "silence"),
        (0.9, [E.OTHER_SUBJECT], "links"),
        (0.9, [E.OTHER_INTENT], "links"),
        (0.0, [E.NEAR_COPY, E.OTHER_SUBJECT], "links"),
        (0.0, [E.SAME_ERROR, E.OTHER_INTENT], "answer"),
        (0.9, [E.NAMED, E.SAME_ERROR], "answer"),
        (0.9, [E.NAMED], "silence"),
        (0.9, [E.NEAR_COPY, E.SAYS_LITTLE], "silence"),
        (0.5, [E.NAMED], "silence"),
        (0.9, [E.SAME_ERROR, E.NAMED, E.FOLLOW_UP], "silence"),
    ],
)
def test_the_level(confidence, evidence, expected):
    assert level(confidence, set(evidence), USUAL) == expected


@pytest.mark.parametrize("threshold", [0.81, 0.86, 1])
def test_no_threshold_switches_a_rule_off(threshold):
    strict = Thresholds(threshold, threshold)
    assert [level(0, {each}, strict) for each in (E.SAME_ERROR, E.ERROR_ELSEWHERE)] == ["answer", "links"]


def candidates(*weighed):
    return [Match(Ref("a/b", n), c, evidence=frozenset(e)) for n, (c, *e) in enumerate(weighed, 1)]


def test_a_rule_leads_from_fourth_place_and_each_link_earns_its_own():
    decision = decide(candidates([0.2], [0.4], [0.1], [0.05, E.SAME_ERROR]), USUAL)
    assert decision.level == "answer"
    assert [(each.ref.number, each.tier) for each in decision.shown] == [(4, "likely"), (2, "related")]


def test_at_most_three_links_are_shown():
    decision = decide(candidates(*[[0.4]] * 5), USUAL)
    assert (decision.level, len(decision.shown)) == ("links", 3)


def test_an_answer_by_a_lowered_threshold_is_not_called_likely():
    decision = decide(candidates([0.5]), Thresholds(0.5, 0.5))
    assert (decision.level, decision.shown[0].tier) == ("answer", "related")


@pytest.mark.parametrize(
    ("threshold", "answer_threshold", "expected"),
    [
        (None, None, Thresholds()),
        (Thresholds.links, None, Thresholds()),
        (0.9, None, Thresholds(links=0.9)),
        (0, None, Thresholds(links=0)),
        (0.2, 0.9, Thresholds(0.2, 0.9)),
        (None, 0.9, Thresholds(answer=0.9)),
    ],
)
def test_threshold_is_for_links_only(threshold, answer_threshold, expected):
    assert CommentSettings(threshold, answer_threshold).thresholds == expected
    assert Config().with_thresholds(threshold, answer_threshold).comment.thresholds == expected


def test_a_link_across_resources_never_needs_less_than_another_link():
    assert level(0.8, {E.OTHER_RESOURCE}, Thresholds(links=0.9)) == "silence"
