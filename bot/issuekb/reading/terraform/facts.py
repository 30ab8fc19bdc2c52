"""The resources and attributes that a report about a Terraform provider concerns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from issuekb.patterns import regex
from issuekb.reading.fences import fenced_lines
from issuekb.reading.output import printed_lines
from issuekb.reading.sections import Section, sections
from issuekb.reading.terraform.addresses import TYPE, failing_type, provider_of
from issuekb.reading.terraform.plans import read_plan

_MOST = 20
_WORDS_BEFORE = 30
"""Characters enough for the words that introduce an address."""
_WELL_KNOWN_PROVIDERS = frozenset({"aws", "awscc", "azurerm", "azuread", "azapi", "google", "kubernetes"})
_IS_TERRAFORM = regex(
    r"""(?:terraform|tofu|terragrunt)\ (?:v?\d|plan|apply|import|state|destroy|init|version|conf|core|cli)
      | terraform-provider | opentofu | affected\ resource | provider\ version          # a template
      | \b(?:resource|data)\ "\w+_\w+" | \bmodule\.[\w-]+\.[a-z0-9]+_\w+\.              # a configuration
      | forces\ replacement | known\ after\ apply | will\ be\ updated\ in-place         # a plan
      | \[error\]\ vertex\ " | error\(s\)\ occurred | \.tf\ line\ \d | provider\ produced
    """,
    re.VERBOSE,
)
_CUES = (
    "terraform",
    "tofu",
    "terragrunt",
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
_NAME = regex(rf"(?<![\w/-]){TYPE}(?![\w/-])")
_DECLARED = regex(rf"\b(?P<kind>resource|data) +\"(?P<type>{TYPE})\"")
_PROVIDER = regex(r"provider[ .]\"?(?:[\w.]{1,40}/[\w-]{1,40}/)?([a-z0-9]+)|terraform-provider-([a-z0-9]+)")
_PROVIDER_HEADING = regex(r"(\w+) provider version", re.IGNORECASE)
_SOURCE_LINE = regex(r"\s*+\d+: ++([a-z]\w*) *+[={]")
_CODE_LINE = regex(
    r"\s*+(?:[~+#-] +)?(?:[\w\".-]++ *+[={]|[\]})]|(?:resource|data|variable|module|dynamic) \")"
)
_ATTRIBUTE = regex(
    r"""`(?:[a-z]\w{0,60}(?:\[\d{1,4}\]|\.\d{1,4})?\.){0,6}
         ([a-z]\w{2,60})(?:\ ?[={][^`]{0,80})?`                                # `rule.ttl = 5`
      | (?<![\w/.@"-])\.?([a-z][a-z0-9]*+(?:_[a-z0-9]++)++)(?![\w/-]|\.[a-z])       # allowed_ips
    """,
    re.VERBOSE,
)
_NOT_ATTRIBUTES = frozenset(
    {"terraform", "plan", "apply", "destroy", "import", "init", "true", "false", "null", "for_each", "count"}
    | {"depends_on", "ignore_changes", "lifecycle", "required_providers", "string", "list", "set", "state"}
    | {"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64", "create_before_destroy"}
    | {
        "provider",
        "this",
        "main",
        "example",
        "default",
        "tfvars",
        "hcl",
        "tfstate",
        "null_resource",
        "time_sleep",
    }
)


@dataclass(frozen=True, slots=True)
class TerraformFacts:
    resources: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    directions: tuple[str, ...] = ()
    """How each of `changes` goes."""


def terraform_facts(title: str, body: str, repository: str = "") -> TerraformFacts:
    """Nothing, unless text or repository is about Terraform: elsewhere snake_case means other things."""
    home = provider_of(repository)
    text = f"{title}\n{body}"
    lowered = text.lower()
    shows_terraform = home or (any(cue in lowered for cue in _CUES) and _IS_TERRAFORM.search(lowered))
    if not shows_terraform and not any(
        _prefix(name) in _WELL_KNOWN_PROVIDERS for name in _NAME.findall(title)
    ):
        return TerraformFacts()
    lines = printed_lines(body)
    parts = sections(body)
    plan = read_plan(lines)
    # Wrapping can part an address from the words before it.
    pairs = (
        f"{above.strip()[-_WORDS_BEFORE:]}\n{line.strip()}"
        for above, line in pairwise(["", *lines])
        if "_" in line
    )
    failing = [name for pair in pairs if (name := failing_type(pair))]
    declared = sorted(_DECLARED.finditer(body), key=lambda found: found["kind"] == "data")
    configured = [found["type"] for found in declared]
    listed = [name for field in listed_fields(parts) for name in _NAME.findall(field)]
    providers = {_prefix(name) for name in (*failing, *plan.resources, *configured, *listed[:1])}
    providers |= _WELL_KNOWN_PROVIDERS | {first or second for first, second in _PROVIDER.findall(lowered)}
    providers |= {found[1].lower() for part in parts if (found := _PROVIDER_HEADING.search(part.heading))}
    providers |= {home} if home else set()

    def types(names: Iterable[str]) -> list[str]:
        return [name for name in names if _prefix(name) in providers and not name.endswith("_xxxxx")]

    prose = "\n".join([title, *(line for part in parts for line in prose_lines(part))])
    named = types([*_NAME.findall(title), *listed, *failing, *plan.resources])
    resources = named or configured or types(_NAME.findall(prose))
    if not resources and not plan.changes and not home and not _PROVIDER.search(lowered):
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
    return TerraformFacts(
        _distinct(resources),
        _distinct(attributes),
        tuple(plan.changes)[:_MOST],
        tuple(plan.changes.values())[:_MOST],
    )


def listed_fields(parts: tuple[Section, ...]) -> list[str]:
    """What was written under "Affected resources"."""
    fields = (
        part.text for part in parts if re.search(r"(?i)(?:affected|related) (?:resource|data)", part.heading)
    )
    return [re.sub(r"<!--[^<]*?-->", "", field) for field in fields]


def prose_lines(section: Section) -> list[str]:
    if re.search(r"(?i)configuration|version|community note", section.heading):
        return []
    return [line for line, fenced in fenced_lines(section.text) if not fenced and not _CODE_LINE.match(line)]


def _prefix(name: str) -> str:
    return name.partition("_")[0]


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))[:_MOST]
