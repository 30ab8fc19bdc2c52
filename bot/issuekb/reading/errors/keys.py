"""An error message without what varies between two reports of it."""

import re
from typing import NamedTuple

from issuekb.patterns import regex
from issuekb.reading.errors.names import REQUEST_ID
from issuekb.reading.errors.stock import is_heading
from issuekb.reading.errors.values import without_values
from issuekb.reading.terraform.addresses import ADDRESS, without_indexes

_KEY_WORDS = 48
_MOST_CODES = 8
_KEEP = "§"
"""Marks a token that looks like an id, but is the point of the message."""

_CODE = regex(
    r"""\b[Cc]ode\\?"?[=:]\ ?\\?"{1,2}(?P<azure>[A-Za-z][\w.]{2,80})                # Code="VaultTaken"
      | (?:api\ error\ |with\ error:\ |\bwith\ |[:,]\ |^)
        (?P<service>[A-Z][a-z0-9]*+(?:\.?[A-Z][a-z0-9]*+){1,12})(?::\ |$)           # ResourceInUse:
      | \b(?P<method>[A-Za-z]{0,60}Client\#\w{1,60})                                # VaultsClient#Create
      | operation\ error\ [\w\ ]{1,40}:\ (?P<operation>\w{1,80})
      | "reason":\ ?"(?P<reason>\w{1,80}) | ,\ (?P<google>[a-z]++(?:[A-Z][a-z]++){1,6})$
      | (?<![\w./])(?P<namespace>[A-Z][a-z]{2,30}\.[A-Z]\w{1,60})(?![\w/(]|\.\w)      # Microsoft.Maps
      | \b(?P<numbered>E\d{4}|os\ error\ \d{1,5})\b
      | \b(?P<exception>[A-Z]\w{2,60}(?:Error|Exception))\b
    """,
    re.VERBOSE,
)
_NOT_CODES = frozenset({"StatusCode", "RequestID", "RequestId", "HostID", "InnerError", "ActivityId"})
_CODE_SPAN = regex(r"`([^`]{1,200})`")
_QUOTED = regex(r"\"([^\"]{0,400})\"|(?<!\w)'([^']{0,400})'(?!\w)")
_FIELD = regex(r"[a-z][a-z0-9]*+(?:[_.][a-z0-9]++)*+")
_NAMES_A_FIELD = regex(
    r"""(?:attribute|argument|named|expected|field|property|block|type|parameter|segment|of|setting)\W{0,3}$
      | ^$ | :\ $""",
    re.VERBOSE,
)
_NAMES_CODE = regex(
    r"""string\{[^}]*$ | AttributeName\($                   # a path, in Go's notation
      | (?:module\ named|no\ attribute|import\ name|literal\ value|[Aa]ttribute|[Pp]roperty|[Ff]ield)\ $
    """,
    re.VERBOSE,
)
_STEPS = tuple(
    (regex(pattern, re.VERBOSE), replacement)
    for pattern, replacement in (
        # What varies inside Terraform's own sentences.
        (r"^Failed\ to\ decode\ resource\ from\ state:", " "),
        (r"(?<=block\ count\ changed)\ from.*", " "),
        (r"Root\ (?:resource|object)", "Root resource"),
        (r"OpenTofu", "Terraform"),
        (r"\bcty\.NullVal\(…\)", "null"),
        (r"\bcty\.\w+(?:\(…\))?|\.ElementKey\w+\([^()]*\)", " "),
        (r"(Path:\ [a-z_].*?)Target\ Type:.*", r"\1"),
        (r"(?<=to\ be\ one\ of\ )\[.*\],\ got:?\ (\S+)", rf"got {_KEEP}\1"),
        (r"\(last\ state[^()]*\)?|\(timeout:\ [^()]*\)?|(?<=to\ become\ )'[^']*'", " "),
        # What a provider says twice, or in two ways.
        (r"^(?:Error\ )?waiting\ to\ \w+\ \w+:\ (?=Error\ waiting)", " "),
        (r"(?<=[Cc]reating)/\ ?[Uu]pdating", ""),
        (r"(?:^|(?<=:\ ))(?:Original\ Error|(?:ID:\ \S+\ )?Cause):", " "),
        # Of a listed id, only the kind of thing: * /groups/mine/disks/boot
        (r"\*\ `?/[^`]*/(\w+)/[^/]*$", r" \1"),
        # Each SDK's envelope, so that an error reads the same after the provider changes SDK.
        (r"operation\ error\ [\w\ ]{1,40}:\ \w+,|https\ response\ error|\bapi\ error\b", " "),
        (r"[\w.]{0,80}Client\#\w+:|Failure\ (?:sending|responding\ to)\ request:|--\ Original\ Error:", " "),
        (r"autorest/\w+:(?:\ Service\ returned\ an\ error\.)?", " "),
        (r"unexpected\ status\ \d+(?:\ \([^()]*\))?(?:\ with\b(?:\ error:|\ response:)?)?", " "),
        (r"(?i)\b(?:status\ ?code|status)[=:]\ ?(?:\d+|<nil>)|\bwith\ (?:error|response):", " "),
        (REQUEST_ID, " "),
        (r"(?i)\b(?:error|http|returned)\ \(?([45]\d\d)\b", r"http\1"),
        (r"""\b(?:Time|Help\ Token):\ ?[^\s"]+""", " "),
        (r"""\bDetails:\ ?\[.*?"(?:description|field)":\ ?"([^"]*)".*""", r" \1"),
        (r"\b(?:Details|AdditionalInfo)[=:]\ ?\[.*", " "),
        (r"""\bStatus:\ "[^"]*"|\bInnerError=""", " "),
        (r""" "?\b(?:[Cc]ode|[Mm]essage)(?:=|"?:\ ?)"+([^"]*)"* """, r" \1 "),
        (r"""\b(?:dial|read|write)\ (?:tcp|udp)\b|\b(?i:Get|Post|Put|Patch|Delete|Head)\ (?="?http)""", " "),
        # The reporter's own names.
        (r"""\((?:Subscription|Name|[A-Z][\w\ ]{0,40}:?\ ")[^()]*\)?""", " "),
        (r"(?<=\ )\([^()\s]*\)(?=:|$|\ to\b|\ [a-z]+:)", " "),
        (r"""\b(?:https?|file|git\+\w+)://[^\s"'`)]*|\barn:[^\s"']*""", " "),
        (rf"(?<![\w.]){ADDRESS}(?=:|\ \(|,)(?:\ \((?:destroy|expand)\))?", " "),
        (r"(?<!\w)<[\w-]{1,40}>|\*{3,}|\[(?i:redacted|masked|hidden)\]", " "),
    )
)
_VARIES = regex(
    r"""[/\\@] | \d.*\d | ^\W*\d | \d\W*$               # paths, mail addresses, numbers, versions
      | (?i:xxx|yyy|redacted) | \w-\w+-\w | \w\.(?:com|net|io|org)\b
    """,
    re.VERBOSE,
)
_STABLE = regex(
    rf"""\W*(?:E\d{{4}}|[A-Za-z]{{1,12}}(?:2|3|4|6|8|16|32|64|128|256|509)|i/o|http[45]\d\d)\W*  # E0308, utf8
      | {_KEEP}.*
    """,
    re.VERBOSE,
)
_CONTEXT = regex(
    r"""\W*(?: (?i: (?:error\ )?(?:while\ |when\ )?(?!missing|nothing|string)[a-z]{2,20}ing\b
                  | (?:error|failed|failure|unable|could\ ?n[o']t|cannot|can't)\b
                  | .*\b(?:failed|error|occurred|returned)\W*$ | \w+api\W*$ )
             | (?:[A-Z][\w()]*+\ +){1,8}[A-Z][\w()]*+\W*$                       # a heading in Title Case
             | $ )""",
    re.VERBOSE,
)
_CAMEL_CASE = regex(r"\W*(?:[A-Z][a-z]++){2}")
_OWN_NAME = regex(r" \(([\w.-]{1,100})\):")
_PATH_INDEX = regex(r"(?<=\w)\[[^\]]{0,100}\]|(?<=[a-z])\.\d+\b")
_OPTION = regex(r"(?<!\S)--[a-z-]+")
_WORD = regex(r"[^\W_]\w*|(?<!\S)[\[\]{}](?!\S)")
_FILLER = frozenset({"error", "errors", "err", "a", "an", "the"})


class Keys(NamedTuple):
    whole: str
    cause: str
    """The whole without the links of the chain that only say what was being done."""


def codes_in(message: str) -> tuple[str, ...]:
    """The tokens that name an error: service codes, operations, exceptions."""
    found = (without_indexes(each[each.lastindex or 0]) for each in _CODE.finditer(message))
    return tuple(dict.fromkeys(code for code in found if code not in _NOT_CODES))[:_MOST_CODES]


def key_of(message: str) -> str:
    return keys_of(message).whole


def plain_words(text: str) -> str:
    """Any text in the form of a key, so that a key can be looked for in it."""
    return " ".join(_words(_PATH_INDEX.sub("", text).replace("`", " ")))


def keys_of(message: str) -> Keys:
    links = _normalised(message).split(": ")
    words = [_words(link) for link in links]
    start = 0
    while start + 1 < len(links) and is_context(links[start]):
        start += 1
    # A name or a number after the last colon is no cause.
    while start and sum(map(len, words[start:])) < 2 and not _CAMEL_CASE.match(links[start]):
        start -= 1
    context, cause = ([word for link in part for word in link] for part in (words[:start], words[start:]))
    return Keys(" ".join([*context, *cause][:_KEY_WORDS]), " ".join(cause[:_KEY_WORDS]))


def is_context(link: str) -> bool:
    """Whether a link of a chain such as "creating Vault: it is taken" only says what was being done."""
    return bool(_CONTEXT.match(link)) or is_heading(link.strip())


def _normalised(message: str) -> str:
    text = without_values(message).replace("\\n", " ").replace('\\"', '"').replace("“", '"').replace("”", '"')
    text = re.sub(r'""(?=\w)|(?<=\w)""', '"', text)
    # The name of the thing, given once in brackets, often comes back bare in the service's sentence.
    if name := _OWN_NAME.search(text):
        rest = (word for word in text[name.end() :].split(" ") if word.strip(".,:") != name[1])
        text = text[: name.end()] + " ".join(rest)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    text = _QUOTED.sub(_fixed_part, _CODE_SPAN.sub(r" \1 ", _PATH_INDEX.sub("", text)))
    return _OPTION.sub(lambda found: found[0].replace("-", "_").lstrip("_"), text)


def _words(text: str) -> list[str]:
    tokens = (token for token in text.split() if not _VARIES.search(token[:200]) or _STABLE.fullmatch(token))
    return [word for word in _WORD.findall(" ".join(tokens).lower()) if word not in _FILLER]


def _fixed_part(found: re.Match[str]) -> str:
    """Quoted text is usually a name that the user chose. A field, a module or a sentence is not."""
    quoted = found[1] or found[2] or ""
    before = found.string[max(0, found.start() - 100) : found.start()]
    is_field = _FIELD.fullmatch(quoted) and _NAMES_A_FIELD.search(before[-15:])
    is_code = _NAMES_CODE.search(before) or re.fullmatch(r"--[a-z-]+|[A-Z][a-z]+\.[A-Z]\w+", quoted)
    is_type = found.string.startswith(" object ", found.end())
    return f" {quoted} " if is_field or is_code or is_type or quoted.count(" ") >= 2 else " "
