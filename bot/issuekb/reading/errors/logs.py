"""Takes errors out of logs that mark them in their own way: an editor's, npm's and Terragrunt's."""

import re
from collections.abc import Iterable, Iterator

from issuekb.patterns import regex
from issuekb.reading.errors.wrappers import unescaped
from issuekb.reading.output import Line

_CRASH = regex(r"panicked at |Traceback \(most|panic: |\\n(?:\\t| +)at \S")
_STRING = regex(r""""((?:[^"\\]|\\.)*+)"?|(?<=\s)'((?:[^'\\]|\\.)*+)'$""")
_NPM = regex(r"\s*+(?:(?:npm (?:error|ERR!)|gyp ERR!(?: stack)?)(?: |$))++")
_NPM_ASIDE = regex(
    r"""(?:code|path|errno|syscall|dest|signal|cwd|command|workspace|location|argv|System|gyp|node(?:-gyp)?)\b
      | not\ ok | \w+\ error$ | Exit\ status | Failed\ at\ the | Lifecycle\ script | While\ resolving | Found:
      | (?:\w+\ )?(?:A\ complete\ log|This\ (?:is|might)|You\ |If\ you|Please|In\ most|Note\ that|Fix\ the)
    """,
    re.VERBOSE,
)
_FAILS = regex(r"(?i)(?:\w+ +)?(?:peer |(?:no|not|cannot|could not|unable|missing|invalid) )|.* is not ")
_HAS_LABEL = regex(r"(?:Error|Exception|\berror): |Traceback \(most|panic")
_LEVEL = regex(
    r"""\s*+(?: (?:ERRO|FATA)\[[^\]]{1,40}\]\ ++                                  # ERRO[0003]
              | ERROR\ ++(?:\(\w{1,40}\)\ )?(?:\[[^\]]{1,200}\]:?\ ++)?(?:-\ )?   # ERROR [unit]
              | (?:time=\S{1,40}\ )?level=(?:error|fatal)\ (?:prefix=\S{1,200}\ )?msg=(?=[^\s"]+\ (?!\w+=))
              | \[?(?=ERR_PNPM_) )
    """,
    re.VERBOSE,
)
_FIELDS = regex(r" +prefix=\[.*")


def with_crashes_unescaped(text: str) -> str:
    """An editor logs what its language server prints as quoted strings, whole or a line at a time."""
    if "\\n" not in text or not _CRASH.search(text):
        return text
    return "\n".join(_printed(line) if "\\n" in line else line for line in text.splitlines())


def _printed(line: str) -> str:
    for found in _STRING.finditer(line):
        string = found[1] or found[2] or ""
        if "\\n" in string and (_CRASH.search(string) or string.endswith("\\n")):
            return with_crashes_unescaped(unescaped(string)).removesuffix("\n")
    # Outside a string, `\n` may as well begin a folder on Windows.
    return unescaped(line) if re.search(r"(?::\d*|\))\\n", line) and _CRASH.search(line) else line


def labelled(lines: Iterable[Line]) -> Iterator[Line]:
    """With a plain `error:` where a tool has its own mark."""
    has_said = False
    for line in lines:
        if prefix := _NPM.match(line.text):
            # npm marks every line, with its own bookkeeping and whatever a script printed.
            text = line.text[prefix.end() :]
            if _HAS_LABEL.search(text):
                has_said = True
            elif _NPM_ASIDE.match(text):
                text = ""
            elif text[:1].strip() and (not has_said or _FAILS.match(text)):
                text, has_said = f"error: {text}", True
            yield Line(text)
            continue
        has_said = has_said and not line.text
        if level := _LEVEL.match(line.text):
            text = _FIELDS.sub("", line.text[level.end() :])
            line = Line(text if _HAS_LABEL.search(text) else f"error: {text}", line.framed)
        yield line
