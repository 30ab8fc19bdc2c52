"""A small transformer, fine-tuned to tell answers and workarounds by their wording."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from issuekb import bundled
from issuekb.failure import IssuekbError
from issuekb.index.encoders import load_tokenizer, session_options

if TYPE_CHECKING:
    from issuekb.comments.posts import Post

NETWORK = bundled.MODELS / "network.onnx"

TOKENS = 128
_TITLE_WORDS = 14
_READ_CHARACTERS = 900
_READ_BLOCKS = 32
_SAMPLED_BYTES = 1 << 20
_URL = re.compile(r"https?://\S+")
_CODE = re.compile(r"`([^`]{0,14})[^`]{0,186}+`")
_MENTION = re.compile(r"@[\w-]+")


def network_input(title: str, post: "Post") -> str:
    """The title and the writer's own sentences, with code, names and addresses cut to a hint.

    It does not say who is a maintainer, so a change of maintainers needs no comment to be read again.
    """
    role = "reporter" if post.by_reporter else "member"
    subject = _hinted(" ".join(title[:_READ_CHARACTERS].split()[:_TITLE_WORDS]))
    parts = (
        _hinted(block.text[:_READ_CHARACTERS]) if block.kind in ("prose", "list") else f"[{block.kind}]"
        for block in post.blocks[:_READ_BLOCKS]
    )
    return " ".join([f"{role} on {subject} [SEP]", *parts]).encode(errors="replace").decode()


def _hinted(prose: str) -> str:
    return _MENTION.sub("@", _CODE.sub(r"`\1`", _URL.sub("link", prose)))


class Network:
    """One ONNX file, with its tokenizer in the metadata. It is loaded once, on demand."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._loaded: tuple[Any, Any] | None = None

    @cached_property
    def digest(self) -> str:
        """Of its size and a stretch of its weights, since reading all of it would slow every search."""
        try:
            with self._path.open("rb") as file:
                size = file.seek(0, 2)
                file.seek(size * 3 // 4)
                return f"{size:x} {crc32(file.read(_SAMPLED_BYTES)):x}"
        except OSError as error:
            raise self._damaged() from error

    def _damaged(self) -> IssuekbError:
        return IssuekbError(f"{self._path} is missing or damaged. Install issuekb again.")

    def read(self, text: str) -> list[float]:
        """For a `network_input`, the log odds of each of the model's OUTPUTS."""
        session, tokenizer = self.load()
        scores = session.run(None, {"ids": [tokenizer.encode(text).ids]})[0][0]
        return [round(each, 3) for each in scores.tolist()]

    def vocabulary(self) -> list[str]:
        """The words that it knows whole, as it does ordinary English."""
        return [each for each in self.load()[1].get_vocab() if each.isalpha()]

    def load(self) -> tuple[Any, Any]:
        if self._loaded:
            return self._loaded
        import onnxruntime

        options = session_options(threads=1)
        try:
            session = onnxruntime.InferenceSession(self._path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise self._damaged() from error
        tokenizer = load_tokenizer(session.get_modelmeta().custom_metadata_map["tokenizer"], TOKENS)
        self._loaded = session, tokenizer
        return self._loaded


@cache
def shipped_network() -> Network:
    return Network(NETWORK)
