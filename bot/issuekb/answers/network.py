"""A small transformer, fine-tuned to tell answers and workarounds by their wording."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from issuekb import bundled
from issuekb.answers.posts import Post
from issuekb.failure import IssuekbError
from issuekb.index.encoders import load_tokenizer, session_options

NETWORK = bundled.MODELS / "network.onnx"

WORTH_READING = -3.0
"""The network is slow, so it is trained on and asked about only the posts that score above this."""

TOKENS = 128
_TITLE_WORDS = 14
_READ_CHARACTERS = 900
_READ_BLOCKS = 32
_URL = re.compile(r"https?://\S+")
_CODE = re.compile(r"`([^`]{0,14})[^`]{0,186}+`")
_MENTION = re.compile(r"@[\w-]+")


def network_input(title: str, post: Post) -> str:
    """The writer's role, the title and their own sentences, with code, names and addresses cut to a hint."""
    role = "member" if post.for_project else "reporter" if post.by_reporter else "user"
    subject = _hinted(" ".join(title[:_READ_CHARACTERS].split()[:_TITLE_WORDS]))
    parts = (
        _hinted(block.text[:_READ_CHARACTERS]) if block.kind in ("prose", "list") else f"[{block.kind}]"
        for block in post.blocks[:_READ_BLOCKS]
    )
    return " ".join([f"{role} on {subject} [SEP]", *parts]).encode(errors="replace").decode()


def _hinted(prose: str) -> str:
    return _MENTION.sub("@", _CODE.sub(r"`\1`", _URL.sub("link", prose)))


@dataclass(frozen=True)
class Opinion:
    workaround: float
    answer: float
    """The log odds that the post is each."""
    kinds: Sequence[float]
    """Should it be an answer, a score for each of KINDS."""


class Network:
    """One ONNX file, with its tokenizer in the metadata. It is loaded once, on demand."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._loaded: tuple[Any, Any] | None = None

    def read(self, title: str, post: Post) -> Opinion:
        session, tokenizer = self.load()
        ids = tokenizer.encode(network_input(title, post)).ids
        workaround, answer, *kinds = session.run(None, {"ids": [ids]})[0][0].tolist()
        return Opinion(workaround, answer, kinds)

    def load(self) -> tuple[Any, Any]:
        if self._loaded:
            return self._loaded
        import onnxruntime

        options = session_options(threads=1)
        try:
            session = onnxruntime.InferenceSession(self._path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise IssuekbError(f"{self._path} is missing or damaged. Install issuekb again.") from error
        tokenizer = load_tokenizer(session.get_modelmeta().custom_metadata_map["tokenizer"], TOKENS)
        self._loaded = session, tokenizer
        return self._loaded
