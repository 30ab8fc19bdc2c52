import pytest

from issuekb.answers.harmless.project import Project, own_commands, own_sites
from support import REPO

HOME = f"https://github.com/{REPO}"


@pytest.mark.parametrize(
    "address",
    [HOME, f"{HOME}/issues/1#issuecomment-2", f"{HOME}/blob/main/a.md", "https://example.github.io/widgets/"],
)
def test_own_addresses(address):
    assert Project(REPO).owns(address)


@pytest.mark.parametrize(
    "address",
    [
        f"{HOME}-fix",
        f"{HOME}/files/1/fix.txt",
        f"{HOME}/wiki/Fix",
        f"{HOME}/blob/3f13983/fix.py",
        f"{HOME}/blob/main/../../../../a/b",
        f"{HOME}/blob/main/%2e%2e/a",
        "https://example.github.io.fix.example/",
        "https://example.github.io@fix.example/",
        "https://docs.widgets.example/",
    ],
)
def test_addresses_that_anyone_can_fill(address):
    assert not Project(REPO).owns(address)


def test_only_commands_that_are_named_after_the_project_are_learned():
    said = "Try `rg -u`, `ripgrep-cli --a`, `ripgrepx --a`, `cargo build --release` or\n$ rip --b"
    bodies = [said] * 5 + ["`rgp -a`"] * 4 + ["> rp -a"] * 9
    assert own_commands(bodies, "example/ripgrep") == {"rg", "rip", "ripgrep-cli"}
    assert own_commands(["`rm -r a`"] * 9, "example/realm") == frozenset()


def test_only_sites_that_are_named_after_the_project_are_learned():
    said = " ".join(
        f"https://{each}/a"
        for each in ("docs.widgets.example", "forum.widgets.example", "widgets.chat.example")
    )
    assert own_sites([said] * 5 + ["https://widgets.example/a"], REPO) == {"docs.widgets.example"}
