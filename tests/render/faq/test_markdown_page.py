from markdown_it import MarkdownIt

from faq_support import entry, faq, hostile_entry
from issuekb.render.faq.markdown_page import write_markdown_page


def test_hostile_text_stays_text_and_inside_its_entry(tmp_path):
    page = write_markdown_page(faq(hostile_entry(), entry(9, "The next one")), tmp_path).read_text("utf-8")
    blocks = MarkdownIt("commonmark", {"html": True}).parse(page.partition("-->")[2])
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]

    assert not {"html_block", "html_inline", "image"} & {each.type for each in tokens}
    assert all(each.attrs["href"].startswith("https://") for each in tokens if each.type == "link_open")
    headings = [blocks[at + 1].content for at, each in enumerate(blocks) if each.type == "heading_open"]
    assert len(headings) == 3
    assert headings[-1] == "The next one"
    assert "\u202e" not in page
