"""When an invented error with no resource in common is the known problem, a link, or neither."""

import json

import pytest

from issuekb.config import Config
from issuekb.matching.matcher import Matcher
from support import REPO, index, thread

PROVIDER = "example/terraform-provider-nimbus"


def shown(store, older, newer, repository=REPO):
    """Each report is a title and a body."""
    threads = [thread(n, *each, by=f"user{n}", repository=repository) for n, each in enumerate(older, 1)]
    index(store, *threads, thread(20, "Publish an ARM image", "It saves time.", repository=repository))
    return Matcher(store, Config()).match(thread(90, *newer, repository=repository)).shown


def tiers(*arguments):
    return [each.tier for each in shown(*arguments)]


@pytest.mark.parametrize(
    "message",
    [
        "panic: assignment to entry in nil map",
        "TypeError: Cannot read properties of undefined (reading 'length')",
        "AttributeError: 'NoneType' object has no attribute 'get'",
        "Segmentation fault (core dumped)",
    ],
)
def test_a_runtimes_own_message_is_no_known_problem(store, message):
    older, newer = ((message, f"It crashes when I {act}.\n```\n{message}\n```") for act in ("sort", "log in"))
    assert "likely" not in tiers(store, [older], newer)


@pytest.mark.parametrize(
    ("message", "names"),
    [
        ("error: the checksum of {}==1.2.0 does not match the lock file", ("left-pad", "zarq")),
        ("Error: Cannot find module '{}' in any of the search folders", ("@acme/core", "zarq")),
        ("error: failed to pull {}: the manifest lists no such platform", ("ghcr.io/a/db", "ghcr.io/b/web")),
        ("ERROR: No matching distribution was ever found for {}", ("zarq", "lumen")),
    ],
)
@pytest.mark.parametrize("is_same", [True, False])
def test_the_package_is_part_of_the_error(store, message, names, is_same):
    older, newer = (
        ("Install fails", f"Install fails.\n```\n{message.format(name)}\n```")
        for name in (names[0], names[not is_same])
    )
    assert ("likely" in tiers(store, [older], newer)) == is_same


def panic(message, place):
    return f"thread 'main' panicked at src/{place}:9:\n{message}\n"


def traceback(function):
    return f"File \"/a.py\", line 3, in {function}\nAttributeError: 'NoneType' object has no attribute 'get'"


UNWRAP, CURSOR = "called `Option::unwrap()` on a `None` value", "the cursor is past the end"
LOGGED = "ERROR [sync] The journal was written by a newer release and cannot be replayed"


@pytest.mark.parametrize(
    ("older", "newer", "is_known"),
    [
        (panic(CURSOR, "lines.rs:41"), f'"stderr" {json.dumps(panic(CURSOR, "lines.rs:57"))}', True),
        (panic(CURSOR, "lines.rs:41"), panic(CURSOR, "tabs.rs:41"), False),
        (panic(UNWRAP, "lines.rs:41"), panic(UNWRAP, "lines.rs:41"), True),
        (panic(UNWRAP, "lines.rs:41"), panic(UNWRAP, "lines.rs:900"), False),
        (traceback("load_theme"), traceback("load_theme"), True),
        (traceback("load_theme"), traceback("send_mail"), False),
        (LOGGED, f"2025-01-02 10:00:00 {LOGGED}", True),
    ],
)
def test_a_distinctive_error_needs_no_resource(store, older, newer, is_known):
    found = tiers(
        store, [("Dies at start", f"```\n{older}\n```")], ("My editor is broken", f"```\n{newer}\n```")
    )
    assert ("likely" in found) == is_known


@pytest.mark.parametrize(
    ("message", "place", "is_known"),
    [
        ("the tenant has no home region", 'with provider["example/nimbus"].west,', True),
        ("the tenant has no home region", 'on main.tf line 1, in provider "nimbus":', True),
        ("the tenant has no home region", "with nimbus_queue.a,", False),
        ("no valid credential sources found", 'with provider["example/nimbus"],', False),
    ],
)
def test_the_provider_block_is_a_setting_of_its_own(store, message, place, is_known):
    def body(resource, where):
        return f'```\nresource "{resource}" "a" {{}}\n```\n```\nError: {message}\n\n  {where}\n```'

    older = ("Sign-in broke", body("nimbus_db", 'with provider["example/nimbus"],'))
    assert (
        "likely" in tiers(store, [older], ("CI is red", body("nimbus_queue", place)), PROVIDER)
    ) == is_known


def failure(kind, cause, version="7.12.0", title="Cannot refresh"):
    error = f"Error: reading {kind.title()}: {cause}\n\n  with nimbus_{kind}.a,"
    return title, f"### Provider Version\n\n{version}\n\n### Output\n\n```\n{error}\n```"


GARBLED = "api error GarbledBody: the request could not be parsed"


@pytest.mark.parametrize(
    ("older", "newer", "is_linked"),
    [
        (
            [failure(kind, GARBLED, "") for kind in ("db", "zone", "vault", "disk", "link", "role")],
            failure("queue", GARBLED, ""),
            True,
        ),
        (
            [failure("db", "api error GarbledBody: unknown token")],
            failure("queue", GARBLED, title="Regression: nothing plans"),
            True,
        ),
        (
            [failure("db", "InternalError", title="7.12 broke databases")],
            failure("db_user", "InternalError", title="Stuck since the upgrade"),
            True,
        ),
        (
            [failure("db", "api error GarbledBody: unknown token", "5.1.0")],
            failure("queue", GARBLED, title="Regression: nothing plans"),
            False,
        ),
    ],
)
def test_a_flood_is_linked_across_resources(store, older, newer, is_linked):
    found = tiers(store, older, newer, PROVIDER)
    assert bool(found) == is_linked
    assert "likely" not in found
