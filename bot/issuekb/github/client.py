"""Sends requests to GitHub, waits out short rate limits, and repeats what is safe to repeat."""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import requests
from github import Auth, Github
from github.Requester import Requester

from issuekb.failure import IssuekbError
from issuekb.github.access import Access, access_from_environment

Json = dict[str, Any]

_RETRY_PAUSES = (0, 1, 2, 4, 8, 16)
_LONGEST_WAIT_SECONDS = 300
_TIMEOUT_SECONDS = 30
_LIMIT_WAITS = 8
_MISSING = re.compile(r"Field '(\w+)' doesn't exist on type|doesn't accept argument '(\w+)'")


class Postponed(IssuekbError):
    """Going on would take a longer wait than we have. A later run can continue."""


class Unavailable(IssuekbError):
    """No usable reply came. A write may have been stored all the same."""


class Overloaded(Unavailable):
    """GitHub gave up on the request. A smaller one may succeed."""


class BadCursor(IssuekbError):
    """GitHub no longer understands a position in a list."""


class MissingFields(IssuekbError):
    """The server's schema is older than the query."""

    def __init__(self, names: frozenset[str]) -> None:
        listed = ", ".join(sorted(names))
        super().__init__(f"This GitHub server lacks {listed}. Ask its administrator to upgrade it.")
        self.names = names


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: Json

    @property
    def errors(self) -> list[Json]:
        return [each for each in self.body.get("errors") or () if isinstance(each, dict)]

    @property
    def message(self) -> str:
        return str(self.body.get("message") or next((each.get("message") for each in self.errors), ""))

    @property
    def time(self) -> float:
        """GitHub's clock, since ours may be wrong."""
        with suppress(KeyError, ValueError):
            return parsedate_to_datetime(self.headers["date"]).timestamp()
        return time.time()

    def header_number(self, name: str) -> float | None:
        with suppress(KeyError, ValueError):
            return float(self.headers[name])
        return None


def connect(sleep: Callable[[float], None] = time.sleep) -> "Client":
    """A client for the address and the token in the environment. Sends nothing yet."""
    return Client(access_from_environment(), sleep)


class Client:
    def __init__(self, access: Access, sleep: Callable[[float], None] = time.sleep) -> None:
        self._access = access
        self._sleep = sleep
        self._deadline: float | None = None
        self._rest = _requester(access.api_url, access.token)
        self._graphql = _requester(access.graphql_url, access.token)
        self._answered = False

    @contextmanager
    def until(self, deadline: float | None) -> Iterator[None]:
        """Within the block, a pause that would end after this `time.monotonic()` raises Postponed."""
        earlier, self._deadline = self._deadline, deadline
        try:
            yield
        finally:
            self._deadline = earlier

    def pause(self, seconds: float, cause: str = "GitHub is not answering") -> None:
        if seconds <= 0:
            return
        late = self._deadline is not None and time.monotonic() + seconds > self._deadline
        if late or seconds > _LONGEST_WAIT_SECONDS:
            raise Postponed(f"{cause}. Run this again in {int(seconds // 60) + 1} min.")
        self._sleep(seconds)

    def query(self, text: str, variables: Json, *, shrinkable: bool = False) -> Reply:
        """Run a GraphQL query. What is absent or forbidden to us comes back as null.

        A caller that can ask for less sets `shrinkable`, and gets Overloaded instead of a repeat.
        """
        return self._repeating(lambda: self._query_once(text, variables), shrinkable)

    def rest(self, verb: str, path: str, body: Json | None = None) -> Reply:
        """Make a REST call that does no harm if it arrives twice. The caller judges a 4xx."""
        return self._repeating(lambda: self.rest_once(verb, path, body))

    def rest_once(self, verb: str, path: str, body: Json | None = None) -> Reply:
        reply = self._send(self._rest, verb, path, body)
        if reply.status == 307 and "location" in reply.headers:
            # PyGithub doesn't follow this, a renamed repository's answer to a write. It takes
            # only the path of the address, so the token stays with our host.
            reply = self._send(self._rest, verb, reply.headers["location"], body)
        return reply

    def refusal(self, reply: Reply, action: str, advice: str) -> IssuekbError:
        # The server's words end up in terminals and Action logs, where `##[` starts a command.
        said = re.sub(r"[^ -~]|#(?=#)", " ", reply.message.replace(self._access.token, "***"))[:300]
        return IssuekbError(f"GitHub refused to {action} (HTTP {reply.status}: {said.strip()}). {advice}")

    def _repeating(self, attempt: Callable[[], Reply], shrinkable: bool = False) -> Reply:
        for seconds in _RETRY_PAUSES:
            try:
                return attempt()
            except Unavailable as error:
                # With no reply yet, the address is probably wrong: say so soon.
                hopeless = not self._answered and seconds > 1
                if hopeless or (shrinkable and isinstance(error, Overloaded)):
                    raise
            self.pause(seconds)
        return attempt()

    def _query_once(self, text: str, variables: Json) -> Reply:
        reply = self._send(
            self._graphql, "POST", self._access.graphql_url, {"query": text, "variables": variables}
        )
        if reply.status != 200:
            raise self.refusal(reply, "answer a query", "Check the token and GITHUB_GRAPHQL_URL.")
        errors = [each for each in reply.errors if each.get("type") not in ("NOT_FOUND", "FORBIDDEN")]
        if not errors and isinstance(reply.body.get("data"), dict):
            return reply
        found = [_MISSING.search(str(each.get("message"))) for each in errors]
        if missing := frozenset(each[1] or each[2] for each in found if each):
            raise MissingFields(missing)
        kinds = {each.get("type") for each in reply.errors}
        if "INVALID_CURSOR_ARGUMENTS" in kinds:
            raise BadCursor("GitHub lost our place in a list. Run this again.")
        if "INSUFFICIENT_SCOPES" in kinds or (reply.errors and not errors):
            raise self.refusal(reply, "answer a query", "Use a token that can read the repository's issues.")
        raise Overloaded(str(self.refusal(reply, "finish a query", "Run this again later.")))

    def _send(self, requester: Requester, verb: str, url: str, body: Json | None) -> Reply:
        for waits in range(_LIMIT_WAITS):
            reply = self._exchange(requester, verb, url, body)
            seconds = _limit_wait(reply, waits)
            if seconds is None:
                return reply
            self.pause(seconds, "GitHub's rate limit was reached")
        raise Postponed("GitHub's rate limit was reached again and again. Run this again later.")

    def _exchange(self, requester: Requester, verb: str, url: str, body: Json | None) -> Reply:
        host = urlsplit(requester.base_url).netloc
        advice = "Check the network, GitHub's status and GITHUB_API_URL, then run this again."
        try:
            status, headers, text = requester.requestJson(verb, url, input=body)
        except requests.ReadTimeout:
            raise Overloaded(f"{host} took too long to answer. {advice}") from None
        except OSError as error:
            raise Unavailable(f"Cannot reach {host} ({type(error).__name__}). {advice}") from None
        except RuntimeError:
            raise IssuekbError(
                f"{host} redirects elsewhere. Set GITHUB_API_URL to the new address."
            ) from None
        self._answered = True
        if status == 401:
            raise IssuekbError(f"{host} rejected the token. Set GITHUB_TOKEN to one that has not expired.")
        if status >= 500:
            kind = Overloaded if status in (502, 504) else Unavailable
            raise kind(f"{host} keeps failing (HTTP {status}). {advice}")
        try:
            parsed = json.loads(text)
        except (ValueError, RecursionError):
            if status in (200, 201):
                raise Unavailable(f"{host} sent a reply that is not JSON. {advice}") from None
            parsed = {}
        return Reply(status, headers, parsed if isinstance(parsed, dict) else {})


def _requester(url: str, token: str) -> Requester:
    # PyGithub's own retry would post a comment twice, and its pacing takes each query for a write.
    return Github(
        base_url=url,
        auth=Auth.Token(token),
        user_agent="issuekb",
        timeout=_TIMEOUT_SECONDS,
        retry=None,
        seconds_between_requests=None,
        seconds_between_writes=None,
    ).requester


def _limit_wait(reply: Reply, earlier_waits: int) -> float | None:
    """How long a rate limit asks us to wait, or None if the reply is not one."""
    asked = reply.header_number("retry-after")
    spent = reply.header_number("x-ratelimit-remaining") == 0
    refused = reply.status == 403 or (reply.status == 200 and not reply.body.get("data"))
    if not (
        reply.status == 429
        or any(each.get("type") in ("RATE_LIMITED", "RATE_LIMIT") for each in reply.errors)
        or (refused and (spent or asked is not None or "rate limit" in reply.message.lower()))
    ):
        return None
    if asked is not None:
        return asked
    reset = reply.header_number("x-ratelimit-reset")
    if spent and reset is not None:
        return max(reset - reply.time, 0) + 1
    return float(60 << earlier_waits)
