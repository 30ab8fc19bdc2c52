"""One request to an OpenAI-compatible chat endpoint.

Only the environment names it: a cloned repository's config must not choose where a key is sent. No message
here repeats the address or the server's words, since either may hold the key.
"""

import os
import re
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from issuekb.failure import IssuekbError

if TYPE_CHECKING:
    from requests import PreparedRequest

_DEFAULT_SECONDS = 60.0
_LONGEST_SECONDS = 3600
_LARGEST_REPLY = 1_000_000
_PATH = "/chat/completions"
_KEY = re.compile(r"[!-~]*")  # what a header can carry
_CAUSES = {
    HTTPStatus.UNAUTHORIZED: "refused the key. Check ISSUEKB_JUDGE_KEY",
    HTTPStatus.PAYMENT_REQUIRED: "asks for payment",
    HTTPStatus.FORBIDDEN: "refused access. Check that ISSUEKB_JUDGE_KEY may use this model",
    HTTPStatus.NOT_FOUND: "has no such model or address. Check ISSUEKB_JUDGE_MODEL and ISSUEKB_JUDGE_URL",
    HTTPStatus.GONE: "has retired this model or address. Check ISSUEKB_JUDGE_MODEL",
    HTTPStatus.BAD_REQUEST: "rejected the request. Check ISSUEKB_JUDGE_MODEL, and that it takes 4,096 tokens",
    HTTPStatus.TOO_MANY_REQUESTS: "is limiting requests. Try again later",
}


class NoVerdict(IssuekbError):
    """The judge gave nothing that can be used."""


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

    def post(self, body: Mapping[str, object], preferences: Mapping[str, object]) -> bytes:
        """The body of the reply. Some models reject `preferences`, and are then asked without them."""
        status, reply = self._exchange({"model": self.model, **body, **preferences})
        if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY):
            status, reply = self._exchange({"model": self.model, **body})
        if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
            cause = "redirects, and the key is not sent on. Set ISSUEKB_JUDGE_URL to the final address"
            raise NoVerdict(f"The judge's server (HTTP {status}) {cause}.")
        if status != HTTPStatus.OK:
            cause = next((words for code, words in _CAUSES.items() if code == status), "failed")
            raise NoVerdict(f"The judge's server (HTTP {status}) {cause}.")
        return reply

    def _exchange(self, body: Mapping[str, object]) -> tuple[int, bytes]:
        """A socket's timeout starts again with every byte, so a thread puts a limit on the whole."""
        import requests

        outcome = Future[tuple[int, bytes]]()

        def send() -> None:
            try:
                outcome.set_result(self._send(body))
            except Exception as error:  # raised again below, in the caller's thread
                outcome.set_exception(error)

        threading.Thread(target=send, daemon=True).start()
        try:
            return outcome.result(self.seconds)
        except (TimeoutError, requests.Timeout):
            late = f"The judge did not reply within {self.seconds:g} s. ISSUEKB_JUDGE_TIMEOUT allows more."
            raise NoVerdict(late) from None
        except (OSError, ValueError) as error:
            cause = f"The connection to the judge failed ({type(error).__name__})."
            raise NoVerdict(f"{cause} Check ISSUEKB_JUDGE_URL, and that its server runs.") from None

    def _send(self, body: Mapping[str, object]) -> tuple[int, bytes]:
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
            return response.status_code, bytes(reply)

    def _sign(self, request: "PreparedRequest") -> "PreparedRequest":
        """As `auth`, this also keeps the passwords of ~/.netrc out of the request."""
        if self.key:
            request.headers["Authorization"] = f"Bearer {self.key}"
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
    return parts._replace(path=(parts.path.rstrip("/").removesuffix(_PATH) or "/v1") + _PATH).geturl()


def _seconds(text: str) -> float:
    wrong = IssuekbError(f"ISSUEKB_JUDGE_TIMEOUT must be a number of seconds, up to {_LONGEST_SECONDS}.")
    try:
        seconds = float(text or _DEFAULT_SECONDS)
    except ValueError:
        raise wrong from None
    if not 0 < seconds <= _LONGEST_SECONDS:
        raise wrong
    return seconds
