import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from issuekb.config import Config
from issuekb.store.database import open_store
from issuekb.sync.refresh import refresh
from support import REPO, comment, curate, run, thread

pty = pytest.importorskip("pty")

HOSTILE = "\x1b]0;owned\x07\x1b[2J\x9b2J[bold red]markup[/bold red] [/oops] :smile: \u202e"
COMMAND = "widget --set " + "very-long-argument " * 8 + "--end"
OURS = re.compile(r"\x1b\[[0-9;]*m|\x1b\]8;[^;\x1b]*;(?:https://[!-~]+)?\x1b\\")


@pytest.fixture(autouse=True)
def hostile_db(isolated, tmp_path):
    steps = comment(f"As a workaround, run this:\n\n```\n{COMMAND}\n```", by=HOSTILE)
    first = thread(
        1, f"Proxy {HOSTILE}", f"Error: proxy {HOSTILE} " + "and more " * 20, [steps], labels=(HOSTILE,)
    )
    with open_store(tmp_path / "issuekb.db", create=True) as store:
        store.save_threads([first, thread(2, f"Again {HOSTILE}", url="https://example.com/\x1b\\\x1b[2J")])
        refresh(store, Config())
    curate(f'merge = [[1, 2]]\npin = ["{first.comment_url(steps.id)}"]', REPO)


def in_a_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "60", "NO_COLOR": "", **environment}
    with subprocess.Popen(
        [sys.executable, "-m", "issuekb", *arguments], stdout=theirs, env=environment
    ) as process:
        os.close(theirs)
        output = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    assert process.returncode == 0
    return output.decode().replace("\r\n", "\n")


@pytest.mark.parametrize(
    "arguments", [["search", "proxy"], ["show", "1"], ["groups"], ["groups", "--cleanup"]]
)
def test_a_terminal_gets_our_links_and_nothing_from_the_issue(arguments):
    shown = in_a_terminal(*arguments, COLUMNS="120")
    piped = run(*arguments).stdout

    assert f";https://github.com/{REPO}/issues/1\x1b\\" in shown
    for text in (OURS.sub("", shown), piped):
        assert "[bold red]markup[/bold red] [/oops] :smile:" in text
        assert text.replace("\n", "").isprintable()


def test_matched_words_are_highlighted():
    assert "\x1b[1;33mproxy\x1b[0m" in in_a_terminal("search", "proxies")


def test_no_color_is_plain_and_only_prose_is_wrapped():
    shown = in_a_terminal("show", "1", NO_COLOR="1")

    assert "\x1b" not in shown
    assert [line.strip() for line in shown.splitlines() if len(line) > 60 and "https:" not in line] == [
        COMMAND
    ]
    assert re.search(r"#issuecomment-\d{10}\n", shown)


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "issuekb", "show", "1"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)

    assert done.stderr == b""
