"""Runs the invented cases of `cases/` through the commands.

A case has threads, perhaps a config and a new report, and what to expect:

    links           the comment shows each of these issues
    not_same        none of these is called the same problem or the same error, though it may be linked
    error_contains  one of the errors that `show` lists for an issue holds a text
    quotes          the comment holds a text or, with no report, a listed workaround does
    never_quotes    the opposite
    grouped         these issues are in one group
    apart           these two are not
"""

import json
from pathlib import Path

import pytest

from support import run

EXPECTATIONS = {"links", "not_same", "error_contains", "quotes", "never_quotes", "grouped", "apart"}
CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").split("\n")
    if line
]


def records(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.split("\n") if line.startswith("{")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    expect, report = case["expect"], case.get("report")
    assert expect and set(expect) <= EXPECTATIONS
    assert report or not {"links", "not_same"} & set(expect)
    lines = (json.dumps({"repository_private": False, **each}) for each in case["threads"])
    Path("threads.jsonl").write_text("\n".join(lines), "utf-8")
    Path("issuekb.toml").write_text(case.get("config", ""), "utf-8")
    assert run("import", "threads.jsonl").exit_code == 0

    if report:
        Path("body.md").write_text(report["body"], "utf-8")
        (outcome,) = records(
            "triage", f"--repo={report['repository']}", f"--title={report['title']}", "--body-file=body.md"
        )
        said, tiers = outcome["comment"] or "", {each["number"]: each["tier"] for each in outcome["matches"]}
    else:
        said, tiers = "\n".join(each["text"] or "" for each in records("workarounds")), {}

    assert set(expect.get("links", ())) <= set(tiers)
    for number in set(expect.get("not_same", ())) & set(tiers):
        assert tiers[number] == "related"
        assert number != next(iter(tiers)) or "Both report" not in said
    if wanted := expect.get("error_contains"):
        home = next(each["repository"] for each in case["threads"] if each["number"] == wanted["number"])
        (shown, *_) = records("show", f"{home}#{wanted['number']}")
        assert any(wanted["text"] in error for error in shown["errors"]), shown["errors"]
    for name in {"grouped", "apart"} & set(expect):
        is_together = any(set(expect[name]) <= set(each["issues"]) for each in records("groups"))
        assert is_together == (name == "grouped")
    if "quotes" in expect:
        assert expect["quotes"] in said
    if "never_quotes" in expect:
        assert expect["never_quotes"] not in said
