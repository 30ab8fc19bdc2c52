"""What sets a report apart from its lookalikes: its kind, the flags and codes it names, what it follows."""

import re
from dataclasses import dataclass
from typing import Literal

from issuekb.patterns import regex
from issuekb.reading.references import references

Intent = Literal["bug", "request", "question", "unknown"]

_MOST_NAMES = 12
_OPENING_CHARACTERS = 1500
"""A report says early what it is. Later it quotes and digresses."""

_FLAG = regex(
    r"""(?<![\w/-]) (?:
        --[a-z][a-z0-9-]{1,40}      # --no-cache
      | -[A-Za-z](?![\w-])          # -v
      | -[a-z]{4,30}(?![\w-])       # -reindex
    )""",
    re.VERBOSE,
)
_CODE = regex(
    r"""\b (?:
        [A-Z]{1,5}\d{3,5}                                       # E0308, PLR0913, TS2345
      | [A-Z][A-Z0-9]{1,30}(?:_[A-Z0-9]{1,30}){1,8}             # HTTP_PROXY, ERR_REQUIRE_ESM
      | (?i:os\ error|errno|exit\ code|http|status)\ \d{1,5}    # os error 13
    ) \b""",
    re.VERBOSE,
)
_STANDARD = regex(r"(?:RFC|PEP|ISO|CVE|SHA|BIP|AES|RSA)\d+")
_NAME = regex(
    r"""`([^`\n]{2,60})`                                    # `anything in code`
      | \b([A-Za-z][A-Za-z0-9]*+(?:(?:_|::)\w++)++)         # snake_case, a::path
      | \b([a-z]++(?:[A-Z][a-z0-9]++)++|(?:[A-Z][a-z0-9]++){2,}+)\b   # camelCase, PascalCase
    """,
    re.VERBOSE,
)
_ASKS_FOR = regex(
    r"""\b(?:feature|feat|enhancement|proposal|suggestion|idea|wishlist|rfe)\b\W{0,3}(?:request|[:\])])
      | ^\W{0,3}(?:please\ )?(?:add|allow|support|provide|implement|introduce|enable|expose|consider|offer
          |make|new|option|ability|request)\b             # Add a --quiet flag
      | \b(?:support|option|flag)\ (?:for|to)\b           # Windows support for ...
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WISHES = regex(
    r"""\bwould\ be\ (?:\w+\ )?(?:nice|great|useful|helpful|good|handy|cool|awesome)
      | \b(?:i|we)(?:'d|\ would)\ (?:like|love)\ to\ (?:have|see|be\ able|request|propose|suggest)
      | \bfeature\ request
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COMPLAINS = regex(
    r"""\b(?:bug|fail\w*|error|crash\w*|panic\w*|broken|breaks?|hangs?|segfault\w*|regress\w*|incorrect\w*
          |wrong\w*|unexpected\w*|ignore[sd]|unable|cannot)\b
      | \b(?:does|did|is|are|do)\ ?n[o']t\b | \bcan't\b | \bnot\ work
    """,
    re.VERBOSE | re.IGNORECASE,
)
_QUESTION = regex(r"^\W{0,3}(?:how|what|why|where|is there|is it|can i|question)\b|\?$", re.IGNORECASE)
_CONTINUES = regex(
    r"""\b(?:
        follow(?:ing|s)?[ -]?(?:up|on)                    # a follow-up to #12
      | (?:split|spun|spin|broken|forked|extracted|moved|carved)(?:[ -]?(?:out|off))?\ (?:from|of)
      | (?:filed|filing|opened|opening|tracked)\ (?:this\ )?separately
      | (?:separate|different|distinct)\ (?:issue\ |bug\ |problem\ )?(?:from|than|to)
      | not\ (?:the\ same\ as|a\ dup\w*\ of) | unlike
      | part\ of | sub-?(?:task|issue)\ of | continu\w+\ (?:of|from) | left\ ?over\ from
      | originally\ posted\ by                            # GitHub's "Reference in new issue"
    )\b [^\n]{0,160}""",
    re.VERBOSE | re.IGNORECASE,
)
_ASKS_FOR_OPTION = regex(
    r"""(?: \b(?:add|implement|introduce|provide|new|support(?:\ for)?) | request\W{1,2} )
        \ (?:(?:an?|the|option|flag|setting)\ )* `?(?:-\w[/,]\ ?)? ([\w.-]+) `?
        (?:\ (?:option|flag|switch|setting))? (?: \W*$ | (?<=[a-z])(?<!-\w)\ to\ (?![`-]) )
    """,  # "Add a --quiet flag to hide warnings", but not "Support --json with --files"
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE_END = regex(r"[.!?]\s")


@dataclass(frozen=True, slots=True)
class Subject:
    intent: Intent = "unknown"
    flags: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    """Rule codes, error numbers and environment variables."""
    names: tuple[str, ...] = ()
    """Identifiers. Like flags and codes, they are the title's: a body names much in passing."""
    mentioned: tuple[str, ...] = ()
    """The flags and codes of the body."""
    continues: tuple[int, ...] = ()
    """The issues that its writer knew, and filed it apart from."""


def read_subject(title: str, prose: str, body: str, repository: str) -> Subject:
    """`prose` is what the reporter wrote of `body`, without the template and what they pasted."""
    names = (next(filter(None, found)).lower() for found in _NAME.findall(title))
    return Subject(
        intent=_intent(title, prose[:_OPENING_CHARACTERS]),
        flags=_distinct(_FLAG.findall(title)),
        codes=_distinct(_codes(title)),
        names=_distinct([name for name in names if not _FLAG.search(name)]),
        mentioned=tuple(dict.fromkeys([*_FLAG.findall(body), *_codes(body)]))[: 4 * _MOST_NAMES],
        continues=continued_issues(f"{title}\n{body}", repository),
    )


def asked_options(title: str) -> list[str]:
    """The flags and settings that a title asks for, and does not merely name."""
    return _ASKS_FOR_OPTION.findall(title)


def continued_issues(text: str, repository: str) -> tuple[int, ...]:
    """The issues after "follow-up to", "split from" and the like."""
    clauses = (_SENTENCE_END.split(found[0])[0] for found in _CONTINUES.finditer(text))
    named = (ref for clause in clauses for ref in references(clause, repository))
    return tuple(dict.fromkeys(ref.number for ref in named if ref.repository.lower() == repository.lower()))


def _intent(title: str, opening: str) -> Intent:
    if _ASKS_FOR.search(title):
        return "request"
    if _QUESTION.search(title.strip()):
        return "question"
    if _COMPLAINS.search(title):
        return "bug"
    return "request" if _WISHES.search(opening) else "unknown"


def _codes(text: str) -> list[str]:
    return [code for code in _CODE.findall(text) if not _STANDARD.fullmatch(code)]


def _distinct(names: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))[:_MOST_NAMES]
