"""A report's sections: from an issue form, a Markdown template, or text pasted without its markup."""

import re
from dataclasses import dataclass

from issuekb.patterns import regex
from issuekb.reading.fences import fenced_lines

_LONGEST_HEADING = 200  # characters; a form's label may be a whole question
# The three ways to mark a heading: "## Version", "**Version**:", and a rule on the line below.
_MARKED = regex(r" {0,3}(?P<hashes>#{1,6})[ \t]+(?P<heading>\S.*)")
_BOLD = regex(r"(\*\*|__)(?P<heading>[^*_\s][^*]*)\1:?")
_UNDERLINE = regex(r"={3,}|-{3,}")
# Without markup, only the usual words of a template tell a heading from a short sentence.
_BARE = regex(
    r"""(?:
        (?:[\w&/()-]+\ ){0,6} versions? (?:\(s\))?                  # "Provider Version(s)"
      | (?:new\ or\ )? (?:affected|related)\ [\w()/ ]{1,40}         # "Affected Resource(s)"
      | (?:expected|actual|current|observed)\ (?:behaviou?r|results?|output)    # "Actual Behavior:"
      | community\ note
      | (?:potential\ )? terraform\ configuration (?:\ files)?      # "Terraform Configuration Files"
      | (?:relevant\ )? (?:error|debug|panic|log) [\w/ ]{0,20}
            \ output (?:\ snippet)?                                 # "Relevant Error/Panic Output"
      | (?:steps|how)\ to\ reproduce                                # "Steps to Reproduce"
      | important\ factoids | references | description | summary
      | platform | environment | additional\ context | workarounds?
      | is\ there\ an\ existing\ issue\ for\ this\?
      | would\ you\ like\ to\ implement\ [\w ]{1,20}\?              # "Would you like to implement a fix?"
    ):?""",
    re.VERBOSE | re.IGNORECASE,
)
# Tells "I use the latest version" from the heading "Provider version".
_SENTENCE_WORD = regex(r"\b(?:I|[Ww]e|[Tt]he|[Mm]y|in|on|with|latest)\b")
_UNANSWERED = regex(r"_?No response_?")


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    """Empty for text above the first heading."""
    text: str
    """Empty for a field that was left unanswered."""


def sections(body: str) -> tuple[Section, ...]:
    lines = list(fenced_lines(body))
    has_markup = any(not fenced and line.startswith("##") for line, fenced in lines)
    parts: list[tuple[str, list[str]]] = [("", [])]
    in_comment = underlined = False
    for index, (line, fenced) in enumerate(lines):
        if underlined:
            underlined = False
            continue
        heading = None
        if not fenced and not in_comment and len(line) <= _LONGEST_HEADING:
            above = lines[index - 1][0].strip() if index else ""
            below = lines[index + 1][0].strip() if index + 1 < len(lines) else ""
            heading = _marked_heading(line, alone=not above and not below)
            if heading is None and not above and line[:1].isupper():
                underlined = bool(_UNDERLINE.fullmatch(below))
                if underlined or (not has_markup and _is_bare_heading(line.strip())):
                    heading = line
        if not fenced and ("<!--" in line or "-->" in line):
            in_comment = line.rfind("<!--") > line.rfind("-->")
        if heading is None:
            parts[-1][1].append(line)
        else:
            parts.append((heading.strip(" \t#*_:"), []))
    found = (Section(heading, _answer(text)) for heading, text in parts)
    return tuple(section for section in found if section.heading or section.text)


def _marked_heading(line: str, alone: bool) -> str | None:
    if found := _MARKED.match(line):
        # One "#" also starts a comment in unfenced code, and a resource in a plan.
        is_comment = len(found["hashes"]) == 1 and not (
            line.startswith("#") and "." not in line and (alone or found["heading"][0].isupper())
        )
        return None if is_comment else found["heading"]
    found = _BOLD.fullmatch(line.rstrip())
    return found["heading"] if found else None


def _is_bare_heading(line: str) -> bool:
    is_sentence = _SENTENCE_WORD.search(line) and line[-1] != "?"
    return not is_sentence and bool(_BARE.fullmatch(line))


def _answer(lines: list[str]) -> str:
    text = "\n".join(lines).strip("\n").rstrip()
    return "" if _UNANSWERED.fullmatch(text) else text
