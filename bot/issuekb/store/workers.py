"""Spreads work that only reads the database over the cores. The caller alone writes.

`multiprocessing` would run a caller's script again in each worker, and its workers outlive a killed parent.
These are plain interpreters that end with their input.
"""

import gc
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain, repeat
from pathlib import Path
from queue import SimpleQueue
from subprocess import PIPE, Popen
from traceback import format_exc
from typing import Any, TypeVar

from issuekb import cores
from issuekb.failure import IssuekbError
from issuekb.store.database import open_store
from issuekb.store.source import Store

T = TypeVar("T")
Batches = Iterable[Sequence[int]]

BATCH = 50
_BATCHES_A_WORKER = 2
"""A worker takes a second to start, which less work would not earn back."""
_MOST_WORKERS = 8
"""Each holds a model and an index of its own."""


def on_all_cores(
    store: Store, job: Callable[[Store, Batches], Iterable[T]], numbers: Sequence[int], *, spread: bool = True
) -> Iterator[tuple[int, T]]:
    """For each batch in order, how many numbers are done, and the one result that `job` yields for it.

    `job` must be fit to pickle. It may not see what the caller has yet to commit.
    """
    batches = [numbers[start : start + BATCH] for start in range(0, len(numbers), BATCH)]
    count = min(cores.usable_cores(), _MOST_WORKERS, len(batches) // _BATCHES_A_WORKER)
    path = store.db.execute("pragma database_list").fetchone()[2]
    with ExitStack() as stack:
        if spread and count > 1 and path and sys.executable and not hasattr(sys, "frozen"):
            results = _from_workers(stack, store, (Path(path), job), batches, count)
        else:
            results = iter(job(store, batches) if batches else ())
        for position, result in enumerate(results, 1):
            yield min(position * BATCH, len(numbers)), result


def _from_workers(
    stack: ExitStack, store: Store, task: object, batches: Sequence[object], count: int
) -> Iterator[Any]:
    # With -P the current folder, which may be anyone's checkout, is not searched for modules.
    command = [sys.executable, "-P", "-m", __name__]
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), cores.SETTING: "1", "OPENBLAS_NUM_THREADS": "1"}
    idle: SimpleQueue[Any] = SimpleQueue()
    stack.callback((threads := ThreadPoolExecutor(count)).shutdown, cancel_futures=True)
    for _ in range(count):
        # In a session of its own, Ctrl-C does not reach it.
        worker = Popen(command, stdin=PIPE, stdout=PIPE, env=os.environ | settings, start_new_session=True)
        stack.callback(_end, worker)
        idle.put(worker)

    def ask(batch: object) -> Any:
        worker = idle.get()
        try:
            pickle.dump((task, batch), worker.stdin)
            worker.stdin.flush()
            return pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            advice = f"What was stored is safe. If memory ran out, set {cores.SETTING}=1 and run this again."
            raise IssuekbError(f"A worker process ended early. {advice}") from error
        finally:
            idle.put(worker)

    for result, unsaved in threads.map(ask, batches):
        if isinstance(result, Exception):
            raise result
        store.unsaved.update(unsaved)
        yield result


def _end(worker: "Popen[bytes]") -> None:
    worker.kill()
    with suppress(OSError), worker:
        pass


def _serve() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr

    def reply(result: object, unsaved: object) -> None:
        pickle.dump((result, unsaved), replies)
        replies.flush()

    gc.set_threshold(50_000)  # most of what is made here is kept, so collecting often finds nothing
    (path, job), first = pickle.load(sys.stdin.buffer)
    batches = chain([first], (pickle.load(sys.stdin.buffer)[1] for _ in repeat(None)))
    try:
        with open_store(path) as store:
            for result in job(store, batches):
                reply(result, store.unsaved)
                store.unsaved.clear()
    except Exception as error:  # the parent raises it, and so explains it as one of its own
        error.add_note(format_exc())
        reply(error, {})


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):  # the parent is gone
        _serve()
    os._exit(0)
