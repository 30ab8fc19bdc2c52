"""Takes a comment apart into prose and code, and hands each part to its check."""

import re
from collections.abc import Collection
from itertools import pairwise

from issuekb.answers.cautions import cautions, runs_download
from issuekb.answers.harmless import english
from issuekb.answers.harmless.commands import BRINGS_IN, SUBCOMMANDS, is_command
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.prose import FIELD, NAME, OWN, STEP, VALUE, check_prose
from issuekb.answers.harmless.refusal import NotRecognised, require
from issuekb.answers.harmless.snippets import check_snippet, is_setting
from issuekb.answers.harmless.topics import check_text, is_safe_address, without_safe_addresses
from issuekb.answers.harmless.values import VERSION, check_setting, check_value, is_placeholder
from issuekb.reading.markdown import read_markdown
from issuekb.reading.names import word_set
from issuekb.reading.visible import PrintedBlock, printed_blocks

_LONGEST = 4000
"""Characters. Nothing longer is plain to see through, and the bound keeps hostile text cheap."""

_CODE = "\ue000"
"""Stands round inline code while a paragraph is read."""
_SET_TO = re.compile(
    rf"""
    (?: (?<=[Ss]et\ ) | (?<=[Ss]etting\ ) | (?={_CODE}[^\W_]+[_-]) )     # set `retries` to 5
    {_CODE} (?P<name>[\w.-]+) {_CODE} (?:\ (?:option|setting|flag|attribute|variable|back))? \ (?:to|=)\x20
    (?P<value> {_CODE}[^\s{_CODE}]+{_CODE} | "[^\s"{_CODE}]*" | (?:true|false|\d+(?:\.\d+)*[smh]?)\b )
    """,
    re.VERBOSE,
)
_PART = re.compile(
    rf"""
    {_CODE} [^{_CODE}]* {_CODE}                                       # inline code, then code without marks:
    | (?<![\w-]) [\w.-]++ \ ?=\ ?
      (?: "[^"\n]*" | \[[^\]\n]*\] | [^\s{_CODE}]*[^\s.,){_CODE}] )   # retries = 5
    | (?<![\w.]) \w++\(\)                                             # sort()
    | (?P<mention> (?<!\w)[@\#][\w-]++ )                              # @someone, #12
    | (?<![^\s("']) (?: --?[A-Za-z] | [^\s()"'{_CODE}]*? (?:[_/\\$~|&<>]|[\w*]?\.\w) )
      (?: [^\s()"{_CODE}]* [^\s()"'.,:;!?{_CODE}] )?                  # --flag, src/main.py, max_retries
    """,
    re.VERBOSE,
)
_EMOJI = re.compile(r"(?<!\S)(?::[a-z_+-]{1,30}1?:)+(?![^\s.,!])")
"""As GitHub spells them: `:tada:`."""
_SIGNS = word_set("true false null -> => & = == < > <= >=")
_SYMBOLS = re.compile(r"\W{0,3}[A-Z]?\W{0,3}|[^\w\s-][a-z]")
"""Too little to be a command or a name: `!`, `**/`, `<=V`."""
_PATTERN = re.compile(r"(?=.*(?:\.\*|\\[bdsw]|\(\?|^!|^\^|^\+))[^\s$`;&<>|]+")
"""A regular expression, a glob or a suffix such as `+cpu`. With no space or shell sign, it runs nothing."""
_NAMES_A_RELEASE = re.compile(r"\b(?:in|with|on|to|version) v?\d+\.\d")
_CALLED = re.compile(r"\b([a-z]{1,40})\(")
_PLURAL = re.compile(r"(?<=\bthe )([a-z]{1,40})s\b")
"""After code that calls `floor()`, "the floors" are parts of that code."""
_FILE = re.compile(r"[\w~$%{}<>*:./\\-]*[./\\][\w~$%{}<>*./\\-]*")
_FIELD = re.compile(r"\$?[A-Za-z][\w.-]*")


def objection(markdown: str, project: Project) -> str | None:
    """The first part that is not recognised as harmless. It holds the writer's text, so print it as such."""
    try:
        _check(markdown, project)
    except NotRecognised as refusal:
        return str(refusal)
    return None


def _check(markdown: str, project: Project) -> None:
    require(len(markdown) <= _LONGEST, "is too long", markdown)
    document = read_markdown(markdown)
    blocks = list(printed_blocks(document))
    text = "\n\n".join(block.text for block in blocks)
    require(not document.is_verbatim and _CODE not in text and "§" not in text, "is too odd", text)
    require(not cautions(document.source) and not runs_download(document.source), "needs a caution", text)
    check_text(text, project)
    for address in (each for block in blocks for each in block.addresses):
        require(is_safe_address(address, project), "points elsewhere", address)
    called = {name for block in blocks if block.language is not None for name in _CALLED.findall(block.text)}
    steps = [_check_block(block, project, called) for block in blocks]
    require(any(steps) or _NAMES_A_RELEASE.search(text), "holds no step that we know", text)


def _check_block(block: PrintedBlock, project: Project, called: Collection[str]) -> bool:
    """Returns whether it holds a step. `called` holds the functions that the comment's code calls."""
    if block.language is not None:
        _check_code(block.text, block.language, project)
        return True
    text = "".join(f"{_CODE}{each.text}{_CODE}" if each.is_code else each.text for each in block.spans)
    for first, second in pairwise(block.spans):
        joint = first.text[-1:] + re.sub(r"^s\b", " ", second.text)[:1]
        is_split = len(joint) == 2 and joint.isalnum() and (first.is_code or second.is_code)
        require(not is_split, "splits a word", text)
    code: list[str] = []
    prose: list[str] = []
    for line in without_safe_addresses(text, project).split("\n"):
        (code if _is_bare_code(line.strip(), project) else prose).append(line)
    _check_code("\n".join(code), "", project)
    said = _PLURAL.sub(lambda found: "attribute" if found[1] in called else found[0], "\n".join(prose))
    return _check_sentences(said, project) or any(map(str.isalnum, "".join(code)))


def _check_code(code: str, language: str, project: Project, *, in_remark: bool = False) -> None:
    code = without_safe_addresses(code, project)
    for remark in check_snippet(code, language, project):
        # Code inside a remark may have no remarks of its own, or there would be no end to it.
        require(not in_remark, "is not recognised", remark)
        _check_sentences(remark.replace("`", " "), project, in_remark=True)


def _is_bare_code(line: str, project: Project) -> bool:
    said = set(re.findall(r"(?<![\w-])[a-z]+(?![\w-])", line.split('"')[0].lower()))
    is_wordy = _CODE in line or not said.isdisjoint(english.FUNCTION_WORDS | {"is", "works", "worked"})
    return not is_wordy and (
        is_setting(line) or (is_command(line.removeprefix("$ "), project) and " -" in line)
    )


def _check_sentences(text: str, project: Project, *, in_remark: bool = False) -> bool:
    text = _EMOJI.sub(lambda found: "" if text[: found.start()].count(_CODE) % 2 == 0 else found[0], text)
    text = _SET_TO.sub(lambda found: f"{_CODE}{found['name']} = {found['value'].strip(_CODE)}{_CODE}", text)
    text = _with_commands_marked(re.sub(r"\b(?:e\.g|i\.e)\b\.?", ",", text).replace("and/or", "or"), project)

    def placeholder(found: re.Match[str]) -> str:
        if found["mention"]:
            return " you " if found[0].startswith("@") else f" {VALUE} "
        code = found[0].strip(f" {_CODE}")
        if word := _check_name(code, project):
            return f" {word} "
        if _is_message(code, project):
            return f", {code}, "
        _check_code(code, "", project, in_remark=in_remark)
        return f" {STEP} "

    return check_prose(_PART.sub(placeholder, text), project)


def _is_message(code: str, project: Project) -> bool:
    """Plain English between code marks, such as an error. It is judged as prose."""
    said = code.lower().split()
    is_plain = all(word in english.everyday_words() or word.isdigit() for word in said)
    return is_plain and not english.LINKS.isdisjoint(said[1:]) and not is_command(code, project)


def _with_commands_marked(text: str, project: Project) -> str:
    """Puts marks round the project's command where a sentence names it without any."""
    if not any(each in text for each in project.commands):
        return text
    starts = "|".join(sorted(SUBCOMMANDS | BRINGS_IN))
    # Only those that the text has: a pattern of them all takes a fifth of a second to compile.
    present = set(re.findall(r"[\w-]+", text))
    ends = "|".join(sorted(present & (english.FUNCTION_WORDS | english.TELLS - SUBCOMMANDS))) or "(?!)"
    own = "|".join(map(re.escape, sorted(project.commands)))
    command = rf"""
        {_CODE}[^{_CODE}]*{_CODE}                                     # already marked
        | (?<![\w./-]) (?P<bare> (?:{own}) (?=\ (?:-|(?:{starts})\b))   # widgets sync
          (?:\ (?!(?:{ends})(?![\w-])) [^\s{_CODE}]*[^\s.,:;!?){_CODE}])+ )   # and all up to an English word
    """
    return re.sub(
        command, lambda it: f"{_CODE}{it[0]}{_CODE}" if it["bare"] else it[0], text, flags=re.VERBOSE
    )


def _check_name(code: str, project: Project) -> str | None:
    """Returns the word that stands for it in its sentence, or None if it is more than a name."""
    bare = code.strip("\"'").removesuffix("()")
    is_own = bare in project.commands or bare == project.name or project.is_source(bare)
    if is_own:
        return OWN
    if VERSION.fullmatch(bare) or is_placeholder(bare) or bare in _SIGNS or _SYMBOLS.fullmatch(bare):
        return VALUE
    if _PATTERN.fullmatch(bare):
        check_value(bare, project)
        return VALUE
    if project.is_resource(bare) and " " not in bare:
        return NAME
    if _FIELD.fullmatch(bare) and not re.search(r"\.[a-z]{1,5}$", bare):
        check_setting(bare, None, project)
        if "." in bare:
            check_value(bare, project)
        if bare in SUBCOMMANDS:
            return VALUE
        return FIELD if re.search(r"[_$]|^no-|^[A-Z]+$|[a-z][A-Z]", bare) else NAME
    if _FILE.fullmatch(bare) and not bare.startswith("-"):
        check_value(bare, project)
        return NAME if bare.startswith("./") or bare.endswith((".exe", ".py", ".js")) else VALUE
    return None
