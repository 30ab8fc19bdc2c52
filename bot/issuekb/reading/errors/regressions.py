"""The release on which a report's error happens, and whether its writer blames that release."""

import re

from issuekb.patterns import regex
from issuekb.reading.versions import ANY_VERSION, Version, reported_version

_CHARACTERS = 6000
_BLAME = regex(
    r"""\b(?: regress | downgrad | (?:go|went|roll|revert)\w*\ back | revert\w*\ to | pinn(?:ed|ing)
            | (?:after|since)\ (?:\w+\ ){0,2}(?:upgrad|updat|bump|mov)
            | (?:since|work(?:s|ed)(?:\ fine)?\ (?:on|in|with)|(?:fine|broken?)\ (?:on|in|with))
              \ `?v?\d+\.\d )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def release_of(title: str, body: str, repository: str) -> str:
    """Empty if it names none. `7.12` and `7.12.0` are written alike."""
    titled = filter(None, (Version.parse(each["version"]) for each in ANY_VERSION.finditer(title.lower())))
    version = reported_version(body[:_CHARACTERS], repository) or max(titled, default=None)
    return re.sub(r"(?:\.0)+$", "", version.public) if version else ""


def blames_release(title: str, prose: str) -> bool:
    return bool(ANY_VERSION.search(title.lower()) or _BLAME.search(f"{title}\n{prose[:_CHARACTERS]}"))
