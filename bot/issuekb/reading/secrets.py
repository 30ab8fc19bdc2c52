"""Masks tokens, keys and passwords, so that a quote never spreads one."""

import re

MASK = "[masked]"

_PRIVATE_KEY = re.compile(
    r"(?P<keep>-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----\s?+)(?:[A-Za-z0-9+/=\s:,\\]|-(?!----))+"
)
_KNOWN_SHAPE = re.compile(
    r"(?<![\w-])(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{16}"
    r"|xox[a-z]-[\w-]{10,}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|pypi-Ag[\w-]{20,}|npm_[A-Za-z0-9]{30,}"
    r"|hf_[A-Za-z0-9]{30,}|[sr]k[-_](?:live|test|proj|ant)[-_][\w-]{16,}|sk-[A-Za-z0-9]{32,}|hv[sb]\.[\w-]{20,}"
    r"|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\w{14}\.atlasv1\.[\w-]{20,}|[\w~.-]{3}\dQ~[\w~.-]{30,}"
    r"|[A-Za-z0-9+/]{86}==)"
)
_IN_PLACE = re.compile(
    r"(?P<keep>://[^\s:/@]{0,100}:)[^\s/@$<{][^\s/@]{0,500}(?=@)"
    r"|(?P<header>\b(?:Bearer|Basic|Authorization: {0,3}[Tt]oken) )(?=[\w.~+/=-]{0,40}[\d=])[\w.~+/=-]{12,}"
    r"|(?P<query>[?&;](?:sig|[Ss]ignature|X-Amz-Signature|X-Goog-Signature)=)[\w%+/=-]{8,}"
    r"|(?P<user>\s(?:-u|--user) [\"']?[\w.@-]{1,60}:)[^\s\"'$<`\d][^\s\"'`]{3,}"
)
_NAME = (
    r"(?:password|passwd|passphrase|pwd|secret|token|"
    r"(?:api|access|account|secret|private|shared|client|license|subscription|master|primary)[_-]?key)"
)
_ASSIGNED = re.compile(
    rf"(?P<keep>{_NAME}[\"']?[ \t]{{0,40}}(?P<sign>=>?|:=?)[ \t]{{0,40}}|--[a-z-]{{0,20}}{_NAME} (?!-))"
    r"""(?:"(?P<double>[^"\n]{1,4000})"|'(?P<single>[^'\n]{1,4000})'|(?P<bare>[^\s"'`;&,]+))""",
    re.I,
)
_NOT_A_SECRET = re.compile(
    r"[$<{(\[%*=]|\.\.\.|(?:var|local|data|module|each|self|os|env|secrets)\.|(?:true|false|null|none)$"
    r"|[a-z0-9]+_[a-z0-9_]+\.[\w-]+[.\[]|[a-z_.]+\(",
    re.I,
)


def mask_secrets(text: str) -> str:
    """Replace literal secrets. References such as `var.password` or `$TOKEN` are steps, and stay."""
    text = _PRIVATE_KEY.sub(rf"\g<keep>{MASK}\n", text)
    text = _KNOWN_SHAPE.sub(MASK, text)
    text = _IN_PLACE.sub(lambda found: next(filter(None, found.groups())) + MASK, text)
    return _ASSIGNED.sub(_mask_value, text)


def _mask_value(found: re.Match[str]) -> str:
    value = found["double"] or found["single"] or found["bare"]
    if found["bare"]:
        # "You need a token: create one" is prose, unlike "token: hunter2" or a line of YAML.
        word = found["sign"] in (":", None) and value.rstrip(".").isalpha()
        prose = word and found.string[found.end() : found.end() + 1] in (" ", ",")
        return found[0] if prose or _NOT_A_SECRET.match(value) else found["keep"] + MASK
    if value.startswith(("$", "<", "{{", MASK)):
        return found[0]
    quote = found[0][-1]
    return f"{found['keep']}{quote}{MASK}{quote}"
