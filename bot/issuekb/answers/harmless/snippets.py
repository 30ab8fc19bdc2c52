"""Judges a piece of code line by line. Each line must be a setting, a command, source code or output."""

import re
from collections.abc import Iterator

from issuekb.answers.harmless.commands import check_arguments, check_command, is_command, is_own_pin
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.refusal import require
from issuekb.answers.harmless.source_code import (
    STRING,
    check_expression,
    check_source,
    defined_in,
    looks_like_source,
)
from issuekb.answers.harmless.values import check_setting, check_value
from issuekb.reading.names import name_words, word_set

_SOURCE_LANGUAGES = word_set(
    """
    python py rust rs go js javascript ts typescript jsx tsx java kotlin c cpp c++ cs csharp swift ruby rb
    """
)
_SHELLS = word_set("sh bash zsh fish shell console powershell pwsh bat cmd")
_DIFF_HEADING = re.compile(r"(?:\+\+\+|---) [\w./-]+|@@[\d ,+-]+@@")
_PROMPT = re.compile(r"(?:\([\w.-]{1,30}\) )?(?:[$%❯➜>]|PS [^>\n]{0,80}>) {0,3}(?=[\w./])(?!env:|\w+=? ?=)")
_REMARK = re.compile(r"(?:^|\s)(?:#(?![!\[]|include)|//)(?P<words>.*)")
_OUTPUT = re.compile(r"[A-Z][a-z]+ [\w`]|(?:error|warning|hint|note|help|Error|Warning): |[×╰│]|\d")
_LISTED = re.compile(r"[+~-] [\w.-]+==[\w.+]+|[\w.-]+ v?\d+\.[\w.]+(?: \([\w -]+\))?")
"""Output that names a version."""
_KEY = r"""(?P<name>[A-Za-z_][\w.-]{0,80}|"[\w./@ -]{1,80}")"""
_SETTING = re.compile(
    rf"(?:-\ |ENV\ |ARG\ |\$[Ee]nv:)?{_KEY}(?:\ *+=(?!=)|:(?=\ |$)|(?<=\"):)\ *+(?P<value>.*)"
)
_HEADING = re.compile(
    r"""
    \[\[? (?P<table>[\w."-]{1,100}) \]\]?                               # [tool.widgets]
    | (?P<block>[a-z_]{1,60}) (?P<labels>(?:\ "[\w-]{1,80}"){0,2}) \ ?\{ (?P<rest>.*)   # lifecycle {
    """,
    re.VERBOSE,
)
_ITEM = re.compile(r"-\ (?:[\w./*-]+|\"[^\"]*\"|'[^']*')")
_PUNCTUATION = re.compile(r"[\s\[\](){},;.…=~^-]*")
_REQUIREMENT = re.compile(
    r"""
    ["'] (?: [\^~<>=]*\ ?\d+\. | \*["'] | latest )                      # fastfix = "^1.0"
    | \{\s*version\b                                                    # fastfix = { version = "1" }
    """,
    re.VERBOSE,
)
_INNER_NAME = re.compile(r"""(?<![\w@/-])(?P<name>[\w@/-]++)["']?\s*+[:=]\s*+""")
_HOLDS_A_COMMAND = re.compile(
    r"""
    [|&;] \s*+ (?![\s|&!(]|\w+\.\w|$)                                   # a; b, but not var.a && var.b
    | <<                                                                # a here-document
    | ^(?!-) .*? \w\s+(?:--?[A-Za-z]|[/~]\w)                            # fastfix --all, but not only flags
    """,
    re.VERBOSE,
)
_BUILT_IN_RESOURCES = ("time_", "random_", "terraform_data", "null_resource")
_LONGEST_VALUE = 60
"""Lines."""


def check_snippet(code: str, language: str, project: Project) -> list[str]:
    """Returns its remarks and its output, which are for a person to read and so are judged as prose."""
    prose: list[str] = []
    lines = [_without_remark(line, prose) for line in code.replace("\\\n", " ").split("\n")]
    if language == "diff":
        lines = [re.sub(r"^[+-]\s*", "", line) for line in lines if not _DIFF_HEADING.fullmatch(line)]
    prints, defined = False, defined_in(code)
    for line in _whole_values(lines):
        prompt = _PROMPT.match(line)
        if _PUNCTUATION.fullmatch(line):
            continue
        if prompt or line.startswith("RUN "):
            check_command(line[prompt.end() if prompt else 4 :], project)
            prints = True
        elif prints and _LISTED.fullmatch(line):
            check_value(line, project)
        elif _OUTPUT.match(line) and (prints or not re.match(r"\w+ ", line)):
            prose.append(line)
            prints = True
        elif language in _SOURCE_LANGUAGES and (looks_like_source(line) or _SETTING.match(line)):
            check_source(line, project, defined)
        else:
            require(language not in _SHELLS or not _is_only_source(line, project), "is not recognised", line)
            _check_line(line, project, defined)
    return prose


def is_setting(line: str) -> bool:
    """For a line that stands among prose, where a colon or a brace says little."""
    found = _SETTING.match(line)
    assigns = found and "=" in line[: found.start("value")]
    return bool(assigns or _HEADING.fullmatch(line) or _PUNCTUATION.fullmatch(line))


def _is_only_source(line: str, project: Project) -> bool:
    return looks_like_source(line) and not (is_command(line, project) or is_setting(line))


def _check_line(line: str, project: Project, defined: frozenset[str]) -> None:
    setting = _SETTING.match(line)
    is_spaced = setting and line[setting.end("name")] != "="
    if is_own_pin(line, project):
        return
    if is_command(line, project) and not is_spaced and not re.fullmatch(r"\w+=[\[{].*", line):
        check_command(line, project)
    elif re.match(r"--?\w", line):
        check_arguments(re.findall(r"""(?:[^\s"']|"[^"]*"|'[^']*')+""", line), project)
        require(not re.search(r"[;&|]", STRING.sub("", line)), "may be a command", line)
    elif heading := _HEADING.fullmatch(line):
        _check_heading(heading, project)
    elif setting:
        _check_assignment(setting["name"].strip('"'), setting["value"], project)
    elif _ITEM.fullmatch(line) or line.startswith(("{", "[")) or STRING.fullmatch(line.rstrip(",")):
        _check_data(line.removeprefix("- "), project)
    else:
        require(looks_like_source(line), "is not recognised", line)
        check_source(line, project, defined)


def _check_heading(found: re.Match[str], project: Project) -> None:
    name, labels = found["table"] or found["block"], re.findall(r"[\w-]+", found["labels"] or "")
    check_setting(name, None, project)
    if name in ("resource", "data", "ephemeral", "provider"):
        kind = labels[0] if labels else ""
        is_own = kind == project.name or project.is_resource(kind) or kind.startswith(_BUILT_IN_RESOURCES)
        require(is_own, "needs another provider", kind)
        # A server or an account that is the reader's own resource points nowhere else.
        check_setting(re.sub("_server|_account", "", kind.removeprefix(project.name)), None, project)
    elif name == "dynamic":
        check_setting("".join(labels), None, project)
    if not _PUNCTUATION.fullmatch(rest := (found["rest"] or "").strip()):
        _check_line(rest.removesuffix("}").strip(), project, frozenset())


def _check_assignment(name: str, value: str, project: Project) -> None:
    if name == "run" and is_command(value, project):
        check_command(value, project)
        return
    _check_not_a_dependency(name, value, project)
    # What a block holds is judged on its own lines, so its name must be harmless whatever follows.
    check_setting(name, value if value.strip("[{(|>- ") else None, project)
    _check_data(value, project)


def _check_not_a_dependency(name: str, value: str, project: Project) -> None:
    is_setting_name = "_" in name or {"version", "python", "edition", "api", project.name} & set(
        name_words(name)
    )
    require(is_setting_name or not _REQUIREMENT.match(value), "may add a dependency", name)


def _check_data(value: str, project: Project) -> None:
    bare = STRING.sub('""', value)
    require(not _HOLDS_A_COMMAND.search(bare), "may be a command", value)
    for found in _INNER_NAME.finditer(value):
        _check_not_a_dependency(found["name"], value[found.end() :], project)
    check_expression(value, project)


def _without_remark(line: str, prose: list[str]) -> str:
    found = _REMARK.search(STRING.sub(lambda string: "_" * len(string[0]), line))
    if found:
        # What one shell takes for a remark, another runs.
        require(not re.search("[;&|]", found["words"]), "may be a command", line)
        prose.append(line[found.start("words") :])
    return line[: found.start() if found else None].strip()


def _whole_values(lines: list[str]) -> Iterator[str]:
    """A list that runs over several lines, as one line: its items are the value of its name."""
    waiting: list[str] = []
    for line in lines:
        waiting.append(line)
        bare = STRING.sub("", " ".join(waiting))
        if (
            not _SETTING.match(waiting[0])
            or bare.count("[") <= bare.count("]")
            or len(waiting) > _LONGEST_VALUE
        ):
            yield " ".join(waiting)
            waiting = []
    yield from waiting
