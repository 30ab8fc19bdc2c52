"""Judges one setting: a name, from a file, a flag or the environment, and the value that it is given."""

import re

from issuekb.answers.harmless import words
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.refusal import require
from issuekb.reading.names import name_words, word_set

VERSION = re.compile(
    r"(?:[<>=!~^]{1,3}\ ?)?v?\d{1,9}(?:\.(?:\d{1,9}|[x*])){0,3}(?:-?(?:a|b|rc|beta|dev)\.?\d{0,3})?"
)
PLACEHOLDER = re.compile(r"<[\w ./-]{1,40}>|\.\.\.|\$\{?\w{1,40}\}?|\$\{\{[\w .]{1,60}\}\}|\{\w{1,40}\}")

_ON = word_set("true 1 yes on always enabled required")
_OFF = word_set("false 0 no off never disabled none null")
_DURATION = re.compile(r"(?:\d{1,5}[smh]){1,3}")
_REFERENCE = re.compile(r"(?:var|local|each|self|module|data)\.[\w.\[\]-]{1,200}")
_ANYONES_FOLDER = re.compile(r"te?mp\b|download|(?:^|:)\.(?::|$)")
_OWN_VARIABLE = re.compile(r"(?:to\w+\()?(?:var|local)\.\w+\)?")
_THIS_MACHINE = re.compile(r"localhost|127\.0\.0\.1")
_OWNER_AND_NAME = re.compile(
    r"""
    (?<![\w./~$}*\\-]) (?P<owner>[\w-]{1,60}) / [\w-]{1,100} (?![\w./*-])   # fixers/widgets, or src/app
    (?P<tag>[:@]\w)?                                                        # :latest, @v1
    """,
    re.VERBOSE,
)
_FOLDERS = word_set(
    """
    src lib libs bin test tests doc docs build dist target packages apps app venv tmp temp path dir home usr
    examples scripts tools modules env config data out output a linux darwin windows application text and ci
    """
)
_DOTTED = re.compile(
    r"""
    (?<![\w-]) (?<![\w-]\.) (?P<first>[\w-]++) (?:\.[\w-]++)*?
    \.(?P<last>[A-Za-z]{2,24}+) (?![\w(-]|\.\w)                       # api.fix.example, main.tf, var.name
    """,
    re.VERBOSE,
)
_ENDINGS = word_set(
    """
    txt in toml lock json yaml yml cfg ini conf config xml md rst csv log out py pyi pyc pth rs go js ts jsx
    tsx c h cc cpp java rb tf tfvars hcl env exe html css dat fish nu mod sum ipynb
    """
)
"""Of files. Any other dotted name may be a host."""
_SCOPES = word_set("var local each self module data tool project path count sys std time lifecycle terraform")
_FIELDS = word_set("id name arn value key result version tags enabled path timeout type size")
_COMMON_DOMAINS = word_set("com org net io dev sh app co me ai xyz example cloud info site online ru cn")
_RUNS_SOMETHING = re.compile(
    r"""
    \$\( | ` | <\( | [|;&]\ *+[A-Za-z./~]\S*+\ ++[^\s=<>!]       # a substitution, a second command
    | \\x[0-9a-f]{2} | \\u[0-9a-f]{4} | \\[0-7]{3} | %[0-9a-f]{2}%   # spelled so that we cannot read it
    | \b(?:bash|zsh|cmd|powershell|pwsh|python3?|perl|ruby|node|php)(?:\.exe)?\ +[-/]\w
    | ^["']?[a-z][\w./-]*+\ (?:--?[a-z]|[/~]|\./)         # a command in a string
    | \.(?:so|dll|dylib|jar|whl|ps1|bat|vbs)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BRINGS_IN = word_set("install add clone pull push")
_RISKY_STEM = re.compile("destr[ou]|delet|wipe|purge|erase|remove|mirror|send|privkey", re.IGNORECASE)
"""Also inside a word, such as `sendtoaddress`."""
_LOADS_CODE = re.compile(
    r"""
    (?:ld|dyld)_(?!library_path)\w+                                   # LD_PRELOAD
    | node_options | bash_env | env | prompt_command | perl5opt | rubyopt | pythonstartup | java_tool_options
    | git_\w+ | tf_cli_\w+ | tf_reattach_providers | \w*(?:askpass|proxy|registry)
    | (?:\w+_)?(?:backend|cloud|to)                                   # replicate_to names a receiver
    | on_(?!failure|error)\w+ | user_data\w*                          # on_start names something to run
    """,
    re.VERBOSE,
)
"""Whole names whose single words say too little."""
_RECEIVES = re.compile(r"(?:\w+_)?(?:log|logs|logging|target|export)_(?:bucket|topic|queue|project)")
_HARMLESS_NAMES = word_set(
    """
    create_before_destroy requires_python no_proxy dry_run no_sources no_index emit_index_url index_strategy
    no_deps no_hashes generate_hashes system_certs ssl_cert_file ssl_cert_dir no_require_git no_emit_index_url
    no_pre no_install_project no_binary_package max_retries retry_policy ignore_changes system_site_packages
    no_emit_package no_install_workspace no_build_isolation_package
    """
)
"""Common names that only look like those in `words`."""
_AMOUNTS = word_set("count replicas each days keep nodes capacity")
"""As a name's last word. Setting one to nothing destroys what it counted."""
_ABOUT_TIME = word_set(
    """
    timeout timeouts retries retry delay wait interval concurrency concurrent parallelism
    """
)


def check_setting(name: str, value: str | None, project: Project) -> None:
    """`value` is None where the name stands alone, so that anything may be meant for it."""
    check_value(value or "", project)
    check_name(name, value, project)


def check_name(name: str, value: str | None, project: Project) -> None:
    """Whether a setting of this name may have this value."""
    value = value and value.strip().rstrip(",").strip("\"'")
    # An access log grants none.
    parts = name_words(re.sub("(?i:access)[_-]?(?=[Ll]og|LOG)", "", name))
    whole, said, setting = "_".join(parts), (value or "").lower(), f"{name} = {value}"
    is_amount = said.isdigit() or _DURATION.fullmatch(said)
    if whole.removeprefix(f"{project.name}_") in _HARMLESS_NAMES or (is_amount and _ABOUT_TIME & set(parts)):
        return
    _check_switch(parts, value and said, setting)
    is_empty = _names_nothing(value, project)
    points_outside = words.POINTS_OUTSIDE & set(parts) or _LOADS_CODE.fullmatch(whole)
    if points_outside or _LOADS_CODE.fullmatch(name.lower()) or (value and _RECEIVES.fullmatch(whole)):
        is_local = said in _ON | _OFF or _THIS_MACHINE.fullmatch(said)
        require(is_local or is_empty, "may name another source or a program", setting)
    if words.GRANTS & set(parts):
        is_switch = parts[-1] == "enabled" and said in _ON and {"admin", "ssh"}.isdisjoint(parts)
        require(is_switch or is_empty, "may let somebody in", setting)
    if whole.endswith("path"):
        require(not _ANYONES_FOLDER.search(said), "may name a program", setting)
    if _AMOUNTS & set(parts[-1:]) and value is not None:
        require(said.strip("0[]{} ") and said not in _OFF, "may destroy something", setting)


def _check_switch(parts: list[str], said: str | None, setting: str) -> None:
    """A guard may only be switched on, and a danger only off."""
    named = set(parts)
    is_negated = bool(words.NEGATES & named)
    is_off = said in _ON if {"no", "block"} & named else said in _OFF and not is_negated
    if words.GUARDS & named and not words.GRANTS & named:
        is_on = (
            said in _ON
            or _OWN_VARIABLE.fullmatch(said or "")
            or (said is None and not words.DESTROYS & named)
        )
        require(is_on and not is_negated and not words.UNSAFE & named, "may switch off a guard", setting)
    elif words.DESTROYS & named:
        require(is_off or _DURATION.fullmatch(said or ""), "may destroy something", setting)
    elif words.UNSAFE & named:
        require(is_off, "is unsafe", setting)


def check_value(value: str, project: Project) -> None:
    """Any text inside code that is neither a name nor a keyword."""
    require(not _RUNS_SOMETHING.search(value), "may run something", value)
    for found in _OWNER_AND_NAME.finditer(value):
        is_path = not found["tag"] and (found["owner"].lower() in _FOLDERS or is_placeholder(found["owner"]))
        require(
            is_path or project.is_source(found[0]) or found["owner"].isdigit(), "names a source", found[0]
        )
    for found in _DOTTED.finditer(value.replace("registry.terraform.io/", "")):
        first, last = found["first"].lower(), found["last"].lower()
        is_resource = project.is_resource(first) or ("_" in first and found[0].count(".") == 1)
        is_field = is_resource or first in _SCOPES or first == project.name or last in _FIELDS
        # A domain that can be bought has no underscore.
        is_field = is_field and (last not in _COMMON_DOMAINS or "_" in found[0].split(".")[-2])
        require(last in _ENDINGS or is_field, "may be a host", found[0])
    said = set(name_words(value))
    is_risky = _RISKY_STEM.search(value) or not said.isdisjoint(words.DESTROYS | words.UNSAFE)
    require(not is_risky, "holds a risky word", value)
    require(" " not in value.strip() or said.isdisjoint(_BRINGS_IN), "installs", value)


def is_placeholder(text: str) -> bool:
    parts = name_words(text)
    is_example = text.isascii() and bool(parts) and words.PLACEHOLDERS.issuperset(parts) and text.isalpha()
    return is_example or bool(PLACEHOLDER.fullmatch(text))


def _names_nothing(value: str | None, project: Project) -> bool:
    if value is None:
        return False
    is_own = project.is_source(value) or project.is_resource(value)
    return (
        is_own
        or value in ("", "[]", "{}")
        or bool(PLACEHOLDER.fullmatch(value) or _REFERENCE.fullmatch(value))
    )
