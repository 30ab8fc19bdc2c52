"""No text stops a renderer, and each shows only what `as_printed` showed to the checks."""

import random
import re
from html import unescape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from issuekb.reading.visible import as_printed, simplified
from issuekb.render.markup import to_html, to_text
from issuekb.render.plain import one_line
from issuekb.render.quoting import code, label, quote
from issuekb.render.terminal.screen import Terminal
from support import thread

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKS = [
    *"*_`~[]()<>|\\#&!\n\t\r \x00\x1b\u200b\u202e\ud800\u0301",
    *(
        "**",
        "~~",
        "> ",
        "- ",
        "1. ",
        "\n\n",
        "```",
        "    ",
        "![",
        "](",
        "](a)",
        "\n-|-\n",
        "\n===\n",
        "[a]: b\n",
    ),
    *(
        "<del>",
        "</s>",
        "<!--",
        "-->",
        "<b>",
        "</b>",
        "<br>",
        "&#0;",
        "&#xD800;",
        "&#10;",
        "http://[",
        "#1",
        "\x1b[",
    ),
]
DEEP = {
    "bold": "*" * 700 + "kept" + "*" * 700,
    "italic": "*a _a " * 700 + "kept" + " a_ a*" * 700,
    "quotations": ">" * 700 + " kept",
    "lists": "- " * 700 + "kept",
    "indented lists": "".join("  " * depth + "- a\n" for depth in range(60)) + "  " * 60 + "- kept",
    "brackets": "[" * 700 + "kept" + "]" * 700,
    "images": "![" * 300 + "a" + "](a)" * 300 + " kept",
    "cells": "|a" * 300 + "\n" + "|-" * 300 + "\n" + "a\n" * 300 + "\nkept",
    "definitions": f"[a]: https://example.com/{'a' * 5000}\n\n" + "[a] " * 2000 + "kept",
    "length": "a *b* " * 10_000 + "kept",
}


def shown(markdown, capsys):
    """By the comment or the Markdown FAQ, the FAQ's page, its search and a terminal."""
    Terminal().quote(markdown)
    pages = GITHUB.render(quote(markdown)), to_html(markdown, thread(1))
    return [
        *(unescape(re.sub("<[^>]*>", "", each)) for each in pages),
        to_text(markdown),
        capsys.readouterr().out,
    ]


@pytest.mark.parametrize("name", DEEP)
def test_deep_text_is_shown_whole_and_no_larger(name, capsys):
    for text in (*shown(DEEP[name], capsys), as_printed(DEEP[name])):
        assert "kept" in text
        assert len(text) < 3 * len(DEEP[name])


@pytest.mark.parametrize("seed", range(40))
def test_repeated_marks_give_text_that_can_be_saved(seed, capsys):
    draw = random.Random(seed)
    opening, closing = ("".join(draw.choices(MARKS, k=draw.randint(1, 3))) for _ in range(2))
    text = opening * 400 + "a" + closing * 400
    for each in (*shown(text, capsys), label(text), code(text), one_line(text)):
        assert not re.search("[\x00\x1b\u202e\ud800-\udfff]", each)


@pytest.mark.parametrize(
    "struck", ["~~gone~~", "~gone~", "<del>gone\n\n```\ngone\n```\n</del>", "~~gone\ngone~~"]
)
def test_struck_text_is_shown_nowhere(struck, capsys):
    for text in shown(f"Set {struck} kept.", capsys):
        assert "gone" not in text
        assert "kept" in text


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*MARKS, *["cu", "rl", "&#99;u", "ｃu"] * 6]), max_size=14).map("".join))
def test_no_renderer_spells_a_word_that_the_checks_did_not_see(capsys, text):
    if any("curl" in simplified(each) for each in shown(text, capsys)):
        assert "curl" in as_printed(text) or "curl" in simplified(text)
