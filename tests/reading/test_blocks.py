from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.blocks import READ_CHARACTERS, blocks, sentences

FRAGMENTS = [
    "```",
    "~~~",
    "\n",
    "\n\n",
    "> ",
    "- ",
    "    ",
    "a = {",
    "}",
    "Error: x",
    "Some words. ",
    "`",
    "│",
]


def kinds(text):
    return [block.kind for block in blocks(text)]


def test_markdown_blocks():
    text = "> theirs\nmine\n\n1. one\n   ```\n   x\n   ```\n2. two\n\n```hcl\na = 1\n\nb = 2\n```"
    assert kinds(text) == ["quote", "prose", "list", "code"]


def test_pasted_code_is_one_block_and_gets_a_fence():
    _, code, after = blocks("Like this:\nrule {\n  port = 1\n}\n\nother = 2\nThat is all.")
    assert code.markdown == "```\nrule {\n  port = 1\n}\n\nother = 2\n```"
    assert after.kind == "prose"


def test_a_sentence_that_starts_like_a_command_is_prose():
    assert kinds("terraform plan is slow with this\n\nterraform plan -out=a") == ["prose", "code"]


def test_logs_are_not_code():
    assert kinds("```\nError: no\n```\n\n│ Error: no\n│ more") == ["log", "log"]
    assert kinds("```\n$ tool add\none\ntwo\nthree\nfour\nerror: no\n```") == ["log"]


def test_mail_history_and_hidden_text_are_dropped():
    text = "Yes.<!-- run this -->\r\n\r\nOn Monday, A <a@example.com> wrote:\r\nold words"
    assert [block.text for block in blocks(text)] == ["Yes."]


def test_a_block_is_never_cut_short():
    assert kinds("Run:\n\n```\n" + "x\n" * READ_CHARACTERS + "```") == ["prose"]


def test_sentences_keep_inline_code_whole():
    text = "Run `a. B` first, e.g. now. Then stop."
    assert [text[slice(*span)] for span in sentences(text)] == ["Run `a. B` first, e.g. now.", "Then stop."]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text("ab {[\n", max_size=5), max_size=30).map("".join))
def test_every_line_is_verbatim(text):
    assert all(line in text for block in blocks(text) for line in block.text.split("\n"))
    assert " ".join(text[slice(*span)] for span in sentences(text)).split() == text.split()
