"""Version numbers, and the one that a report says it ran."""

import re
from collections.abc import Iterator
from itertools import chain

import packaging.version

from issuekb.patterns import regex
from issuekb.reading.fences import fenced_lines
from issuekb.reading.sections import sections

NUMBER = (
    r"v?(?P<version>\d{1,4}(?:\.\d{1,6}){1,3}"
    r"(?:[-.]?(?:alpha|beta|rc|pre|post|dev|nightly|[ab](?=\d))(?:[.-]?\d{1,8})?)?)(?![a-z0-9]|\.[\dx*])"
)
"""A pattern for a version in lower-case text: `4.1`, `v4.0.0-beta2`, `0.0.1a19`, but not `4.1.x`."""
_VERSION = regex(
    r"""v? (?P<written>
          \d{1,9} (?:\.\d{1,9}){1,3}                     # 4.1.0
          (?: [-.]? (?P<suffix>[a-z][a-z0-9.-]{0,40}) )?  # -beta2, .post1
        )
        (?:\+[\w.-]{1,60})?                              # +build.7, which orders nothing
    """,
    re.VERBOSE,
)
ANY_VERSION = regex(rf"(?<![\w.])(?<!\d\d:){NUMBER}")
"""But not the seconds of a time, as in 09:41:23.507."""
_LINKING_WORDS = r"(?:[ \t`*\"':=@(,|-]|\b(?:version|provider|is|of|cli|core)\b){1,12}"
_CONSTRAINT = regex(r"(?:~>|[<>!]=?|[~^]) {0,3}$")
_NOT_RUNNING = regex(
    r"\b(?:work(?:s|ed|ing)|fine|before|until|prior to|since|fixed|downgrad\w+|back to|introduced"
    r"|not present)\b[^.,;\n]{0,30}$|\bfrom $"
)
_RUNNING = regex(r"(?:\bnot|n't|\bstop(?:ped|s)|no longer) work|(?:mov|upgrad|updat|bump)\w* to $")
_PROVIDER = "terraform-provider-"
_OTHER_PROGRAM = regex(r"(?:terraform|opentofu|tofu|terragrunt|core|cli)\b[^\d,;/&]{0,14}$")
_PLAIN_WORD = regex(
    r"provider|version|v\.?|the|latest|newest|current(?:ly)?|is|and|also|now|to|upgraded"
    r"|i|we|a?m|a?re|use|using|running|on|with"
)
_OTHER_PACKAGE = regex(r"^(?:name|package): .*\n\Z", re.MULTILINE)  # `pip show`, above "Version:"
_UPGRADE = r"(?:upgrad|updat|bump|mov|switch|migrat)(?:ed|ing)"
_FROM_TO = r"from[ ](?:version[ ])?`?v?\d[\w.-]{0,20}`?[ ]?(?:to|->|→)[ ]?(?:version[ ])?`?"
_UNNAMED = regex(
    rf"""(?: \b(?:i|we|am|are|i'm|we're) [ ] (?:(?:am|are|currently|still|now)[ ]){{0,2}}
             (?:on|using|running) [ ] (?:the[ ])? (?:latest,?[ ])? (?:version[ ])? `?    # we are on `2.2.0`
           | \b(?:happens|happening|occurs|seen|fails|broken|reproduced?|tested|this) [ ]
             (?:on|with|in) [ ] (?:version[ ]`? | `?(?=v) | `)                   # it fails on version 2.2.0
           | (?:^|[.,][ ]) (?:using|running|on|with) [ ] (?:version[ ]`? | `?(?=v) | `)   # Using v2.2.0, ...
           | ^[ *-]{{0,4}} version (?: \**:\**[ ] | [ ](?=\S+$) ) `?               # **Version:** 2.2.0
           | \b{_UPGRADE} [ ] (?: {_FROM_TO} | to[ ](?:version[ ]`? | `?(?=v|\d+\.\d+\.\d)) )
           | \b(?:the|an|after|since) [ ] (?:upgrade|update|bump) [ ] {_FROM_TO}
           | \bwent [ ] {_FROM_TO}                                   # we went from 2.1 to 2.2
         ) {NUMBER}
    """,
    re.VERBOSE | re.MULTILINE,
)
# "version 3.12 of Python", "2.2.0 for the chart", "the 1.4.0 module"
_OF_SOMETHING = regex(r"`? (?:of|for|from)\b|`? (?:module|chart|image|sdk|api|cluster|engine|package)\b")
_NAMES_A_THING = regex(r"\b(?:module|chart|image|sdk|api|cluster|engine|package|python|library|database)\b")


class Version(packaging.version.Version):
    """Ordered by PEP 440, which agrees with semantic versioning, and printed as its project writes it."""

    def __init__(self, written: str) -> None:
        try:
            super().__init__(written)
        except packaging.version.InvalidVersion:
            # A suffix such as `-nightly` or `-snapshot` also comes before the release.
            super().__init__(re.split("[-.]?[a-z]", written)[0] + ".dev0")
        self._written = written

    @classmethod
    def parse(cls, text: str) -> "Version | None":
        found = _VERSION.fullmatch(text.strip().lower())
        return cls(found["written"]) if found and found["suffix"] != "x" else None

    def __str__(self) -> str:
        return self._written


def product_name(repository: str) -> str:
    """What people call the thing that a repository makes: `aws` for `hashicorp/terraform-provider-aws`."""
    return repository.lower().rpartition("/")[2].removeprefix(_PROVIDER)


def reported_version(text: str, repository: str) -> Version | None:
    """The version of this repository's own product. Of several in one field ("3.9 to 4.0"), the newest."""
    is_provider = repository.lower().rpartition("/")[2].startswith(_PROVIDER)
    product = re.escape(product_name(repository))
    label = rf"(?<![\w-]){product}"
    printed = rf"(?:provider[ .]|installed |installing |using )(?:[\w.-]{{1,60}}/){{0,2}}{product} "
    binary = rf"{_PROVIDER}{product}_"
    field = rf"(?:{product}|provider)" if is_provider else product
    for heading, answer in _version_fields(text):
        if named := list(_after(label + _LINKING_WORDS, answer)):
            return max(named)
        ours = re.fullmatch(rf"(?:terraform )?(?:{product} )?{field}(?: core| cli)? version\S*", heading)
        general = not is_provider and re.fullmatch(
            r"version|wh(?:at|ich) version .*(?:using|running)\??", heading
        )
        if (ours or general) and (bare := _unlabelled(answer)):
            return bare
        if is_provider and (combined := _beside_terraform(heading, answer, product)):
            return combined
    lowered = text.lower().replace("’", "'")
    ours_too = rf"(?:{label}|\bprovider)" if is_provider else label
    leads = [
        rf"{ours_too}`?(?: version)? (?:was |\w+ed |upgrade |update )?(?x:{_FROM_TO})",
        label + _LINKING_WORDS,
    ]
    if is_provider:
        pinned = rf"source *+= *+\"[\w./-]{{0,80}}/{product}\"\s{{1,40}}version *+= *+\"=? ?"
        unnamed = r"(?:^|[.,] |\b(?:the|on|with|to|using|in) )[ *-]{0,4}provider" + _LINKING_WORDS
        upgraded = rf"(?:{label}|\bprovider)`?(?: version)? to (?:version )?`?"
        leads = [printed, binary, upgraded, *leads, pinned, unnamed]
    said = (version for lead in leads for version in _after(lead, lowered))
    of_ours = rf"`? of (?:the |this )?(?:terraform )?{field}\b" if is_provider else rf"`? of {product}\b"
    return next(chain(said, _after(r"(?<![\w.])", lowered, of_ours), _unnamed(lowered, is_provider)), None)


def _version_fields(text: str) -> Iterator[tuple[str, str]]:
    for section in sections(text):
        if "version" in section.heading.lower():
            yield section.heading.lower(), re.sub(r"<!--[^<]*?-->", "", section.text.lower()[:4000])


def _after(lead: str, text: str, then: str = "") -> Iterator[Version]:
    for found in re.finditer(lead + NUMBER + then, text, re.MULTILINE):
        if _is_running(found) and (version := Version.parse(found["version"])):
            yield version


def _is_running(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 50) : found.start()]
    return not _NOT_RUNNING.search(before) or bool(_RUNNING.search(before))


def _beside_terraform(heading: str, answer: str, product: str) -> Version | None:
    """The provider's version in a field that asks for Terraform's too, or just for "Versions"."""
    ours, core = re.search(rf"provider|{product}", heading), re.search(r"terraform|tofu", heading)
    combined = ours and core and re.search(r"\band\b|[&/,+]", heading)
    if not combined and not re.fullmatch(r"(?:affected )?version\S*", heading):
        return None
    bare: list[Version] = []
    core_is_named = False
    for line in answer.splitlines():
        for found in ANY_VERSION.finditer(line):
            before = line[max(0, found.start() - 80) : found.start()]
            if _OTHER_PROGRAM.search(before):
                core_is_named = True
            elif _is_bare(before) and _is_running(found):
                bare += filter(None, [Version.parse(found["version"])])
    if combined and ours and core and len(bare) == 2 and not core_is_named and all(map(_may_be_core, bare)):
        return bare[core.start() < ours.start()]
    return max((each for each in bare if core_is_named or not _may_be_core(each)), default=None)


def _is_bare(before: str) -> bool:
    """Whether the words before a number give it to no other program, and do not make it a constraint."""
    words = re.findall(r"[a-z][\w./-]*", re.split(r"\d[\d.]*|[,;(]", before)[-1])
    return all(map(_PLAIN_WORD.fullmatch, words)) and not _CONSTRAINT.search(before.replace("->", " "))


def _may_be_core(version: Version) -> bool:
    """Whether Terraform, OpenTofu or Kubernetes has had such a number, or soon will."""
    return (0, 11) <= version.release[:2] <= (0, 15) or (1, 0) <= version.release[:2] <= (1, 40)


def _unnamed(text: str, is_provider: bool) -> Iterator[Version]:
    """Versions that the reporter's own sentences give without saying of what. Mostly, it is the product."""
    prose = "\n".join(line for line, fenced in fenced_lines(text) if not fenced and not line.startswith(">"))
    for found in _UNNAMED.finditer(prose):
        before = prose[max(0, found.start() - 120) : found.start()]
        sentence = re.split(r"[.!?] |\n", before + found[0][0])[-1]
        is_anothers = _NAMES_A_THING.search(sentence) or _OF_SOMETHING.match(prose, found.end())
        if is_anothers or _OTHER_PACKAGE.search(before) or not _is_running(found):
            continue
        version = Version.parse(found["version"])
        if version and not (is_provider and _may_be_core(version)):
            yield version


def _unlabelled(answer: str) -> Version | None:
    """The version on a field's first line, unless it is a constraint or another program's."""
    line = next((each for each in answer.splitlines() if ANY_VERSION.search(each)), "")
    if re.search(r"terraform v?\d|python|provider[ .]\S+ v\d", line):
        return None
    exact = (each for each in ANY_VERSION.finditer(line) if not _CONSTRAINT.search(line[: each.start()]))
    return max(filter(None, (Version.parse(each["version"]) for each in exact)), default=None)
