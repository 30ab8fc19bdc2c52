from dataclasses import replace
from pathlib import Path

from issuekb.config import Config, Curation
from issuekb.store import workers
from issuekb.store.database import open_store
from issuekb.sync.refresh import refresh
from support import comment, run, thread
from tracker import ORIGINAL, OTHERS


def resolved(store, config):
    totals = {}
    refresh(store, config, lambda stage, done, total: totals.update({stage.split()[0]: total}))
    return totals.get("Finding", 0)


def test_a_small_sync_visits_only_the_problems_that_changed(store):
    crowd = [comment("Same here.", by=f"user-{n}") for n in range(4)]
    store.save_threads(replace(each, comments=tuple(crowd)) for each in OTHERS)
    assert resolved(store, Config()) == len(OTHERS)
    assert resolved(store, Config()) == 0
    store.save_threads([ORIGINAL])
    assert resolved(store, Config()) == 1
    assert resolved(store, Config(curation=Curation(maintainers=("example-gil",)))) >= len(OTHERS)


def test_the_newest_issues_can_be_searched_while_the_rest_is_indexed(monkeypatch):
    monkeypatch.setattr(workers, "BATCH", 2)
    found = []

    def search(stage, done, total):
        if stage.startswith("Indexing") and done < total:
            found.append(run("search", "proxy", "hangs").stdout)

    with open_store(Path("issuekb.db"), create=True) as store:
        store.save_threads(thread(n, f"The proxy hangs {n} times") for n in (1, 2, 3, 4))
        refresh(store, Config(), search)
    assert "hangs 4 times" in found[0] and "hangs 1 times" not in found[0]
