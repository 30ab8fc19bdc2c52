"""What is said of one report, on a provider's tracker that has one other."""

import json
import textwrap
from dataclasses import replace

import pytest

from issuekb.config import Config
from issuekb.matching.matcher import Matcher
from support import comment, index, thread

HOME = "example/terraform-provider-nimbus"
ELSEWHERE = "example/terraform-provider-orbit"
BOUND = "detaching private link: consumers are still bound to this endpoint"
REPORT_IT = "This is always an error in the provider. Please report the following to the provider developer:"


def diagnostic(summary, detail="", resource="nimbus_private_link", source="", width=76):
    def wrapped(text):
        return [part for line in text.split("\n") for part in textwrap.wrap(line, width) or [""]]

    place = [f"  with module.mine.{resource}.main,", "  on main.tf line 4:", f"   4:   {source}"]
    lines = [*wrapped(f"Error: {summary}"), "", *place, "", *wrapped(detail)]
    return "\n".join(["```", "╷", *(f"│ {line}" for line in lines), "╵", "```"])


def inconsistent(mismatch, resource="nimbus_private_link", name="a"):
    return diagnostic(
        "Provider produced inconsistent result after apply",
        f'When applying changes to {resource}.{name}, provider "nimbus" produced an unexpected new value: '
        f"{mismatch}.\n\nThis is a bug in the provider, which should be reported.",
        resource,
    )


def panic(frame, resource=None):
    fallout = diagnostic("Plugin did not respond", resource=resource) if resource else ""
    trace = f"panic: runtime error: index out of range [0] with length 0\n\ngoroutine 1 [running]:\n{frame}"
    return f"{fallout}\n```\n{trace}\n```"


def plan(*lines, resource="nimbus_zone"):
    return "\n".join(["```", f"  # {resource}.a will be updated in-place", *lines, "```"])


def said(store, older, newer, title="Our pipeline is red", older_title="Cannot finish a run", **fields):
    original = replace(thread(1, older_title, older, by="ann", repository=HOME), **fields)
    index(store, original, thread(2, "Publish an ARM image", "It would save us time.", repository=HOME))
    ranking = Matcher(store, Config()).match(thread(30, title, newer, repository=HOME))
    return next((each for each in ranking.shown if each.ref == original.ref), None)


def tier(*arguments, **options):
    match = said(*arguments, **options)
    return match and match.tier


JSON = {"severity": "error", "summary": "detaching private link", "detail": BOUND.partition(": ")[2]}
SAME = {
    "cause in the detail": diagnostic(*BOUND.split(": ")),
    "other verb": diagnostic(BOUND.replace("detaching", "Error deleting")),
    "broken inside a word": diagnostic(BOUND).replace("consumers", "consu\n│ mers"),
    "broken by the terminal": diagnostic(BOUND).replace("endpoint", "end\npoint"),
    "no label": f"{BOUND}\n\n  with nimbus_private_link.a,",
    "no label or address": f"```\n$ terraform apply\n{BOUND}\n```",
    "json": json.dumps({"@message": "Error: detaching private link", "diagnostic": JSON}),
    "validate json": json.dumps({"valid": False, "diagnostics": [JSON]}, indent=2),
    "log": f'[ERROR] provider: diagnostic_summary="{BOUND}" tf_resource_type=nimbus_private_link',
    "terragrunt": textwrap.indent(diagnostic(BOUND).strip("`\n"), "10:17:52.204 STDERR [net/link] tofu: "),
    "pulumi": f"  error:   sdk-v2/provider2.go:572: sdk.helper_schema: {BOUND}: provider=nimbus@1.2.3",
    "pulumi list": f"  error: deleting urn:pulumi:a::b::nimbus:Link::db: 1 error occurred:\n  \t* {BOUND}\n",
    "crossplane": f"message: 'async delete failed: failed to delete the resource: [{{0 {BOUND}  []}}]'",
}


@pytest.mark.parametrize("shape", SAME)
def test_one_error_however_it_arrives_is_the_known_problem(store, shape):
    match = said(store, diagnostic(BOUND), SAME[shape])
    assert match.tier == "likely"
    assert match.reason.error.endswith("private link: consumers are still bound to this endpoint")


STOCK = {
    "conversion": lambda name, resource: diagnostic(
        "Value Conversion Error",
        f"An unexpected error was encountered trying to build a value. {REPORT_IT}\n\n"
        f"Received null value, however the target type cannot handle null values.\n\nPath: {name}",
        resource,
    ),
    "mismatch": lambda name, resource: inconsistent(f".{name}: was null, but now cty.True", resource),
    "still unknown": lambda name, resource: diagnostic(
        "Provider returned invalid result object after apply",
        f"After the apply operation, the provider still indicated an unknown value for {resource}.a.{name}. "
        "All values must be known after apply.",
        resource,
    ),
    "only in the source": lambda name, resource: diagnostic(
        "Invalid Configuration for Read-Only Attribute", "Cannot set it.", resource, f"{name} = 1"
    ),
    "validator": lambda name, resource: diagnostic(
        f"expected {name} to be at least (1), got 0", "", resource
    ),
}


@pytest.mark.parametrize("kind", STOCK)
@pytest.mark.parametrize(
    ("name", "resource", "repository", "allowed"),
    [
        ("ipv4_v2", "nimbus_db", HOME, {"likely"}),
        ("ipv6_v2", "nimbus_db", HOME, {"related", None}),
        ("ipv4_v2", "nimbus_queue", HOME, {"related", None}),
        ("ipv4_v2", "orbit_db", ELSEWHERE, {None}),
    ],
)
def test_stock_words_need_the_same_attribute_and_resource(store, kind, name, resource, repository, allowed):
    older, newer = STOCK[kind](name, resource), STOCK[kind]("ipv4_v2", "nimbus_db")
    assert tier(store, older, newer, repository=repository) in allowed


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (diagnostic("creating Link", "the zone is full"), diagnostic("creating Link", "peers must differ")),
        (diagnostic("Error creating Link"), diagnostic("Error creating Link")),
        (diagnostic("Value Conversion Error"), diagnostic("Value Conversion Error")),
        *(
            tuple(diagnostic(text.format(each)) for each in pair)
            for text, pair in {
                "expected size to be one of [a b], got {}": ("m7.large", "c8.large"),
                "waiting for Link {}: timeout while waiting for state to become 'X'": ("create", "delete"),
                'registering: the namespace "{}" was withdrawn': ("Nimbus.Maps", "Nimbus.Media"),
            }.items()
        ),
    ],
)
def test_a_lookalike_gets_no_answer_even_with_the_same_title(store, older, newer):
    assert tier(store, older, newer, "Link fails", "Link fails to apply in our account") in ("related", None)


def test_both_report_shows_the_attribute_and_nothing_of_one_reporter(store):
    older, newer = (
        inconsistent(f".rules[{n}].audit: block count changed from 0 to 1", name=f"n{n}") for n in (1, 2)
    )
    assert said(store, older, newer).reason.error == (
        "Provider produced inconsistent result after apply: .rules[…].audit: block count changed from 0 to 1."
    )


def test_both_report_keeps_the_cause_of_a_long_chain(store):
    chain = "creating Link ({}): " + "waiting for the control plane of the region: " * 5 + "the zone is full"
    error = said(store, *(diagnostic(chain.format(name)) for name in ("ours", "theirs"))).reason.error
    assert error.startswith("creating Link: …") and error.endswith("the zone is full")


FRAME = "example.com/nimbus/internal/{}({{0x1, 0x2}})"


@pytest.mark.parametrize(
    ("newer", "is_known"),
    [
        (panic(FRAME.format("links.expandPeerRules"), "nimbus_db"), True),
        (panic(FRAME.format("db.expandPeerRules")), True),
        (
            panic("[example.com/db.expandPeerRules({0x1](http://example.com/db.expandPeerRules(%7B0x1), 0})"),
            True,
        ),
        (panic("[example.com/db.expandPeerRules](http://example.com/db.expandPeerRules)(0x1)"), True),
        (panic(FRAME.format("db.flattenPeerRules"), "nimbus_db"), False),
        (panic("", "nimbus_db"), False),
    ],
)
def test_a_crash_is_known_by_its_function(store, newer, is_known):
    assert (
        tier(store, panic(FRAME.format("db.expandPeerRules"), "nimbus_db"), newer) == "likely"
    ) == is_known


def test_a_method_that_every_package_has_needs_its_package(store):
    older, newer = (panic(FRAME.format(f"{name}.(*Resource).Read")) for name in ("db", "queue"))
    assert tier(store, older, newer) in ("related", None)


def test_an_error_that_a_comment_brings_to_another_problem_is_only_a_link(store):
    older, aside = diagnostic("creating Link: the zone is full"), comment(f"I get:\n{diagnostic(BOUND)}")
    assert tier(store, older, diagnostic(BOUND), comments=(aside,)) == "related"


@pytest.mark.parametrize("in_older", [True, False])
@pytest.mark.parametrize(
    "title", ["Consumers are still bound to this endpoint", "Why are still bound to this?"]
)
def test_a_fragment_in_a_title_is_linked(store, in_older, title):
    if in_older:
        assert said(store, "See the gist.", diagnostic(BOUND), older_title=title)
    else:
        assert said(store, diagnostic(BOUND), "See the gist.", title)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Creating a nimbus_cluster never finishes", "nimbus_cluster: apply hangs"),
        ("Perpetual diff on nimbus_zone keep_days", "nimbus_zone always wants to change `keep_days`"),
        ("nimbus_vpn_gateway cannot be imported", "Importing a VPN gateway is refused"),
    ],
)
def test_the_same_complaint_with_no_error_is_linked(store, older, newer):
    assert said(store, "It began last week.", "No output to show.", newer, older)


def test_another_complaint_about_the_same_resource_is_not(store):
    assert not said(
        store, "", "", "nimbus_cluster: apply hangs", "The nimbus_cluster import drops half of it"
    )


@pytest.mark.parametrize(
    ("older", "newer", "expected"),
    [
        (["  - surge = 1 -> null"], ["  - surge = 5 -> null"], "likely"),
        (['  ~ day = "MON" -> "mon"'], ['  ~ day = "Tue" -> "tue"'], "likely"),
        (["  - surge = 1 -> null"], ["  ~ surge = 1 -> 2 # forces replacement"], "related"),
        (["  - rule {", "    }", "  + rule {", "    }"],) * 2 + ("related",),
    ],
)
def test_a_plan_must_change_an_attribute_in_the_same_way(store, older, newer, expected):
    assert tier(store, plan(*older), plan(*newer)) == expected
