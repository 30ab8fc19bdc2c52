"""One HTTP exchange, with a limit on the whole of it.

A socket's timeout starts again with every byte, so a reply that drips could take for ever.
"""

import threading
from concurrent.futures import Future
from typing import Any

from github import Auth, Github
from github.Requester import Requester

_SILENCE_SECONDS = 30

Exchange = tuple[int, dict[str, Any], str]
"""The status, the headers and the body."""


class Transport:
    def __init__(self, url: str, token: str) -> None:
        self.url, self._token = url, token
        self._requester = self._connect()

    def exchange(self, verb: str, url: str, body: dict[str, Any] | None, seconds: float) -> Exchange | None:
        """None if the reply is not whole in time."""
        requester, outcome = self._requester, Future[Exchange]()

        def send() -> None:
            try:
                outcome.set_result(requester.requestJson(verb, url, input=body))
            except Exception as error:  # raised again below, in the caller's thread
                outcome.set_exception(error)

        # Not an executor: Python would wait for its threads before it exits.
        thread = threading.Thread(target=send, daemon=True)
        thread.start()
        thread.join(seconds)
        if outcome.done():
            return outcome.result()
        self._requester = self._connect()  # the old one's connection is still busy
        return None

    def _connect(self) -> Requester:
        # PyGithub's own retry would post a comment twice, and its pacing takes each query for a write.
        return Github(
            base_url=self.url,
            auth=Auth.Token(self._token),
            user_agent="issuekb",
            timeout=_SILENCE_SECONDS,
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester
