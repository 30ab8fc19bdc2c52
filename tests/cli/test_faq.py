import os
import subprocess
import sys
from pathlib import Path

import pytest

from issuekb.store.database import open_store
from support import run

SAMPLE = "example/terraform-provider-nimbus"


def written(folder):
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_same_database_gives_the_same_bytes(sample_db):
    elsewhere = {
        **os.environ,
        "PYTHONHASHSEED": "7",
        "TZ": "Asia/Tokyo",
        "GITHUB_ACTIONS": "true",
        "LC_ALL": "C",
    }
    for form in ("html", "markdown"):
        assert run("faq", "--out", "first", "--format", form).exit_code == 0
        command = [sys.executable, "-m", "issuekb", "faq", "--out", "second", "--format", form]
        subprocess.run(command, env=elsewhere, check=True, capture_output=True)
    assert {Path("index.html"), Path("known-issues.md")} < set(written("first"))
    assert written("first") == written("second")


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_private_repository_is_published_only_while_the_config_allows_it(sample_db, form):
    with open_store(sample_db, write=True) as store:
        store.save_repository(SAMPLE, private=True)
    Path("allowing.toml").write_text(f'allow_private = ["{SAMPLE.upper()}"]')
    run("--config", "allowing.toml", "faq", "--out", "site", "--format", form)
    assert b"missing expected" in b"".join(written("site").values())

    result = run("faq", "--out", "site", "--format", form, "--repo", SAMPLE)
    assert f"{SAMPLE} is private" in result.stderr
    left = repr(written("site")).lower()
    assert "nimbus" not in left
    assert "missing expected" not in left


def test_the_config_files_answer_reaches_the_page(sample_db):
    Path("issuekb.toml").write_text(
        f'[[curation.answers]]\nissue = "{SAMPLE}#216"\ntext = "Ask **us** first."'
    )
    run("faq", "--out", "site")
    page = Path("site/problems/example~terraform-provider-nimbus~212.html")
    assert "Ask <strong>us</strong> first." in page.read_text("utf-8")
    assert "state rm" not in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--out", "issuekb.db"], "is a file"), (["--out", "site", "--repo", "a/b"], "not in the database")],
)
def test_bad_input_gets_one_message(sample_db, arguments, message):
    result = run("faq", *arguments)
    assert result.exit_code == 1
    assert message in result.stderr
    assert not Path("site").exists()


def test_the_base_address_comes_from_the_flag_or_the_config(sample_db):
    Path("issuekb.toml").write_text('[faq]\nbase_url = "https://example.org/a"')
    run("faq", "--out", "site")
    assert "<loc>https://example.org/a/</loc>" in Path("site/sitemap.xml").read_text("utf-8")
    run("faq", "--out", "site", "--base-url", "https://example.org/b/")
    assert "<id>https://example.org/b/</id>" in Path("site/feed.xml").read_text("utf-8")
    assert "--base-url" in run("faq", "--out", "site", "--base-url", "example.org").stderr
    Path("issuekb.toml").write_text('[faq]\nbase_url = "example.org"')
    assert "`faq.base_url` must be a web address" in run("faq", "--out", "site").stderr
