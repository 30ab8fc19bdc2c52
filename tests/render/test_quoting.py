"""What is written is parsed again, with HTML, tables and strikethrough on, as GitHub would."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from issuekb.render import quoting

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
ALLOWED = {"blockquote", "p", "ul", "ol", "li", "pre", "code", "em", "strong", "a", "hr"}
ALLOWED |= {"table", "thead", "tbody", "tr", "th", "td"}
ACTS = re.compile(r"@\w|#\d|gh-\d|://|www\.\w|\$|:\w+:", re.I)
FRAGMENTS = [
    *"`*_[]()<>!\\|~#@$&-+=:/ \t\r\n\x1b\u202e\u200b\xa0",
    *("```", "````", "~~~", "\n\n", "\n```\n", "```mermaid\n", "    ", "> ", "- ", "1. ", "**", "\n---\n"),
    *("@octocat", "@org/team", "#12", "GH-12", "o/r#12", "12", "word", "&#64;", "&num;", "&#10;", "&#96;"),
    *("Duplicate of #1", "duplicate", " of ", "\n/close", "- [ ] ", "[!NOTE]", "[^1]", ":tada:", "$x$"),
    *("https://github.com/o/r/issues/1", "https://example.com/a", "www.example.com", "](", "\n[x]: /a\n"),
    *("![i](https://example.com/i.png)", "[x](https://github.com/o/r/pull/2)", "[x](javascript:alert(1))"),
    *("<img src=x>", "</details>", "</code>", "</pre>", "<!--", "-->", "a|b\n-|-\n", "\n:-:\n"),
    *("# ", "\n===\n", "|a|b|\n|-|-|\n|", "`a|@b`", "\\|", "~~", "<del>", "<br>", "<code>", "<pre>"),
]
hostile = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


class Page(HTMLParser):
    """Rendered Markdown. GitHub looks for mentions and references in `prose`: outside code and links."""

    def __init__(self, markdown):
        super().__init__()
        self.open, self.tags, self.links, self.prose, self.code, self.text = [], [], [], [], [], ""
        self.html = GITHUB.render(markdown)
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        self.open.append(tag)
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name == "href"]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data
        if "code" in self.open:
            self.code.append(data)
        elif "a" not in self.open:
            self.prose.append(data)


@settings(max_examples=600)
@given(hostile)
def test_nothing_in_a_quote_takes_effect(text):
    written = quoting.quote(text)
    page = Page(f"{written}\n\nafter")
    assert set(page.tags) <= ALLOWED
    assert page.html.endswith("</blockquote>\n<p>after</p>\n" if written else "<p>after</p>\n")
    assert not [each for each in page.prose if ACTS.search(each)]
    assert all(re.match("https?://", each) for each in page.links)
    assert not [each for each in page.links if re.search("/(issues|pull)/", unquote(each))]
    assert all(line.startswith(">") for line in written.splitlines())
    assert not re.search("duplicate[ \t\xa0]+of", written, re.I)
    assert "language-mermaid" not in page.html


@settings(max_examples=300)
@given(hostile)
def test_a_title_stays_the_whole_label_of_one_link(text):
    page = Page(f"**[#1 {quoting.label(text)}](https://example.com/1)** after")
    assert page.links == ["https://example.com/1"]
    assert set(page.tags) <= {"p", "strong", "a", "code"}
    assert "".join(page.prose).strip() == "after"
    words = re.sub("[\x1b\u202e\u200b`]", "", text).split()
    assert page.text.replace("`", "").split() == ["#1", *words, "after"]


@settings(max_examples=300)
@given(hostile.map(lambda text: "x" + re.sub("[\r\x1b\u202e\u200b]", "", text)))
def test_code_copies_exactly(commands):
    fence = "`" * 200
    assert Page(quoting.quote(f"{fence}sh\n{commands}\n{fence}")).code == [f"{commands}\n"]
    assert Page(f"a {quoting.code(commands)} b").code == [" ".join(commands.split())]


@pytest.mark.parametrize(
    "command",
    [
        "terraform import 'aws_iam_role.a[\"x\"]' arn:aws:iam::1:role/<your-role>",
        "npm install left-pad@1.3.0 && echo $HOME > ~/out_file | tee C:\\temp",
        "pip install git+https://example.com/a.git@main#egg=a",
    ],
)
def test_a_command_in_prose_reads_the_same(command):
    assert Page(quoting.quote(f"Run {command}")).text.strip() == f"Run {command}"


def test_ordinary_steps_keep_their_shape():
    steps = (
        "Do **not** apply yet.\n\n1. Run `a b`\n2. Set my_flag:\n\n   ```hcl\n   a = 1\n\n   b = 2\n   ```"
    )
    assert quoting.quote(steps) == "\n".join(f"> {line}".rstrip() for line in steps.split("\n"))


def test_a_label_cannot_disguise_an_address():
    written = quoting.quote("See [the docs](https://example.com/other).")
    assert written == "> See the docs (<https://example.com/other>)."


def test_only_github_com_has_addresses_without_a_backlink():
    assert quoting.without_backlink("https://github.com/o/r/1") == "https://redirect.github.com/o/r/1"
    assert quoting.without_backlink("https://git.example.com/o/r/1") == "https://git.example.com/o/r/1"


def test_a_changelog_link_becomes_its_number():
    assert quoting.quote("a fix ([#12](https://github.com/o/r/pull/12))") == "> a fix (`#12`)"


@pytest.mark.parametrize(
    ("written", "quoted"),
    [
        ("## The **cause**\nIt is `a`.", "**The cause**\n\nIt is `a`."),
        ("> [!NOTE]\n> Back it up.", "> Note:\n> Back it up."),
        ("Set ~~`a`~~ `b`.<!-- and c -->", "Set `b`."),
        ("<details><summary>Steps</summary>\n\nPress <kbd>F5</kbd>.\n</details>", "Steps\n\nPress F5."),
        ('<img width="9" src="https://example.com/a.png">', "(image)"),
        (
            "Flag|Since\n-|-\n`-a`|1.2\n`b\\|c`|",
            "| Flag | Since |\n| --- | --- |\n| `-a` | 1.2 |\n| <code>b&#124;c</code> |  |",
        ),
        ("- one\n  - two\n- three", "- one\n\n  - two\n- three"),
        ("*" * 700 + "a" + "*" * 700, "**a**"),
    ],
)
def test_a_whole_comment_reads_as_it_did(written, quoted):
    assert quoting.quote(written) == "\n".join(f"> {line}".rstrip() for line in quoted.split("\n"))
