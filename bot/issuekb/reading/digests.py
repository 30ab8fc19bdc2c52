"""Short names for texts, by which a verdict is known to be about the same words."""

import hashlib
import json

from issuekb.threads import Thread


def digest(*texts: str) -> str:
    """White space does not count: a dump, an event and the API may differ in line ends."""
    return hashlib.blake2b(json.dumps([each.split() for each in texts]).encode(), digest_size=8).hexdigest()


def report_digest(report: Thread) -> str:
    return digest(report.title, report.body)
