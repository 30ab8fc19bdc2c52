"""The errors by which a program says that it does not know a name: an argument, a type or a flag."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from issuekb.patterns import regex
from issuekb.reading.output import printed_lines
from issuekb.reading.terraform.addresses import TYPE, failing_type
from issuekb.reading.topics import DATA_SOURCE, RESOURCE

_MOST_ERRORS = 30
_ERROR_CHARACTERS = 1500

_START = regex(r"\b(?:Error|panic): ")
_END = regex(r"```|╵|\n#{2,6} ")
_UNKNOWN = regex(
    r"""(?: argument[ ]named | Blocks[ ]of[ ]type | (?P<is_read>exported[ ]attribute[ ]named)
          | configure[ ]a[ ]value[ ]for ) [ ] "(?:[\w.]{1,200}\.)?(?P<name>\w{1,100})"
      | does[ ]not[ ]support[ ] (?P<kind>resource[ ]type|data[ ]source) [ ] "(?P<type>\w{1,130})"
    """,
    re.VERBOSE,
)
_UNKNOWN_OPTION = regex(
    r"""(?: (?:unrecogni[sz]ed|unknown|unexpected|no[ ]such|invalid|unsupported) [ ]
            (?:\w+[ ])? (?:option|flag|argument|setting|key|field|directive) :?
          | found[ ]argument (?=.{1,60}wasn't[ ]expected) )
        [ ] (?: [`'"‘]? (?P<flag>--[a-z][\w-]+) | [`'"‘] (?P<setting>[a-z]\w*[-_][\w-]+) )
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Rejection:
    name: str
    type: str | None = None
    """The resource or data source that it was given to, or the name itself where that is unknown."""
    kind: str = RESOURCE


def error_texts(text: str) -> list[str]:
    """Each error with its location and source line, which a signature leaves out, on one line."""
    found = []
    for start in islice(_START.finditer(text), _MOST_ERRORS):
        rest = _START.split(text[start.end() : start.end() + _ERROR_CHARACTERS])[0]
        lines = printed_lines(_END.split(rest)[0].replace('\\"', '"'))
        found.append(" ".join(" ".join([start[0], *lines]).split()))
    return found


def rejections(text: str, errors: list[str]) -> tuple[Rejection, ...]:
    """`errors` are the `error_texts` of `text`. Without any, it may still quote one's last sentence."""
    options = (Rejection(it["flag"] or it["setting"]) for it in _UNKNOWN_OPTION.finditer(text))
    found = [each for error in errors or [text] for each in _rejected_by(error)]
    return tuple(dict.fromkeys(found or options))[:_MOST_ERRORS]


def _rejected_by(error: str) -> Iterator[Rejection]:
    found = _UNKNOWN.search(error)
    if found and found["type"]:
        yield Rejection(found["type"], found["type"], DATA_SOURCE if "data" in found["kind"] else RESOURCE)
    elif found and found["is_read"]:
        # The error is located in the block that reads the attribute, and not in the one that lacks it.
        read = re.search(rf"(data\.)?\b({TYPE})\.[\w.\[\]\"*-]{{1,200}}\.{found['name']}\b", error)
        yield Rejection(
            found["name"], read[2] if read else None, DATA_SOURCE if read and read[1] else RESOURCE
        )
    elif found and 'in module "' not in error:
        owner = failing_type(error) or ("provider" if 'in provider "' in error else None)
        is_data = 'in data "' in error or f"data.{owner}." in error.partition(" line ")[0]
        yield Rejection(found["name"], owner, DATA_SOURCE if is_data else RESOURCE)
