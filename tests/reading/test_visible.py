import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.markdown import standing
from issuekb.reading.visible import as_printed
from issuekb.reading.withdrawn import without_struck


@pytest.mark.parametrize(
    "written",
    [
        *(f"cu{each}rl -s" for each in "\u200b\u200d\u00ad\u2060\ufeff\ufe0f\u034f\u3164\U000e0041\x07"),
        "cu\x1b[0mrl -s",
        "&#99;url&nbsp;-s",
        "cu&ZeroWidthSpace;rl \\-s",
        "c**ur**l -s",
        "cu`rl` -s",
        "cu~~x~~rl -s",
        "cu<!-- x -->r<b>l</b> -s",
        "ｃｕｒｌ\u2003-𝐬",
        "```sh\ncu\u200brl -s\n```",
        "> - curl -s",
    ],
)
def test_every_disguise_prints_the_same(written):
    assert as_printed(written) == "curl -s"


def test_code_is_printed_as_typed():
    assert as_printed("`&#99; *a* \\- ~~b~~`") == "&#99; *a* \\- ~~b~~"


def test_an_address_follows_its_paragraph():
    assert as_printed("cu[rl](https://example.com) -s") == "curl -s (https://example.com)"


@pytest.mark.parametrize(
    "written",
    ["[a]: /b 'word'", "[a]: /b\n[a]: /word", "[a](/b 'word')", "```sh word\na\n```", "a|b\n-|-\nc|d|word"],
)
def test_what_only_a_terminal_shows_is_printed(written):
    assert "word" in as_printed(written)


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("Set ~~a~~ b.", "Set b."),
        ("Set ~a~ b.", "Set b."),
        ("~~Run `a`\r\nand `b`.~~ Run `c`.", "Run `c`."),
        ("~~`a ~~ b`~~c", "c"),
        ("<DEL>a</DEL>b<s class='x'>c</s>d<strike>e</strike>", "bd"),
        ("<del>a<s>b</s>c</del>d", "d"),
        ("<del>\n\nRun:\n\n```\na\n```\n\n</del>\nNo.", "\nNo."),
        ("~~Run:\n\n```\na\n```\n\nIt works.~~\n\nNo.", "\n\nNo."),
        ("- ~~a~~\n- b", "- \n- b"),
        ("Yes. <del>Run a.\n\nThen b.", "Yes. "),
        ("a " * 20_000 + "~~b~~\n```\n~~c~~\n```", "a " * 20_000 + "\n```\n~~c~~\n```"),
    ],
    ids=range(11),
)
def test_struck_text_is_dropped(written, left):
    assert without_struck(written) == left


@pytest.mark.parametrize(
    "written",
    [
        "`~~a~~` and ``<del>`</del>``",
        "```\n~~a~~ <s>b</s>\n```",
        "~~~\na ~b~\n~~~",
        "Run:\n\n    a ~~b~~",
        "1. Run:\n\n   ```\n   ~~a~~\n   ```",
        "cp ~/a ~/b",
        "PATH=~/a:~/b",
        "git diff HEAD~1..HEAD~2",
        "It takes ~5s, not ~10s.",
        'version = "~> 3.1" or "~> 4.0"',
        "\\~\\~a\\~\\~",
        "a ~~b\n\nc~~ d",
        "error\r\n^~~~~ here ~~~~",
    ],
)
def test_other_tildes_stay(written):
    assert without_struck(written) == written


def test_a_placeholder_is_not_a_tag():
    assert standing("cp <p> <your-id>") == "cp <p> <your-id>"


@given(
    st.lists(st.sampled_from(["~", "~~", "<del>", "</del>", "<s>", " ", "\n", "a"]), max_size=20).map("".join)
)
def test_a_code_block_is_never_touched(code):
    block = f"```\n{code}\n```"
    assert without_struck(f"~~a~~\n\n{block}") == f"\n\n{block}"
