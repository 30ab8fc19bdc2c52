"""The Go literals in which Terraform prints a value, such as `cty.ListVal([]cty.Value{cty.True})`."""

from issuekb.patterns import regex

_LONGEST_KEPT = 40
"""A short value, such as an empty string, is often the point. A long one hides the rest of the sentence."""

_OPENING = regex(r"\b(?:cty\.\w+\(|tftypes\.\w+\[)")
_TOKEN = regex(r'"(?:[^"\\]|\\.)*+"?|[()\[\]]')


def without_values(message: str, keep_short: bool = False) -> str:
    """Each literal becomes an ellipsis."""
    parts, position = [], 0
    while opening := _OPENING.search(message, position):
        end = _end_of(message, opening.end())
        literal = message[opening.start() : end]
        is_kept = keep_short and len(literal) <= _LONGEST_KEPT
        parts += [message[position : opening.start()], literal if is_kept else f"{opening[0][:-1]}(…)"]
        position = end
    return "".join(parts) + message[position:]


def _end_of(message: str, start: int) -> int:
    depth = 1
    for token in _TOKEN.finditer(message, start):
        depth += (token[0] in "([") - (token[0] in ")]")
        if not depth:
            return token.end()
    return len(message)
