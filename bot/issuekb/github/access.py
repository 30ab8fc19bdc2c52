"""Where GitHub is, and the token that lets us in."""

import os
import re
import subprocess
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from issuekb.failure import IssuekbError


@dataclass(frozen=True)
class Access:
    api_url: str
    graphql_url: str
    token: str = field(repr=False)


def access_from_environment() -> Access:
    api, graphql = _address("GITHUB_API_URL"), _address("GITHUB_GRAPHQL_URL")
    # Either address implies the other, so that an Enterprise token never goes to github.com.
    if graphql and not api:
        api = graphql.removesuffix("/graphql")
        api += "/v3" if urlsplit(api).path.endswith("/api") else ""
    api = api or "https://api.github.com"
    return Access(api, graphql or f"{api.removesuffix('/v3')}/graphql", _token(api))


def _address(variable: str) -> str:
    url = os.environ.get(variable, "").strip().rstrip("/")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in url
    except ValueError:
        usable = False
    if url and not usable:
        raise IssuekbError(
            f"{variable} is not an address such as https://api.github.com. Correct or unset it."
        )
    return url


def _token(api_url: str) -> str:
    given = (os.environ.get(name, "").strip() for name in ("GITHUB_TOKEN", "GH_TOKEN"))
    token = next(filter(None, given), None) or _token_of_gh(api_url)
    if not token:
        raise IssuekbError(
            "There is no GitHub token, and GitHub asks for one even for public repositories. "
            "Set GITHUB_TOKEN or GH_TOKEN, or run `gh auth login`."
        )
    # The HTTP library would refuse such a header with an error that quotes it.
    if not re.fullmatch(r"[!-~]+", token):
        raise IssuekbError("The GitHub token holds a space or another stray character. Copy it again.")
    return token


def _token_of_gh(api_url: str) -> str:
    command = ["gh", "auth", "token", "--hostname", urlsplit(api_url).netloc.removeprefix("api.")]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.strip()
