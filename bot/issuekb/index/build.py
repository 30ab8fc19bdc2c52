"""Brings the index up to date with the stored threads, a batch at a time, so that a stop loses little."""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from issuekb.failure import IssuekbError
from issuekb.index import entries
from issuekb.index.encoders import Encoder, load_encoder
from issuekb.progress import Progress, silent
from issuekb.reading.boilerplate import learn
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_BATCH = 100
_RECENT_TEMPLATES = 200


@dataclass(frozen=True)
class Indexed:
    threads: int = 0
    encoded: int = 0
    complete: bool = True


def stored_encoder(store: Store, model: str) -> Encoder:
    """The encoder for a query, which must be the one that made the stored vectors."""
    recorded = Derived(store).model()
    if recorded not in (None, model):
        raise IssuekbError(
            f"The database was indexed with {recorded}, but the config asks for {model}. "
            "Set `model` back, or run `issuekb sync` or `issuekb import` to index it again."
        )
    return load_encoder(model)


def build(store: Store, model: str, progress: Progress = silent, deadline: float = math.inf) -> Indexed:
    derived = Derived(store)
    if derived.model() != model:
        load_encoder(model)  # a model that can't be loaded must not cost the old vectors
        with store.atomic():
            derived.discard_all()
            derived.set_setting("model", model)
    if derived.setting("reading") != entries.VERSION:
        with store.atomic():
            derived.mark_all_stale()
            derived.set_setting("reading", entries.VERSION)
    threads = encoded = 0
    for name in (each.name for each in store.repositories()):
        stale = derived.stale(name)
        if not stale:
            continue
        sample = sorted({*stale, *derived.newest(name, _RECENT_TEMPLATES)})
        derived.add_boilerplate(name, learn(_threads(store, name, sample)))
        boilerplate = derived.boilerplate(name)
        # Newest first: if time runs out, those are the likeliest matches.
        for end in range(len(stale), 0, -_BATCH):
            batch = stale[max(0, end - _BATCH) : end]
            readings = [entries.read(thread, boilerplate) for thread in _threads(store, name, batch)]
            encoded += _encode_and_save(derived, model, readings)
            threads += len(batch)
            progress(f"Indexing {name}", len(stale) - end + len(batch), len(stale))
            if end > _BATCH and time.monotonic() > deadline:
                return Indexed(threads, encoded, complete=False)
    return Indexed(threads, encoded)


def _threads(store: Store, repository: str, numbers: Iterable[int]) -> Iterator[Thread]:
    return (store.require_thread(Ref(repository, number)) for number in numbers)


def _encode_and_save(derived: Derived, model: str, readings: list[entries.Reading]) -> int:
    vectors: dict[bytes, bytes] = {}
    for reading in readings:
        vectors.update(stored_vectors(derived, reading.thread.ref))
    texts = {entries.text_digest(text): text for reading in readings for text in reading.texts}
    new = {digest: text for digest, text in texts.items() if digest not in vectors}
    if new:
        encoded = entries.quantise(load_encoder(model).encode(list(new.values())))
        vectors.update(zip(new, (vector.tobytes() for vector in encoded), strict=True))
    derived.save(entries.entry(reading, vectors) for reading in readings)
    return len(new)


def stored_vectors(derived: Derived, ref: Ref) -> dict[bytes, bytes]:
    """A thread's quantised vectors, by the digest of the text that each stands for."""
    details = derived.details(ref)
    if details is None:
        return {}
    _, digests, report, comments = details
    return dict(
        zip(_pieces(digests, entries.DIGEST_BYTES), _pieces(report + comments, len(report) // 2), strict=True)
    )


def _pieces(joined: bytes, size: int) -> list[bytes]:
    return [joined[start : start + size] for start in range(0, len(joined), size)]
