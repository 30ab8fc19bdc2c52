"""The fake must be as strict as GitHub, or the other tests prove little."""

import subprocess
import sys
from pathlib import Path

import pytest
import requests

from fake_github import ACTIONS_TOKEN
from issuekb.github.client import connect
from issuekb.github.reader import fetch_thread
from issuekb.threads import Ref
from support import REPO, comment, thread


def ask(github, selection, token=ACTIONS_TOKEN):
    github.load([thread(1, comments=[comment("Hello")])])
    text = f'{{ rateLimit {{ cost }} repository(owner: "example", name: "widgets") {{ {selection} }} }}'
    headers = {"Authorization": f"token {token}"}
    return requests.post(f"{github.api_url}/graphql", json={"query": text}, headers=headers, timeout=30)


def issues(size, selection):
    return (
        f"issues(first: {size}, orderBy: {{field: CREATED_AT, direction: ASC}}) {{ nodes {{ {selection} }} }}"
    )


@pytest.mark.parametrize(("counts_cost", "points"), [(False, 1), (True, 51)])
def test_cost_follows_the_documented_formula(github, counts_cost, points):
    github.reaction_counts_cost = counts_cost
    reply = ask(
        github, issues(50, "comments(first: 100) { nodes { reactionGroups { reactors { totalCount } } } }")
    )
    assert reply.json()["data"]["rateLimit"]["cost"] == points
    assert int(reply.headers["x-ratelimit-remaining"]) == 1000 - points


@pytest.mark.parametrize(
    ("selection", "complaint"),
    [
        (issues(101, "number"), "limit of 100"),
        (issues(1, "comments { nodes { body } }"), "must provide"),
        (
            issues(100, f"repository {{ {issues(100, 'labels(first: 100) { nodes { name } }')} }}"),
            "1,010,100",
        ),
        (issues(1, "comments(first: 1) { nodes { databaseId } }"), "32-bit"),
        ("nothing", "doesn't exist on type 'Repository'"),
    ],
)
def test_errors_arrive_in_a_200(github, selection, complaint):
    reply = ask(github, selection)
    assert reply.status_code == 200
    assert complaint in reply.json()["errors"][0]["message"]


def test_a_token_is_required(github):
    assert ask(github, "id", token="").status_code == 401


def test_it_serves_a_file_from_the_command_line(tmp_path, monkeypatch):
    dump = tmp_path / "threads.jsonl"
    dump.write_text(
        f'{{"repository": "{REPO}", "number": 4, "title": "Served", "created_at": "2024-01-01"}}\n'
    )
    command = [sys.executable, "-m", "fake_github", dump]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            for setting in server.stdout.readline().split()[1:]:
                monkeypatch.setenv(*setting.split("="))
            assert fetch_thread(connect(), Ref(REPO, 4)).title == "Served"
        finally:
            server.kill()


def test_a_null_filter_is_not_an_absent_one(github):
    def count(filters):
        listed = f"issues(first: 1, filterBy: {filters}, orderBy: {{field: CREATED_AT, direction: ASC}})"
        return ask(github, f"{listed} {{ totalCount }}").json()["data"]["repository"]["issues"]["totalCount"]

    assert (count("{}"), count("{since: null}")) == (1, 0)


def test_single_sign_on_gives_a_200_with_a_null_object(github):
    github.repository(REPO).guard = "single-sign-on"
    reply = ask(github, "id")
    (error,) = reply.json()["errors"]
    assert (reply.status_code, reply.json()["data"]["repository"]) == (200, None)
    assert (error["type"], error["extensions"]) == ("FORBIDDEN", {"saml_failure": True})
