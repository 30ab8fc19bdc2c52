import io
import re
import subprocess
from pathlib import Path

import click
import pytest

from issuekb.cli.context import Context, note, progress_bars, warn
from issuekb.threads import Ref
from support import thread


def context():
    return Context(Path("issuekb.db"), None)


def test_which_repository_is_meant(store, monkeypatch):
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "remote", "add", "origin", "git@github.com:A/Remote.git"], check=True)
    assert context().default_repository() == context().default_repository(store) == "A/Remote"
    store.save_repository("a/only")
    assert context().default_repository(store) == "a/only"
    store.save_repository("a/workflow")
    assert context().default_repository(store) is None
    store.save_repository("a/remote")
    assert context().default_repository(store) == "a/remote"
    monkeypatch.setenv("GITHUB_REPOSITORY", "a/workflow")
    assert context().default_repository(store) == "a/workflow"
    monkeypatch.setenv("GH_REPO", "git.example.com/a/chosen")
    assert context().default_repository(store) == "a/chosen"
    Path("issuekb.toml").write_text('repository = "a/configured"')
    assert context().issue("#7", store) == Ref("a/configured", 7)


@pytest.mark.parametrize("text", ["seven", "7"])
def test_an_issue_that_is_ambiguous_or_malformed_is_wrong_usage(store, text):
    with pytest.raises(click.UsageError, match="owner/repo#"):
        context().issue(text, store)


def test_notes_and_warnings(capsys, monkeypatch):
    warn("no\x07 cache")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    warn("no\ncache")
    note("::error::x")
    assert capsys.readouterr() == ("", "Warning: no cache\n::warning::no%0Acache\n: :error::x\n")


def test_progress_in_a_pipe_is_a_few_lines(capsys):
    with progress_bars() as progress:
        progress("Nothing", 0, 0)
        for done in [*range(1001), 1000]:
            progress("Encoding", done, 1000)
    assert capsys.readouterr() == ("", "Encoding: 0 of 1,000\nEncoding: 1,000 of 1,000\n")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_progress_in_a_terminal_is_a_bar(monkeypatch, no_color):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    with progress_bars() as progress:
        progress("Encoding [red]", 5, 10)
    assert re.search(r"Encoding \[red\].*5/10", terminal.getvalue())
    assert bool(re.search(r"\x1b\[3\d", terminal.getvalue())) != bool(no_color)


def test_a_bare_number_that_only_one_repository_has(store):
    store.save_threads(
        [thread(1, repository="a/one"), thread(1, repository="a/two"), thread(2, repository="a/two")]
    )
    assert str(context().issue("#2", store)) == "a/two#2"
    with pytest.raises(click.UsageError):
        context().issue("1", store)


def test_progress_in_a_pipe_tells_the_time_left(capsys, monkeypatch):
    with progress_bars() as progress:
        for second, done in (0, 100), (60, 200):
            monkeypatch.setattr("time.monotonic", lambda second=second: second)
            progress("Indexing", done, 1000)
    assert capsys.readouterr().err.endswith("Indexing: 200 of 1,000, about 8 min left\n")
