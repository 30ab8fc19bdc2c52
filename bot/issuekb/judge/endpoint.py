"""One request to an OpenAI-compatible chat endpoint.

Only the environment names it: a cloned repository's config must not choose where a key is sent. No message
here repeats the address or the server's words, since either may hold the key.
"""

import os
import re
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from issuekb.failure import IssuekbError
from issuekb.judge.failures import NoVerdict, ServerBusy, failure

if TYPE_CHECKING:
    from requests import PreparedRequest

_DEFAULT_SECONDS = 60.0
_LONGEST_SECONDS = 3600
_LARGEST_REPLY = 1_000_000
_PATH = "/chat/completions"
_KEY = re.compile(r"[!-~]*")  # what a header can carry
_AZURE = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")
_PAUSES = (0.5, 1.0, 2.0)
"""Seconds before each further try, where a busy server does not say how long to wait."""

_Reply = tuple[int, Mapping[str, str], bytes]


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    model: str
    key: str = field(default="", repr=False)
    seconds: float = _DEFAULT_SECONDS
    private: frozenset[str] = frozenset()
    """The private repositories that may be sent, in lower case."""

    @classmethod
    def from_environment(cls) -> "Endpoint | None":
        url, model, key, seconds, private = (
            os.environ.get(f"ISSUEKB_JUDGE_{name}", "").strip()
            for name in ("URL", "MODEL", "KEY", "TIMEOUT", "PRIVATE")
        )
        if not (url or model or key):
            return None
        if not (url and model):
            raise IssuekbError(f"The judge needs ISSUEKB_JUDGE_{'MODEL' if url else 'URL'} too. Set it.")
        if not _KEY.fullmatch(key):
            raise IssuekbError(
                "ISSUEKB_JUDGE_KEY holds a space or a character that no key has. Set it again."
            )
        allowed = frozenset(private.lower().replace(",", " ").split())
        return cls(_address(url), model, key, _seconds(seconds), allowed)

    def post(self, body: Mapping[str, object], deadline: float) -> bytes:
        """The body of the reply. It waits for a busy server, but not past `deadline` (monotonic)."""
        pauses = list(_PAUSES)
        while True:
            status, headers, reply = self._exchange({"model": self.model, **body}, deadline)
            if status == HTTPStatus.OK:
                return reply
            error = failure(status, reply)
            if not (pauses and isinstance(error, ServerBusy)):
                raise error
            pause = _pause(headers.get("Retry-After", ""), pauses.pop(0))
            if time.monotonic() + pause >= deadline:
                raise error
            time.sleep(pause)

    def _exchange(self, body: Mapping[str, object], deadline: float) -> _Reply:
        """A socket's timeout starts again with every byte, so a thread puts a limit on the whole."""
        import requests

        outcome = Future[_Reply]()

        def send() -> None:
            try:
                outcome.set_result(self._send(body))
            except Exception as error:  # raised again below, in the caller's thread
                outcome.set_exception(error)

        threading.Thread(target=send, daemon=True).start()
        try:
            return outcome.result(deadline - time.monotonic())
        except (TimeoutError, requests.Timeout):
            late = f"The judge did not reply within {self.seconds:g} s. ISSUEKB_JUDGE_TIMEOUT allows more."
            raise NoVerdict(late) from None
        except (OSError, ValueError) as error:
            cause = f"The connection to the judge failed ({type(error).__name__})."
            raise NoVerdict(f"{cause} Check ISSUEKB_JUDGE_URL, and that its server runs.") from None

    def _send(self, body: Mapping[str, object]) -> _Reply:
        import requests

        with requests.post(
            self.url,
            json=body,
            auth=self._sign,
            headers={"User-Agent": "issuekb"},
            timeout=self.seconds + 1,
            allow_redirects=False,
            stream=True,
        ) as response:
            reply = bytearray()
            for chunk in response.iter_content(_LARGEST_REPLY // 10):
                reply += chunk
                if len(reply) > _LARGEST_REPLY:
                    raise NoVerdict("The judge's reply is far too long for a list of verdicts.")
            return response.status_code, response.headers, bytes(reply)

    def _sign(self, request: "PreparedRequest") -> "PreparedRequest":
        """As `auth`, this also keeps the passwords of ~/.netrc out of the request."""
        if self.key:
            request.headers["Authorization"] = f"Bearer {self.key}"
            if urlsplit(self.url).path.startswith("/openai/deployments/"):  # Azure's older route
                request.headers["api-key"] = self.key
        return request


def _address(url: str) -> str:
    """People give the server, its `/v1`, or the whole path."""
    wrong = IssuekbError("ISSUEKB_JUDGE_URL must be an address such as http://localhost:11434/v1.")
    try:
        parts = urlsplit(url)
    except ValueError:
        raise wrong from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise wrong
    if "@" in parts.netloc:
        raise IssuekbError("ISSUEKB_JUDGE_URL holds a login. Give the key in ISSUEKB_JUDGE_KEY instead.")
    path = parts.path.rstrip("/")
    if path.endswith(_PATH):
        return url
    if parts.hostname.endswith(_AZURE) and path in ("", "/openai"):
        path = "/openai/v1"
    return parts._replace(path=(path or "/v1") + _PATH).geturl()


def _pause(retry_after: str, otherwise: float) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return otherwise


def _seconds(text: str) -> float:
    wrong = IssuekbError(f"ISSUEKB_JUDGE_TIMEOUT must be a number of seconds, up to {_LONGEST_SECONDS}.")
    try:
        seconds = float(text or _DEFAULT_SECONDS)
    except ValueError:
        raise wrong from None
    if not 0 < seconds <= _LONGEST_SECONDS:
        raise wrong
    return seconds
