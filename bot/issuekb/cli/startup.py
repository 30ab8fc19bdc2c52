"""Shortens the start of a search, which is mostly imports and loading the model."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def quick_start(model: str) -> Iterator[None]:
    """Do the imports inside this. Loading a model leaves Python free, so that runs beside them."""
    # Imports make no garbage to collect.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from concurrent.futures import ThreadPoolExecutor

    from issuekb.index.encoders import is_at_hand, load_encoder

    # Two threads must not import at once.
    for name in ("onnxruntime", "tokenizers"):
        import_module(name)
    # A load that fails here is tried again, and reported, where the model is needed.
    with ThreadPoolExecutor(1) as beside:
        if is_at_hand(model):
            beside.submit(load_encoder, model)
        yield
