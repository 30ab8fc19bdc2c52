"""Moving about the site, copying from it and using it on a phone, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from faq_support import entry, open_site, results
from issuekb.faq.site import PAGE_SIZE

PROBLEM = "problems/example~terraform-provider-nimbus~{}.html"
FINGER = 44


def many():
    return [entry(n, f"Crash {n}", steps={} if n % 5 else None) for n in range(1, PAGE_SIZE + 11)]


def leave_and_return(page, way):
    if way == "reload":
        page.reload()
        return
    # Not by Playwright's click, which would scroll the list.
    page.locator(".card:visible a").last.evaluate("link => link.click()")
    page.wait_for_url("**/problems/*")
    page.go_back() if way == "back" else page.locator(".crumbs a").click()


@pytest.mark.parametrize("way", ["reload", "back", "breadcrumb"])
def test_the_place_in_a_filtered_list_is_kept(page, tmp_path, way):
    open_site(page, tmp_path, *many())
    page.get_by_label("Has a workaround").check()
    page.fill("#q", "crash")
    page.get_by_text("Show more").click()
    page.evaluate("scrollTo(0, 1500)")
    leave_and_return(page, way)
    expect(results(page)).to_have_count(20)
    expect(page.get_by_label("Has a workaround")).to_be_checked()
    expect(page.locator("#q")).to_have_value("crash")
    assert page.evaluate("scrollY") == 1500


@pytest.mark.parametrize("query", ["", "crash"])
@pytest.mark.parametrize("way", ["back", "breadcrumb"])
def test_the_focus_and_the_place_are_kept_after_skipping_to_the_content(page, tmp_path, way, query):
    open_site(page, tmp_path, *many())
    page.fill("#q", query)
    page.wait_for_selector(".card:visible")
    page.focus(".skip")
    for key in ("Enter", *["Tab"] * 9):
        page.keyboard.press(key)
    link, scroll = page.locator(".card:visible a").nth(8), page.evaluate("scrollY")
    expect(link).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url("**/problems/*")
    page.go_back() if way == "back" else page.locator(".crumbs a").click()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == scroll > 300


def test_an_unlisted_issue_is_found_by_its_number_and_keeps_the_theme(page, sample_site):
    page.goto((sample_site / "index.html").as_uri())
    page.click("#theme")
    page.fill("#q", "#128")
    page.locator("#results a").click()
    expect(page.get_by_text("Read the thread")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(30, 33, 41)")


def test_steps_that_are_only_linked_earn_no_badge(page, tmp_path):
    unnamed = {"standing": "user", "link_only": "not-vouched"}
    open_site(
        page,
        tmp_path,
        entry(1, "Long", steps={"link_only": "too-long"}),
        entry(2, steps=unnamed),
        entry(3, "Shown", steps={}),
    )
    expect(page.locator(".card:has(.workaround) h3")).to_have_text(["Shown"])
    page.get_by_text("Long").click()
    expect(page.get_by_text("Read it in #1")).to_be_visible()
    expect(page.locator(".badge")).to_have_text(["Open"])


def test_a_later_page_has_the_filters_and_the_breadcrumb_returns_to_it(page, tmp_path):
    open_site(page, tmp_path, *many())
    page.get_by_text("Next").click()
    page.wait_for_load_state()
    page.evaluate("scrollTo(0, 300)")
    leave_and_return(page, "breadcrumb")
    expect(page.locator("#count")).to_contain_text("page 2")
    page.wait_for_load_state()
    assert page.evaluate("scrollY") == 300
    page.get_by_label("Has a workaround").check()
    expect(page.locator("#count")).to_have_text("40 results")


def test_workaround_no_does_not_tick_the_box(page, tmp_path):
    open_site(page, tmp_path, entry(1), entry(2, steps={}))
    page.goto(f"{page.url}?workaround=no")
    expect(page.get_by_label("Has a workaround")).not_to_be_checked()
    expect(page.locator(".card:visible")).to_have_count(2)


def test_copy_gives_what_can_be_run(page, tmp_path):
    sessions = {
        "$ make\nbuilding...\n$ make test\nok": "make\nmake test",
        "[ann@box src]$ ls \\\n  -l\ntotal 0": "ls \\\n  -l",
        "ann@box:~/src$ cat <<EOF > a\n> one\n> EOF\n$ cat a\none": "cat <<EOF > a\none\nEOF\ncat a",
        "$ awk '{\n  print\n}' a\nit's here": "awk '{\n  print\n}' a",
        "PS C:\\src> cd lib\\\nmoved\nC:\\src>dir": "cd lib\\\ndir",
        "> npm test\npassed": "npm test",
        "echo $HOME\n# a comment\n> out.txt": "echo $HOME\n# a comment\n> out.txt",
    }
    markdown = "\n\n".join(f"```\n{each}\n```" for each in sessions)
    open_site(page, tmp_path, entry(1, steps={"markdown": markdown}, problem="```\n$ crash\n```"))
    page.get_by_text("A title").click()
    expect(page.locator(".copy")).to_have_count(len(sessions))
    for button, commands in zip(page.locator(".copy").all(), sessions.values(), strict=True):
        button.click()
        expect(button).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == commands


def test_controls_are_big_enough_for_a_finger(page, sample_site):
    page.set_viewport_size({"width": 360, "height": 740})
    for address, loaded in {"index.html?q=nimbus": "#more", PROBLEM.format(212): ".copy"}.items():
        page.goto(f"{sample_site.as_uri()}/{address}")
        page.wait_for_selector(loaded)
        for control in page.locator(":is(button, select, .tick, #q, .brand, .crumbs a):visible").all():
            box = control.bounding_box()
            assert min(box["width"], box["height"]) >= FINGER, control.evaluate("each => each.outerHTML")
        assert page.locator("#q").bounding_box()["width"] > 160


def test_an_address_whose_entry_is_gone_leads_to_the_thread_and_the_list(page, sample_site):
    page.goto((sample_site / PROBLEM.format(128)).as_uri())
    thread = "https://github.com/example/terraform-provider-nimbus/issues/128"
    expect(page.get_by_text("Read the thread")).to_have_attribute("href", thread)
    assert "Typo" not in page.content()
    page.get_by_text("See the known issues").click()
    expect(page.locator("#all .card").first).to_be_visible()


def test_an_entry_says_the_problem_before_the_answer(page, sample_site):
    page.goto((sample_site / PROBLEM.format(212)).as_uri())
    expect(page.locator("article h2")).to_contain_text(["Problem", "Error", "Fix", "Workaround", "Also"])
    expect(page.locator(".standing")).to_have_text(
        "This is fixed in 4.1.0. It was reported 5 times. Read #212."
    )
    expect(page.locator(".problem")).to_contain_text("Every plan fails for the accounts we created on 3.x")
    expect(page.locator(".problem")).not_to_contain_text("Please vote")
