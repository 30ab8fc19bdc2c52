"""Splits a comment into prose, code, logs and quotations, whether or not its writer used Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from issuekb.patterns import regex

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Kind = Literal["prose", "list", "code", "log", "quote"]

READ_CHARACTERS = 20_000
"""Advice does not start this far into a comment, and the bound keeps hostile input cheap."""

_LOG_LINES_READ = 40  # a log gives itself away early
_LOG_OPENING_LINES = 2  # the first may be the command that printed the rest
_LOG_SHARE = 0.25  # of a block's lines; messages wrap, so most lines of a log carry no mark

_CODE_LINE = regex(
    r"""[\w."\[\]-]{1,80} \ {0,40} [:+]?= \ {0,40} \S   # "retries = 3", "args[0] += 1"
      | [\])}]{1,9} [,;]? $                             # "});"
      | "[^"]{1,80}":\                                  # a JSON key
      | .{0,200} [{\[] $                                # "lifecycle {"
    """,
    re.VERBOSE,
)
_COMMAND_LINE = regex(
    r"""\$\                                             # "$ make"
      | (?: sudo | terraform | tofu | terragrunt | az | aws | gcloud | kubectl | helm | docker | git
          | curl | wget | export | rm | pip3? | npm | brew | apt | apt-get | cargo | chmod
        )\ [a-zA-Z./~$-]                                # "git pull", "rm -r build"
    """,
    re.VERBOSE,
)
# A word that marks a sentence, as in "git pull works", unless it is part of a name, as in `--with-ssl`.
_ENGLISH = regex(r"\b(?:the|is|are|was|and|but|that|this|it|not|you|we|works?|fails?|with)\b(?![-_=/])")
_LOG_LINE = regex(
    r"""[│╷╵]                                           # the frame round an error: "│ Error"
      | \[? \d{4}[-/]\d\d[-/]\d\d [T ] \d\d:            # "2024-01-31T09:00:00"
      | \[? (?:DEBUG|TRACE|INFO|WARN|ERROR)\b           # "[WARN] retrying"
      | (?:Error|error|panic|warning) (?:\[\w{1,9}\])? :\   # "error[E0308]: wrong type"
      | Traceback\  | goroutine\ \d | File\ \"          # Python and Go: "goroutine 1"
      | Caused\ by:\  | [×╰]                            # a chain of causes: "Caused by: timeout"
      | \#\d{1,3}\ +0x | at\ \S{1,200}:\d               # a stack frame: "#0 0x7f3a", "at src/main.rs:12"
    """,
    re.VERBOSE,
)
_FAILURE_LINE = regex(r"(?:│ )?[Ee]rror\b|×|Traceback ")
_PROMPTS = ("$ ", "❯ ", "% ", "# ", "~ ", "> ", "➜ ")
_HTML_COMMENT = regex(r"<!--.*?(?:-->|\Z)", re.S)
# "On Monday, Ann wrote:", which a mail client may wrap onto a second line.
_MAIL_QUOTE = regex(r"^On [^\n]{5,160}(?:\n[^\n]{0,100})?wrote:[ \t]*$", re.M)
_SENTENCE_END = regex(
    r"""# These are matched only to step over the full stops in them.
        ``[^`]{1,400}`` | `[^`]{1,400}`                 # "`a. b`"
      | \]\( [^)\s]{1,400} \)                           # "[docs](a.md)"
      | \b(?:e\.g|i\.e|etc|vs)\.\s?                     # "e.g. this"
        # The space in "Done. Next", or a line break before a capital or a mention.
      | (?P<end> (?<=[.!?])\s | \n(?=[A-Z@]) )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Block:
    kind: Kind
    text: str
    """Verbatim, fences included."""
    bare: bool = False
    """Code or a log that was pasted with no markup."""

    @property
    def markdown(self) -> str:
        if not self.bare:
            return self.text
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", self.text))])
        return f"{fence}\n{self.text}\n{fence}"


CUT = Block("prose", "[…]")
"""Stands where a quote leaves something out."""


@lru_cache(maxsize=1024)
def blocks(text: str) -> tuple[Block, ...]:
    """The top-level blocks, in order. A block that READ_CHARACTERS would cut is left out."""
    source = text[:READ_CHARACTERS].replace("\r\n", "\n").replace("\r", "\n")
    if mail := _MAIL_QUOTE.search(source):
        source = source[: mail.start()]
    lines = source.split("\n")
    found: list[Block] = []
    for token in block_parser("lheading").parse(source):
        if token.level == 0 and token.map:
            own = "\n".join(lines[slice(*token.map)]).rstrip()
            for block in _classify(token.type, own, token.content):
                if block.bare and found and found[-1].bare and found[-1].kind == block.kind:
                    found[-1] = Block(block.kind, f"{found[-1].text}\n\n{block.text}", bare=True)
                else:
                    found.append(block)
    return tuple(found[:-1] if len(text) > READ_CHARACTERS and not mail else found)


def sentences(prose: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Inline code and links are never split."""
    ends = [found.start() for found in _SENTENCE_END.finditer(prose) if found["end"]]
    spans = zip([0, *(end + 1 for end in ends)], [*ends, len(prose)], strict=True)
    return [(start, end) for start, end in spans if prose[start:end].strip()]


@cache
def block_parser(*without: str) -> "MarkdownIt":
    """Finds the blocks, and does not read inside them. `without` names further rules to switch off."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False})
    return parser.disable(["inline", "text_join", "reference", *without])


def _classify(token: str, text: str, content: str) -> Iterator[Block]:
    if token in ("fence", "code_block"):
        yield Block("log" if _is_log(content) else "code", text)
    elif token == "blockquote_open":
        # Markdown folds an answer typed right under a quotation into it; its writer did not mean that.
        for quoted, run in groupby(text.split("\n"), lambda line: line.lstrip().startswith(">")):
            yield Block("quote" if quoted else "prose", "\n".join(run))
    elif token.endswith("list_open"):
        yield Block("list", text)
    elif token != "hr" and (visible := _HTML_COMMENT.sub("", text).strip("\n")):
        for kind, pairs in groupby(_line_kinds(visible), lambda pair: pair[0]):
            yield Block(kind, "\n".join(line for _, line in pairs), bare=kind != "prose")


def _is_log(content: str) -> bool:
    lines = [line.strip() for line in content.split("\n", _LOG_LINES_READ)[:_LOG_LINES_READ] if line.strip()]
    logged = sum(bool(_LOG_LINE.match(line)) for line in lines)
    if not logged:
        return False
    failed_command = lines[0].startswith(_PROMPTS) and any(map(_FAILURE_LINE.match, lines))
    opens_as_log = any(map(_LOG_LINE.match, lines[:_LOG_OPENING_LINES]))
    return failed_command or opens_as_log or logged >= _LOG_SHARE * len(lines)


def _line_kinds(paragraph: str) -> Iterator[tuple[Kind, str]]:
    kind: Kind = "prose"
    depth = 0
    for line in paragraph.split("\n"):
        bare = line.strip()
        wordy = "`" in bare or bool(_ENGLISH.search(bare.split('"')[0]))
        if _LOG_LINE.match(bare):
            kind = "log"
        elif depth > 0 or (not wordy and (_CODE_LINE.match(bare) or _COMMAND_LINE.match(bare))):
            kind = "log" if kind == "log" else "code"
            depth = max(0, depth + sum(map(bare.count, "{[")) - sum(map(bare.count, "}]")))
        elif not (kind == "code" and line.startswith(" ")) and (kind != "log" or wordy):
            kind = "prose"
        yield kind, line
