"""Judges a line of a program: it may compute, but not reach outside itself."""

import re

from issuekb.answers.harmless import words
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.refusal import require
from issuekb.answers.harmless.values import check_name, check_value
from issuekb.reading.names import name_words, word_set

STRING = re.compile(r""""(?:[^"\\\n]|\\.)*+"|(?<![\w&<])'(?:[^'\\\n]|\\.)*+'""")

_KEYWORDS = word_set(
    """
    if else elif for while loop match switch case return yield break continue pass try except catch finally
    with in not and or let const var fn def func function class struct enum impl trait type pub static async
    await lambda assert where mut as is new sizeof mod
    """
)
_IMPORT = re.compile(r"(?:pub )?(?:import|from|use|using|extern crate|#include)\s+[<\"]?(?P<module>[\w.:/]*)")
_PURE_MODULES = word_set(
    """
    typing dataclasses enum collections itertools functools math re json time datetime warnings logging abc
    fmt strings strconv errors context iter ops cmp mem cell rc sync vec string str option result marker crate
    self super convert
    """
)
_COMPUTES = word_set(
    """
    get set is has to as into from with new default len length size count str string int float bool list dict
    tuple range print println printf format fmt debug log warn map filter fold reduce zip enumerate sorted
    sort reverse reversed min max sum abs round ceil floor any all iter next collect clone copy unwrap expect
    ok err some box parse split join strip trim trimspace lower upper title starts ends contains append extend
    insert push concat merge flatten distinct compact coalesce lookup element keys values items slice substr
    try can toset tolist tomap tostring tonumber jsonencode jsondecode sleep wait close assert isinstance
    super main init derive allow cfg inline test vec borrow deref lock cast configure config retry add find
    match
    """
)
"""The first word of a function's name."""
_REACHES_OUT = word_set(
    """
    os sys system subprocess popen process child shutil socket net http https urllib requests fs io file open
    environ env getenv getattr setattr builtins globals importlib import require include pickle marshal ctypes
    constructor chr char decode atob command runtime asm ffi libc window document location cookie storage
    """
)
_NAME = re.compile(r"[A-Za-z_]\w*+")
_CALL = re.compile(r"(?<!\w)(?P<name>[A-Za-z_]\w*+)!?\s{0,3}\(")
_READS_NEARBY = re.compile(r'\bfile\("(?:\$\{path\.module\}/)?\w[\w/-]*\.\w+"\)')
"""Terraform reading a file of its own folder."""
_DEFINED = re.compile(r"\b(?:fn|def|func|function|class|struct) (\w+)")
_GIVEN = re.compile(
    r"""
    (?<![\w-]) ["']? (?P<name>[A-Za-z_][\w-]*+) ["']? \]? \s*+        # lazy=False, "lazy": false
    (?: =(?![=>]) | :(?![:=]) ) \s*+ (?P<value> "[^"]*" | '[^']*' | \w+\([\w.]*\) | [^,;(){}]* )
    """,
    re.VERBOSE,
)
_NOT_PLAIN = re.compile(
    r"""
    __(?!init__|main__|name__)                                        # __import__, __class__
    | [\])]\s*\(                                                      # table[name](): a call with no name
    | [`$] | \|\s*[a-z]+\s+-                                          # meant for a shell
    | ;\s* (?!let\b|return\b) [\w./~-]+ (?:\s+[-/~.$\w]|\s*$)         # a; fastfix --all
    """,
    re.VERBOSE,
)
_LIKE_A_COMMAND = re.compile(r"[\w./~-]+\s+(?:--?[A-Za-z]|[/~$]\S|\.{1,2}/)|[./~$]\S*/")


def looks_like_source(line: str) -> bool:
    first = re.split(r"\W", line, maxsplit=1)[0]
    assigns = "=" in line and line.endswith((";", "{", "}"))
    has_shape = first in _KEYWORDS or assigns or _IMPORT.match(line) or _CALL.search(line)
    return bool(has_shape) and not _LIKE_A_COMMAND.match(line)


def defined_in(code: str) -> frozenset[str]:
    return frozenset(_DEFINED.findall(code))


def check_source(line: str, project: Project, defined: frozenset[str]) -> None:
    if found := _IMPORT.match(line):
        module = [each for each in re.split(r"[.:/]+", found["module"]) if each not in ("std", "core")]
        require(module and module[0] in {*_PURE_MODULES, project.name}, "imports other code", line)
        line = line[found.end() :].replace(" import ", " ")
        if found[0].startswith("import"):
            require("," not in line, "imports other code", line)
    names = STRING.sub('""', line)
    require(not _NOT_PLAIN.search(names), "is not plain code", line)
    for name in _NAME.findall(names):
        said = set(name_words(name))
        require(said.isdisjoint(_REACHES_OUT | words.DESTROYS | words.UNSAFE), "may reach outside", name)
    check_expression(line, project, defined, is_program=True)


def check_expression(
    text: str, project: Project, defined: frozenset[str] = frozenset(), *, is_program: bool = False
) -> None:
    """Its strings, the functions that it calls, and whatever it sets."""
    for found in STRING.finditer(text):
        check_value(found[0][1:-1], project)
    for found in _CALL.finditer(STRING.sub(_interpolated, _READS_NEARBY.sub("", text))):
        name, parts = found["name"], name_words(found["name"])
        is_known = (
            name in defined or name in _KEYWORDS or name[0].isupper() or _COMPUTES.intersection(parts[:1])
        )
        require(is_known, "calls an unknown function", name)
        check_name(name, None, project)
    position = 0
    while given := _GIVEN.search(text, position):
        is_text = given["value"].startswith(("'", '"')) or not is_program
        check_name(given["name"], given["value"] or None, project)
        if is_text:
            check_value(given["value"], project)
        position = given.start("value")


def _interpolated(string: re.Match[str]) -> str:
    """Code may stand between braces in a string."""
    return " ".join(re.findall(r"\{[^{}]*", string[0]))
