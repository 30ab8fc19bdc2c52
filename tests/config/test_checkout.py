import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.config.checkout import find_config, nearby_repositories, repository_name


@pytest.mark.parametrize(
    "address",
    [
        "a/b.js",
        "git.example.com/a/b.js",
        "https://github.com/a/b.js/",
        "https://user:secret@git.example.com:8443/a/b.js.git",
        "git@github.com:a/b.js.git",
        "work-alias:a/b.js",
        "ssh://git@git.example.com:2222/a/b.js.git",
    ],
)
def test_addresses(address):
    assert repository_name(address) == "a/b.js"


@pytest.mark.parametrize("address", ["", "b", "../b", "/srv/git/a/b.git", "https://github.com/a", "a/b c"])
def test_other_text_names_no_repository(address):
    assert repository_name(address) is None


@given(st.text("ab/:@.-"))
def test_a_name_always_has_two_parts(address):
    name = repository_name(address)
    assert name is None or (name in address and name.count("/") == 1)


def test_remotes_in_order_of_preference():
    subprocess.run(["git", "init", "-q"], check=True)
    remotes = {"ada": "git@h:ada/w", "origin": "git@h:me/w", "upstream": "https://h/team/w", "disk": "x/y"}
    for remote in remotes.items():
        subprocess.run(["git", "remote", "add", *remote], check=True)
    assert list(nearby_repositories()) == ["team/w", "me/w", "ada/w"]


def test_where_the_config_is_looked_for(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "sub").mkdir()
    monkeypatch.chdir(tmp_path / "sub")
    assert find_config() is None
    for name in ["sub/issuekb.toml", "issuekb.toml", "sub/.github/issuekb.toml", ".github/issuekb.toml"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
        assert find_config() == tmp_path / name
