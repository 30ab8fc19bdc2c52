"""Terraform addresses, such as `module.net["a"].aws_subnet.main[0]`, and the paths of attributes."""

import re

from issuekb.patterns import regex

TYPE = r"[a-z][a-z0-9]{1,30}_[a-z0-9_]{1,100}"
_INDEX = r"(?:\[[^\]\n]{0,200}\]|\.\d{1,6})?"
ADDRESS = rf"(?:module\.[\w-]{{1,100}}{_INDEX}\.){{0,12}}(?:data\.)?(?P<type>{TYPE})\.[\w*-]{{1,100}}{_INDEX}"
PATH = r"[a-z_]\w{0,80}+(?:\[[^\]]{0,100}\]|\.\w{1,80}+){0,16}+"
"""`rule[0].port`, or `rule.0.port`."""

_LOCATED = regex(
    rf"""(?: \bwith\ | \bvertex\ " | ^\s{{0,20}}\*\ | Error:[ ]
           | (?:applying\ changes\s+to | (?:plan|value|object|identity)\s+for | decoding | object\s+to)\s+"?
         ) {ADDRESS} (?=[,:".]|\ \(|\s+(?:to|during|that)\b|$)
      | \bin\ (?:resource|data|ephemeral)\ "(?P<declared>{TYPE})"
    """,
    re.VERBOSE | re.MULTILINE,
)
_INDEXES = regex(r"\[[^\]]{0,100}\]|\.\d+\b")
_REPOSITORY = regex(r"/(?:terraform|opentofu)-provider-([a-z0-9]+)", re.IGNORECASE)


def failing_type(diagnostic: str) -> str | None:
    """The resource type that a diagnostic says it happened in."""
    found = _LOCATED.search(diagnostic)
    return (found["type"] or found["declared"]) if found else None


def without_indexes(path: str) -> str:
    return _INDEXES.sub("", path)


def provider_of(repository: str) -> str | None:
    """The registry makes every provider's repository carry its name, which is the prefix of its types."""
    found = _REPOSITORY.search(repository)
    return found[1].lower() if found else None
