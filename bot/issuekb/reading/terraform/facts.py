"""The resources and attributes that a report about a Terraform provider concerns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from issuekb.reading.fences import fenced_lines
from issuekb.reading.output import printed_lines
from issuekb.reading.sections import Section, sections
from issuekb.reading.terraform.addresses import TYPE, failing_type
from issuekb.reading.terraform.plans import read_plan

_MOST = 20
_WELL_KNOWN_PROVIDERS = frozenset({"aws", "awscc", "azurerm", "azuread", "azapi", "google", "kubernetes"})
_IS_TERRAFORM = re.compile(
    r"terraform (?:v?\d|plan|apply|import|state|destroy|init|version|conf|core|cli)"
    r"|terraform-provider|opentofu|\[error\] vertex \"|error\(s\) occurred|\bmodule\.[\w-]+\.[a-z0-9]+_\w+\."
    r"|\b(?:resource|data) \"\w+_\w+\"|affected resource|forces replacement|known after apply|\.tf line \d"
    r"|provider version|provider produced|will be updated in-place"
)
_CUES = (
    "terraform",
    "tofu",
    "resource",
    'data "',
    "replace",
    "apply",
    ".tf ",
    "provider",
    "in-place",
    "vertex",
    "occurred",
    "module.",
)
_NAME = re.compile(rf"(?<![\w/-]){TYPE}(?![\w/-])")
_DECLARED = re.compile(rf"\b(?P<kind>resource|data) +\"(?P<type>{TYPE})\"")
_PROVIDER = re.compile(
    r"provider[ .]\"?(?:[\w.]{1,40}/[\w-]{1,40}/)?([a-z0-9]+)|terraform-provider-([a-z0-9]+)"
)
_PROVIDER_HEADING = re.compile(r"(\w+) provider version", re.IGNORECASE)
_SOURCE_LINE = re.compile(r"\s*+\d+: ++([a-z]\w*) *+[={]")
_CODE_LINE = re.compile(
    r"\s*+(?:[~+#-] +)?(?:[\w\".-]++ *+[={]|[\]})]|(?:resource|data|variable|module|dynamic) \")"
)
_ATTRIBUTE = re.compile(
    r"`([a-z][a-z0-9_]{2,60})`|(?<![\w/.@\"-])\.?([a-z][a-z0-9]*+(?:_[a-z0-9]++)++)(?![\w/-]|\.[a-z])"
)
_NOT_ATTRIBUTES = frozenset(
    {"terraform", "plan", "apply", "destroy", "import", "init", "true", "false", "null", "for_each", "count"}
    | {"depends_on", "ignore_changes", "lifecycle", "required_providers", "string", "list", "set", "state"}
    | {"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64", "create_before_destroy"}
)


@dataclass(frozen=True, slots=True)
class TerraformFacts:
    resources: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()


def terraform_facts(title: str, body: str) -> TerraformFacts:
    """Nothing, unless the text shows that it is about Terraform: elsewhere snake_case means other things."""
    text = f"{title}\n{body}"
    lowered = text.lower()
    shows_terraform = any(cue in lowered for cue in _CUES) and _IS_TERRAFORM.search(lowered)
    if not shows_terraform and not any(
        _prefix(name) in _WELL_KNOWN_PROVIDERS for name in _NAME.findall(title)
    ):
        return TerraformFacts()
    lines = printed_lines(body)
    parts = sections(body)
    plan = read_plan(lines)
    failing = [name for line in lines if (name := failing_type(line))]
    declared = sorted(_DECLARED.finditer(body), key=lambda found: found["kind"] == "data")
    configured = [found["type"] for found in declared]
    listed = _listed(parts)
    providers = {_prefix(name) for name in (*failing, *plan.resources, *configured, *listed[:1])}
    providers |= _WELL_KNOWN_PROVIDERS | {first or second for first, second in _PROVIDER.findall(lowered)}
    providers |= {found[1].lower() for part in parts if (found := _PROVIDER_HEADING.search(part.heading))}

    def types(names: Iterable[str]) -> list[str]:
        return [name for name in names if _prefix(name) in providers and not name.endswith("_xxxxx")]

    prose = "\n".join([title, *(line for part in parts for line in _prose(part))])
    named = types([*_NAME.findall(title), *listed, *failing, *plan.resources])
    resources = named or configured or types(_NAME.findall(prose))
    if not resources and not plan.changes and not _PROVIDER.search(lowered):
        return TerraformFacts()
    assigned = set(re.findall(r"(?<!\w)(\w++) *+=", body))
    mentioned = [
        *(quoted or bare for quoted, bare in _ATTRIBUTE.findall(re.sub(r"~ \w+ =", "", prose))),
        *(found[1] for line in lines if (found := _SOURCE_LINE.match(line))),
    ]
    attributes = (
        name
        for name in mentioned
        if name not in _NOT_ATTRIBUTES and (_prefix(name) not in providers or name in assigned)
    )
    return TerraformFacts(_distinct(resources), _distinct(attributes), plan.changes[:_MOST])


def _listed(parts: tuple[Section, ...]) -> list[str]:
    fields = (
        part.text for part in parts if re.search(r"(?i)(?:affected|related) (?:resource|data)", part.heading)
    )
    return [name for field in fields for name in _NAME.findall(re.sub(r"<!--[^<]*?-->", "", field))]


def _prose(section: Section) -> list[str]:
    if re.search(r"(?i)configuration|version|community note", section.heading):
        return []
    return [line for line, fenced in fenced_lines(section.text) if not fenced and not _CODE_LINE.match(line)]


def _prefix(name: str) -> str:
    return name.partition("_")[0]


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))[:_MOST]
