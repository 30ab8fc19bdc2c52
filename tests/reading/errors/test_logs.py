"""Invented errors, under the marks and escapes of the programs that pass them on."""

import json

import pytest

from issuekb.reading.errors.signatures import signatures

PANIC = "thread 'main' panicked at src/lines.rs:41:9:\nthe cursor is past the last line\nnote: see the docs\n"
FRAME = '  File "/app/load.py", line 3, in load\n    import zarq\n'
TRACEBACK = f"Traceback (most recent call last):\n{FRAME}"


def texts(text):
    return [each.text for each in signatures(text)]


@pytest.mark.parametrize(
    "log",
    [
        f'[ERROR][2025-01-02 10:00:00] .../lsp/rpc.lua:7\t"rpc"\t"fmtd"\t"stderr"\t{json.dumps(PANIC)}',
        '[ERROR][2025-01-02 10:00:00] "stderr"\t\'' + json.dumps(PANIC)[1:-1].replace("'", "\\'") + "'",
        "\n".join(f"lsp [ERROR] fmtd err <- {json.dumps(line)}" for line in PANIC.splitlines(keepends=True)),
        json.dumps({"level": "warn", "stderr": PANIC, "pid": 7}),
        json.dumps({"output": json.dumps({"stderr": PANIC})}),
        PANIC.replace("\n", "\\n"),
    ],
)
def test_a_panic_in_an_escaped_log_is_the_same_panic(log):
    assert signatures(log) == signatures(PANIC) != ()


@pytest.mark.parametrize(
    ("text", "raised"),
    [
        (f"Error: cannot start\n{TRACEBACK}", "OSError: libzarq is too old"),
        (f"Error: {TRACEBACK}", "ImportError: libzarq is too old"),
        (f"Error: the hook failed:\n{FRAME}", "shop.errors.BadSetting: libzarq is too old"),
        (f"Error: cannot start\n\n{TRACEBACK}", "ImproperlyConfigured: libzarq is too old"),
    ],
)
def test_a_banner_does_not_hide_the_exception_below_it(text, raised):
    *banner, last = signatures(text + raised)
    assert (last.text, last.place) == (raised, "load")
    assert not any("File" in each.text for each in banner)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (
            "npm ERR! code ETARGET\nnpm ERR! notarget No matching version found for zarq@^9.\n"
            "npm ERR! notarget In most cases a dependency asks for it.\n\nnpm ERR! A complete log is in: /a",
            "notarget No matching version found for zarq@^9.",
        ),
        (
            "npm error code 1\nnpm error command make\nnpm error gyp ERR! stack Error: no compiler found\n"
            "npm error gyp ERR! cwd /app\nnpm error gyp ERR! not ok",
            "no compiler found",
        ),
        (
            'npm error Missing script: "serve"\nnpm error\nnpm error To see them, run:',
            'Missing script: "serve"',
        ),
        (
            " ERR_PNPM_OUTDATED_LOCKFILE  The lockfile is stale",
            "ERR_PNPM_OUTDATED_LOCKFILE The lockfile is stale",
        ),
        *(
            (f"{mark}Found a cycle between units{fields}", "Found a cycle between units")
            for mark, fields in {
                "ERRO[0002] ": "   prefix=[/live/db]",
                "10:17:52.204 ERROR  [db] ": "\n10:17:53 ERROR  Unable to determine underlying exit code",
                "time=2025-01-02T10:00:00Z level=error msg=": " prefix=[/live/db]",
                "10:17:52.204 ERROR  1 error occurred:\n\n* ": "",
            }.items()
        ),
    ],
)
def test_an_error_under_a_tools_own_mark(log, expected):
    assert texts(log) == [expected]


@pytest.mark.parametrize(
    "redaction", ["<my own id>", "[REDACTED ID]", "{account id}", "**removed for privacy**", "REDACTED BY US"]
)
@pytest.mark.parametrize(
    "message",
    [
        "reading Lease: StatusCode: 400, RequestID: {}, api error ShardMoved: the lease expired",
        "reading Lease ({}): the lease expired",
        "reading Lease: arn:nimbus:iam::{}:role/ci may not renew it",
        "reading Lease: tenant {} has no leases",
    ],
)
def test_a_redaction_with_spaces_is_one_value(message, redaction):
    (real,), (redacted,) = (signatures(f"Error: {message.format(each)}") for each in ("6f1d2c3a", redaction))
    assert redacted.key == real.key
    assert redaction not in redacted.text
