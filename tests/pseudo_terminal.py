"""Runs issuekb in a real pseudo-terminal, and types at it."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import suppress

import pytest

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")

_CLEAR = "\x1b[2J"
_STYLE = re.compile(r"\x1b\[[0-9;]*[mH]|\x1b\]8;[^\x1b]*\x1b\\")
_PATIENCE_SECONDS = 120


class PseudoTerminal:
    def __init__(self, *arguments, size=(24, 80), **environment):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, size)
        inherited = {name: value for name, value in os.environ.items() if name not in ("LINES", "COLUMNS")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "issuekb", *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**inherited, "TERM": "xterm", **environment},
        )
        os.close(theirs)
        self._written = b""
        self._wait_for_card(0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    @property
    def written(self):
        return self._written.decode(errors="replace").replace("\r\n", "\n")

    @property
    def screen(self):
        """What was written since it was last cleared, without styles."""
        return _STYLE.sub("", self.written.rpartition(_CLEAR)[2])

    def press(self, *keys):
        for key in keys:
            cards = self.written.count(_CLEAR)
            os.write(self._ours, key.encode())
            self._wait_for_card(cards)
        return self.screen

    def reply(self, key, prompt, line):
        """Presses a key that asks for a line, and types it."""
        os.write(self._ours, key.encode())
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while prompt not in self.screen:
            assert time.monotonic() < deadline, self.screen
            self._read()
        return self.press(f"{line}\n")

    def _wait_for_card(self, cards):
        """Until a new one waits for its key, or the process has ended. An earlier key would be dropped."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.process.poll() is None:
            assert time.monotonic() < deadline, self.screen
            self._read()
            # In this order: before the new card, it may still be listening for the last key.
            is_shown = self.written.count(_CLEAR) > cards and " done ·" in self.screen
            if is_shown and not termios.tcgetattr(self._ours)[3] & termios.ICANON:
                self._read()
                return
        self._read()

    def _read(self):
        with suppress(OSError):  # Linux's word for the other side having closed
            while select.select([self._ours], [], [], 0.02)[0] and (more := os.read(self._ours, 65536)):
                self._written += more
