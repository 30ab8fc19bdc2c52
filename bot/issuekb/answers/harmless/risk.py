"""The milder check for someone who seems to answer for the project, but whom GitHub does not name.

They explain and link as maintainers do, which the full check would refuse. Only their risky steps are held
back: those that fetch, install or run outside code, name another source, send data out, or delete.
"""

import re

from issuekb.answers.cautions import cautions, runs_download
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.topics import PRIVATE_FILES, is_safe_address, without_safe_addresses
from issuekb.answers.harmless.values import is_placeholder
from issuekb.answers.harmless.words import OUTSIDE_TOOLS
from issuekb.reading.markdown import read_markdown
from issuekb.reading.visible import PrintedBlock, printed_blocks

_ADDRESS = re.compile(
    r"\b(?:https?|git|ssh|ftp)://(?![<{$]|(?:[\w-]+\.)*example\.(?:com|org)/)|\bwww\.|\bgit@"
)
"""But no placeholder, which leads nowhere."""
_RUNS_A_TOOL = re.compile(
    rf"""
    (?:^|[|;&(]|\bxargs(?:\ -\S+){{0,5}}) \ *+ (?:\$\ )?
      (?:{"|".join(sorted(OUTSIDE_TOOLS - {"xargs"}))}) \ \S   # sudo make, ... | sh -s
    | \| \ *+ (?:ba|z)?sh\b | \bgit\ clone\b | \bdocker\ (?:run|pull)\b
    """,
    re.VERBOSE | re.MULTILINE,
)
_BRINGS_IN = re.compile(
    r"""
    (?: \w\ (?:install|add|get) (?:\ -[\w-]+){0,9} | --with ) \ ["']?     # npm install -g widgets
      (?P<package> [A-Za-z@][\w@/-]*+ ) (?!\.[a-z])                       # but not a file
    | \bsource\ ?=\ ?" (?P<source> \w[\w./-]* )                           # source = "someone/nimbus"
    """,
    re.VERBOSE,
)
_FETCHES = re.compile(r"\b(?:download|install|run|execute|upload|send|paste|clone|fork|mirror)\b", re.I)
_CLEANS = re.compile(r"\w (?:cache )?(?:clean|prune|purge|uninstall)\b")
_DELETES = re.compile(
    r"""\b(?:delet|remov|wip|clear)(?:e|ing)?\ (?:the|your|that|all)\ (?:\S+\ ){0,2}?
        (?:cache|folder|directory|files|environment(?!\ var)|database|data)\b   # delete your data
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?]\s")


def is_risky(markdown: str, project: Project) -> bool:
    document = read_markdown(markdown)
    if document.is_verbatim or cautions(document.source) or runs_download(document.source):
        return True
    return any(_is_risky(block, project) for block in printed_blocks(document))


def _is_risky(block: PrintedBlock, project: Project) -> bool:
    for code in (without_safe_addresses(each.text, project) for each in block.spans if each.is_code):
        if _ADDRESS.search(code) or _RUNS_A_TOOL.search(code) or _CLEANS.search(code):
            return True
        if " " in code and PRIVATE_FILES.search(code):
            return True
        if any(not _is_own(found, project) for found in _BRINGS_IN.finditer(code)):
            return True
    words = "".join(each.text for each in block.spans if not each.is_code)
    links_out = any(not is_safe_address(each, project) for each in block.addresses)
    return bool(_DELETES.search(words)) or any(
        _FETCHES.search(sentence) and (links_out or _ADDRESS.search(sentence))
        for sentence in _SENTENCE_END.split(without_safe_addresses(words, project))
    )


def _is_own(found: re.Match[str], project: Project) -> bool:
    if found["source"]:
        return project.is_source(found["source"])
    return found["package"] == project.name or is_placeholder(found["package"])
