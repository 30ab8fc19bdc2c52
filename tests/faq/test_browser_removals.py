"""The demo's invented upgrade guide, in headless Chromium, for a repository with no issue."""

from playwright.sync_api import expect

from faq_support import results
from issuekb import bundled
from issuekb.config import Config
from issuekb.dumps.guides import read_guides
from issuekb.faq.collection import collect
from issuekb.faq.site import write_site
from issuekb.store.releases import ReleaseTables
from issuekb.threads import ChangelogFile

PASTE = (bundled.SAMPLE / "upgrade-report.md").read_text(encoding="utf-8")
OTHERS = ChangelogFile(
    "docs/guides/5.0-upgrade.md",
    "### `nimbus_topic`\n* The `enable_fifo` and `dead_letter` blocks have been removed.",
)


def test_a_pasted_error_finds_the_line_of_its_own_resource(page, store, tmp_path):
    store.save_repository("example/nimbus", private=False)
    ReleaseTables(store).save_guides("example/nimbus", [*read_guides(bundled.SAMPLE, Config.guides), OTHERS])
    page.goto(write_site(collect(store, Config()), tmp_path / "site").as_uri())
    topic = (
        'Error: Unsupported block type\n in resource "nimbus_topic" "a":\nBlocks of type "dead_letter" are'
    )
    for paste, headings in {
        topic: ["dead_letter of nimbus_topic"],
        'Invalid resource type: does not support resource type\n│ "nimbus_legacy_cache".': ["legacy_cache"],
        'An argument named "enable_fifo" is not expected here.': ["nimbus_topic", "nimbus_queue"],
        PASTE.replace("enable_fifo", "enable_fifo_mode"): [],
        PASTE.replace("in resource", "in data"): [],
        PASTE: ["enable_fifo of nimbus_queue was removed or renamed in 4.0"],
    }.items():
        page.fill("#q", paste)
        expect(results(page)).to_have_count(len(headings))
        expect(results(page)).to_contain_text(headings)
    page.reload()
    expect(page.locator("#count")).to_have_text("1 result")
    expect(page.locator("#results .summary")).to_contain_text("renamed to fifo_enabled")
    assert results(page).locator("a").get_attribute("href").endswith("#nimbus_queue")
