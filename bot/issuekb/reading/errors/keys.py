"""An error message without what varies between two reports of it."""

import re

from issuekb.reading.terraform.addresses import ADDRESS

_KEY_WORDS = 48
_CODE = re.compile(
    r"\b[Cc]ode\\?\"?[=:] ?\\?\"{1,2}(?P<azure>[A-Za-z][\w.]{2,80})"
    r"|(?:api error |with error: |\bwith |[:,] |^)(?P<service>[A-Z][a-z0-9]*+(?:\.?[A-Z][a-z0-9]*+){1,12}): "
    r"|\b(?P<method>[A-Za-z]{0,60}Client#\w{1,60})|operation error [\w ]{1,40}: (?P<operation>\w{1,80})"
    r"|\"reason\": ?\"(?P<reason>\w{1,80})|, (?P<google>[a-z]++(?:[A-Z][a-z]++){1,6})$"
    r"|(?:value(?: for|:)|apply:) \.(?P<path>[a-z_]\w{0,80}(?:\[[^\]]{0,100}\]|\.\w{1,80}){0,10})"
    r"|\b(?P<numbered>E\d{4}|os error \d{1,5})\b|\b(?P<exception>[A-Z]\w{2,60}(?:Error|Exception))\b"
)
_NOT_CODES = frozenset({"StatusCode", "RequestID", "RequestId", "HostID", "InnerError", "ActivityId"})
_INDEXES = re.compile(r"\[[^\]]{0,100}\]|\.\d+\b")
_CODE_SPAN = re.compile(r"`([^`]{1,200})`")
_QUOTED = re.compile(r"\"([^\"]{0,400})\"|(?<!\w)'([^']{0,400})'(?!\w)")
_FIELD = re.compile(r"[a-z][a-z0-9]*+(?:[_.][a-z0-9]++)*+")
_NAMES_A_FIELD = re.compile(
    r"(?:attribute|argument|named|expected|field|property|block|type|parameter|segment|of|setting)\W{0,3}$"
    r"|^$|: $"
)
_STEPS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Terraform's own sentences around a provider's fault.
        (r"When (?:applying changes to|expanding the plan for) .{0,600}? new value(?::| for)", " "),
        (r"(?<=Resource Providers are registered)\b.*?(?=Original Error:|$)", " "),
        (r"(?<=still contains Resources)\b(?:.*?/providers/[\w.]+/(\w+))?.*", r" \1"),
        (r"(?<=block count changed) from.*", " "),
        (r"Root (?:resource|object)", "Root resource"),
        (r"(: was) (?:cty\.|null|known).*", r"\1"),
        (r"\bcty\.\w+\(.*", " "),
        (r"^(?:Error )?waiting to \w+ \w+: (?=Error waiting)", " "),
        (r"(?<=[Cc]reating)/ ?[Uu]pdating", ""),
        # Each SDK's envelope, so that an error reads the same after the provider changes SDK.
        (r"operation error [\w ]{1,40}: \w+,|https response error|\bapi error\b", " "),
        (r"[\w.]{0,80}Client#\w+:|Failure (?:sending|responding to) request:|-- Original Error:", " "),
        (r"autorest/azure:(?: Service returned an error\.)?|unexpected status \d+(?: \([^()]*\))?", " "),
        (r"(?i)\b(?:status ?code|status)[=:] ?(?:\d+|<nil>)|\bwith (?:error|response):", " "),
        (
            r"(?i)\b(?:request|host|correlation|activity|trace)[ -]?id[=:] ?(?:\"[\w-]*\"|[^\s,\"]*)",
            " ",
        ),
        (r"(?i)\b(?:error|http|returned) \(?([45]\d\d)\b", r"http\1"),
        (r"\b(?:Time|Help Token): ?[^\s\"]+", " "),
        (r"\b(?:Details|AdditionalInfo)[=:] ?\[.*", " "),
        (r"\bStatus: \"[^\"]*\"|\bInnerError=", " "),
        (r"\b(?:[Cc]ode|[Mm]essage)(?:=|\"?: ?)\"+([^\"]*)\"*", r" \1 "),
        (r"\b(?:dial|read|write) (?:tcp|udp)\b|\b(?:Get|Post|Put|Patch|Delete|Head) (?=\"?http)", " "),
        (r"\((?:last state|timeout: |Subscription|Name|[A-Z][\w ]{0,40}:? \")[^()]*\)?", " "),
        (r"(?<=to become )'[^']*'|(?<= )\([^()\s]*\)(?=:|$| to\b| [a-z]+:)", " "),
        (r"\([0-9a-f]{7,40} [\d-]{10}\)", " "),
        (r"\b(?:https?|file|git\+\w+)://[^\s\"'`)]*|\barn:[^\s\"']*", " "),
        (rf"(?<![\w.]){ADDRESS}(?=:| \(|,)(?: \((?:destroy|expand)\))?", " "),
        (r"(?<!\w)<[\w -]{1,40}>|\*{3,}|\[(?i:redacted|masked|hidden)\]", " "),
    )
)
_VARIES = re.compile(r"[/\\@]|\d.*\d|^\W*\d|\d\W*$|(?i:xxx|yyy|redacted)|\w-\w+-\w|\w\.(?:com|net|io|org)\b")
_STABLE = re.compile(r"\W*(?:E\d{4}|[A-Za-z]{1,12}(?:2|3|4|6|8|16|32|64|128|256|509)|i/o|http[45]\d\d)\W*")
_OWN_NAME = re.compile(r" \(([\w.-]{1,100})\):")
_OPTION = re.compile(r"(?<!\S)--[a-z-]+")
_WORD = re.compile(r"[^\W_]\w*|(?<!\S)[\[\]{}](?!\S)")
_FILLER = frozenset({"error", "errors", "err", "a", "an", "the"})


def codes_in(message: str) -> tuple[str, ...]:
    """The tokens that name an error: service codes, operations, attribute paths."""
    found = (_INDEXES.sub("", each[each.lastindex or 0]) for each in _CODE.finditer(message))
    return tuple(dict.fromkeys(code for code in found if code not in _NOT_CODES))[:8]


def key_of(message: str) -> str:
    text = message.replace("\\n", " ").replace('\\"', '"').replace("“", '"').replace("”", '"')
    text = re.sub(r'""(?=\w)|(?<=\w)""', '"', text)
    # The name of the thing, given once in brackets, often comes back bare in the service's sentence.
    if name := _OWN_NAME.search(text):
        rest = (word for word in text[name.end() :].split(" ") if word.strip(".,:") != name[1])
        text = text[: name.end()] + " ".join(rest)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    text = re.sub(r"(?<=\w)\[[^\]]{0,100}\]|(?<=[a-z])\.\d+\b", "", text)
    text = _QUOTED.sub(_fixed_part, _CODE_SPAN.sub(r" \1 ", text))
    text = _OPTION.sub(lambda found: found[0].replace("-", "_").lstrip("_"), text)
    tokens = (token for token in text.split() if not _VARIES.search(token[:200]) or _STABLE.fullmatch(token))
    words = [word for word in _WORD.findall(" ".join(tokens).lower()) if word not in _FILLER]
    return " ".join(words[:_KEY_WORDS])


def _fixed_part(found: re.Match[str]) -> str:
    """Quoted text is usually a name that the user chose. A field, a module or a sentence is not."""
    quoted = found[1] or found[2] or ""
    before = found.string[max(0, found.start() - 100) : found.start()]
    is_field = _FIELD.fullmatch(quoted) and _NAMES_A_FIELD.search(before[-15:])
    in_path = re.search(r"string\{[^}]*$|(?:module named|no attribute|import name) $", before)
    in_path = in_path or re.fullmatch(r"--[a-z-]+", quoted)
    return f" {quoted} " if is_field or in_path or quoted.count(" ") >= 2 else " "
