from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.boilerplate import Boilerplate, learn
from issuekb.reading.prose import writing
from issuekb.reading.terms import phrases, words
from support import day, thread

NOTE = "Please vote with a reaction instead of commenting."


def test_furniture_goes_and_pasted_text_is_set_apart():
    body = (
        "### What happened\n<!-- tell us\nall -->\n- [x] I searched\nIt broke, see https://example.com/a/b\n"
        '```sh\n# a comment\n\x1b[31mred\x1b[0m\n```\nname = "x"\n_No response_'
    )
    found = writing(body)
    assert found.prose == "It broke, see example.com"
    assert found.pasted == '# a comment\nred\nname = "x"'


def test_a_reply_can_drop_what_it_quotes():
    assert writing("> theirs\nmine", keep_quotes=False).prose == "mine"


def test_a_line_is_boilerplate_from_its_third_reporter_on():
    since = learn(thread(n, body=f"{NOTE}\nreport {n}", by=f"example-{n}") for n in range(1, 6))
    assert since == {NOTE.lower(): day(3)}
    assert writing(NOTE, Boilerplate(since, day(2))).prose == NOTE
    assert writing(NOTE, Boilerplate(since, day(3))).prose == ""


def test_errors_resources_and_one_persons_habits_are_never_boilerplate():
    evidence = "Error: missing expected [\n* nimbus_database_account"
    assert learn(thread(n, body=evidence, by=f"example-{n}") for n in range(1, 9)) == {}
    assert learn(thread(n, body=NOTE) for n in range(1, 9)) == {}


def test_words_meet_across_endings_and_identifiers():
    assert words("installing packages") == words("The package is installed")[::-1]
    assert words("ip_range_filter") == ["ip_range_filter", *words("ip range filter")]
    assert words("at 0x7ffe12 in 9f8e7d6c5b") == []
    assert words("无法安装") == ["无法", "法安", "安装"]
    assert phrases("locked the cache file") == ["lock cach", "cach file"]


@given(st.lists(st.sampled_from(["```", "<!--", "-->", "\n", "![", "](", "a_B", "é", " ", "https://", "#"])))
def test_any_text_can_be_read(pieces):
    text = "".join(pieces)
    found = writing(text)
    assert len(found.prose) + len(found.pasted) <= len(text)
    assert all(word and word == word.lower() for word in words(text))


def test_a_title_that_people_repeat_for_months_is_a_placeholder_but_a_floods_is_not():
    def is_placeholder(days):
        since = learn(thread(each, "Add a title", by=f"user-{each}") for each in days)
        return Boilerplate(since, "2030").has_title("Add a title")

    assert is_placeholder([1, 20, 40, 60])
    assert not is_placeholder([1, 2, 3, 4])
