"""Sends requests to GitHub, waits out short rate limits, and repeats what is safe to repeat."""

import json
import math
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import requests

from issuekb.failure import IssuekbError
from issuekb.github.access import Access, access_from_environment
from issuekb.github.transport import Transport

Json = dict[str, Any]

_RETRY_PAUSES = (0, 1, 2, 4, 8, 16)
_LONGEST_WAIT_SECONDS = 300
_REPLY_SECONDS = 60
_GRACE_SECONDS = 12  # past a deadline, for the page in hand; GitHub itself gives a query ten
_LIMIT_WAITS = 8
_LIMIT_REACHED = "GitHub's rate limit was reached"
_MISSING = re.compile(r"Field '(\w+)' doesn't exist on type|doesn't accept argument '(\w+)'")


class Postponed(IssuekbError):
    """Going on would take a longer wait than we have. A later run can continue."""


class Unavailable(IssuekbError):
    """No usable reply came. A write may have been stored all the same."""


class Overloaded(Unavailable):
    """GitHub gave up on the request. A smaller one may succeed."""


class Throttled(Unavailable):
    """A write met a rate limit, which has been waited out. It may have been stored all the same."""


class Inaccessible(IssuekbError):
    """One repository is gone, or closed to this token. Others may be readable."""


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
        self._last_moment = math.inf
        self._rest = Transport(access.api_url, access.token)
        self._graphql = Transport(access.graphql_url, access.token)
        self._answered = False

    @contextmanager
    def until(self, deadline: float | None) -> Iterator[None]:
        """Within the block, a pause that would end after this `time.monotonic()` raises Postponed.

        So does a reply that is still arriving some seconds after it.
        """
        earlier = self._deadline, self._last_moment
        self._deadline = deadline
        self._last_moment = math.inf if deadline is None else max(deadline, time.monotonic()) + _GRACE_SECONDS
        try:
            yield
        finally:
            self._deadline, self._last_moment = earlier

    def pause(self, seconds: float, cause: str = "GitHub is not answering") -> None:
        if seconds <= 0:
            return
        late = self._deadline is not None and time.monotonic() + seconds > self._deadline
        if late or seconds > _LONGEST_WAIT_SECONDS:
            raise Postponed(f"{cause}. Run this again in {int(seconds // 60) + 1} min.")
        self._sleep(seconds)

    def query(self, text: str, variables: Json, *, shrinkable: bool = False) -> Reply:
        """Run a GraphQL query. What is absent or forbidden to us comes back as null.

        Variables that are None are left out, since in a filter GitHub does not take null for "any".
        A caller that can ask for less sets `shrinkable`, and gets Overloaded instead of a repeat.
        """
        given = {name: value for name, value in variables.items() if value is not None}
        return self._repeating(lambda: self._query_once(text, given), shrinkable)

    def rest(self, verb: str, path: str, body: Json | None = None) -> Reply:
        """Make a REST call that does no harm if it arrives twice. The caller judges a 4xx."""
        return self._repeating(lambda: self._waiting_out(lambda: self._rest_call(verb, path, body)))

    def rest_once(self, verb: str, path: str, body: Json, earlier_waits: int = 0) -> Reply:
        """Make a REST call that must not arrive twice. It is not sent again, even after a rate limit."""
        reply = self._rest_call(verb, path, body)
        if (seconds := _limit_wait(reply, earlier_waits)) is not None:
            self.pause(seconds, _LIMIT_REACHED)
            raise Throttled(f"{_LIMIT_REACHED}. Run this again later.")
        return reply

    def _rest_call(self, verb: str, path: str, body: Json | None) -> Reply:
        reply = self._exchange(self._rest, verb, path, body)
        if reply.status == 307 and "location" in reply.headers:
            # PyGithub doesn't follow this, a renamed repository's answer to a write. It takes
            # only the path of the address, so the token stays with our host.
            reply = self._exchange(self._rest, verb, reply.headers["location"], body)
        return reply

    def refusal(self, reply: Reply, action: str, advice: str) -> IssuekbError:
        # The server's words end up in terminals and Action logs, where `##[` starts a command.
        said = re.sub(r"[^ -~]|#(?=#)", " ", reply.message.replace(self._access.token, "***"))[:400]
        status = "" if reply.status == 200 else f"HTTP {reply.status}: "
        return IssuekbError(f"GitHub refused to {action} ({status}{said.strip()}). {advice}")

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
        body = {"query": text, "variables": variables}
        reply = self._waiting_out(lambda: self._exchange(self._graphql, "POST", self._graphql.url, body))
        if "owner" in variables:
            self._check_access(reply, f"{variables['owner']}/{variables['name']}")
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

    def _check_access(self, reply: Reply, name: str) -> None:
        """Pass on GitHub's reason for keeping us out, such as single sign-on or an IP allow list."""
        reasons = [each for each in reply.errors if each.get("type") in ("FORBIDDEN", "INSUFFICIENT_SCOPES")]
        if reply.status in (403, 451) or (reasons and not (reply.body.get("data") or {}).get("repository")):
            advice = "Use a token, and a network, that the repository's owner allows to read its issues."
            if any((each.get("extensions") or {}).get("saml_failure") for each in reasons):
                advice = "Authorise the token for the organisation's single sign-on."
            told = replace(reply, body={"errors": reasons}) if reasons else reply
            raise Inaccessible(str(self.refusal(told, f"show {name}", advice)))

    def _waiting_out(self, attempt: Callable[[], Reply]) -> Reply:
        for waits in range(_LIMIT_WAITS):
            reply = attempt()
            seconds = _limit_wait(reply, waits)
            if seconds is None:
                return reply
            self.pause(seconds, _LIMIT_REACHED)
        raise Postponed(f"{_LIMIT_REACHED} again and again. Run this again later.")

    def _exchange(self, transport: Transport, verb: str, url: str, body: Json | None) -> Reply:
        host = urlsplit(transport.url).netloc
        advice = "Check the network, GitHub's status and GITHUB_API_URL, then run this again."
        left = self._last_moment - time.monotonic()
        try:
            exchange = transport.exchange(verb, url, body, min(left, _REPLY_SECONDS)) if left > 0 else None
        except requests.ReadTimeout:
            exchange = None
        except OSError as error:
            raise Unavailable(f"Cannot reach {host} ({type(error).__name__}). {advice}") from None
        except RuntimeError:
            raise IssuekbError(
                f"{host} redirects elsewhere. Set GITHUB_API_URL to the new address."
            ) from None
        if exchange is None:
            if time.monotonic() >= self._last_moment:
                raise Postponed(f"Time ran out while {host} was still answering. Run this again.")
            raise Overloaded(f"{host} took too long to answer. {advice}")
        status, headers, text = exchange
        self._answered = True
        if status == 401:
            raise IssuekbError(f"{host} rejected the token. Set GITHUB_TOKEN to one that has not expired.")
        if status >= 500:
            kind = Overloaded if status in (502, 504) else Unavailable
            raise kind(f"{host} keeps failing (HTTP {status}). {advice}")
        if status == 200 and not text.strip():
            raise Overloaded(f"{host} sent an empty reply, as it does for a query too heavy. {advice}")
        try:
            parsed = json.loads(text)
        except (ValueError, RecursionError):
            if status in (200, 201):
                raise Unavailable(f"{host} sent a reply that is not JSON. {advice}") from None
            parsed = {}
        return Reply(status, headers, parsed if isinstance(parsed, dict) else {})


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
