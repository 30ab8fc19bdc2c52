import pytest

from faq_support import entry, faq
from issuekb.answers.records import Fix, UnreleasedFix, Verdict
from issuekb.failure import IssuekbError
from issuekb.render.faq.markdown_page import write_markdown_page
from issuekb.render.faq.site import PAGE_SIZE, write_site
from issuekb.threads import Ref
from support import REPO

PAGE = "problems/example~widgets~{}.html"
URL = "https://github.com/example/widgets/source"


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("write", [write_site, write_markdown_page])
@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"steps": {"cautions": ("state",), "confirmations": 2}}, ["Back it up", "confirmed by 2 people"]),
        ({"steps": {"partial": True, "by_maintainer": True}}, ["helper (maintainer)"]),
        (
            {"fixed_in": Fix("2.1", URL, "changelog", "mended", ("1.9",))},
            ["Fixed in 2.1", "mended", "1.9", URL],
        ),
        (
            {"possibly_fixed_in": Fix("2.1", URL, "similar-entry", "mended")},
            ["Possibly fixed in 2.1", "mended"],
        ),
        ({"unreleased": UnreleasedFix(Ref(REPO, 9), URL)}, ["Fix merged", URL]),
        (
            {"verdict": Verdict("upstream", "Ask them", URL, "ann", Ref(REPO, 1), 2)},
            ["Upstream", "Ask them", URL],
        ),
        ({"see_instead": Ref("other/repo", 5)}, ["https://github.com/other/repo/issues/5"]),
        ({"errors": ("it broke",), "resources": ("w_a",), "versions": ("1.2",)}, ["it broke", "w_a", "1.2"]),
        ({"official": "Do this"}, ["Do this", "From the maintainers"]),
    ],
)
def test_an_entry_says_what_is_known(tmp_path, write, fields, said):
    written = write(faq(entry(1, **fields)), tmp_path)
    text = (tmp_path / PAGE.format(1) if write is write_site else written).read_text("utf-8")
    assert [each for each in said if each not in text] == []


@pytest.mark.parametrize("reason", ["links-only", "unconfirmed-risk", "too-long"])
def test_steps_that_may_only_be_linked_are_in_no_file(tmp_path, reason):
    linked = faq(entry(1, steps={"markdown": "frobnicate", "link_only": reason}))
    write_site(linked, tmp_path)
    write_markdown_page(linked, tmp_path)
    written = files(tmp_path)
    assert "frobnicate" not in "".join(written.values())
    assert "#issuecomment-7" in written[PAGE.format(1)]
    assert "#issuecomment-7" in written["known-issues.md"]


@pytest.mark.parametrize("steps", [{"cautions": ("destroy",)}, {"cautions": ("state",)}])
def test_the_list_never_shows_steps_without_their_warning(tmp_path, steps):
    index = write_site(faq(entry(1, steps={"markdown": "frobnicate", **steps})), tmp_path)
    assert "frobnicate" not in index.read_text("utf-8")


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
