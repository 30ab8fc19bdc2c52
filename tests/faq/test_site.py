from importlib import resources
from xml.etree import ElementTree

import pytest

from faq_support import entry, faq, hostile_entry
from issuekb.failure import IssuekbError
from issuekb.faq.cards import card
from issuekb.faq.markdown_page import write_markdown_page
from issuekb.faq.site import PAGE_SIZE, write_site
from issuekb.problems.fixes.records import Fix, UnreleasedFix
from issuekb.problems.records import Verdict
from issuekb.reading.steps import NamedStep
from issuekb.threads import Ref
from support import REPO, day

PAGE = "problems/example~widgets~{}.html"
BASE = "https://example.org/faq"
URL = "https://github.com/example/widgets/source"
USERS = {"standing": "user", "link_only": "not-vouched", "step": NamedStep("sets", ("retries",))}


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("write", [write_site, write_markdown_page])
@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"steps": {"cautions": ("state",), "confirmations": 2}}, ["Back it up", "confirmed by 2 people"]),
        ({"steps": {"partial": True}}, ["Partial workaround", "from a maintainer"]),
        ({"steps": USERS}, ["sets", "retries", "No maintainer has vouched", "#issuecomment-7"]),
        (
            {"status": "planned", "planned": Fix("2.1", URL, "milestone")},
            ["Fix planned for 2.1", "Nothing shows that it is out"],
        ),
        ({"status": "said-fixed", "said_fixed": URL}, ["says that it has been fixed", URL]),
        (
            {"fixed_in": Fix("2.1", URL, "changelog", "mended", ("1.9",))},
            ["Fixed in 2.1", "mended", "1.9", URL],
        ),
        (
            {"status": "possibly-fixed", "possibly_fixed_in": Fix("2.1", URL, "similar-entry", "mended")},
            ["Possibly fixed in 2.1", "mended"],
        ),
        ({"status": "merged", "unreleased": UnreleasedFix(Ref(REPO, 9), URL)}, ["A fix is merged", URL]),
        (
            {"status": "upstream", "verdict": Verdict("upstream", "Ask them", URL, "ann", Ref(REPO, 1), 2)},
            ["a matter for upstream", "Ask them"],
        ),
        ({"steps": {"kind": "explanation"}}, ["Explanation"]),
        ({"problem": "It **hangs** at start."}, ["Problem", "hangs", "reporter"]),
        ({"see_instead": Ref("other/repo", 5)}, ["https://github.com/other/repo/issues/5"]),
        ({"errors": ("it broke",), "resources": ("w_a",), "versions": ("1.2",)}, ["it broke", "w_a", "1.2"]),
        ({"reports": [2, 3]}, ["still open", "reported 3 times", "Also reported as", "issues/3"]),
        ({"official": "Do this"}, ["Do this", "From the maintainers"]),
    ],
)
def test_an_entry_says_what_is_known(tmp_path, write, fields, said):
    written = write(faq(entry(1, **fields)), tmp_path)
    text = (tmp_path / PAGE.format(1) if write is write_site else written).read_text("utf-8")
    assert [each for each in said if each not in text] == []


@pytest.mark.parametrize("reason", ["links-only", "not-vouched", "too-long", "secret"])
def test_steps_that_may_only_be_linked_are_in_no_file(tmp_path, reason):
    linked = faq(entry(1, steps={"markdown": "frobnicate", "link_only": reason}))
    write_site(linked, tmp_path)
    write_markdown_page(linked, tmp_path)
    written = files(tmp_path)
    assert "frobnicate" not in "".join(written.values())
    assert "#issuecomment-7" in written[PAGE.format(1)]
    assert "#issuecomment-7" in written["known-issues.md"]


@pytest.mark.parametrize(
    ("fields", "summary"),
    [
        ({"steps": {"markdown": "Use `-a`.\n\nHowever, it is slow.", "partial": True}}, "Use -a. However"),
        ({"steps": {"link_only": "too-long"}}, "This is known, and still open."),
        ({"problem": "Run:\n\n```\nup\n```\n\nThe upload stops at 99% and never ends."}, "The upload stops"),
        ({"steps": USERS}, "A user’s workaround there sets retries."),
        (
            {"fixed_in": Fix("2.1", URL, "changelog", f"[BUG #1]({URL}), [BUG #4]({URL}): Mend it.")},
            "Mend it.",
        ),
        ({"fixed_in": Fix("2.1", URL, "maintainer")}, "Upgrade to 2.1 or later."),
        ({"status": "merged", "unreleased": UnreleasedFix(Ref(REPO, 9), URL)}, "A fix is merged"),
    ],
)
def test_a_card_gives_the_gist(fields, summary):
    assert card(entry(1, **fields)).summary.startswith(summary)


def test_the_list_and_the_feed_never_show_steps_without_their_warning(tmp_path):
    write_site(faq(entry(1, steps={"markdown": "frobnicate", "cautions": ("state",)})), tmp_path, BASE)
    for name in ("index.html", "feed.xml"):
        text = files(tmp_path)[name]
        assert text.index("Back it up first") < text.index("frobnicate")


def test_a_base_address_gives_a_sitemap_and_a_feed_of_the_newest(tmp_path):
    known = faq(entry(3, "Old & <odd>"), hostile_entry(), entry(9, "New"), links=(entry(20),))
    write_site(known, tmp_path, f"{BASE}/index.html")
    addresses = [each.text for each in ElementTree.parse(tmp_path / "sitemap.xml").findall("{*}url/{*}loc")]
    assert addresses == [f"{BASE}/", *(f"{BASE}/{PAGE.format(n)}" for n in (9, 3, 1))]
    feed = ElementTree.parse(tmp_path / "feed.xml")
    assert [each.text for each in feed.findall("{*}entry/{*}title")][:2] == ["New", "Old & <odd>"]
    assert feed.find("{*}updated").text == day(9)
    write_site(known, tmp_path)
    assert not list(tmp_path.glob("*.xml"))


@pytest.mark.parametrize("name", ["minisearch", "porter2"])
def test_a_library_is_published_whole_with_its_licence(tmp_path, name):
    write_site(faq(), tmp_path)
    published = files(tmp_path)[f"assets/issuekb-{name}.js"]
    assert (resources.files("issuekb.faq") / name / "index.js").read_text("utf-8") in published
    assert "Permission is hereby granted" in published


def test_links_outlive_the_joining_of_two_groups(tmp_path):
    write_site(faq(entry(1), entry(5, reports=[6])), tmp_path)
    write_site(faq(entry(1, reports=[5, 6, 9])), tmp_path)
    assert f"url=../{PAGE.format(1)}" in files(tmp_path)[PAGE.format(5)]


def test_exporting_again_removes_only_our_stale_pages(tmp_path):
    site = tmp_path / "site"
    write_site(faq(*(entry(n) for n in range(1, PAGE_SIZE + 2))), site)
    theirs = {"CNAME": "a", "page-7.html": "b", PAGE.format(999): "c", "assets/style.css": "d"}
    theirs["problems/my-copy.html"] = files(site)[PAGE.format(2)]
    for name, text in theirs.items():
        (site / name).write_text(text, "utf-8")
    write_site(faq(entry(1)), site)
    write_site(faq(entry(1)), tmp_path / "fresh")
    assert files(site) == {**files(tmp_path / "fresh"), **theirs}


def test_somebody_elses_page_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(IssuekbError, match=r"index\.html was not written by issuekb"):
        write_site(faq(entry(1)), tmp_path)
    assert files(tmp_path) == {"index.html": "mine"}


def test_no_repository_name_leads_out_of_the_folder(tmp_path):
    write_site(faq(entry(1, repository="../..")), tmp_path / "a" / "b")
    assert all(name.startswith("a/b/") for name in files(tmp_path))


def test_an_empty_faq_says_so(tmp_path):
    assert "No known issues yet" in write_site(faq(), tmp_path).read_text("utf-8")
    assert "No known issues yet" in write_markdown_page(faq(), tmp_path).read_text("utf-8")
