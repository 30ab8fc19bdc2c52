"""Renders the FAQ as a static site."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from issuekb.faq.cards import Card, card, link_card, page_path
from issuekb.faq.entries import Faq
from issuekb.faq.folder import SIGNATURE, remove_stale_pages, write_files
from issuekb.faq.search_data import findable, findable_removal, search_script
from issuekb.faq.templating import render
from issuekb.render.phrases import STATUSES

PAGE_SIZE = 40

_FEED_SIZE = 50
_ASSETS = Path(__file__).with_name("assets")


def write_site(faq: Faq, folder: Path, base_url: str | None = None) -> Path:
    """Returns the first page. `base_url` is where the site will be published."""
    base = base_url and base_url.removesuffix("index.html").rstrip("/") + "/"
    cards = [card(each) for each in faq.entries]
    found = [*map(findable, faq.entries, cards), *(findable(each, link_card(each)) for each in faq.links)]
    found += map(findable_removal, faq.removals)
    assets = {path.name: path.read_text(encoding="utf-8") for path in sorted(_ASSETS.iterdir())}
    assets["data.js"] = search_script(found, faq.issues)
    assets["minisearch.js"] = _library("minisearch")
    # It is a CommonJS module.
    assets["porter2.js"] = (
        f"const porter2 = {{}};\n(function (exports) {{\n{_library('porter2')}}})(porter2);\n"
    )
    files = {
        **{f"assets/issuekb-{name}": f"/* {SIGNATURE} */\n{text}" for name, text in assets.items()},
        **dict(_entry_pages(faq, cards, base)),
        **dict(_list_pages(faq, cards, base)),
        **dict(_for_machines(faq, cards, base) if base else ()),
    }
    # An entry can be lost to a stricter rule or to time, and a fresh folder does not tell which there were.
    for ref, url in faq.issues.items():
        if (path := page_path(ref)) not in files:
            files[path] = render("unlisted.html", ref=ref, url=url)
    write_files(folder, files)
    remove_stale_pages(folder, files)
    return folder / "index.html"


def _library(name: str) -> str:
    folder = Path(__file__).with_name(name)
    licence, code = ((folder / each).read_text(encoding="utf-8") for each in ("LICENSE.txt", "index.js"))
    return f"/*! {name}\n{licence}*/\n{code}"


def _entry_pages(faq: Faq, cards: list[Card], base: str | None) -> Iterator[tuple[str, str]]:
    for entry, shown in zip(faq.entries, cards, strict=True):
        yield shown.path, render("entry.html", faq=faq, root="../", base=base, entry=entry, card=shown)
        # Any report may have been its entry's oldest before two groups joined, so each keeps an address.
        forward = render("forward.html", card=shown)
        yield from ((page_path(report.ref), forward) for report in entry.reports[1:])


def _list_pages(faq: Faq, cards: list[Card], base: str | None) -> Iterator[tuple[str, str]]:
    starts = range(0, max(len(cards), 1), PAGE_SIZE)
    names = ["index.html", *(f"page-{number}.html" for number in range(2, len(starts) + 1))]
    statuses = Counter(each.status for each in cards)
    every_page = {
        "statuses": {key: f"{name} ({statuses[key]:,})" for key, name in STATUSES.items() if statuses[key]},
        "resources": sorted({name for each in cards for name in each.resources}),
        "times": [report.created_at for entry in faq.entries for report in entry.reports],
        "with_workaround": sum(each.has_workaround for each in cards),
        "fixed": statuses["fixed"],
        "still_open": statuses["open"],
    }
    for at, start in enumerate(starts):
        page = {"cards": cards[start : start + PAGE_SIZE], "pages": names, "at": at}
        yield names[at], render("index.html", faq=faq, root="", base=base, **page, **every_page)


def _for_machines(faq: Faq, cards: list[Card], base: str) -> Iterator[tuple[str, str]]:
    listed = sorted(zip(faq.entries, cards, strict=True), key=lambda pair: pair[0].known_since, reverse=True)
    yield "sitemap.xml", render("sitemap.xml", base=base, listed=listed)
    yield "feed.xml", render("feed.xml", faq=faq, base=base, listed=listed[:_FEED_SIZE])
