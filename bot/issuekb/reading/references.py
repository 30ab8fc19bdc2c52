"""The issues and pull requests that a text names."""

import re

from issuekb.patterns import regex
from issuekb.reading.fences import fenced_lines
from issuekb.threads import REPOSITORY, Ref

_NUMBER = r"[1-9][0-9]{0,8}"
_MAY_REFER = regex(r"#[1-9]|/issues/|/pull/|-(?<=[Gg][Hh]-)[1-9]")
_REFERENCE = regex(
    rf"""
    (?: https?://[^/\s]{{1,255}}/ (?P<in_url>{REPOSITORY}) /(?:issues|pull)/   # an address
      | (?<![\w./-]) (?P<named>{REPOSITORY}) \#                                # owner/name#12
      | (?<![\w&#]) \#                                                         # #12, but not &#39;
      | (?<![\w/-]) (?i:gh)- )                                                 # GH-12
    (?P<number>{_NUMBER}) (?!\w|\.\d)
    (?(in_url) (?:(?:[/#]|\?(?=\w))[\w/#=&-]{{0,100}})? )                      # /files, #issuecomment-1
    """,
    re.VERBOSE,
)
_NOT_A_REFERENCE = regex(
    r"""
    `[^`\n]{1,500}` | <!--[^<>]{0,2000}-->
    | \#\d{1,9}\ {1,9}
      (?: 0x[0-9a-f]                                                           # a stack frame: #3 0x7f
        | \[\w[\w -]{0,30}(?:\ \d+/\d+)?\]\  | \d+\.\d+\  | DONE\  | CACHED | ERROR )   # Docker: #5 DONE
    | \b(?i:step|frame|thread|attempt|build|line|option|item|point|case|argument|pkcs)\ \#\d{1,9}
    """,
    re.VERBOSE,
)
_LINK = regex(r"\[[^\[\]\n]{0,200}\]\((https?://[^\s()]{1,500})\)")
# "dupe of 26"
_BARE_NUMBER = regex(
    r"(\b(?:duplicate|dupe?) of|in favou?r of(?= issue)) (?:issue |bug )?(?=[1-9]\d{1,8}[.,;!)]?(?:\s|$))",
    re.IGNORECASE,
)


def references(text: str, repository: str) -> tuple[Ref, ...]:
    """The distinct issues and pull requests named outside code, in order."""
    if not _MAY_REFER.search(text):
        return ()
    lines = (line for line, fenced in fenced_lines(text) if not fenced and _MAY_REFER.search(line))
    matches = (found for line in lines for found in _REFERENCE.finditer(_linkable(line)))
    return tuple(dict.fromkeys(_ref(found, repository) for found in matches))


def with_placeholders(line: str, repository: str) -> tuple[str, tuple[Ref, ...]]:
    """The line with "§N" in place of each reference, and the references."""
    refs: list[Ref] = []

    def placeholder(found: re.Match[str]) -> str:
        refs.append(_ref(found, repository))
        return f"§{len(refs) - 1}"

    line = _BARE_NUMBER.sub(r"\1 #", line.replace("§", " "))
    return _REFERENCE.sub(placeholder, _linkable(line)) if _MAY_REFER.search(line) else line, tuple(refs)


def _linkable(line: str) -> str:
    """The line as GitHub would link it: the label of a link to an issue gives way to its address."""
    linked = _LINK.sub(lambda link: link[1] if _MAY_REFER.search(link[0]) else link[0], line)
    return _NOT_A_REFERENCE.sub(" code ", linked)


def _ref(found: re.Match[str], repository: str) -> Ref:
    return Ref(found["in_url"] or found["named"] or repository, int(found["number"]))
