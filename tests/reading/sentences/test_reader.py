import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.sentences.phrases import PHRASES
from issuekb.reading.sentences.reader import MOST_SENTENCES, read_comment, read_sentence
from issuekb.reading.sentences.records import Mood, Says
from issuekb.threads import Ref
from support import REPO

STATEMENTS = {
    Says.FIXED: "this was fixed in 2.4.0",
    Says.WORKED: "the workaround did the trick",
    Says.FAILED: "it still fails",
    Says.WARNS: "this is dangerous",
    Says.TAKES_BACK: "that flag was removed",
    Says.PLANS: "we should add a flag",
    Says.SAME_AS: "this is a duplicate of #12",
    Says.THANKS: "we thank them",
    Says.INTENDED: "this is by design",
    Says.UPSTREAM: "this is an upstream bug",
    Says.CLOSE: "this can be closed",
    Says.KEEP_OPEN: "we can keep this open",
}
FRAMES = {
    Mood.ASSERTED: ["{}.", "I was not sure at first. Yes, {}."],
    Mood.DOUBTED: ["I doubt {}.", "Maybe {}.", "I'm not sure {}."],
    Mood.ASKED: ["Do you mean {}?", "So {}, right?"],
    Mood.DENIED: ["I don't think {}."],
}


def moods(text, says):
    return {claim.mood for each in read_comment(text, REPO) for claim in each.claims if claim.says == says}


@pytest.mark.parametrize("mood", Mood)
@pytest.mark.parametrize("says", Says)
def test_each_kind_of_claim_in_each_mood(says, mood):
    for frame in FRAMES[mood]:
        assert moods(frame.format(STATEMENTS[says]), says) == {mood}


@pytest.mark.parametrize("says", Says)
def test_the_examples_beside_the_phrases_are_true(says):
    def finds(example):
        return bool(moods(example.replace("§0", "#12"), says))

    comments = "\n".join(re.findall(r"(?:^|\s)# (.*)", PHRASES[says].pattern))
    examples = re.findall(r'"([^"]+)"', comments)
    assert examples
    assert [each for each in examples if not finds(each)] == []
    assert [each for each in re.findall(r"but not: (.+)", comments) if finds(each)] == []


@pytest.mark.parametrize(
    ("text", "asserted"),
    [
        ("Thanks, I removed it and that worked.", {Says.THANKS, Says.WORKED}),
        ("That flag was removed again.", {Says.TAKES_BACK}),
        ("It's not done that way currently.", set()),
        ("It worked at first.", {Says.FAILED}),
        ("That should work for us.", set()),
        ("If you value your data, don't run this.", {Says.WARNS}),
        ("If so, this is a duplicate of #12.", set()),
        ("I wasn't expecting that, but this is fixed in 2.4.0.", {Says.FIXED}),
    ],
)
def test_all_that_a_sentence_asserts(text, asserted):
    assert {claim.says for claim in read_sentence(text, REPO).asserted(*Says)} == asserted


@pytest.mark.parametrize("frame", ["> {}", "```\n{}\n```", "`{}`", "~~{}~~", 'The post says "{}".'])
def test_only_the_writers_own_standing_words_count(frame):
    assert moods(frame.format(STATEMENTS[Says.FIXED]), Says.FIXED) == set()


def test_sentences_keep_their_words_and_their_references():
    first, second, item = read_comment("Run `a. B` first. See #3, e.g. the end.\n\n- Is it slow?", REPO)
    assert (first.text, first.plain) == ("Run `a. B` first.", "run CODE first.")
    assert (second.refs, second.asks, item.asks) == ((Ref(REPO, 3),), False, True)


def test_a_long_text_is_read_only_so_far():
    assert len(read_comment("It hangs. " * 1000, REPO)) == MOST_SENTENCES


@given(st.lists(st.sampled_from([*STATEMENTS.values(), "§3", "`", ". ", "\n"]) | st.text(max_size=4)))
def test_every_claim_lies_in_its_sentence(pieces):
    for each in read_comment(" ".join(pieces), REPO):
        assert all(0 <= claim.start <= claim.end <= len(each.plain) for claim in each.claims)
