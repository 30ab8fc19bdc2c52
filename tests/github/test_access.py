import pytest

from issuekb.failure import IssuekbError
from issuekb.github.access import access_from_environment


def test_tokens_are_tried_in_order(monkeypatch, tmp_path):
    gh = tmp_path / "gh"
    gh.write_text('#!/bin/sh\necho "$1-$2-for-$4"\n')
    gh.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GITHUB_API_URL", "https://git.example.com/api/v3")
    monkeypatch.setenv("GITHUB_TOKEN", "")
    assert access_from_environment().token == "auth-token-for-git.example.com"
    monkeypatch.setenv("GH_TOKEN", "second\n")
    assert access_from_environment().token == "second"
    monkeypatch.setenv("GITHUB_TOKEN", "first")
    assert access_from_environment().token == "first"
    assert "first" not in repr(access_from_environment())


def test_a_mangled_token_is_refused_without_being_shown(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "sec\nret")
    with pytest.raises(IssuekbError, match="stray character") as caught:
        access_from_environment()
    assert "sec" not in str(caught.value)


@pytest.mark.parametrize(
    ("api", "graphql"),
    [
        ("https://api.github.com", "https://api.github.com/graphql"),
        ("https://git.example.com/api/v3", "https://git.example.com/api/graphql"),
    ],
)
def test_either_address_implies_the_other(monkeypatch, api, graphql):
    monkeypatch.setenv("GITHUB_TOKEN", "token")
    monkeypatch.setenv("GITHUB_API_URL", f"{api}/")
    assert access_from_environment().graphql_url == graphql
    monkeypatch.delenv("GITHUB_API_URL")
    monkeypatch.setenv("GITHUB_GRAPHQL_URL", graphql)
    assert access_from_environment().api_url == api


@pytest.mark.parametrize("url", ["example.com", "ftp://example.com", "http://[", "http://example.com:port"])
def test_a_malformed_address_is_named(monkeypatch, url):
    monkeypatch.setenv("GITHUB_API_URL", url)
    with pytest.raises(IssuekbError, match="GITHUB_API_URL is not an address"):
        access_from_environment()
