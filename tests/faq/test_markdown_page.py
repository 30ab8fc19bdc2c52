import html
import re

import liquid
import pytest
from markdown_it import MarkdownIt

from faq_support import entry, faq, hostile_entry
from issuekb.faq.markdown_page import write_markdown_page


def test_hostile_text_stays_text_and_inside_its_entry(tmp_path):
    page = write_markdown_page(faq(hostile_entry(), entry(9, "The next one")), tmp_path).read_text("utf-8")
    blocks = MarkdownIt("commonmark", {"html": True}).parse(page.partition("-->")[2].rpartition("<!--")[0])
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]

    assert not {"html_block", "html_inline", "image"} & {each.type for each in tokens}
    assert all(each.attrs["href"].startswith("https://") for each in tokens if each.type == "link_open")
    headings = [blocks[at + 1].content for at, each in enumerate(blocks) if each.type == "heading_open"]
    assert len(headings) == 3
    assert headings[-1] == "The next one"
    assert "\u202e" not in page


def shown(page):
    """The words that a browser would show."""
    return html.unescape(re.sub(r"<[^>]*>", "", MarkdownIt("commonmark").render(page)))


@pytest.mark.parametrize(
    "text",
    [
        "{% if x %}",
        "{{ name }}",
        "${{ github.ref }}",
        "{{ unclosed {% too",
        "{% raw %}{{ name }}{% endraw %} {{ after }}",
        "{%- endraw -%} {% if x %}",
        "{%endraw%} {{ after }}",
    ],
)
def test_template_syntax_survives_with_liquid_and_without(tmp_path, text):
    steps = {"markdown": f"Prose {text}\n\nA `span {text}`\n\n```yaml\nfenced {text}\n```"}
    known = entry(1, f"Title {text}", steps=steps, errors=(f"error {text}",))
    page = write_markdown_page(faq(known), tmp_path).read_text("utf-8")

    assert shown(liquid.render(page)) == shown(page)
    places = ("Title", "Prose", "span", "fenced", "error")
    assert [place for place in places if f"{place} {text}" not in shown(page)] == []
    assert shown(page).count("raw") == text.count("raw") * len(places)
