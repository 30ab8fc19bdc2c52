"""Finds tokens, keys and passwords, so that a quote never spreads one.

A title, an error or a snippet is masked. Steps are never altered: those that may hold a secret are linked.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from issuekb.patterns import regex
from issuekb.reading.names import name_words, word_set
from issuekb.reading.token_shapes import token_spans
from issuekb.reading.visible import as_printed, simplified

MASK = "[masked]"

_VALUE = r"""
    (?: \\?"(?P<double>[^"\n]{1,4000}?)\\?" | '(?P<single>[^'\n]{1,4000})'
      | (?P<bare>[^\s"'`;&,]{1,4000}+) )
"""
_SECRET_WORD = regex("pass|pwd|secret|token|key|credential|auth|cookie", re.IGNORECASE)
_NAME = regex(
    r"""
    (?<![\w.$-]) (?<!\$\{) (?<!//)                                    # $PWD:/work assigns nothing
    (?: (?P<name>[\w.-]{1,100}+) \\?["']?\]? [ \t]{0,40}+ (?P<sign>=>|:=|=(?![=~])|:(?![:/])) [ \t]{0,40}+
      | (?P<flag>--?[A-Za-z][\w-]{3,60}+) [ \t]++ (?!-) )             # --password hunter2
    """,
    re.VERBOSE,
)
_ASSIGNED = regex(_VALUE, re.VERBOSE)
_SHORT_FLAG = regex(rf"(?<=\s)-(?P<letter>[pPaw])[ =]?(?!-){_VALUE}", re.VERBOSE)
_LOGS_IN = regex(
    r"""
    \b(?:mysql\w{0,5}|mariadb|mongo\w{0,7}|sshpass|sqlcmd|login|ldap\w{3,6}|redis-cli)\b
    | \s(?:-[uU]\ ?[A-Za-z_]|--user(?:name)?[ =])
    """,
    re.VERBOSE,
)
_TAKES_NO_PASSWORD = regex(r"\b(?:mkdir|ssh|scp|psql|cp|run|install|venv)\b(?!.{0,200}\bmysql\w*\ -)")
_IN_PLACE = regex(
    r"""
    ://[^\s:/@]{0,100}: (?P<password>[^\s/]{1,500}) (?=@)                       # https://me:SECRET@host
    | \b(?:Bearer|Basic|Authorization:\ {0,3}(?i:token|bearer|basic))\ (?=[\w.~+/=-]{0,40}[\d=])
      (?P<header>[\w.~+/=-]{12,})
    | [?&;](?i:sig|signature|x-amz-signature|x-goog-signature)= (?P<signature>[\w%+/=-]{8,})
    | \s(?:-u|--user)\ ["']?[\w.@-]{1,60}: (?P<user>[^\s"'`\d][^\s"'`]{3,})     # curl -u me:SECRET
    | (?: hooks\.slack\.com/(?:services|workflows|triggers) | discord(?:app)?\.com/api/webhooks
        | \.office(?:365)?\.com/webhook\w{0,2} | hooks\.zapier\.com/hooks | events\.pagerduty\.com/integration
      )/ (?P<webhook>[\w@/-]{12,})
    | <(?i:password|secret|token|apikey)> (?P<element>[^<>\s]{1,500}) </        # <password>SECRET</password>
    | -----BEGIN\ [A-Z ]{0,30}PRIVATE\ KEY[A-Z ]{0,10}-----\s*+
      (?P<private_key>(?:\s*+(?:[A-Za-z0-9+/=:,\\]|-(?!----)))++)
    """,
    re.VERBOSE,
)
_ANY_WEBHOOK = regex(r"(?i:hooks?)[\w.-]{0,60}+/(?:[\w-]{1,15}/){0,4}(?P<secret>[\w-]{16,})")
_SAID = regex(r"\b(?i:password|passphrase|secret|token|key)\ (?:is\ |was\ |to\ )?[\"']?(?P<secret>\S{6,200})")
_OPAQUE = regex(r"(?<![\w+/=-])(?<!sha\d{3}[:=])(?<!h1:)(?!sha\d{3}-)[\w+/-]{24,}+")

_MAY_DISGUISE = regex(
    r"""
    [^\t\n\r -~│╷╵├╰─▶×’“”—] | &\#?\w{1,30}; | \\[_=:-]               # an odd character, an entity, an escape
    | \w (?:[*`\[]{1,3}|~~|<!--|</?[a-z]{1,6}>) \w                     # a mark inside a word
    | (?i:word|secret|token|key) [ :=]{0,3} [*`]                       # **Password:** `hunter2`
    """,
    re.VERBOSE,
)
"""Reading a text as Markdown is slow, and without one of these it uncovers nothing."""

_PASSWORDS = ("password", "passwd", "passphrase", "pwd")
_TOKENS = ("secret", "token", "apikey", "credential", "credentials")
_NEAR_A_SECRET = frozenset({*_PASSWORDS, *_TOKENS, "pass", "key", "keys", "auth", "cookie"})
_SECRET_KEYS = word_set("api access account secret private shared client license subscription master auth")
"""Before "key". Other keys, such as a table's `primary_key`, are secret only if they look it."""
_FORMS = word_set("wo string value b base binary data plain plaintext text hash raw json")
"""After a secret's name, these still name the secret itself: `password_wo`, `secret_string`."""
_ABOUT = word_set(
    """
    name names id ids arn file path dir url uri endpoint type length version ttl enabled policy provider env
    var source method mode format prefix suffix algorithm size count stdin command helper vault ref
    """
)
"""And these only say something about it: `secret_name`, `token_url`."""
_STAND_INS = word_set(
    """
    your my the a some own example dummy fake sample placeholder auth redacted masked removed hidden here goes
    api access personal github gh pypi client user db new value string key secret secrets token password pass
    pwd pat name foo bar true false null none nil yes no on off read write inherit required optional str
    """
)
_REFERENCE = regex(
    r"""
    \$[({\[] | \$(?:env:)?[A-Za-z_]+\d?(?:$|[/:@)}\]]) | %\w+% | \{\{ | [<{(\[] | \.\.\. | …
    | (?:[*x.#_-]{3,}|[|>]-?|=+)$                                     # blanked out, or a block that follows
    | (?:var|local|data|module|each|self|os|env|secrets|process|settings|config|args)\.
    | [a-z0-9]+_[a-z0-9_]+\.[\w-]+[.\[] | [a-z_.:]+[(\[<]             # random_password.db.result, getenv(
    | (?:~|\.{1,2})?/[a-z_.-]+(?:/|$) | [a-z]:\\ | arn: | id= | https?://   # where it is kept
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_COUNT = 6
"""Digits. `max_token = 4096` is an amount."""


_JUDGED = 80
"""Characters of a value. Its start says what it is, and a hostile one may hold thousands of other names."""
_SHORTEST_KEY = 16
"""Characters. No issuer makes shorter keys or tokens."""


class _Finding(NamedTuple):
    start: int
    end: int
    is_sure: bool = True


def mask_secrets(text: str) -> str:
    """Replace literal secrets. References such as `var.password` or `$TOKEN` stay.

    Where a secret shows only once the text is printed, the result is the printed text, masked.
    """
    masked = _masked(text)
    for printed in (simplified(masked), as_printed(masked)) if _MAY_DISGUISE.search(masked) else ():
        if (again := _masked(printed)) != printed:
            return again
    return masked


def may_hold_secret(text: str) -> bool:
    """True if masking would alter the text, or if something in it could well be a secret."""
    readings = {text, simplified(text), as_printed(text)}
    return any(True for each in readings for _ in (*_findings(each), *_suspects(each)))


def _masked(text: str) -> str:
    kept, position = [], 0
    for start, end, _ in sorted(each for each in _findings(text) if each.is_sure):
        if start >= position:
            kept += [text[position:start], MASK]
        position = max(position, end)
    return "".join(kept) + text[position:]


def _findings(text: str) -> Iterator[_Finding]:
    yield from (_Finding(*span) for span in token_spans(text))
    for found in _IN_PLACE.finditer(text):
        place = found.lastgroup or 0
        if not _stands_in(found[place]):
            yield _Finding(*found.span(place))
    for found in _ANY_WEBHOOK.finditer(text):
        if _looks_random(found["secret"].replace("-", "")):
            yield _Finding(*found.span("secret"))
    yield from _assigned(text)
    yield from _after_short_flags(text)


def _assigned(text: str) -> Iterator[_Finding]:
    end = 0
    for named in _NAME.finditer(text):
        name = named["name"] or named["flag"]
        found = named.end() > end and _SECRET_WORD.search(name) and _ASSIGNED.match(text, named.end())
        if not found:
            continue
        place = found.lastgroup or 0
        # "You need a token: create one" is prose, unlike "token: hunter2" or a line of YAML.
        is_word = place == "bare" and named["sign"] in (":", None) and found[0].rstrip(".:?)").isalpha()
        goes_on = text[found.end() : found.end() + 1] in (" ", ",") or found[0][-1] in ".:?"
        if is_word and goes_on:
            continue
        value = found[place][:_JUDGED]
        if not _stands_in(value) and (sure := _is_secret(name_words(name), value)) is not False:
            end = found.end()
            yield _Finding(*found.span(place), is_sure=bool(sure))


def _is_secret(name: list[str], value: str) -> bool | None:
    """None where it is unclear."""
    *_, before, last = ["", "", *(word for word in name if word not in _FORMS)]
    if last in _ABOUT or (last == "key" and before in ("pub", "public")):
        return False
    if last.endswith(_PASSWORDS):
        return True
    if value.isdigit() and len(value) <= _LONGEST_COUNT:
        return False
    if last.endswith(_TOKENS) or (last == "key" and before in _SECRET_KEYS):
        # A parser's "unexpected token: foo" is no secret, but a short word may be one.
        return None if name == ["token"] and value.isalpha() and len(value) < _SHORTEST_KEY else True
    if last == "pass" and before:
        return _looks_random(value) or None
    if _NEAR_A_SECRET.isdisjoint(name) or not _looks_random(value):
        return False
    return len(value) >= _SHORTEST_KEY or None


def _after_short_flags(text: str) -> Iterator[_Finding]:
    """`-p` is a password to `mysql` and `docker login`, and a port, a path or a package to most others."""
    for found in _SHORT_FLAG.finditer(text):
        place = found.lastgroup or 0
        command = re.split(
            r"[\n;|&]", text[max(0, found.start() - 200) : found.start()].replace("\\\n", " ")
        )[-1]
        value, letter = found[place], found["letter"]
        if _stands_in(value) or re.fullmatch(r"[\d.:]{1,21}(?:/\w+)?", value):
            continue
        if letter in "aw" and not re.search("redis-cli" if letter == "a" else "ldap", command):
            continue
        if _LOGS_IN.search(command) and (_looks_random(value) or not _TAKES_NO_PASSWORD.search(command)):
            yield _Finding(*found.span(place))
        elif _looks_random(value):
            yield _Finding(*found.span(place), is_sure=False)


def _suspects(text: str) -> Iterator[_Finding]:
    """Gibberish with nothing but a sentence, or nothing at all, to say what it is."""
    for found in _SAID.finditer(text):
        if (
            re.search(r"\d", found["secret"])
            and _looks_random(found["secret"])
            and not _stands_in(found["secret"])
        ):
            yield _Finding(*found.span("secret"), is_sure=False)
    for found in _OPAQUE.finditer(text):
        for part in re.split("[/_-]", found[0]):
            changes = len(re.findall(r"[a-z][A-Z0-9]|[0-9][A-Za-z]|[A-Z][0-9]", part))
            is_mixed = part not in (part.lower(), part.upper()) and any(map(str.isdigit, part))
            if len(part) >= _SHORTEST_KEY and is_mixed and changes * 4 >= len(part):
                yield _Finding(*found.span(), is_sure=False)


def _stands_in(value: str) -> bool:
    """Whether it is a reference or a placeholder, such as `$TOKEN` or `your-api-key`."""
    if _REFERENCE.match(value) or not any(map(str.isalnum, value)):
        return True
    bare = value.rstrip(".)}]>")
    return bool(re.fullmatch(r"[A-Za-z_ -]+", bare)) and _STAND_INS.issuperset(name_words(bare))


def _looks_random(value: str) -> bool:
    """Letters mixed with digits or signs, unlike `python3.12`, `x86_64-linux` or `app/state`."""
    for part in re.split(r"[\s/_.:=,()-]", value):
        letters = sum(map(str.isalpha, part))
        if (
            len(part) >= 7
            and letters
            and not re.fullmatch(r"(?:c?python|pypy|[a-z]*linux)\d*|[A-Za-z]+\W?", part)
        ):
            return True
    return False
