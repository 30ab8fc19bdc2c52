import textwrap
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.errors.signatures import MOST_SIGNATURES, signatures
from issuekb.reading.errors.wording import LONGEST_ERROR

# Each entry is one error, as two people would report it.
PAIRS = {
    "plain": ("missing expected [", "nimbus_db.a: missing expected ["),
    "autorest": (
        'creating Vault (Name "a" / Resource Group "b"): vaults.VaultsClient#Create: '
        "Failure sending request: "
        'StatusCode=409 -- Original Error: Code="VaultTaken" Message="The name \'a\' is in use."',
        'creating Vault (Name "shop" / Resource Group "x"): '
        "vaults.VaultsClient#Create: Failure responding to "
        "request: StatusCode=0 -- Original Error: autorest/azure: Service returned an error. Status=409 "
        'Code=""VaultTaken"" Message=""The name \'shop\' is in use.""',
    ),
    "multi-line id": (
        'deleting Disk (Subscription: "1"\nResource Group Name: "a"\nDisk Name: "b"): unexpected status 409 '
        "(409 Conflict) with error: DiskAttached: The disk is "
        "attached.\nRequestId:ab-12\nTime:2024-01-01T00:00:00Z",
        'deleting Disk (Subscription: "xxx" Resource Group Name: "c" Disk Name: "d"): unexpected status 409 '
        "with error: DiskAttached: The disk is attached.",
    ),
    "two SDKs": (
        "Error creating Queue (jobs): ThrottlingException: Rate exceeded\n\tstatus "
        "code: 400, request id: 1f-2e",
        "creating Queue (mail): operation error SQS: CreateQueue, https response error StatusCode: 400, "
        "RequestID: , HostID: , api error ThrottlingException: Rate exceeded",
    ),
    "waiter": (
        "waiting for Node (n-1) create: timeout while waiting for state to become 'READY' "
        "(last state: 'NEW', timeout: 5m0s)",
        "waiting for Node (web) create: timeout while waiting for state to become 'true' (timeout: 1h0m0s)",
    ),
    "google": (
        'Error creating Topic: googleapi: Error 403: Denied on project 1234. Details: [{"a": 1}] , forbidden',
        "Error creating Topic: googleapi: Error 403: Denied on project <redacted>. Details: [] , forbidden",
    ),
    **{
        f"polling {code}": tuple(
            f'creating App (Subscription: "{name}"): polling failed: the following error:\n\n'
            f'Status: "Failed"\nCode: "{code}"\nMessage: "It was refused."\nActivity Id: "{name}"'
            for name in ("", "abc")
        )
        for code in ("QuotaReached", "SkuRetired")
    },
    **{
        f"advice {space}": tuple(
            f"Error ensuring Resource Providers are registered.\n\n{advice}\n\n"
            f"Original Error: Cannot register providers: Microsoft.{space}"
            for advice in ("Terraform registers what it supports.", "[...]")
        )
        for space in ("Media", "Maps")
    },
    **{
        f"closable {kind}": tuple(
            f'deleting Resource Group "{name}": the Resource Group still contains Resources.\n\n'
            f"These remain:\n\n* `/subscriptions/1/providers/Microsoft.Compute/{kind}/{name}`"
            for name in ("shop", "test")
        )
        for kind in ("disks", "images")
    },
    "bare name": tuple(
        f"creating Role ({name}): AlreadyExists: Role with name {name} exists."
        for name in ("ci-bot", "admin")
    ),
    "transport": tuple(
        "reading Role (app): operation error IAM: GetRole, exceeded maximum number of attempts, "
        f'{n}, request send failed, Post "https://iam{n}.example.com/": TLS handshake timeout'
        for n in (3, 25)
    ),
    "operation": (
        "Error waiting for Creating Job: Error code 9, message: No capacity left\nHelp Token: Ab-c",
        "Error waiting to create Job: Error waiting for Creating Job: Error code 9, message: "
        "No capacity left",
    ),
    "validation": ('expected "zone" to be set, got "a"', 'expected "zone" to be set, got "other"'),
    "other field": ('expected "size" to be set, got "a"', 'expected "size" to be set, got ****'),
    "address to set": (
        'setting rule: Invalid address to set: []string{"rule", "0", "port"}',
        'setting rule: Invalid address to set: []string{"rule", "12", "port"}',
    ),
    **{
        f"inconsistent {path}": tuple(
            f"Provider produced inconsistent result after apply\n\nWhen applying "
            f"changes to {address}, provider "
            f'"nimbus" produced an unexpected new value: .rule[{n}].{path}: was '
            f"cty.NumberIntVal({n}), but now "
            "null.\n\nThis is a bug in the provider, which should be reported."
            for n, address in enumerate(["nimbus_db.a", 'module.m["k"].nimbus_queue.b[0]'])
        )
        for path in ("port", "ttl")
    },
}


def framed(message, width=200):
    lines = [part for line in f"Error: {message}".split("\n") for part in wrapped(line, width)]
    lines += ["", '  with module.a["b"].nimbus_db.c,', '  on a\\b.tf line 3, in resource "nimbus_db" "c":']
    return "\n".join(["╷", *(f"│ {line}" for line in lines), "╵"])


def wrapped(line, width):
    return textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) or [""]


def prefixed(prefix):
    return lambda message: textwrap.indent(framed(message), prefix)


SHAPES = {
    "frame": framed,
    "narrow": lambda message: framed(message, 40),
    "unframed": lambda message: "\n".join(
        part for line in f"Error: {message}".split("\n") for part in wrapped(line, 76)
    ),
    "one line": lambda message: "It says " + framed(message, 70).replace("\n", " "),
    "colour": lambda message: (
        framed(message).replace("│", "\x1b[31m│\x1b[0m").replace("Error: ", "\x1b[1mError: ")
    ),
    "time": prefixed("2024-03-01T10:00:00.1234567Z "),
    "step": prefixed('Step #11 - "apply": '),
    "quote": prefixed("> "),
    "prose": lambda message: f"I get:\n```\nError: {message}\n```\nAny idea what I did wrong?",
}


def keys(text):
    return [each.key for each in signatures(text)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", PAIRS)
def test_two_reports_of_one_error_share_a_key(name, shape):
    first, second = PAIRS[name]
    (key,) = keys(framed(first))
    assert keys(SHAPES[shape](first)) == keys(SHAPES[shape](second)) == [key]


def test_different_errors_have_different_keys():
    for one, other in combinations(PAIRS.values(), 2):
        assert keys(framed(one[0])) != keys(framed(other[0]))


@pytest.mark.parametrize(
    "text",
    [
        framed("missing expected ["),
        '10:00:01 [ERROR] vertex "module.a[\\"b\\"].nimbus_db.main (expand)" error: missing expected [',
        "Error: Error applying plan:\n\n1 error(s) occurred:\n\n* module.a.nimbus_db.b (destroy): "
        "1 error(s) occurred:\n\n* nimbus_db.b: missing expected [\n\nTerraform does not roll back.",
        'Error: missing expected [ with nimbus_db.a, on main.tf line 1, in resource "nimbus_db" "a":',
    ],
)
def test_message_and_resource(text):
    (found,) = signatures(text)
    assert (found.text, found.resource) == ("missing expected [", "nimbus_db")


def test_codes():
    assert signatures(framed(PAIRS["autorest"][0]))[0].codes == ("VaultsClient#Create", "VaultTaken")
    assert signatures(framed(PAIRS["two SDKs"][1]))[0].codes == ("CreateQueue", "ThrottlingException")
    assert signatures(framed(PAIRS["inconsistent ttl"][1]))[0].codes == ("rule.ttl",)


def test_a_service_error_needs_no_label_and_may_sit_in_the_detail():
    message = PAIRS["two SDKs"][1]
    summary, detail = message.split(": ", 1)
    assert keys(message) == keys(framed(message)) == keys(framed(f"{summary}\n\n{detail}")) != []


def go_panic(function, pointer):
    return (
        f"{framed('Plugin did not respond')}\npanic: runtime error: index out of "
        f"range [{pointer}] with length 0\n\n"
        f"goroutine {pointer} [running]:\nruntime.gopanic(0x1)\n\t/go/panic.go:1\n"
        f"example.com/p/internal/db.{function}(0x{pointer})\n\t/src/db.go:{pointer} +0x1\n\n"
        "Error: The terraform-provider-nimbus_v1.0.0 plugin crashed!"
    )


def test_a_go_panic_is_known_by_its_first_own_frame_and_fallout_is_dropped():
    (found,) = signatures(go_panic("(*Client).read", 1))
    assert found.codes == ("db.Client.read",)
    assert keys(go_panic("(*Client).read", 77)) == [found.key] != keys(go_panic("flatten", 1))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Traceback (most recent call last):\n  File "/a.py", line 1, in '
            "load\nImportError: No module named 'x'",
            ["importerror no module named x"],
        ),
        ("thread 'main' panicked at src/a.rs:1:2:\nlock was poisoned", ["lock was poisoned"]),
        ("thread 'w' panicked at 'lock was poisoned', /b/a.rs:9", ["lock was poisoned"]),
        (
            "a.rs:3:5: error[E0308]: mismatched types\nerror: aborting due to previous error",
            ["mismatched types"],
        ),
        ("error: Failed to fetch\n  Caused by: bad certificate", ["failed to fetch", "bad certificate"]),
        (
            "  × No solution\n  ╰─▶ Nothing provides\n      that wheel",
            ["no solution", "nothing provides that wheel"],
        ),
        ("app: db.cpp:12: Assertion `pool.empty()' failed.", ["assertion pool empty failed"]),
        ("It stops with `Error: disk is full` every time", ["disk is full"]),
        ("I get an error: it is not helpful. No need to panic.", []),
    ],
)
def test_other_tools(text, expected):
    assert keys(text) == expected


def test_the_last_error_of_a_long_log_is_found():
    log = "[DEBUG] retrying, Error count is low\n" * 50_000 + framed("missing expected [")
    assert keys(log) == ["missing expected ["]
    noise = "".join(f"error: step {one}{other} broke\n" for one in "bcdefg" for other in "hijklm")
    assert keys(noise + log)[MOST_SIGNATURES - 1 :] == ["missing expected ["]


PIECES = [
    "Error: ",
    "panic: ",
    "│",
    "\n",
    " ",
    '"',
    "(",
    "`",
    "* ",
    "a_b.c",
    ": ",
    "× ",
    "╰─▶",
    "word",
    "Client#A: ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=80).map("".join))
def test_any_text_gives_distinct_short_signatures(text):
    found = signatures(text)
    assert len({each.key for each in found}) == len(found) <= MOST_SIGNATURES
    assert all(each.key and "\n" not in each.text and 0 < len(each.text) <= LONGEST_ERROR for each in found)
