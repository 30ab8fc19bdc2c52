"""A title without the tag that an issue template puts before it."""

import re

from issuekb.patterns import regex

_KIND = r"(?:bug(?: report)?|issue|question|help|regression|feat(?:ure)?(?: request)?|enhancement)"
_TAG = regex(rf"\s*(?:[\[(]{_KIND}[\])]:?|{_KIND}:(?!:))", re.IGNORECASE)


def untagged(title: str) -> str:
    """Empty where the title is nothing but a tag."""
    tag = _TAG.match(title)
    return title[tag.end() if tag else 0 :].strip()
