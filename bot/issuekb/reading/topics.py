"""What one line of a changelog or an upgrade guide is about: its resources, and the names that it changes."""

import re
from dataclasses import dataclass
from functools import cached_property

from issuekb.patterns import regex
from issuekb.reading.terraform.addresses import without_indexes

RESOURCE, DATA_SOURCE, LIST_RESOURCE = "resource", "data source", "list resource"
"""Kinds of type. A data source and a resource often share a name."""

_KINDS = {
    DATA_SOURCE: regex(r"\bdata[ _-]?sources?\b|(?<![\w.])data\.[a-z]"),
    LIST_RESOURCE: regex(r"\blist[ -]resources?\b"),
    "ephemeral resource": regex(r"\bephemeral(?:[ -]resources?\b|/)"),
    "action": regex(r"\bnew action\b|^\W*action[/:]"),
    "function": regex(r"\bnew function\b|^\W*function[/:]"),
    RESOURCE: regex(r"(?<!list.)(?<!ephemeral.)\bresources?\b"),
}
URL = regex(r"https?://[^\s()]+")
_CITATION = regex(r"\(?\[(?:[A-Z]+[ -]?)?#?\d+\](?:\(\))?\)?")
_NAME = regex(
    r"""`([\w.\[\]*]{2,160})`                           # `rule.port`, `Premium`
      | \b((?:[a-z]\w{0,80}+\.){0,8}[a-z][a-z0-9]*+_[\w.]*\w)   # max_retries
      | (?<![\w-])(--[a-z][\w-]*+)(?<!-)                # --no-cache
      | `([a-z][a-z0-9]*+(?:[-_][a-z0-9]++)++)(?:=[^`]{0,40})?`   # `source-path=dir`
    """,
    re.VERBOSE,
)
_CODE = regex(r"`([^`]{1,80})`")
_ATTRIBUTE = regex(r"[a-z][a-z0-9_.\[\]*]*")
_VERSION_OR_FLAG = regex(r"v\d.*|true|false|null|nil")
_LEAD_END = regex(r"\s[-–]\s?|:\s")
_SENTENCE_END = regex(r"(?<=[.;])\s|\n")
_ADDED = regex(
    r"""\b(?: add(?:s|ed)? | new | support [ ] for | (?:now[ ])?supports? | expos(?:e|es|ed)
            | (?:now[ ])?export(?:s|ed)? | introduc(?:e|es|ed) | reintroduc(?:e|es|ed) ) \b
        (?P<what> (?: `[^`]*+`
                    | (?! \b(?:to|in|on|of|for|from|with|within|when|which|that|so)\b | \.[ ] ) [^`;]
                  )*+ )
    """,  # "add `a` and `b` to `c`" adds the first two, and "add validation for `a`" adds no name
    re.VERBOSE | re.IGNORECASE,
)
_SUBJECT_ADDED = regex(
    r"(`[\w.-]+`) (?:\w+ )?(?:is|are|has been) (?:now )?(?:supported|added|available|exported)"
)
_NEW_NAME = regex(r"\brenam\w+ (?:`[^`]+` )?(?:\w+ )?to (`[^`]+`)", re.IGNORECASE)
_IS_GONE = regex(
    r"""\b(?: (?:been|be|is|are|was|were|and) [ ] (?:(?:now|being|also)[ ])?
              (?:removed|renamed|replaced|superseded|moved|retired|dropped|split)
            | no [ ] longer [ ] (?:be[ ])? (?:supported|available|exists?|exported) ) \b
        (?! [ ] in [ ] (?:a|the) [ ] (?:future|next|later) | [ ] (?:when|if|for|with)\b )
      | : [ ] removed\b
    """,
    re.VERBOSE,
)
_REMOVES = regex(
    r"""(?: ^ | [:,-][ ] | \b(?:we|have|and)[ ] ) (?:remov|renam|dropp?)(?:e|es|ed|al[ ]of)? [ ]
        (?: (?:the|deprecated|unused|support[ ]for|(?:field|argument|attribute|flag|option|resource)s?) [ ] )*
        (?P<what> (?: `[^`]*+` | [\w.]*_\w+ | --[\w-]+ | ,?[ ]and[ ] | ,[ ] )++ )
        (?! [ ] (?:validation|default|from[ ](?:the[ ])?(?:state|request)) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WHERE = regex(r"\b(?:within|in|inside|from|of|for|on|under) (?:the )?(?:\w+ )?`[^`]*`")
_INSTEAD = regex(r"\b(?:rather than|instead of)\b")
_THE_TYPE = regex(r"\b(?:this|the) (?:\w+ )?(?:resource|data ?source)\b", re.IGNORECASE)
_REMOVED_TYPES = regex(r"removed (?:resources|data ?sources)", re.IGNORECASE)
_WIDENS = regex(r"\b(?:supports?|values?|allows?|accepts?)\b", re.IGNORECASE)
_MENDS = regex(r"\b(?:fix|prevent|correct|no longer|can now|now (?:be|accept|allow|support))", re.I)
_REVERTS = regex(r"(?:\W*[\w/`-]+\W{0,3}[:-] )?\W*(?:revert(?:s|ed)?|roll(?:s|ed)? back)\b", re.IGNORECASE)


def kinds_in(text: str) -> frozenset[str]:
    """The kinds of type that a text speaks of."""
    lowered = text.lower()
    return frozenset(kind for kind, pattern in _KINDS.items() if pattern.search(lowered))


def paths_in(text: str) -> tuple[str, ...]:
    """Identifiers and flags as they are written, but without indexes."""
    found = ("".join(groups).removeprefix("data.") for groups in _NAME.findall(text))
    return tuple(dict.fromkeys(without_indexes(each).replace(".*", "") for each in found))


def leaf(path: str) -> str:
    return path.rpartition(".")[2]


@dataclass(frozen=True)
class Topic:
    """Each part is read when it is asked for, since most lines are passed over after one question."""

    text: str
    headings: tuple[str, ...]
    """Those above a guide's line, the innermost first."""
    prefix: str
    """What the provider's types start with, such as `aws_`."""

    @cached_property
    def _plain(self) -> str:
        return _CITATION.sub("", URL.sub("", self.text)).strip(" :")

    @cached_property
    def names(self) -> frozenset[str]:
        """All the identifiers and flags that it mentions, in lower case and with paths taken apart."""
        paths = paths_in(" ".join([self._plain, *self.headings]))
        return frozenset(part for path in paths for part in path.lower().split("."))

    @cached_property
    def _lead(self) -> str:
        """As in "`acme_disk` - " and "resource/acme_disk: ". Some projects name the type mid-sentence."""
        if self.headings:
            return ""
        for end in _LEAD_END.finditer(self._plain):
            lead = self._plain[: end.end()]
            if self._types_in(lead):
                return lead if set(paths_in(lead)) == set(self._types_in(lead)) else ""
        return ""

    @cached_property
    def said(self) -> str:
        """Without its lead and its links."""
        return self._plain[len(self._lead) :]

    @cached_property
    def types(self) -> tuple[str, ...]:
        """Those that it changes, and not those that it only refers to."""
        return next(filter(None, map(self._types_in, (*self.headings, self._lead, self._plain))), ())

    @cached_property
    def kinds(self) -> frozenset[str]:
        places = self.headings or (self._lead or self._plain,)
        return next(filter(None, map(kinds_in, places)), frozenset({RESOURCE}))

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """The attributes, flags and named values."""
        return self._paths_in(self.said)

    @cached_property
    def values(self) -> tuple[str, ...]:
        """What stands in code and cannot be an attribute, such as `Premium` or `~24`."""
        codes = _CODE.findall(self.said)
        return tuple(it for it in codes if not _ATTRIBUTE.fullmatch(it) or _VERSION_OR_FLAG.fullmatch(it))

    @cached_property
    def added(self) -> frozenset[str]:
        """The names that it says are new. A type is new only where it is the line's own."""
        text = re.sub(r"(?i)\b(?:add(?:s|ed)?|new) support for\b", "support for", self._plain)
        said = [found["what"] for found in _ADDED.finditer(text)] + _SUBJECT_ADDED.findall(text)
        said += _NEW_NAME.findall(text)
        named = paths_in(" ".join(said))
        has_others = not set(named) >= set(self.types)
        return frozenset(each for each in named if not (has_others and each.startswith(self.prefix)))

    @cached_property
    def removed(self) -> frozenset[str]:
        """The names that it says are gone or renamed, and not those that take their place."""
        gone: set[str] = set()
        for sentence in _SENTENCE_END.split(self.said):
            # A guide is written ahead of its release. In a changelog, "will" is only a warning.
            if (verb := _IS_GONE.search(sentence)) and (self.headings or " will " not in sentence):
                subject = _WHERE.sub("", _INSTEAD.split(sentence[: verb.start()])[-1])
                is_whole = self._types_in(subject) or (_THE_TYPE.search(subject) and not self.paths)
                gone.update(self._paths_in(subject) or (self.types if is_whole else ()))
            elif found := _REMOVES.search(sentence):
                gone.update(self._paths_in(found["what"]) or set(paths_in(found["what"])) & set(self.types))
        if any(map(_REMOVED_TYPES.search, self.headings)):
            return frozenset(self.types)
        return frozenset(gone)

    @property
    def is_revert(self) -> bool:
        return bool(_REVERTS.match(self.text))

    @property
    def widens(self) -> bool:
        """It speaks of what a name accepts."""
        return bool(_WIDENS.search(self.said))

    @property
    def mends(self) -> bool:
        return bool(_MENDS.search(self.said))

    def _types_in(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(re.findall(rf"(?<![\w-]){re.escape(self.prefix)}\w+", text)))

    def _paths_in(self, text: str) -> tuple[str, ...]:
        """`acme_disk.size` is the attribute `size`."""
        paths = (it.partition(".")[2] if it.startswith(self.prefix) else it for it in paths_in(text))
        return tuple(filter(None, paths))
