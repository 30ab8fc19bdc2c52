"""A small transformer, fine-tuned to tell a workaround by its wording. It judges what word weights cannot."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from issuekb import bundled
from issuekb.answers.posts import Post
from issuekb.failure import IssuekbError
from issuekb.index.encoders import load_tokenizer, session_options

NETWORK = bundled.MODELS / "network.onnx"

WORTH_READING = -3.0
"""The network is slow, so it is trained on and asked about only the posts that score above this."""

TOKENS = 96
_READ_CHARACTERS = 900
_READ_BLOCKS = 32
_URL = re.compile(r"https?://\S+")
_CODE = re.compile(r"`([^`]{0,14})[^`]{0,186}+`")
_MENTION = re.compile(r"@[\w-]+")


def network_input(post: Post) -> str:
    """What the network reads: the writer's sentences, with code, names and addresses cut to a hint."""
    parts = (
        _hinted(block.text[:_READ_CHARACTERS]) if block.kind in ("prose", "list") else f"[{block.kind}]"
        for block in post.blocks[:_READ_BLOCKS]
    )
    return " ".join(parts).encode(errors="replace").decode()


def _hinted(prose: str) -> str:
    return _MENTION.sub("@", _CODE.sub(r"`\1`", _URL.sub("link", prose)))


class Network:
    """One ONNX file, with its tokenizer in the metadata. It is loaded once, on demand."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._loaded: tuple[Any, Any] | None = None

    def score(self, post: Post) -> float:
        """The log odds that the post is a workaround."""
        session, tokenizer = self.load()
        return float(session.run(None, {"ids": [tokenizer.encode(network_input(post)).ids]})[0][0])

    def load(self) -> tuple[Any, Any]:
        if self._loaded:
            return self._loaded
        import onnxruntime

        options = session_options(threads=2)
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            session = onnxruntime.InferenceSession(self._path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise IssuekbError(f"{self._path} is missing or damaged. Install issuekb again.") from error
        tokenizer = load_tokenizer(session.get_modelmeta().custom_metadata_map["tokenizer"], TOKENS)
        self._loaded = session, tokenizer
        return self._loaded


@cache
def shipped_network() -> Network:
    return Network(NETWORK)
