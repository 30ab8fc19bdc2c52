"""Version numbers, and the one that a report says it ran."""

import re
from collections.abc import Iterator

import packaging.version

from issuekb.reading.sections import sections

_NUMBER = (
    r"v?(?P<version>\d{1,4}(?:\.\d{1,6}){1,3}"
    r"(?:[-.]?(?:alpha|beta|rc|pre|dev|nightly|[ab](?=\d))(?:[.-]?\d{1,8})?)?)(?![a-z0-9]|\.[\dx*])"
)
_VERSION = re.compile(
    r"""v? (?P<written>
          \d{1,9} (?:\.\d{1,9}){1,3}                     # 4.1.0
          (?: [-.]? (?P<suffix>[a-z][a-z0-9.-]{0,40}) )?  # -beta2, .post1
        )
        (?:\+[\w.-]{1,60})?                              # +build.7, which orders nothing
    """,
    re.VERBOSE,
)
_ANY_VERSION = re.compile(rf"(?<![\w.]){_NUMBER}")
_LINKING_WORDS = r"(?:[ \t`*\"':=@(,|-]|\b(?:version|provider|is|of|cli|core)\b){1,12}"
_CONSTRAINT = re.compile(r"(?:~>|[<>!]=?|[~^]) {0,3}$")
_NOT_RUNNING = re.compile(
    r"\b(?:work(?:s|ed|ing)|fine|before|until|prior to|since|fixed|downgrad\w+|back to|introduced)\b"
    r"[^.,;\n]{0,30}$|\bfrom $"
)
_RUNNING = re.compile(r"(?:\bnot|n't|\bstop(?:ped|s)|no longer) work|(?:mov|upgrad|updat|bump)\w* to $")
_PROVIDER = "terraform-provider-"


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


def reported_version(text: str, repository: str) -> Version | None:
    """The version of this repository's own product. Of several in one field ("3.9 to 4.0"), the newest."""
    name = repository.lower().rpartition("/")[2]
    is_provider = name.startswith(_PROVIDER)
    product = re.escape(name.removeprefix(_PROVIDER))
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
    lowered = text.lower()
    leads = [label + _LINKING_WORDS]
    if is_provider:
        pinned = rf"source *+= *+\"[\w./-]{{0,80}}/{product}\"\s{{1,40}}version *+= *+\"=? ?"
        unnamed = r"(?:^|[.,] |\b(?:the|on|with|to|using|in) )[ *-]{0,4}provider" + _LINKING_WORDS
        upgraded = rf"(?:{label}|\bprovider)(?: version)? (?:from v?[\d.x]{{1,20}} )?to (?:version )?"
        leads = [printed, binary, upgraded, *leads, pinned, unnamed]
    return next((version for lead in leads for version in _after(lead, lowered)), None)


def core_version(text: str) -> Version | None:
    """The version of Terraform or OpenTofu itself."""
    lead = r"(?<![\w/-])(?:terraform|opentofu|tofu)(?:[ \t`*:=(-]|\b(?:version|is|cli|core)\b){1,12}"
    for heading, answer in _version_fields(text):
        if re.match(r"(?:terraform|opentofu)(?: core| cli)? (?:version|and|&|\(and)", heading):
            version = next(_after(lead, answer), None) or _unlabelled(answer)
            if version:
                return version
    return next(_after(lead, text.lower()), None)


def _version_fields(text: str) -> Iterator[tuple[str, str]]:
    for section in sections(text):
        if "version" in section.heading.lower():
            yield section.heading.lower(), re.sub(r"<!--[^<]*?-->", "", section.text.lower()[:4000])


def _after(lead: str, text: str) -> Iterator[Version]:
    for found in re.finditer(lead + _NUMBER, text, re.MULTILINE):
        before = text[max(0, found.start() - 50) : found.start()]
        if _NOT_RUNNING.search(before) and not _RUNNING.search(before):
            continue
        if version := Version.parse(found["version"]):
            yield version


def _unlabelled(answer: str) -> Version | None:
    """The version on a field's first line, unless it is a constraint or another program's."""
    line = next((each for each in answer.splitlines() if _ANY_VERSION.search(each)), "")
    if re.search(r"terraform v?\d|python|provider[ .]\S+ v\d", line):
        return None
    exact = (each for each in _ANY_VERSION.finditer(line) if not _CONSTRAINT.search(line[: each.start()]))
    return max(filter(None, (Version.parse(each["version"]) for each in exact)), default=None)
