import json

import pytest

from issuekb.store.database import open_store
from support import REPO, comment, run, thread

STEP = "As a workaround, set `retry_count = 5` in the provider block."


@pytest.fixture(autouse=True)
def stored(isolated, tmp_path):
    with open_store(tmp_path / "issuekb.db", create=True) as store:
        store.save_threads(
            [
                thread(1, "Slow\x1b[2J", comments=[comment(STEP)]),
                thread(2),
                thread(1, comments=[comment(STEP)], repository="example/other"),
            ]
        )


def listed(*arguments):
    return [json.loads(line) for line in run("workarounds", "--json", *arguments).stdout.splitlines()]


def test_json_and_filters():
    assert [each["repository"] for each in listed()] == ["example/other", REPO]
    (one,) = listed("--repo", REPO)
    assert (one["number"], one["text"]) == (1, STEP)
    assert one["url"].endswith(f"#issuecomment-{one['comment_id']}")
    assert listed("--repo", REPO, "1") == listed(f"{REPO}#1") == [one]


def test_terminal_output_is_harmless():
    output = run("workarounds", color=True).stdout
    assert STEP in output
    assert "\x1b[2J" not in output


def test_none_is_a_success_and_an_unknown_issue_is_not():
    none, unknown = run("workarounds", f"{REPO}#2"), run("workarounds", f"{REPO}#9")
    assert (none.exit_code, none.stdout) == (0, "")
    assert unknown.exit_code == 1
    assert "not in the database" in unknown.stderr
