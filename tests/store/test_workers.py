import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from issuekb import bundled, cores
from issuekb.config import Config
from issuekb.dumps.files import read_threads
from issuekb.failure import IssuekbError
from issuekb.replay.backtest import predictions
from issuekb.store import workers
from issuekb.store.database import open_store
from issuekb.store.workers import on_all_cores
from support import index

DERIVED = ("readings", "vectors", "facts", "signatures", "matches", "problems", "opinions")


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setenv(cores.SETTING, "2")
    monkeypatch.setattr(workers, "BATCH", 2)


def process_ids(fault, store, batches):
    for batch in batches:
        if 5 in batch and fault:
            os._exit(1) if fault == "dies" else store.require_repository("example/absent")
        yield os.getpid()


def test_results_do_not_depend_on_the_number_of_cores(two_cores, monkeypatch):
    found = []
    for count in "12":
        monkeypatch.setenv(cores.SETTING, count)
        with open_store(Path(f"{count}.db"), create=True) as store:
            index(store, *read_threads(bundled.SAMPLE / "threads.jsonl"))
            tables = [sorted(store.db.execute(f"select * from {each}"), key=repr) for each in DERIVED]
            found.append([*tables, list(predictions(store, Config(), store.repositories()[0].name))])
    assert all(found[0]) and found[0] == found[1]


def test_workers_share_the_work_and_take_no_module_from_the_current_folder(two_cores, store):
    Path("pickle.py").write_text("raise SystemExit")
    done, ids = zip(*on_all_cores(store, partial(process_ids, None), range(9)), strict=True)
    assert done == (2, 4, 6, 8, 9)
    assert len(set(ids) - {os.getpid()}) == 2


@pytest.mark.parametrize(("fault", "message"), [("dies", "ended early"), ("raises", "not in the database")])
def test_a_failing_worker_is_explained(two_cores, store, fault, message):
    with pytest.raises(IssuekbError, match=message):
        list(on_all_cores(store, partial(process_ids, fault), range(9)))


def test_a_script_with_no_main_guard_runs_once_and_leaves_no_worker_when_killed(two_cores, sample_db):
    Path("script.py").write_text(
        "import os, issuekb\n"
        "from issuekb.store import edges, workers\n"
        "print('started', flush=True)\n"
        "workers.BATCH = 2\n"
        "edges.EdgeTable.save_matches = lambda *_: os._exit(7)\n"
        "with issuekb.open_database('issuekb.db') as kb: kb.search('plan')\n"
    )
    with open_store(sample_db, write=True) as store, store.atomic():
        store.db.execute("delete from matches")
        store.db.execute("update settings set value = 'older' where key = 'reading'")
    # A worker that lived on would hold stderr open.
    ended = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (7, "started\n", "")


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu.max": "max 100000\n"}, 64),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
    ],
)
def test_a_containers_limit_counts(tmp_path, monkeypatch, files, limit):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cores, "CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setenv(cores.SETTING, "default")
    assert cores.usable_cores() == limit
