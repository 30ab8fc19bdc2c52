"""Writes decisions into the config file: all or nothing, and in the encoding and line ends that it had."""

import io
import json
import os
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from tomlkit.exceptions import TOMLKitError

from issuekb import bundled, limits
from issuekb.atomic_write import atomic_write
from issuekb.config.checkout import CONFIG_PATH, find_config, git_root
from issuekb.config.entries import edited
from issuekb.config.loading import load_config, parse_config
from issuekb.config.settings import Config, Curation
from issuekb.decoding import STDIN, read_stream
from issuekb.failure import IssuekbError
from issuekb.threads import Ref

_WAIT_SECONDS = 5
"""For another issuekb to finish its own change, which takes a small part of that."""


@dataclass(frozen=True)
class Revision:
    """One change of the file, with enough to take it back."""

    old: Config
    new: Config
    before: bytes | None
    """None where there was no file."""
    after: bytes


class ConfigFile:
    def __init__(self, path: Path | None = None) -> None:
        """Without a path, the checkout's config, or else the one that `init` would write."""
        if path == STDIN:
            raise IssuekbError("Decisions cannot be saved to standard input. Give --config a file.")
        if path and not path.parent.is_dir():
            raise IssuekbError(f"Cannot write {path}: there is no folder {path.parent}.")
        path = path or find_config() or (git_root() or Path.cwd()) / CONFIG_PATH
        self.path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        self._target = path.resolve() if path.exists() else path

    def load(self) -> Config:
        return load_config(self.path) if self.path.exists() else Config()

    def change(
        self,
        add: Curation,
        remove: Curation,
        remarks: Mapping[Ref, str],
        check: Callable[[Config, Config], None] = lambda old, new: None,
    ) -> Revision:
        """The file is read afresh, so other people's edits stay. `check` may refuse the change by raising."""
        with self._locked():
            before = self._bytes()
            source = (bundled.WORKFLOWS / CONFIG_PATH.name).read_bytes() if before is None else before
            text = read_stream(io.BytesIO(source), str(self.path), limits.BODY_CHARACTERS, strict=True)
            old = parse_config(text, self.path)
            text = self._edited(text, old, add, remove, remarks)
            try:
                new = parse_config(text, self.path)
                check(old, new)
            except IssuekbError as error:
                raise IssuekbError(f"Nothing was saved. {error.__cause__ or error}") from error
            revision = Revision(old, new, before, _encoded_like(source, text))
            if new != old:
                self._replace(revision.after)
            return revision

    def revert(self, revision: Revision) -> None:
        if revision.new == revision.old:
            return
        with self._locked():
            if self._bytes() != revision.after:
                raise IssuekbError(f"{self.path} has been edited since. Take the decision out of it by hand.")
            if revision.before is None:
                self._target.unlink()
            else:
                self._replace(revision.before)

    def _edited(
        self, text: str, config: Config, add: Curation, remove: Curation, remarks: Mapping[Ref, str]
    ) -> str:
        # With dotted keys or inline tables, tomlkit can write something other than it holds.
        with suppress(TOMLKitError, ValueError):
            document = edited(text, config, add, remove, remarks)
            text = document.as_string()
            if len(text) > limits.BODY_CHARACTERS:
                raise IssuekbError(f"{self.path} would be over {limits.BODY_CHARACTERS:,} characters.")
            if _without_empties(tomllib.loads(text)) == _without_empties(document.unwrap()):
                return text
        raise IssuekbError(
            f"{self.path} cannot be edited as it is laid out. Put its curation under [curation]."
        )

    def _bytes(self) -> bytes | None:
        return self._target.read_bytes() if self._target.exists() else None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """One writer at a time, since two would lose a decision. The lock ends with its process."""
        if self._target.exists() and not os.access(self._target, os.W_OK):
            raise IssuekbError(f"{self.path} is read-only. Make it writable, or name another with --config.")
        folder = self._target.parent
        folder.mkdir(parents=True, exist_ok=True)
        lock = self._target.with_name(f"{self._target.name}.lock")
        try:
            with FileLock(lock, timeout=_WAIT_SECONDS):
                try:
                    yield
                finally:
                    # Git would take it. Removing it is safe only while it is held, which Windows refuses.
                    with suppress(OSError):
                        lock.unlink()
        except Timeout:
            raise IssuekbError(f"Another issuekb is writing {self.path}. Try again when it ends.") from None
        finally:
            if folder.name == CONFIG_PATH.parent.name:
                with suppress(OSError):  # only if it was made for a file that came to nothing
                    folder.rmdir()

    def _replace(self, content: bytes) -> None:
        with atomic_write(self._target) as file:
            file.write(content)


def _encoded_like(source: bytes, text: str) -> bytes:
    encoding = json.detect_encoding(source)
    has_crlf = "\r\n" in source.decode(encoding, "replace")
    return text.replace("\n", "\r\n" if has_crlf else "\n").encode(encoding)


def _without_empties(value: object) -> object:
    """An emptied list of tables leaves nothing in the text."""
    if not isinstance(value, dict):
        return value
    pruned = {key: _without_empties(each) for key, each in value.items()}
    return {key: each for key, each in pruned.items() if each not in ([], {})}
