"""Measures the FAQ of an indexed database: build time, first-page bytes and search latency in Chromium.

    python benchmarks/faq.py DB

Latency runs from the input event until the results are laid out. Each query is typed letter by letter.
On a busy machine, read the CPU figure: all that the page's thread did for a keystroke, painting included.
"""

import argparse
import json
import random
import shutil
import statistics
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page, sync_playwright

from issuekb.config import Config
from issuekb.faq.cards import card
from issuekb.faq.collection import collect
from issuekb.faq.entries import Faq
from issuekb.faq.site import write_site
from issuekb.reading.errors.signatures import signatures
from issuekb.store.database import open_store

QUERIES = 15
ENTER = """text => {
  const box = document.getElementById("q");
  box.value = text.replace(/\\n/g, " "); // as a browser does on pasting
  const start = performance.now();
  box.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
  const took = performance.now() - start;
  return [took, [...document.querySelectorAll("#results a")].slice(0, 3).map(a => a.getAttribute("href"))];
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", type=Path)
    with open_store(parser.parse_args().db) as store, TemporaryDirectory() as folder:
        issues = sum(store.counts(each.name)[0] for each in store.repositories())
        start, start_cpu = time.perf_counter(), time.process_time()
        faq = collect(store, Config())
        index = write_site(faq, Path(folder))
        build = {
            "issues": issues,
            "entries": len(faq.entries),
            "threads_in_the_search_only": len(faq.links),
            "build_seconds": round(time.perf_counter() - start, 1),
            "build_cpu_seconds": round(time.process_time() - start_cpu, 1),
        }
        print(json.dumps({**build, **(browse(faq, index) if faq.entries else {})}, indent=2))


def browse(faq: Faq, index: Path) -> dict[str, object]:
    chance = random.Random(0)
    headings = [each.heading[:40] for each in chance.choices(faq.entries, k=QUERIES)]
    with_errors = [each for each in faq.entries if signatures(each.home.body)]
    pasted = chance.sample(with_errors, min(100, len(with_errors)))
    with sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        loaded: list[int] = []
        page.on(
            "request", lambda sent: loaded.append(Path(url2pathname(urlsplit(sent.url).path)).stat().st_size)
        )
        page.goto(index.as_uri())
        first_page = sum(loaded)
        start = time.perf_counter()
        page.fill("#q", headings[0])
        page.wait_for_selector("#results a")
        first_search = time.perf_counter() - start
        keys, keys_cpu = type_all(page, headings)
        pastes = [page.evaluate(ENTER, each.home.body) for each in pasted]
    found = sum(card(each).path in top for each, (_, top) in zip(pasted, pastes, strict=True))
    return {
        "first_page_bytes": first_page,
        "with_search_index_bytes": sum(loaded),
        "first_search_ms": round(1000 * first_search),
        "keystroke_ms": spread(keys),
        "keystroke_cpu_ms": spread(keys_cpu),
        "pasted_report_ms": spread([took for took, _ in pastes]),
        "pasted_report_finds_its_entry_in_top_3": f"{found} of {len(pasted)}",
    }


def type_all(page: Page, queries: list[str]) -> tuple[list[float], list[float]]:
    """Milliseconds for each keystroke: by the clock, and of CPU."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_so_far() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    clock, cpu = [], [cpu_so_far()]
    for typed in (query[: end + 1] for query in queries for end in range(len(query))):
        clock.append(page.evaluate(ENTER, typed)[0])
        page.evaluate("new Promise(requestAnimationFrame)")
        cpu.append(cpu_so_far())
    return clock, [after - before for before, after in pairwise(cpu)]


def spread(times: list[float]) -> dict[str, float]:
    if len(times) < 2:
        return {}
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return {"median": round(cuts[49], 1), "p99": round(cuts[98], 1), "max": round(max(times), 1)}


if __name__ == "__main__":
    main()
