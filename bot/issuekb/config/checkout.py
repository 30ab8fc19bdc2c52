"""What the surroundings say: the checkout's config file, and which repository is meant."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from issuekb.threads import REPOSITORY

CONFIG_PATH = Path(".github/issuekb.toml")

_PREFERRED_REMOTES = ("upstream", "github", "origin")  # the order that gh uses
_ADDRESS = re.compile(rf"(?:[a-z+]+://[^/\s]+/|[^/:\s]+:/?|[^/:\s]+\.[a-z]+/)?({REPOSITORY})")


def git_root() -> Path | None:
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), None)


def find_config() -> Path | None:
    folders = [folder for folder in (git_root(), Path.cwd()) if folder]
    places = (folder / name for name in (CONFIG_PATH, CONFIG_PATH.name) for folder in folders)
    return next((place for place in places if place.is_file()), None)


def repository_name(address: str) -> str | None:
    """The `owner/name` in `owner/name`, `host/owner/name`, or an https or ssh address."""
    found = _ADDRESS.fullmatch(address.strip().rstrip("/").removesuffix(".git"))
    return found[1] if found and not {".", ".."} & set(found[1].split("/")) else None


def chosen_repository() -> str | None:
    """The repository that the user chose with GH_REPO."""
    return repository_name(os.environ.get("GH_REPO", ""))


def nearby_repositories() -> Iterator[str]:
    """The workflow's repository, then those of the git remotes, the likeliest first."""
    if name := repository_name(os.environ.get("GITHUB_REPOSITORY", "")):
        yield name
    remotes = _remotes()
    for remote in dict.fromkeys([*_PREFERRED_REMOTES, *remotes]):
        address = remotes.get(remote, "")
        # An address without a colon is a folder.
        if ":" in address and (name := repository_name(address)):
            yield name


def _remotes() -> dict[str, str]:
    if git_root() is None:
        return {}
    try:
        listed = subprocess.run(["git", "remote", "-v"], capture_output=True, check=False).stdout
    except OSError:
        return {}
    return dict(re.findall(r"^(\S+)\t(\S+) \(fetch\)", listed.decode(errors="replace"), re.MULTILINE))
