"""Terraform addresses, such as `module.net["a"].aws_subnet.main[0]`."""

import re

TYPE = r"[a-z][a-z0-9]{1,30}_[a-z0-9_]{1,100}"
_INDEX = r"(?:\[[^\]\n]{0,200}\]|\.\d{1,6})?"
ADDRESS = rf"(?:module\.[\w-]{{1,100}}{_INDEX}\.){{0,12}}(?:data\.)?(?P<type>{TYPE})\.[\w*-]{{1,100}}{_INDEX}"

_LOCATED = re.compile(
    rf"(?:\bwith |\bvertex \"|applying changes to\s+|expanding the plan for\s+"
    rf"|planned an invalid value for\s+|^\s{{0,20}}\* |Error: ){ADDRESS}"
    r"(?=[,:\"]| \(| to\b|\.[a-z]|$)"
    rf"|\bin (?:resource|data) \"(?P<declared>{TYPE})\"",
    re.MULTILINE,
)


def failing_type(diagnostic: str) -> str | None:
    """The resource type that a diagnostic says it happened in."""
    found = _LOCATED.search(diagnostic)
    return (found["type"] or found["declared"]) if found else None
