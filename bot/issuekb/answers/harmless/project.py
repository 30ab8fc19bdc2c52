"""What is a project's own: its names, its commands and its addresses."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from issuekb.answers.harmless.words import OUTSIDE_TOOLS

_PROVIDER = "terraform-provider-"
_TERRAFORM = frozenset({"terraform", "tofu", "terragrunt"})
_ADDRESS = re.compile(r"https://(?P<place>[\w./-]{1,300})(?:#[\w:.-]{0,200})?", re.ASCII)
_PAGE_OF_REPOSITORY = re.compile(
    # Anyone can put a file under /files/ or /wiki/, and a commit's hash may be that of a fork.
    r"""
    (?: /(?:issues|pull|discussions)(?:/\d+)?
      | /releases(?:/latest|/tag/[\w.-]+)?
      | /(?:blob|tree)/(?:main|master|head|v?\d+\.[\d.]+)(?:/.*)?
    )? /?
    """,
    re.VERBOSE,
)
_TYPED_COMMAND = re.compile(
    r"(?:^|`)(?:\$ )?([a-z][a-z0-9-]{1,30}) [^\n`]{0,80}?(?<= )--?[a-z]", re.MULTILINE
)
_LINKED_SITE = re.compile(r"https://((?:[a-z0-9-]{1,60}\.){1,4}[a-z]{2,20})/")
_OFTEN = 5
"""Comments. A maintainer may paste a stranger's command or link once or twice."""


@dataclass(frozen=True)
class Project:
    repository: str
    """In lower case."""
    given_commands: frozenset[str] = frozenset()
    given_sites: frozenset[str] = frozenset()

    @cached_property
    def name(self) -> str:
        return self.repository.rpartition("/")[2].removeprefix(_PROVIDER)

    @cached_property
    def is_provider(self) -> bool:
        return f"/{_PROVIDER}" in self.repository

    @cached_property
    def commands(self) -> frozenset[str]:
        own = _TERRAFORM if "terraform" in self.repository else frozenset({self.name})
        return own | self.given_commands

    @cached_property
    def source(self) -> str:
        """As a registry or a workflow names it."""
        return self.repository.replace(f"/{_PROVIDER}", "/")

    def is_source(self, text: str) -> bool:
        return text.lower().removeprefix("registry.terraform.io/") == self.source

    def is_resource(self, text: str) -> bool:
        return self.is_provider and text.lower().startswith(f"{self.name}_")

    def owns(self, address: str) -> bool:
        found = _ADDRESS.fullmatch(address.lower())
        if not found or ".." in found["place"]:
            return False
        place, home = found["place"], f"github.com/{self.repository}"
        if place.startswith(home):
            return bool(_PAGE_OF_REPOSITORY.fullmatch(place, len(home)))
        return any(f"{place}/".startswith(f"{site}/") for site in self._sites)

    @cached_property
    def _sites(self) -> set[str]:
        owner = self.repository.partition("/")[0]
        sites = {*self.given_sites, f"{owner}.github.io"}
        if spelled := re.fullmatch(r"([a-z0-9-]+)-(sh|io|dev|org|com|net|ai|rs)", owner):
            # An owner that is named after its domain.
            sites.add(f"docs.{spelled[1]}.{spelled[2]}/{self.name}")
        if self.is_provider:
            sites |= {f"registry.terraform.io/providers/{self.source}", "developer.hashicorp.com/terraform"}
        return sites


def own_commands(bodies: Iterable[str], repository: str) -> frozenset[str]:
    """The commands that maintainers' comments often type, and that are named after the project.

    `rg` is learned for ripgrep and `bitcoin-cli` for bitcoin, but never `cargo` for rust.
    """
    name = Project(repository.lower()).name
    typed = Counter(each for body in bodies for each in set(_TYPED_COMMAND.findall(_own_lines(body))))
    return frozenset(
        each
        for each, count in typed.items()
        if count >= _OFTEN and each not in OUTSIDE_TOOLS and _is_named_after(each, name)
    )


def own_sites(bodies: Iterable[str], repository: str) -> frozenset[str]:
    """The sites that maintainers' comments often link, and whose host is named after the project."""
    project = Project(repository.lower())
    linked = Counter(each for body in bodies for each in set(_LINKED_SITE.findall(_own_lines(body))))
    return frozenset(
        host
        for host, count in linked.items()
        if count >= _OFTEN and _is_manual(host, project) and not project.is_provider
    )


def _own_lines(body: str) -> str:
    return "\n".join(line for line in body.split("\n") if not line.lstrip().startswith(">"))


def _is_named_after(command: str, name: str) -> bool:
    if command.startswith(name):
        # Not `x`: a command such as `npx` or `uvx` runs whatever package it is given.
        return command[len(name) :] in ("", "c", "d", "ctl", "-cli", "-qt")
    letters = iter(name)
    return command[0] == name[0] and all(letter in letters for letter in command)


def _is_manual(host: str, project: Project) -> bool:
    """`bitcoin.org`, `doc.rust-lang.org` and `pip.pypa.io`, but no forum or chat, where anyone can write."""
    owner = project.repository.partition("/")[0]
    labels = re.sub(r"^(?:docs?|www)\.", "", host).split(".")[:-1]
    return labels in ([project.name], [f"{project.name}-lang"], [project.name, owner])
