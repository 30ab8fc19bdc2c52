import re
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

import issuekb
from issuekb import bundled
from issuekb.store.database import open_store
from support import curate, index
from tracker import ORIGINAL


@pytest.fixture
def kb(sample_db):
    with issuekb.open_database(sample_db) as opened:
        yield opened


def numbers(findings):
    return [result.thread.number for finding in findings for result in finding.results]


def test_the_documented_example_prints_what_the_page_says(sample_db, capsys):
    page = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text(encoding="utf-8")
    code, output = re.findall(r"```(?:python|text)\n(.*?)```", page, re.DOTALL)

    exec(code, {})

    assert capsys.readouterr().out == output


def test_search_takes_filters_and_issues(kb):
    assert numbers(kb.search("database account", labels="good first issue", state="open")) == [236]
    assert min(numbers(kb.search("database account", since=date(2024, 10, 1)))) >= 231
    assert numbers(kb.search("#223"))[0] == 223
    assert numbers(kb.search("409"))[0] == 164


def test_a_named_config_applies(sample_db):
    curate("ignore_issues = [164]")

    with issuekb.open_database(config=Path("issuekb.toml").rename("other.toml")) as kb:
        assert 164 not in numbers(kb.search("409"))


def test_triage_drafts_the_comment(sample_db):
    Path("issuekb.toml").write_text("[comment]\nanswer_threshold = 0.5")
    title, _, body = (bundled.SAMPLE / "new-report.md").read_text(encoding="utf-8").partition("\n")

    with issuekb.open_database() as kb:
        suggestion = kb.triage(title.removeprefix("# "), body)

    assert suggestion.matches[0].ref.number == 212
    assert "4.1.0" in suggestion.comment


def test_silence_has_a_reason(kb):
    suggestion = kb.triage("Translate the website into Welsh")

    assert suggestion.comment is None
    assert "confidence" in suggestion.reason


@pytest.mark.parametrize("options", [{"state": "merged"}, {"limit": 0}, {"repository": "example/absent"}])
def test_bad_arguments_are_explained(kb, options):
    with pytest.raises(issuekb.IssuekbError, match=str(*options.values())):
        kb.search("proxy", **options)


def test_importing_the_package_is_cheap():
    code = "import issuekb, sys; print('numpy' in sys.modules, hasattr(issuekb, 'nothing'))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False False\n"


def test_the_repository_is_inferred_as_on_the_command_line(sample_db, monkeypatch):
    with open_store(sample_db, write=True) as store:
        index(store, ORIGINAL)
    monkeypatch.setenv("GH_REPO", ORIGINAL.repository)
    with issuekb.open_database() as kb:
        assert kb.triage(ORIGINAL.title, ORIGINAL.body).ranked[0].ref == ORIGINAL.ref


def test_the_catalog_is_read_once_until_another_process_writes(sample_db):
    statements = []
    with issuekb.open_database() as kb:
        kb._store.db.conn.set_trace_callback(statements.append)
        for _ in range(2):
            kb.triage(ORIGINAL.title, ORIGINAL.body)
        assert sum("passages, links, terms" in each for each in statements) == 1
        with open_store(sample_db, write=True) as store:
            index(store, replace(ORIGINAL, repository=store.repositories()[0].name, number=900))
        assert kb.triage(ORIGINAL.title, ORIGINAL.body).ranked[0].ref.number == 900
