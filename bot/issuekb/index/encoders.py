"""Turns text into vectors, with the default ONNX model or any sentence-transformers model."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray

from issuekb.config import DEFAULT_MODEL
from issuekb.cores import usable_cores
from issuekb.failure import IssuekbError

Floats = NDArray[np.float32]

_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_TOKENS = 256


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Floats:
        """One unit vector a text."""

    def knows(self, word: str) -> bool:
        """Whether it is in the model's vocabulary whole, as ordinary words are."""


@cache
def load_encoder(model: str) -> Encoder:
    return OnnxEncoder() if model == DEFAULT_MODEL else SentenceTransformerEncoder(model)


def is_at_hand(model: str) -> bool:
    """Whether it loads in a moment, with no download."""
    return model == DEFAULT_MODEL and all(_cached(name).is_file() for name in _FILES)


def unit(vectors: NDArray[np.float32] | NDArray[np.int8]) -> Floats:
    scaled = vectors.astype(np.float32)
    scaled /= np.sqrt(np.einsum("...i,...i", scaled, scaled))[..., None] + np.float32(1e-9)
    return scaled


def quantise(vectors: Floats) -> NDArray[np.int8]:
    """One byte a dimension. Only direction is ever compared, so each vector takes the whole range."""
    scaled: Floats = vectors * (127 / np.abs(vectors).max(axis=-1, keepdims=True))
    return np.rint(scaled).astype(np.int8)


def session_options(threads: int) -> Any:
    """For an onnxruntime session that neither logs nor sends telemetry."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that imported it before issuekb
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    return options


def load_tokenizer(specification: str, most_tokens: int) -> Any:
    """One that cuts and never pads. Only by its JSON can that be asked of tokenizers before and after 1.0."""
    from tokenizers import Tokenizer

    truncation = {"direction": "Right", "max_length": most_tokens, "strategy": "LongestFirst", "stride": 0}
    # Raw leaves the vocabulary unparsed, which every search would wait for.
    parts = msgspec.json.decode(specification, type=dict[str, msgspec.Raw])
    settings = {**parts, "padding": None, "truncation": truncation}
    tokenizer = Tokenizer.from_str(msgspec.json.encode(settings).decode())
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


class OnnxEncoder:
    """The int8 model, one text a run: in a batch, quantisation would let neighbours change a vector."""

    def __init__(self) -> None:
        import onnxruntime

        options = session_options(threads=1)
        tokenizer, weights = map(_model_file, _FILES)
        try:
            self._tokenizer = load_tokenizer(tokenizer.read_text(encoding="utf-8"), _TOKENS)
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        except Exception as error:  # both libraries raise bare Exceptions
            raise IssuekbError(
                f"The model in {tokenizer.parents[2]} is damaged. Delete that folder to download it again."
            ) from error

    def encode(self, texts: Sequence[str]) -> Floats:
        with ThreadPoolExecutor(usable_cores()) as pool:
            return unit(np.array(list(pool.map(self._mean_of_tokens, texts))))

    def knows(self, word: str) -> bool:
        return len(self._tokenizer.encode(word).ids) == len(self._tokenizer.encode("a").ids)

    def _mean_of_tokens(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Floats = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean


class SentenceTransformerEncoder:
    def __init__(self, model: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise IssuekbError(
                f"The model {model} needs issuekb's `sentence-transformers` extra. "
                "Install it, or remove `model` from the config."
            ) from error
        _quieten_hub()
        try:
            self._model = SentenceTransformer(model)
        except Exception as error:  # the hub, the file system and PyTorch each have their own
            raise _unavailable(model, error) from error

    def encode(self, texts: Sequence[str]) -> Floats:
        return unit(self._model.encode(list(texts), show_progress_bar=False))

    def knows(self, word: str) -> bool:
        return len(self._model.tokenizer.encode(word)) == len(self._model.tokenizer.encode("a"))


def _cached(name: str) -> Path:
    from huggingface_hub import constants

    # The cache's layout is documented, and looking there saves importing an HTTP client on every search.
    folder = f"models--{DEFAULT_MODEL.replace('/', '--')}"
    return Path(constants.HF_HUB_CACHE, folder, "snapshots", _REVISION, name)


def _model_file(name: str) -> Path:
    if (cached := _cached(name)).is_file():
        return cached
    from huggingface_hub import hf_hub_download

    _quieten_hub()
    try:
        return Path(hf_hub_download(DEFAULT_MODEL, name, revision=_REVISION))
    except Exception as error:  # the hub's errors and its HTTP client's share no base
        raise _unavailable(DEFAULT_MODEL, error) from error


def _quieten_hub() -> None:
    """The hub logs every retry, which would bury our one message."""
    from huggingface_hub.utils import logging as hub_logging

    hub_logging.set_verbosity(logging.ERROR)
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)


def _unavailable(model: str, error: Exception) -> IssuekbError:
    status = _http_status(error)
    if status == 429:
        return IssuekbError(
            f"Cannot download the model {model}: Hugging Face's rate limit was reached (HTTP 429). It counts "
            "anonymous callers by address, which runners share. Set HF_TOKEN, or run this again later."
        )
    if status in (401, 403):
        return IssuekbError(
            f"Cannot download the model {model}: Hugging Face refused (HTTP {status}). "
            "Check the model's name, and that HF_TOKEN is unset or may read it."
        )
    return IssuekbError(
        f"Cannot download or load the model {model} ({type(error).__name__}). Check its name and the "
        "connection to Hugging Face, or set HF_HOME to a folder that already holds it."
    )


def _http_status(error: BaseException | None) -> int | None:
    """The hub reports a refused download as a file that is missing, with the refusal as its cause."""
    while error is not None:
        if (response := getattr(error, "response", None)) is not None:
            return int(response.status_code)
        error = error.__cause__ or error.__context__
    return None
