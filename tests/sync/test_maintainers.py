import json
from pathlib import Path

import pytest

from issuekb.dumps.records import record_from_thread
from support import REPO, comment, run, thread


def messages(**fields):
    threads = [
        thread(1, comments=[comment("Hi", "busy"), comment("Hi", "another"), comment("Hi", "ci[bot]")]),
        thread(2, comments=[comment("Hi", "busy"), comment("Hi", "reporter")]),
    ]
    dump = "\n".join(json.dumps(record_from_thread(each) | fields) for each in threads)
    return [run("import", "-", input=dump).stderr, run("status").stderr]


def test_import_and_status_suggest_those_who_reply_most():
    for said in messages():
        assert f"No maintainer of {REPO} is known" in said
        assert "most threads: busy (2), another (1)." in said


@pytest.mark.parametrize(
    ("config", "fields"),
    [
        ('[curation]\nmaintainers = ["busy"]', {}),
        ("", {"author_association": "OWNER"}),
        ("", {"repository_permissions": [{"login": "Busy", "can_write": True}]}),
    ],
)
def test_any_known_maintainer_ends_the_advice(config, fields):
    Path("issuekb.toml").write_text(config)
    assert ["No maintainer" in said for said in messages(**fields)] == [False, False]
