"""Judges a line for a shell: the project's own command with ordinary arguments, or one that only looks."""

import re
import shlex
from collections.abc import Iterator

from issuekb.answers.harmless import words
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.refusal import NotRecognised, require
from issuekb.answers.harmless.values import VERSION, check_setting, check_value, is_placeholder
from issuekb.reading.names import word_set

SUBCOMMANDS = word_set(
    """
    init plan apply validate fmt format lint check test build compile sync lock export list ls show status
    tree info version help find search config set venv pin freeze dir doctor verify diff log logs start stop
    restart serve output providers workspace select graph cache python pip tool self update upgrade refresh
    rescan reindex generate render preview watch inspect explain bench doc docs new
    """
)
"""They act on what the reader already has."""
BRINGS_IN = word_set("install add run")
"""These are ordinary only while they name nothing but the reader's own files."""

_MOVES = word_set("cd pushd popd ls dir mkdir touch")
_LOOKS = _MOVES | word_set(
    """
    pwd echo printf cat head tail grep sort uniq wc cut tr which where file stat sleep true deactivate ulimit
    jq time
    """
)
_GIT_LOOKS = word_set("status log diff rev-parse describe ls-files check-ignore init")
_ASSIGNS = word_set("export set setx unset env")
_RUNS_OWN_FILES = word_set("python python3 pytest make cargo go node")
_INSTALLERS = word_set("pip pip3 npm cargo brew gem conda")
_READS_A_NAME = word_set(
    """
    p python group only-group no-group extra no-extra package project directory no-binary only-binary
    reinstall-package upgrade-package P link-mode refresh-package no-install-package no-emit-package
    no-build-isolation-package resolution prerelease target python-version python-platform python-preference
    exclude-newer index-strategy env-file cache-dir prefix
    """
)
"""Flags whose value is neither a package to install nor a list of them."""
_HARMLESS_FLAGS = word_set(
    """
    script reinstall-package refresh-package upgrade-package all-packages pre-release
    """
)
_TAKES_CODE = word_set("with from via using")
_PLAIN_WORDS = word_set("true false on off pattern file path src")
_SEPARATORS = ("&&", "||", "|", ";")
_ASSIGNMENT = re.compile(r"(?:\$env:)?(?P<name>[A-Za-z_]\w{0,80})=(?!=)(?P<value>.*)", re.DOTALL)
_FLAG = re.compile(r"--?(?P<name>[A-Za-z0-9][\w.-]{0,80})(?:[=:](?P<value>.*))?", re.DOTALL)
_OWN_FILE = re.compile(
    r"""
    \.{1,2}(?:\[[\w,-]{1,80}\])? | -                      # this folder, with extras; standard input
    | \./[\w./-]{0,200} | /path/to/[\w./-]{0,200}
    | [\w./-]{1,200}\.(?:txt|in|toml|lock|py|cfg|ya?ml|json)
    """,
    re.VERBOSE,
)
_WRITTEN_TO = re.compile(
    r"/dev/null|&?[12]|[\w-][\w./-]{0,80}\.(?:txt|log|out|json|lock)|\.[a-z]{2,10}-version"
)
_ACTIVATES = re.compile(r"(?:(?:source|\.) )?[\w./\\-]{0,80}env[/\\](?:bin|Scripts)[/\\]activate(?:\.fish)?")
_PIN = re.compile(r"(?P<name>[\w-]{1,80})(?:[=<>~]=|[<@])v?\d[\d.*]{0,20}")


def is_command(line: str, project: Project) -> bool:
    """Whether the line starts as one that `check_command` might accept."""
    first = line.split(maxsplit=1)[0] if line.strip() else ""
    known = project.commands | _LOOKS | _ASSIGNS | _RUNS_OWN_FILES | _INSTALLERS | {"alias", "git"}
    starts = first.removeprefix("./").removesuffix(".exe") in known or _ASSIGNMENT.match(first)
    return bool(starts or _ACTIVATES.match(line))


def check_command(line: str, project: Project) -> None:
    require(not re.search(r"\$\((?!pwd\))|`|[<>]\(|\$'", line), "may run something", line)
    for command in _simple_commands(line.replace("$(pwd)", "$PWD")):
        _check_program(command, project)


def check_arguments(arguments: list[str], project: Project) -> None:
    brings_in, flag = "", ""
    for at, argument in enumerate(arguments):
        if found := _FLAG.fullmatch(argument):
            following = next(iter(arguments[at + 1 : at + 2]), "-")
            _check_flag(found["name"], found["value"], following, project)
            flag = "" if found["value"] is not None else found["name"]
            continue
        is_value = flag in _READS_A_NAME if brings_in else bool(flag)
        flag = ""
        if argument in BRINGS_IN and not brings_in:
            brings_in = argument
        elif brings_in == "run" and not is_value and argument != "--":
            is_own = _OWN_FILE.fullmatch(argument) or is_placeholder(argument)
            _check_program(["python", *arguments[at:]] if is_own else arguments[at:], project)
            return
        elif brings_in and not is_value:
            require(_names_no_package(argument, project), "brings in a package", argument)
        else:
            _check_argument(argument, project, may_be_a_word=is_value)


def _simple_commands(line: str) -> Iterator[list[str]]:
    # A placeholder is no redirection, and a Windows path has no escapes.
    lexer = shlex.shlex(re.sub(r"<[\w-][\w -]{0,40}(?<! )>", "$X", line), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        tokens = iter(list(lexer))
    except ValueError as error:
        raise NotRecognised(f"has an unclosed quote: {line[:80]}") from error
    require(
        not re.search(r"\b(?:echo|printf)\b.*\|.*(?:>|install|add)", line), "dictates what to write", line
    )
    command: list[str] = []
    for token in tokens:
        if token in _SEPARATORS:
            yield command
            command = []
        elif token in (">", ">>", ">&", "&>"):
            target = next(tokens, "")
            is_dictated = command[:1] in (["echo"], ["printf"]) and not target.endswith("-version")
            require(_WRITTEN_TO.fullmatch(target) and not is_dictated, "writes a file", line)
        else:
            require(token.strip("&|;<>()") or not token, "is not a plain command", line)
            command.append(token)
    yield command


def _check_program(command: list[str], project: Project) -> None:
    while command and (found := _ASSIGNMENT.fullmatch(command[0])):
        check_setting(found["name"], found["value"], project)
        command = command[1:]
    if not command or _ACTIVATES.fullmatch(" ".join(command)):
        return
    program, arguments = command[0].removeprefix("./").removesuffix(".exe"), command[1:]
    if program in ("env", "time"):
        require(arguments, "prints the environment", program)
        _check_program(arguments, project)
    elif program in _ASSIGNS:
        _check_assignments(program, arguments, project)
    elif program == "alias":
        name, _, meaning = " ".join(arguments).partition("=")
        require(name in project.commands and is_command(meaning, project), "redefines a command", name)
        check_command(meaning, project)
    elif program in _LOOKS:
        for argument in arguments:
            check_value(argument, project)
            is_private = argument.startswith(("~", "/", "$", ".")) and argument not in ("$PATH", ".")
            require(program in _MOVES or not is_private, "prints what may be private", argument)
    elif program == "git" and _GIT_LOOKS.intersection(arguments[:1]):
        check_arguments(arguments[1:], project)
    elif program in project.commands and program not in words.OUTSIDE_TOOLS:
        check_arguments(arguments, project)
    elif program in _INSTALLERS and arguments[:1] == ["install"]:
        named = [each for each in arguments[1:] if each not in ("-U", "--upgrade", "-g", "--locked")]
        require(named and all(is_own_pin(each, project) for each in named), "installs", " ".join(command))
    else:
        require(program in _RUNS_OWN_FILES, "is not the project's command", program)
        arguments = arguments[1:] if arguments[:2] == ["-m", "venv"] else arguments
        require({"-c", "-e", "-m", "-p", "-r", "-"}.isdisjoint(arguments), "runs code", " ".join(command))
        check_arguments(arguments, project)


def _check_assignments(program: str, arguments: list[str], project: Project) -> None:
    require(arguments, "prints the environment", program)
    if program in ("set", "setx") and len(arguments) == 2 and "=" not in arguments[0]:
        arguments = ["=".join(arguments)]
    for each in arguments:
        name, sign, value = each.partition("=")
        check_setting(name, value if sign else "" if program == "unset" else None, project)


def _check_flag(name: str, value: str | None, following: str, project: Project) -> None:
    takes_code = name in _TAKES_CODE or name.startswith(("from-", "with-req", "with-edit", "with-exec"))
    require(not takes_code, "brings in a package", name)
    if name in _HARMLESS_FLAGS:
        check_value(value or "", project)
    elif value is None and name.startswith("no-"):
        check_setting(name, "true", project)
    else:
        check_setting(name, following if value is None and is_placeholder(following) else value, project)
    if value and (found := _ASSIGNMENT.fullmatch(value)):
        check_setting(found["name"], found["value"], project)


def _check_argument(argument: str, project: Project, *, may_be_a_word: bool) -> None:
    check_value(argument, project)
    if "=" in argument:
        name, _, value = argument.partition("=")
        check_setting(name, value, project)
    elif re.fullmatch(r"[a-z][\w-]+(?:[.:][a-z][\w-]*)*", argument) and not _OWN_FILE.fullmatch(argument):
        check_setting(argument, None, project)
        is_known = argument in SUBCOMMANDS or argument in _PLAIN_WORDS or is_placeholder(argument)
        is_name = "." in argument or "_" in argument or argument == project.name
        require(is_known or is_name or may_be_a_word, "is not an ordinary argument", argument)


def _names_no_package(argument: str, project: Project) -> bool:
    is_own = is_own_pin(argument, project) or argument == project.name
    is_version = VERSION.fullmatch(argument) and "." in argument
    return bool(is_own or is_version or _OWN_FILE.fullmatch(argument) or is_placeholder(argument))


def is_own_pin(argument: str, project: Project) -> bool:
    found = _PIN.fullmatch(argument)
    return bool(found and found["name"] == project.name and not project.is_provider)
