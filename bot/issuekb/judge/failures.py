"""Names what went wrong at the judge's server. Its own words may hold the key, so they are never repeated."""

import re

from issuekb.failure import IssuekbError

MORE_CONTEXT = (
    "Give the model a context of 8,192 tokens, or 16,384 if it thinks first: "
    "OLLAMA_CONTEXT_LENGTH in Ollama, --ctx-size in llama.cpp, --max-model-len in vLLM."
)
_TOO_LONG = re.compile(r"context[ _](?:size|length|window)")
_CAUSES = {
    400: "rejected the request. Check ISSUEKB_JUDGE_MODEL",
    401: "refused the key. Check ISSUEKB_JUDGE_KEY",
    402: "asks for payment",
    403: "refused access. Check that ISSUEKB_JUDGE_KEY may use this model",
    404: "has no such model or address. Check ISSUEKB_JUDGE_MODEL and ISSUEKB_JUDGE_URL",
    410: "has retired this model or address. Check ISSUEKB_JUDGE_MODEL",
    **dict.fromkeys(
        range(300, 400), "redirects, and the key is not sent on. Set ISSUEKB_JUDGE_URL to its target"
    ),
}
_BUSY = {429: "is limiting requests", 503: "is overloaded", 529: "is overloaded"}


class NoVerdict(IssuekbError):
    """The judge gave nothing that can be used."""


class ServerBusy(NoVerdict):
    """The same request may pass later."""


class QuotaUsedUp(NoVerdict):
    """No request will pass."""


class ReportRefused(NoVerdict):
    """It says nothing about the next report."""


class RequestRejected(NoVerdict):
    """It may pass without one of its settings."""

    def __init__(self, message: str, said: str) -> None:
        super().__init__(message)
        self._said = said

    def names(self, setting: str) -> bool:
        return setting in self._said


def failure(status: int, reply: bytes) -> NoVerdict:
    server, said = f"The judge's server (HTTP {status})", reply.decode(errors="replace").lower()
    if "insufficient_quota" in said:
        return QuotaUsedUp(f"{server} says that the quota is used up. Check your plan and spending limit.")
    if status in _BUSY:
        return ServerBusy(f"{server} {_BUSY[status]}. Try again later.")
    if "content_filter" in said:
        return ReportRefused(f"{server} stopped the request with its content filter.")
    if _TOO_LONG.search(said):
        return NoVerdict(f"{server} has too small a context for the request. {MORE_CONTEXT}")
    if status in (400, 422):
        return RequestRejected(f"{server} {_CAUSES[400]}.", said)
    return NoVerdict(f"{server} {_CAUSES.get(status, 'failed')}.")
