"""Opens a database for a command that reads its index."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from issuekb.config import Config
from issuekb.index.version import VERSION
from issuekb.progress import Progress, silent
from issuekb.store.database import open_store
from issuekb.store.derived import Derived
from issuekb.store.source import Store


@contextmanager
def open_indexed(
    path: Path,
    config: Callable[[], Config],
    *,
    write: bool = False,
    showing: Callable[[], AbstractContextManager[Progress]] = lambda: nullcontext(silent),
) -> Iterator[Store]:
    """An index that another release wrote is first read again. Its vectors are kept, so that is quick."""
    with open_store(path, write=write) as store:
        model, version = Derived(store).model(), Derived(store).setting("reading")
        if model is None or version == VERSION:
            yield store
            return
    from issuekb.sync.refresh import refresh_index

    with open_store(path, write=True) as store:
        with showing() as progress:
            refresh_index(store, replace(config(), model=model), progress)
        yield store
