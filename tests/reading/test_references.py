import pytest

from issuekb.reading.references import references
from support import REPO


def test_every_spelling_once_and_in_order():
    text = "#1, GH-2, a/b#3, https://git.example.com/c/d/pull/4/files, #1 and [#9](https://x.io/e/f/issues/5)"
    assert [ref.short(REPO) for ref in references(text, REPO)] == ["#1", "#2", "a/b#3", "c/d#4", "e/f#5"]


@pytest.mark.parametrize(
    "text",
    ["```\n#1\n```", "`#1`", "#3 0x7f in main", 'Step #11 - "a"', "&#39;", "#12ab", "<!-- #1 -->", "a#1"],
)
def test_not_references(text):
    assert references(text, REPO) == ()
