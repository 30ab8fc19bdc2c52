"""Brings the index up to date with the stored threads, a batch at a time, so that a stop loses little."""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from issuekb.config import DEFAULT_MODEL, Config
from issuekb.failure import IssuekbError
from issuekb.index import entries
from issuekb.index.encoders import Encoder, load_encoder, quantise
from issuekb.index.version import VERSION
from issuekb.progress import Progress, silent
from issuekb.reading.boilerplate import learn
from issuekb.store.derived import Derived, IndexedThread
from issuekb.store.source import Store
from issuekb.store.workers import Batches, on_all_cores
from issuekb.threads import Ref, Thread

_RECENT_TEMPLATES = 200


@dataclass(frozen=True)
class Indexed:
    threads: int = 0
    encoded: int = 0
    complete: bool = True


def stored_encoder(store: Store, model: str) -> Encoder:
    """The encoder for a query, which must be the one that made the stored vectors."""
    require_model(store, model)
    return load_encoder(model)


def require_model(store: Store, model: str) -> None:
    recorded = Derived(store).model()
    if recorded not in (None, model):
        raise IssuekbError(
            f"The database was indexed with {recorded}, but the config asks for {model}. "
            "Set `model` back, or run `issuekb sync` or `issuekb import` to index it again."
        )


def require_indexed(store: Store, repository: str) -> str:
    """The stored name of a repository, all of whose history is indexed."""
    name = store.require_repository(repository).name
    if Derived(store).stale(name):
        raise IssuekbError(f"{name} is not fully indexed. Run `issuekb sync` or `issuekb import` again.")
    return name


def build(store: Store, config: Config, progress: Progress = silent, deadline: float = math.inf) -> Indexed:
    derived, model = Derived(store), config.model
    if derived.model() != model:
        load_encoder(model)  # a model that can't be loaded must not cost the old vectors
        with store.atomic():
            derived.discard_all()
            derived.set_setting("model", model)
    if derived.setting("reading") != VERSION:
        with store.atomic():
            derived.mark_all_stale()
            derived.set_setting("reading", VERSION)
    threads = encoded = 0
    for name in (each.name for each in store.repositories()):
        stale = derived.stale(name)
        if not stale:
            continue
        sample = sorted({*stale, *derived.newest(name, _RECENT_TEMPLATES)})
        derived.add_boilerplate(name, learn(_threads(store, name, sample)))
        # Newest first: those can be searched first, and if time runs out they are the likeliest matches.
        job, spread = partial(_index, config, name), model == DEFAULT_MODEL  # PyTorch has threads of its own
        for done, (indexed, new) in on_all_cores(store, job, stale[::-1], spread=spread):
            derived.save(indexed)
            threads, encoded = threads + len(indexed), encoded + new
            progress(f"Indexing {name}", done, len(stale))
            if done < len(stale) and time.monotonic() > deadline:
                return Indexed(threads, encoded, complete=False)
    return Indexed(threads, encoded)


def _index(
    config: Config, repository: str, store: Store, batches: Batches
) -> Iterator[tuple[list[IndexedThread], int]]:
    boilerplate = Derived(store).boilerplate(repository)
    for batch in batches:
        readings = [entries.read(thread, boilerplate) for thread in _threads(store, repository, batch)]
        vectors, new = vectors_for(Derived(store), config.model, readings)
        yield [entries.entry(*pair, config.curation) for pair in zip(readings, vectors, strict=True)], new


def _threads(store: Store, repository: str, numbers: Iterable[int]) -> Iterator[Thread]:
    return (store.require_thread(Ref(repository, number)) for number in numbers)


def vectors_for(derived: Derived, model: str, readings: list[entries.ReadThread]) -> tuple[list[bytes], int]:
    """Each reading's packed vectors, and how many had to be encoded because their text is new."""
    stored = [derived.vectors_of(each.thread.ref, each.text_digest) for each in readings]
    texts = [text for each, known in zip(readings, stored, strict=True) if not known for text in each.texts]
    fresh = iter(quantise(load_encoder(model).encode(texts)).reshape(len(texts) // 2, -1) if texts else ())
    return [known or next(fresh).tobytes() for known in stored], len(texts) // 2
