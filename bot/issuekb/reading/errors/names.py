"""Names inside an error: those that its reporter blanked out, and those of packages, which a key drops."""

import re

from issuekb.patterns import regex

REQUEST_ID = r"""(?i:\b(?:request|host|correlation|activity|trace)[\ _-]?id"?[=:]\ ?
    (?:"[\w\ <>-]*" | (?:[\w-]{1,20}\ ){1,3}[\w-]{1,20}(?=,\ ) | [^\s,"]*))"""
"""With its value, or the few words that a reporter put in its place."""

_MOST_PACKAGES = 8
_BLANKED = r"(?:redact|remov|mask|hid|omit|censor|scrub|snip|obfuscat|saniti[sz])\w*"
_REDACTION = regex(
    rf"""(?<!\w) <{{1,2}} [\w-]{{1,30}} (?:\ [\w'-]{{1,30}}){{1,5}} >{{1,2}}                 # <request id>
      | (?<!\w) (?:[\[{{]{{1,2}}|\*{{2,3}})\ ?
        (?i: (?=[\w\ -]{{0,40}}\b(?:{_BLANKED}|my|our|your|id|name)\b) )
        [\w-]{{1,30}} (?:\ [\w-]{{1,30}}){{1,4}} \ ?(?:[\]}}]{{1,2}}|\*{{2,3}})              # [account id]
      | \( (?i: (?:\w{{1,20}}\ ){{0,2}} (?:redacted|removed|omitted) (?:\ for\ \w{{1,20}})? ) \)
      | \bREDACTED(?:\ [A-Z]{{2,20}}\b){{1,3}}
    """,
    re.VERBOSE,
)
_NAME = r"@?[A-Za-z][\w.-]{0,80}+(?:[/:][A-Za-z][\w.-]{0,80}+){0,5}+"
_PACKAGE = regex(
    rf"""(?<![\w./\\:@-]) ({_NAME}) (?:\[[\w,-]{{1,60}}\])?
        (?: (?:[=~<>]=|@|\ v|\ \([=~<>\ v]{{0,3}}(?=\d+\.\d+(?:\.\d+)?\)))[\^~v]?\d | :\d+\.\d | [@:]latest )
      | \b(?i: package|provider|module|crate|gem|plugin|dependency|library|image|chart|extension|formula
             | (?:install|download|fetch|build|pull|resolv)(?:e|ing)? )
        (?:\ named|\ for)?:?\ (?: [`'"]({_NAME}) | (?=[\w.@-]{{1,80}}/\w)({_NAME}) )
    """,
    re.VERBOSE,
)
_QUOTED_NAME = regex(r"""(?<!\w)[`'"]([A-Za-z][\w-]{0,80})[`'"]""")
_HOST = regex(r"^[\w-]+(?:\.[\w-]+)+/")


def with_plain_redactions(message: str) -> str:
    """Each as one word, like the value that it stands for."""
    return _REDACTION.sub("<redacted>", message)


def quoted_names(message: str) -> list[str]:
    return _QUOTED_NAME.findall(message)


def packages_in(message: str) -> tuple[str, ...]:
    """Known by a version after them, or by a word such as "package" before them. Without the registry."""
    names = (_HOST.sub("", "".join(found)).rstrip(".").lower() for found in _PACKAGE.findall(message))
    return tuple(dict.fromkeys(names))[:_MOST_PACKAGES]
