from html import unescape
from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st

from faq_support import HOSTILE
from issuekb.render.markup import LANGUAGES, issue_address, to_html, to_text
from issuekb.threads import Ref
from support import thread

HOME = thread(1)
PIECES = [*HOSTILE.split(), *"\n`[)<>*|", "\n\n", "```", "](", "![", "# ", "- ", "http://[", "//x", "[a]: "]


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.text = [], ""
        self.feed(str(html))

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def links(markdown):
    return [attributes.get("href") for tag, attributes in Tags(to_html(markdown, HOME)).found if tag == "a"]


def test_links_work_away_from_github():
    assert links("See #12, https://example.org/a_b. Or [this](../pull/3), not `#4`.") == [
        "https://github.com/example/widgets/issues/12",
        "https://example.org/a_b",
        "https://github.com/example/widgets/pull/3",
    ]


def test_an_image_becomes_a_link_and_html_stays_text():
    assert links("![shot](https://example.org/a.png)") == ["https://example.org/a.png"]
    assert "Use <name> here" in unescape(to_html("Use <name> here", HOME))


def test_an_enterprise_server_keeps_its_address():
    near = thread(1, url="https://git.example.org/example/widgets/issues/1")
    assert issue_address(Ref("a/b", 2), near) == "https://git.example.org/a/b/issues/2"


def test_unlabelled_terraform_is_highlighted():
    assert '<span class="k' in to_html('```\nresource "a_b" "c" {\n}\n```', HOME)


def test_text_drops_the_marks():
    assert to_text("**Run**\n[it](https://example.org):\n\n```sh\nmake  all\n```") == "Run it: make all"


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_markdown_loads_or_runs_anything(markdown):
    for tag, attributes in Tags(to_html(markdown, HOME)).found:
        assert tag not in ("img", "script", "h1")
        assert set(attributes) <= {"href", "rel", "class", "start", "tabindex"}
        assert attributes.get("href", "https:").lower().startswith(("http:", "https:"))


@settings(max_examples=400)
@given(st.sampled_from(sorted(set(LANGUAGES.values()))), st.text("ab1 \n\t\"'\\$<>{}[]=#:-/*&", max_size=60))
def test_highlighting_keeps_every_character(language, code):
    assert Tags(to_html(f"```{language}\n{code}\n```", HOME)).text == f"{code}\n\n"
