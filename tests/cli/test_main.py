import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from issuekb.cli.main import COMMANDS
from issuekb.store.database import open_store
from support import run, thread

ISSUEKB = [sys.executable, "-m", "issuekb"]


@pytest.fixture
def stored():
    with open_store(Path("issuekb.db"), create=True) as store:
        store.save_threads([thread(1)])


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_shows_an_example(name):
    assert f" {name}" in run(name, "-h").stdout.partition("Example")[2]


def test_help_imports_no_numeric_library():
    shown = subprocess.run([sys.executable, "-X", "importtime", *ISSUEKB[1:], "--help"], capture_output=True)
    imported = {line.rpartition("|")[2].strip() for line in shown.stderr.decode().splitlines()}
    assert (shown.returncode, "click" in imported) == (0, True)
    assert not imported & {"numpy", "scipy", "sklearn", "onnxruntime", "torch", "tokenizers"}


def test_version():
    assert run("--version").stdout.startswith("issuekb 0.")


def test_shell_completion():
    asked = {"_ISSUEKB_COMPLETE": "bash_complete", "COMP_WORDS": "issuekb status --j", "COMP_CWORD": "2"}
    assert run(env=asked).stdout.split() == ["plain,--json"]


def test_a_failure_is_one_line_and_exit_1():
    result = run("status", env={"ISSUEKB_DB": "a\x1b[2Jb.db"})
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert result.stderr.startswith("Error: There is no database at ab.db.")


def test_a_crash_cannot_print_an_escape_sequence_or_a_runner_command():
    script = """
from issuekb.cli import context, main
def crash(*arguments, **options):
    raise ValueError("a title\\x1b[2J\\n::add-mask::x")
context.Context.store = crash
main.main(["status"])
"""
    on_runner = {**os.environ, "GITHUB_ACTIONS": "true"}
    done = subprocess.run([sys.executable, "-c", script], env=on_runner, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith("ValueError: a title\n: :add-mask::x\n")


def test_on_a_runner_a_failure_is_one_annotation():
    result = run("--db", "5%\n::add-mask::x", "status", env={"GITHUB_ACTIONS": "true"})
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("::error::There is no database at 5%25%0A: :add-mask::x.")


@pytest.mark.parametrize("arguments", [["nonsense"], ["status", "##[error]"], ["export", "--repo", "x"]])
def test_wrong_usage_is_exit_2(arguments):
    result = run(*arguments, env={"GITHUB_ACTIONS": "true"})
    assert (result.exit_code, "Usage:" in result.stderr, "##[" in result.stderr) == (2, True, False)


def test_a_closed_pipe_is_silent(stored):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*ISSUEKB, "export"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line(stored):
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*ISSUEKB, "export"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr.count("\n"), "No space left" in ended.stderr) == (1, 1, True)


def test_ctrl_c_has_no_traceback():
    with open_store(Path("issuekb.db"), create=True) as store:
        store.save_threads(thread(n, body="x" * 500_000) for n in (1, 2))
    with subprocess.Popen(
        [*ISSUEKB, "export"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1].strip(), process.returncode) == (b"Aborted!", 1)


def test_redirected_output_is_utf8_whatever_the_code_page(stored):
    Path("issuekb.db").rename("✓.db")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run([*ISSUEKB, "--db", "✓.db", "status"], capture_output=True, env=environment)
    assert ended.stdout.decode().startswith("✓.db: 1 issue")
    failed = subprocess.run([*ISSUEKB, "--db", "✗.db", "status"], capture_output=True, env=environment)
    assert "✗.db" in failed.stderr.decode()
