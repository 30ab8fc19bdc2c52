"""The ways in which a reply fails, on demand or at random."""

from dataclasses import dataclass, field
from random import Random

DROP = None
"""In place of a reply: close the connection."""

_SECONDARY = {"message": "You have exceeded a secondary rate limit. Please wait a few minutes."}
_TIMEOUT = {"data": None, "errors": [{"message": "Something went wrong while executing your query."}]}

REPLIES = {
    "500": (500, {}, b""),
    "502": (502, {}, _TIMEOUT),
    "504": (504, {}, b"<html>We couldn't respond to your request in time.</html>"),
    "dropped": DROP,
    "secondary-403": (403, {"Retry-After": "1"}, _SECONDARY),
    "secondary-429": (429, {"Retry-After": "1"}, _SECONDARY),
    "secondary-200": (200, {"Retry-After": "1"}, {"errors": [_SECONDARY]}),
    "bare-403": (403, {}, _SECONDARY),
    "bare-429": (429, {}, b""),
    "error-in-200": (200, {}, _TIMEOUT),
    "empty-200": (200, {}, b""),
    "html-200": (200, {}, b"<html>Sign in to this network</html>"),
}
AFTER_HANDLING = ("stored-502", "stored-dropped", "stored-secondary-429", "cut-short", "partial", "drip")
"""These strike once the request has taken effect. `late-502` fails first and takes effect later.

A `drip` arrives a byte at a time, for as long as the server runs.
"""

READ_FAULTS = (
    "500",
    "502",
    "504",
    "dropped",
    "cut-short",
    "partial",
    "error-in-200",
    "empty-200",
    "secondary-200",
)
WRITE_FAULTS = (
    "500",
    "502",
    "dropped",
    "stored-502",
    "stored-dropped",
    "cut-short",
    "secondary-403",
    "stored-secondary-429",
    "late-502",
)


@dataclass
class Faults:
    rate: float = 0.0
    """The share of replies that get a fault at random."""
    random: Random = field(default_factory=lambda: Random(0))
    upcoming: list = field(default_factory=list)
    """Faults for the next requests of any kind, in order. None lets one pass."""
    on_post: list = field(default_factory=list)
    """The same, for the next attempts to create a comment."""
    late_seconds: float = 45
    """How long a `late-502` takes to have its effect."""

    def pick(self, method, path):
        if self.on_post and method == "POST" and path.endswith("/comments"):
            return self.on_post.pop(0)
        if self.upcoming:
            return self.upcoming.pop(0)
        if self.random.random() < self.rate:
            return self.random.choice(READ_FAULTS if path.endswith("/graphql") else WRITE_FAULTS)
        return None


def spoil(fault, reply):
    """Apply one of AFTER_HANDLING to a good reply."""
    status, headers, body = reply
    if fault == "drip":
        return reply
    if fault == "cut-short":
        return status, {**headers, "Content-Length": "100000000"}, body
    if fault == "partial":
        issues = ((body.get("data") or {}).get("repository") or {}).get("issues")
        if issues:
            issues["nodes"] = [None if index % 2 else node for index, node in enumerate(issues["nodes"])]
        error = {"type": "RESOURCE_LIMITS_EXCEEDED", "message": "Resource limits for this query exceeded."}
        return status, headers, {**body, "errors": [error]}
    return REPLIES[fault.removeprefix("stored-")]
