"""The site in headless Chromium, from file:// unless a test says otherwise."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from faq_support import entry, faq, hostile_entry, open_site, results
from issuekb.faq.site import PAGE_SIZE, write_site
from issuekb.problems.fixes.records import Fix
from issuekb.reading.errors.signatures import signatures

PROBLEM = "problems/example~terraform-provider-nimbus~{}.html"
PASTE = """\
module.shop.nimbus_database_account.eu_7: Refreshing state... [id=/accounts/9f3c1b2e-77aa-4c1d/db/shop-eu]
╷
│ Error: missing expected [
│
│   with module.shop.nimbus_database_account.eu_7,
│   on ../modules/shop/db.tf line 341, in resource "nimbus_database_account" "eu_7":
╵
"""
DENIED = (
    'Error: creating Vault (Subscription: "{0}" Resource Group Name: "{1}" Vault Name: "{1}-vault-01"): '
    "performing CreateOrUpdate: unexpected status 409 (409 Conflict) with error: {2}. RequestID: {0}"
)


def test_words_find_an_entry_while_the_last_is_still_being_typed(page, tmp_path):
    open_site(
        page, tmp_path, entry(1, "Queue times out"), entry(2, "Bucket tags drift"), entry(3, "Queue tags")
    )
    page.keyboard.press("/")
    page.keyboard.type("tags dri")
    expect(results(page)).to_have_text(["Bucket tags drift"])
    expect(page.locator("mark")).to_have_text(["tags", "drift"])
    page.fill("#q", "why does my bucket drift at night")
    expect(page.locator("#count")).to_have_text("1 near result")
    for query in ("zebra", '"(*\\', "constructor"):
        page.fill("#q", query)
        expect(page.locator("#count")).to_have_text("No known issue matches")
    page.fill("#q", "#3")
    expect(results(page)).to_have_text(["Queue tags"])


def test_a_pasted_log_finds_the_samples_entry_by_keyboard_alone(page, sample_site):
    page.goto((sample_site / "index.html").as_uri())
    page.evaluate("text => navigator.clipboard.writeText(text)", PASTE)
    page.keyboard.press("/")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#results a").first).to_have_attribute("href", PROBLEM.format(212))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("pre.error").first).to_have_text("missing expected [")


def test_the_cause_decides_between_errors_that_open_alike_and_ids_do_not(page, tmp_path):
    causes = [
        "QuotaExceeded: the region has no capacity left",
        "NameTaken: a deleted vault still holds this name",
    ]
    bodies = [DENIED.format("0a1b2c3d-1111-2222-3333-444455556666", "team-a-prod", each) for each in causes]
    known = [
        entry(n, f"Problem {n}", body=b, errors=(signatures(b)[0].text,)) for n, b in enumerate(bodies, 1)
    ]
    open_site(page, tmp_path, *known, entry(3, "Unrelated"))
    page.fill("#q", DENIED.format("ffee9988-7777-4abc-9def-000011112222", "my-own-group", causes[1]))
    expect(results(page)).to_have_text(["Problem 2"])


def test_filters_narrow_the_list_and_survive_in_the_url(page, tmp_path):
    fix = Fix("2.0.0", "https://github.com/example/widgets", "changelog")
    open_site(
        page,
        tmp_path,
        entry(1, "One", repository="example/other", steps={}, resources=("w_a",), fixed_in=fix),
        entry(2, "Two", steps={}, resources=("w_b",), fixed_in=fix),
        entry(3, "Three", steps={}, resources=("w_a",)),
        entry(4, "Four", resources=("w_a",), fixed_in=fix),
        entry(5, "Five", steps={}, resources=("w_b", "w_a"), fixed_in=fix),
    )
    index = page.url
    page.get_by_label("Repository").select_option("example/widgets")
    expect(results(page)).to_have_text(["Two", "Three", "Four", "Five"])
    page.get_by_label("Resource").select_option("w_a")
    expect(results(page)).to_have_text(["Three", "Four", "Five"])
    page.get_by_label("Status").select_option("fixed")
    expect(results(page)).to_have_text(["Four", "Five"])
    page.get_by_label("Has a workaround").check()
    page.fill("#q", "five")
    expect(page).to_have_url(
        f"{index}?q=five&repository=example%2Fwidgets&status=fixed&resource=w_a&workaround=yes"
    )
    page.reload()
    expect(results(page)).to_have_text(["Five"])
    expect(page.get_by_label("Has a workaround")).to_be_checked()
    # The script draws a result just as the template drew it.
    drawn, written = (page.locator(f"{each} .card").last.text_content() for each in ("#results", "#all"))
    assert "".join(drawn.split()) == "".join(written.split())
    page.get_by_text("Clear all").click()
    expect(page.locator("#all .card:visible")).to_have_count(5)
    expect(page).to_have_url(index)
    page.goto(f"{index}?resource=gone")
    expect(page.locator("#count")).to_have_text("No known issue matches")


def test_a_long_list_is_paged_with_and_without_javascript(page, browser, tmp_path):
    open_site(page, tmp_path, *(entry(n, f"Crash {n}", steps={}) for n in range(1, PAGE_SIZE + 2)))
    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(page.url)
        expect(plain.locator("#q")).to_be_hidden()
        plain.get_by_text("Next").click()
        plain.get_by_text(f"Crash {PAGE_SIZE + 1}").click()
        expect(plain.locator(".quote")).to_have_text("Set retries = 5.")
    page.fill("#q", "crash")
    expect(results(page)).to_have_count(10)
    page.get_by_text("Show more").click()
    expect(results(page)).to_have_count(20)


def test_links_work_under_a_sub_path_and_a_later_report_leads_to_its_entry(page, sample_site):
    handler = partial(SimpleHTTPRequestHandler, directory=sample_site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            root = f"http://127.0.0.1:{server.server_port}/sub/path/"
            page.goto(root + PROBLEM.format(216), wait_until="commit")
            page.wait_for_url(root + PROBLEM.format(212))
            page.get_by_text("Copy link").click()
            expect(page.get_by_text("Copied")).to_be_visible()
            assert page.evaluate("navigator.clipboard.readText()") == root + PROBLEM.format(212)
            page.locator(".chips a").first.click()
            expect(page.get_by_label("Resource")).to_have_value("nimbus_database_account")
            page.locator("#results a").first.click()
            page.fill("#q", "missing expected [")
            page.keyboard.press("Enter")
            expect(page.locator("#results a").first).to_have_attribute("href", PROBLEM.format(212))
        finally:
            server.shutdown()


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_highlighted_code_is_copied_exactly(page, tmp_path, clipboard_api):
    code = "terraform state rm 'a.b[\"<c>\"]' && \\\n\techo $HOME ::done"
    open_site(page, tmp_path, entry(1, steps={"markdown": f"Run:\n\n```sh\n{code}\n```"}))
    page.get_by_text("A title").click()
    page.wait_for_load_state()
    if not clipboard_api:
        page.evaluate("navigator.clipboard.writeText = undefined")
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == code
    colours = page.locator("pre span").evaluate_all(
        "spans => spans.map(span => getComputedStyle(span).color)"
    )
    assert len(set(colours)) > 1


def test_hostile_text_stays_text_even_without_the_policy(page, tmp_path):
    index = write_site(faq(hostile_entry()), tmp_path / "site")
    for path in index.parent.rglob("*.html"):
        text, removed = re.subn(r'<meta http-equiv="Content-Security-Policy".*', "", path.read_text("utf-8"))
        assert removed == 1
        path.write_text(text, "utf-8")
    page.goto(index.as_uri())
    page.fill("#q", "<img src=https://evil.invalid/a onerror=alert(2)>")
    expect(results(page)).to_contain_text(["</script><script>alert(1)</script>"])
    active = "body :is(img, script, iframe, [onerror], [href^='javascript' i], [href^='data' i])"
    expect(page.locator(active)).to_have_count(0)
    page.locator("#results a").click()
    expect(page.locator("h1")).to_contain_text("<img src=https://evil.invalid/a onerror=alert(2)> \"'&amp;")
    expect(page.locator(active)).to_have_count(0)


def test_the_policy_stops_an_inline_script(browser, sample_site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((sample_site / "index.html").as_uri())
        inject = "Object.assign(document.createElement('script'), {textContent: 'window.ran = true'})"
        assert not page.evaluate(f"document.body.append({inject}) || window.ran")


def test_the_colour_scheme_follows_the_system_until_it_is_switched(page, sample_site):
    page.emulate_media(color_scheme="dark")
    page.goto((sample_site / "index.html").as_uri())
    expect(page.locator("body")).to_have_css("background-color", "rgb(30, 33, 41)")
    page.click("#theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 340)])
def test_pages_fit_the_screen_and_axe_finds_no_fault(page, sample_site, axe_source, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    visits = {"index.html": "#all .card", "index.html?q=account": "mark", PROBLEM.format(212): ".copy"}
    for address, loaded in visits.items():
        page.goto(f"{sample_site.as_uri()}/{address}")
        page.wait_for_selector(loaded)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.evaluate(axe_source)
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        assert "color-contrast" in [each["id"] for each in found["passes"]]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
