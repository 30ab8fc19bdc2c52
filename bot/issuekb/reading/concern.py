"""What a report is about, as exactly as a line of a changelog needs: not all that its configuration holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from issuekb.patterns import regex
from issuekb.reading.labels import is_request
from issuekb.reading.output import printed_lines, without_colour
from issuekb.reading.prose import writing
from issuekb.reading.rejections import Rejection, error_texts, rejections
from issuekb.reading.sections import sections
from issuekb.reading.subject import read_subject
from issuekb.reading.terms import words
from issuekb.reading.terraform.facts import listed_fields, prose_lines, terraform_facts
from issuekb.reading.terraform.symptoms import symptoms_in
from issuekb.reading.titles import untagged
from issuekb.reading.topics import DATA_SOURCE, LIST_RESOURCE, RESOURCE, kinds_in, leaf, paths_in
from issuekb.reading.versions import ANY_VERSION, Version, reported_version
from issuekb.threads import Thread

_READ_CHARACTERS = 30_000
"""Of a longer text, the rest counts only for its errors."""
_MOST_TYPES = 5  # each is one pass over the changelogs

_CAMEL_CASE = regex(r"\b[A-Za-z][a-z0-9]++(?:[A-Z][a-z0-9]++)++\b")
_QUOTED = regex(r"""(?:argument|attribute|expected|Error:) "?([a-z]\w*)(?:"| to )""")
_LOCATION = regex(r"\bon \S+ line \d+[^:]*: (?:\d+: (?:resource|data) \S+ \S+)?|\bwith \S+,")
_CONFIGURES = regex(r'\s*+(?:(?:resource|data) "|[\w"-]++ *+=)')
_STATEMENT = regex(
    r'\s*+(?:[~+-] +)?(?:dynamic "(?P<dynamic>\w+)"|(?P<name>\w+))(?P<labels>(?: "[^"]*")*) *+[={]'
)
_UPGRADED = regex(
    r"\b(?:upgrad|bump|migrat)\w*|\b(?:mov|updat|switch|went|go)\w* (?:to|from|off) (?:\w+ )?v?\d", re.I
)
_ASKS_FOR_TYPE = regex(
    r"""\b(?:new|no|an?) [ ] (?:\w+[ ])? (?:resource|data[ ]?source)\b (?![ ](?:group|id|attribute))
      | ^data[ ]?source[ ](?:to|for)\b | \blist[ ](?:resource|block) | \bterraform[ ]query
    """,
    re.VERBOSE | re.IGNORECASE,
)
_REQUEST_FIELD = regex(r"new or affected|potential terraform", re.IGNORECASE)
_LISTS = regex(r"\blist (?:resource|block)|\bterraform query", re.IGNORECASE)


@dataclass(frozen=True)
class Concern:
    title: str
    text: str
    """The title, the writer's prose, the errors and the plan's changes."""
    is_request: bool
    asks_for_type: bool
    """It says that a whole resource or data source is wanted."""
    types: Mapping[str, str]
    """Each with its kind."""
    version: Version | None
    has_upgraded: bool
    rejections: tuple[Rejection, ...]
    errors: str
    changes: Mapping[str, str]
    """How a pasted plan changes each attribute."""
    title_names: frozenset[str]
    failing_names: frozenset[str]
    """Those of its errors and its plan. Like all names here, each is the `name_key` of a path's last part."""
    passing_names: frozenset[str]
    """Those of its prose, and the blocks around what its plan changes."""
    parents: Mapping[str, set[str]]
    """The blocks in which its configuration or plan has a name. The top level is the empty string."""
    symptoms: frozenset[str]
    title_words: frozenset[str]
    words: frozenset[str]


def name_key(path: str) -> str:
    """The same for `rule.max_age` and the API's `maxAge`."""
    return leaf(path).replace("_", "").lower()


def stems(text: str) -> frozenset[str]:
    """People write "Hyper-V" where a name has `hyperv`."""
    return frozenset(each.replace("_", "") for each in words(text))


def read_concern(report: Thread) -> Concern:
    title, whole = untagged(report.title), without_colour(report.body)
    body = whole[:_READ_CHARACTERS]
    parts, lines = sections(body), printed_lines(body)
    facts = terraform_facts(title, body, report.repository)
    prose = writing("\n".join(line for part in parts for line in prose_lines(part))).prose
    located = error_texts(whole)
    errors = _LOCATION.sub("", "\n".join(located))
    changes = dict(zip(facts.changes, facts.directions, strict=True))
    version = reported_version(f"{title}\n\n{body}", report.repository)
    said = f"{title}\n{prose}"
    is_form = any(_REQUEST_FIELD.match(part.heading) for part in parts)
    wishes = not located and read_subject(title, prose, "", report.repository).intent == "request"
    wants = is_request(report) or is_form or wishes
    parents = _parents(lines)
    changed_blocks = [block for name in changes for block in parents.get(name, ()) if block]
    about = " ".join([title, *listed_fields(parts), *(_ASKS_FOR_TYPE.findall(prose) if wants else ())])
    types = _own_types(facts.resources, title, lines)
    text = "\n".join([said, errors, *changes])
    numbers = (Version.parse(each["version"]) for each in ANY_VERSION.finditer(said.lower()))
    return Concern(
        title=title,
        text=text,
        is_request=wants,
        asks_for_type=bool(_ASKS_FOR_TYPE.search(said)),
        types={each: _kind(each, about, body, located, wants) for each in types},
        version=version,
        has_upgraded=bool(_UPGRADED.search(said))
        or any(version and each and each.major == version.major - 1 for each in numbers),
        rejections=rejections(f"{title}\n{body}", located),
        errors=errors,
        changes=changes,
        title_names=_keys(paths_in(title), title, types),
        failing_names=_keys([*paths_in(errors), *_QUOTED.findall(errors), *changes], errors, types),
        passing_names=_keys([*paths_in(prose), *changed_blocks], prose, types),
        parents=parents,
        symptoms=frozenset(symptoms_in(f"{title}\n{errors[:500]}\n{prose}", changes.values())),
        title_words=stems(title),
        words=stems(text),
    )


def _keys(paths: Iterable[str], text: str, types: Sequence[str]) -> frozenset[str]:
    prefixes = tuple(each.partition("_")[0] + "_" for each in types)
    names = (*paths, *(_CAMEL_CASE.findall(text) if types else ()))
    return frozenset(name_key(each) for each in names if not leaf(each).startswith(prefixes))


def _own_types(types: Sequence[str], title: str, lines: Sequence[str]) -> Sequence[str]:
    """Of several that only the configuration has, the title must say which it means."""
    shown = " ".join([title, *(line for line in lines if not _CONFIGURES.match(line))])
    named = [each for each in types if re.search(rf"\b{each}\b", shown)]
    if not named and types[1:]:
        named = [it for it in types if set(words(" ".join(it.split("_")[1:][-2:]))) <= set(words(title))]
        return named[:_MOST_TYPES]
    return (named or types)[:_MOST_TYPES]


def _kind(name: str, about: str, body: str, errors: Sequence[str], is_wanted: bool) -> str:
    """`about` is the title and the list of affected resources."""
    for error in errors:
        if found := re.search(rf'\bin (resource|data) "{name}"', error):
            return DATA_SOURCE if found[1] == "data" else RESOURCE
    if is_wanted and _LISTS.search(about):
        return LIST_RESOURCE
    if said := sorted(kinds_in(about) - {RESOURCE}):
        return said[0]
    return DATA_SOURCE if f'data "{name}"' in body and f'resource "{name}"' not in body else RESOURCE


def _parents(lines: Sequence[str]) -> dict[str, set[str]]:
    found = defaultdict(set)
    blocks: list[str] = []
    for line in lines:
        statement = _STATEMENT.match(line)
        name = "" if not statement or statement["labels"] else statement["dynamic"] or statement["name"]
        if statement and statement["labels"]:
            blocks = []
        elif name and blocks:
            found[name].add(blocks[-1])
        depth = line.count("{") - line.count("}")
        # `content` is the body of a dynamic block.
        opened = blocks[-1] if name == "content" and blocks else name
        blocks = blocks[:depth] if depth < 0 else blocks + [opened] * depth
    return dict(found)
