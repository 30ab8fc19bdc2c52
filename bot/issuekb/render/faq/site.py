"""Renders the FAQ as a static site."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from issuekb.render.faq.cards import Card, card, page_path
from issuekb.render.faq.entries import Faq
from issuekb.render.faq.folder import SIGNATURE, remove_stale_pages, write_files
from issuekb.render.faq.search_data import search_script
from issuekb.render.faq.status import STATUSES
from issuekb.render.faq.templating import render

PAGE_SIZE = 40

_ASSETS = Path(__file__).with_name("assets")


def write_site(faq: Faq, folder: Path) -> Path:
    """Returns the first page."""
    cards = [card(entry) for entry in faq.entries]
    assets = {path.name: path.read_text(encoding="utf-8") for path in sorted(_ASSETS.iterdir())}
    assets["data.js"] = search_script(faq.entries, cards)
    files = {
        **{f"assets/issuekb-{name}": f"/* {SIGNATURE} */\n{text}" for name, text in assets.items()},
        **dict(_entry_pages(faq, cards)),
        **dict(_list_pages(faq, cards)),
    }
    write_files(folder, files)
    remove_stale_pages(folder, files)
    return folder / "index.html"


def _entry_pages(faq: Faq, cards: list[Card]) -> Iterator[tuple[str, str]]:
    for entry, shown in zip(faq.entries, cards, strict=True):
        yield shown.path, render("entry.html", faq=faq, root="../", entry=entry, card=shown)
        # Any report may have been its entry's oldest before two groups joined, so each keeps an address.
        forward = render("forward.html", card=shown)
        yield from ((page_path(report.ref), forward) for report in entry.reports[1:])


def _list_pages(faq: Faq, cards: list[Card]) -> Iterator[tuple[str, str]]:
    starts = range(0, max(len(cards), 1), PAGE_SIZE)
    names = ["index.html", *(f"page-{number}.html" for number in range(2, len(starts) + 1))]
    statuses = Counter(each.status for each in cards)
    # The filters work only on the first page: they list every resource, which no page count should multiply.
    first_page = {
        "statuses": {key: f"{name} ({statuses[key]:,})" for key, name in STATUSES.items() if statuses[key]},
        "resources": sorted({name for each in cards for name in each.resources}),
        "times": [report.created_at for entry in faq.entries for report in entry.reports],
        "with_workaround": sum(each.has_workaround for each in cards),
        "fixed": statuses["fixed"],
    }
    for at, start in enumerate(starts):
        page = {"cards": cards[start : start + PAGE_SIZE], "pages": names, "at": at}
        template = "page.html" if at else "index.html"
        yield names[at], render(template, faq=faq, root="", **page, **first_page)
