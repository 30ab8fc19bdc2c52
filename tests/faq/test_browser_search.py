"""What people type and paste, in headless Chromium. All the data is invented."""

from dataclasses import replace
from urllib.parse import unquote_plus

import pytest
from playwright.sync_api import expect

from faq_support import entry, faq, open_site, results
from issuekb.faq.site import write_site

INCONSISTENT = """\
│ Error: Provider produced inconsistent result after apply
│
│ When applying changes to {0}.mine, provider
│ "provider[\\"registry.terraform.io/example/nimbus\\"]" produced an unexpected
│ new value: .{1}: was cty.NumberIntVal(7), but now cty.NumberIntVal(30).
"""
NOISE = "".join(f"nimbus_bucket.b{n}: Refreshing state... [id=bkt-77f{n}c9e1d]\n" for n in range(40))
SECRETS = ("hunter2", "ghp_" + "a1" * 18, "0a1b2c3d-1111-2222-3333-444455556666", "acme", "123456789012")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    entries = (
        entry(1, "Crash when a hidden socket is in the folder"),
        entry(2, "Search in hidden files", steps={"markdown": "Pass `--hidden`."}),
        entry(3, "Rules in gitignore have no effect"),
        entry(4, "Multi-line patterns match nothing"),
        entry(5, "Color is lost on Windows"),
        entry(6, "Hangs when started by an editor"),
        entry(7, "UTF16 support"),
        entry(8, "Fancier patterns, such as look-around", steps={"markdown": "Pass `-P`."}),
        replace(entry(9, "Slow start", reports=[10]), wordings=("It is slow.", "The spinner never stops.")),
    )
    return write_site(faq(*entries), tmp_path_factory.mktemp("words")).as_uri()


def test_a_problem_is_found_however_it_is_worded_or_spelt(page, site):
    page.goto(site)
    for query, heading in {
        "hidden files are not searched": "Search in hidden files",
        "hiden files": "Search in hidden files",
        "gitignroe": "Rules in gitignore",
        "multline patterns": "Multi-line patterns",
        "multiline": "Multi-line patterns",
        "colours in Windows": "Color is lost",
        "hanging": "Hangs when",
        "hangi": "Hangs when",
        "UTF-16": "UTF16 support",
        "spinner": "Slow start",
        "error: look-around, including look-ahead and look-behind, is not supported": "Fancier patterns",
    }.items():
        page.fill("#q", query)
        expect(results(page).first, query).to_contain_text(heading)
    page.fill("#q", "hiden files")
    expect(page.locator("#count")).to_have_text("1 result for “hidden files”")


def test_a_near_match_never_looks_certain(page, sample_faq, tmp_path):
    title = "nimbus_dns_record: inconsistent result after apply for a short ttl"
    body = INCONSISTENT.format("nimbus_dns_record", "ttl")
    short_ttl = entry(1, title, body=body, resources=("nimbus_dns_record",))
    open_site(page, tmp_path, short_ttl, *(each for each in sample_faq.entries if each.heading != title))
    page.fill("#q", 'hostname = "a.example.com"\n' + INCONSISTENT.format("nimbus_dns_record", "ttl"))
    expect(results(page)).to_have_text([title])
    expect(page.locator("#count")).to_have_text("1 result")
    for resource, attribute in (("nimbus_dns_record", "weight"), ("nimbus_teapot", "hostname")):
        page.fill("#q", NOISE + INCONSISTENT.format(resource, attribute))
        for _ in ("pasted", "reloaded"):
            expect(page.locator("#count")).to_contain_text("near result")
            expect(page.locator("#results .card:not(:has(.doubt))")).to_have_count(0)
            page.reload()


@pytest.mark.parametrize("start", ["index.html", "problems/example~terraform-provider-nimbus~104.html"])
def test_the_address_keeps_a_long_logs_error_and_none_of_its_secrets(page, sample_site, start):
    private = "password={} token: {} RequestID: {} https://{}.example.net account {}".format(*SECRETS)
    visited = []
    page.on("framenavigated", lambda frame: visited.append(frame.url))
    page.goto((sample_site / start).as_uri())
    page.fill("#q", f"{NOISE}{private}\nError: missing expected [\n{private}\n{NOISE}")
    page.keyboard.press("Enter")
    expect(results(page).first).to_contain_text("missing expected [")
    found, address = results(page).all_text_contents(), page.url
    assert len(address.partition("?")[2]) < 300
    assert not [each for each in SECRETS if each in unquote_plus(" ".join([*visited, address]))]
    with page.context.new_page() as shared:
        shared.goto(address)
        expect(results(shared)).to_have_text(found)
    page.reload()
    expect(results(page)).to_have_text(found)


def test_a_paste_is_not_matched_for_sure_by_the_few_words_that_the_site_has(page, site):
    page.goto(site)
    page.fill("#q", "fatal: /dev/zq0 went quux while the hidden socket was frobbed")
    expect(page.locator("#count")).to_have_text("1 near result")


def test_a_short_query_loses_its_secret_too(page, site):
    page.goto(site)
    page.fill("#q", "hangs password: hunter2")
    expect(results(page)).to_contain_text(["Hangs when"])
    assert page.url.endswith("?q=hangs&pasted=yes")


def test_a_thread_with_no_entry_is_a_plain_link_in_the_search(page, tmp_path):
    linked = entry(2, "Queue drains slowly", steps={})
    open_site(page, tmp_path, entry(1, "Queue times out"), links=(linked,))
    expect(page.locator("#all .card")).to_have_count(1)
    page.fill("#q", "queue")
    expect(results(page)).to_have_text(["Queue times out", "Queue drains slowly"])
    expect(page.locator("#results a").last).to_have_attribute("href", linked.home.url)
    expect(page.locator(".badge.workaround")).to_have_count(0)


@pytest.mark.parametrize(
    ("paste", "number"),
    [
        ("InvalidApiKey: The key is malformed", 183),
        (
            "Error: configuring the client: unexpected status 401 with error: "
            "InvalidApiKey: The key is malformed.",
            183,
        ),
        (INCONSISTENT.format("nimbus_dns_record", "ttl"), 195),
    ],
)
def test_an_error_that_one_person_reported_is_an_exact_match(page, sample_site, paste, number):
    page.goto((sample_site / "index.html").as_uri())
    page.fill("#q", paste)
    expect(page.locator("#count")).to_have_text("1 result")
    assert str(number) in page.locator("#results a").get_attribute("href")


@pytest.fixture(scope="module")
def linter(tmp_path_factory):
    entries = (
        entry(1, "Runs out of memory"),
        entry(2, "Too much output"),
        entry(3, "Exit code changed after a clone"),
        entry(4, "Stuck on start"),
        replace(entry(5, "Odd colours"), wordings=("A warning for the whole file, so I disable my theme.",)),
        entry(6, "Disable a rule for a file"),
        entry(7, "LT2046 is wrong in a loop"),
        entry(8, "False alarm on arrays", body="```\n^-- LT2086: Quote this to prevent splitting.\n```"),
        entry(1090, "Quote marks are lost, which prevents splitting"),
    )
    return write_site(faq(*entries), tmp_path_factory.mktemp("linter")).as_uri()


def test_vague_words_real_words_and_codes(page, linter):
    page.goto(linter)
    warning = "In /home/ann/a.sh line 3:\necho $x\n     ^-- LT2086 (info): Quote this to prevent splitting."
    for query, headings in {
        "too much memory": ["Runs out of memory"],
        "hang": [],
        "high memory usage": ["Runs out of memory"],
        "cron": [],
        "LT2046": ["LT2046 is wrong in a loop"],
        "stack": [],
        "2046": ["LT2046 is wrong in a loop"],
        "LT1090": [],
        "#1090": ["Quote marks are lost, which prevents splitting"],
        "disable warning whole file": ["Disable a rule for a file", "Odd colours"],
        warning: ["False alarm on arrays"],
    }.items():
        page.fill("#q", query)
        expect(results(page), query).to_have_text(headings)
    expect(page.locator("#count")).to_have_text("1 result")
