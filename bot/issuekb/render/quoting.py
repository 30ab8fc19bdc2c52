"""Writes other people's text as GitHub Markdown that can do nothing but be read.

Markdown is parsed and written afresh, so only constructs made here reach a comment. GitHub looks for mentions
and references after it has undone escapes, so such words go into code spans, which also copy unchanged.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal
from urllib.parse import unquote

from markdown_it.token import Token

from issuekb.reading.invisible import without_invisible
from issuekb.reading.markdown import read_markdown, shallow

_Piece = tuple[Literal["text", "code", "markup"], str]

_ACTIVE_WORD = re.compile(
    r"""
    [@$]                 # a mention, maths
    | \#\d | gh-\d       # a reference
    | :// | www\.        # an address
    | :[\w+-]{1,40}:     # an emoji
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPECIAL = re.compile(
    r"""
    [\\`*\[\]<>&~|]
    | (?<![^\W_])_ | _(?![^\W_])   # inside a word, as in my_flag, an underscore is no mark
    | !$                           # it would make an image of a link that follows
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+=#:/]))")
_DUPLICATE_OF = re.compile(r"(?<=duplicate)\s(?=\s*+of)", re.I)
_END_OF_RAW = re.compile(r"\{(?=%-?\s*+endraw)")
"""Would end the Liquid `raw` block that holds the Markdown FAQ."""
_ADDRESS = re.compile(r"https?://[\w.-]+(?::\d+)?(?:[/?#][\w.~:/?#@!$&'()*+,;=%-]*)?", re.A | re.I)
_GITHUB = re.compile(r"^https?://(?:www\.)?github\.com/", re.I)
_TRACKED = re.compile(r"/(?:issues|pulls?|discussions|commit)/", re.I)
_EMBEDDED = re.compile(r"/(?:user-attachments|assets)/|\.(?:mp4|mov|webm)\b|#L\d", re.I)
_ALERT = re.compile(r"^\[!(note|tip|important|warning|caution)\]$", re.I)
_LANGUAGE = re.compile(r"[a-z][a-z0-9+_-]{0,19}")
_DRAWN_LANGUAGES = frozenset({"geojson", "math", "mermaid", "stl", "suggestion", "topojson"})


@dataclass
class _Container:
    """A block whose end has not been read yet."""

    opener: Token | None
    written: list[str] = field(default_factory=list)


def quote(markdown: str) -> str:
    """A block quote. No line of it can start with a slash, which other bots take for a command."""
    return _indented(rewritten(markdown), "> ", "> ")


def rewritten(markdown: str) -> str:
    """Reads the same, but mentions nobody and refers to nothing."""
    stack = [_Container(None)]
    for token in read_markdown(markdown).tokens:
        if token.nesting > 0:
            stack.append(_Container(token))
        elif token.nesting < 0:
            closed = _container(stack.pop())
            stack[-1].written.append(closed)
        else:
            stack[-1].written.append(_leaf(token, stack[-1].opener))
    return _container(stack[0])


def label(text: str) -> str:
    """A title on one line, fit to be the label of a link. As on GitHub, backticks are its only markup."""
    parts = enumerate(re.split(r"`([^`]+)`", " ".join(without_invisible(text).split())))
    return _written([("code" if index % 2 else "text", part) for index, part in parts], links=False)


def code(text: str) -> str:
    return _code_span(" ".join(without_invisible(text).split()))


def without_backlink(url: str) -> str:
    """An address that leaves no trace on the issue it names. Only github.com has such addresses."""
    return _GITHUB.sub("https://redirect.github.com/", url)


def _leaf(token: Token, parent: Token | None) -> str:
    if token.type in ("fence", "code_block"):
        return _code_block(token.content, token.info)
    if token.type != "inline" or parent is None:
        return ""
    if parent.type in ("th_open", "td_open"):
        return _written(list(_pieces(token.children or ())), links=True, in_cell=True).strip()
    # A heading would join the outline of the page that quotes it, so it is only bold.
    is_heading = parent.type == "heading_open"
    written = _written(list(_pieces(token.children or (), emphasis=not is_heading)), links=True)
    lines = [_BLOCK_START.sub(r"\1\\", line) for line in map(str.strip, written.split("\n")) if line]
    return "\n".join(f"**{line}**" if is_heading else line for line in lines)


def _container(block: _Container) -> str:
    parts = [each for each in block.written if each]
    match block.opener.type if block.opener else None:
        case "blockquote_open":
            return _indented("\n\n".join(parts), "> ", "> ")
        case "bullet_list_open":
            return "\n".join(_indented(each, "- ", "  ") for each in parts)
        case "ordered_list_open" if block.opener:
            first = min(int(block.opener.attrs.get("start", 1)), 10**6)
            items = ((f"{number}. ", each) for number, each in enumerate(parts, first))
            return "\n".join(_indented(each, marker, " " * len(marker)) for marker, each in items)
        case "tr_open":
            return f"| {' | '.join(block.written)} |"
        case "thead_open":
            return f"{parts[0]}\n|{' --- |' * (parts[0].count('|') - 1)}"
        case "table_open" | "tbody_open":
            return "\n".join(parts)
    return "\n\n".join(parts)


def _indented(text: str, first: str, later: str) -> str:
    lines = enumerate(text.split("\n") if text else ())
    return "\n".join((later if index else first) + line if line else later.rstrip() for index, line in lines)


def _pieces(tokens: Sequence[Token], *, emphasis: bool = True) -> Iterator[_Piece]:
    address, said = "", list[str]()
    for token in shallow(tokens):
        said.append(token.content)
        match token.type:
            case "text":
                # Entities can spell any character, line ends included.
                text = re.sub(r"[\n\t]", " ", without_invisible(token.content))
                yield "text", _ALERT.sub(lambda found: f"{found[1].capitalize()}:", text)
            case "code_inline":
                yield "code", token.content
            case "softbreak" | "hardbreak":
                yield "text", "\n"
            case "image":
                yield "text", "(image)"
            case "link_open":
                address, said = str(token.attrs["href"]), []
            case "link_close":
                # The address is shown, so that a label cannot disguise it, unless the label says as much.
                same = ("".join(said) in (address, f"#{address.rpartition('/')[2]}")) or not address
                if token.markup != "autolink" and not same:
                    yield "text", f" ({address})"
            case _ if emphasis and token.tag in ("em", "strong"):
                yield "markup", token.markup


def _written(pieces: list[_Piece], *, links: bool, in_cell: bool = False) -> str:
    split: list[_Piece] = []
    for kind, content in _joined(pieces):
        split.extend(_words(content, links) if kind == "text" else [(kind, content)])
    writers: dict[str, Callable[[str], str]] = {"text": _escaped, "code": _code_span, "markup": str}
    if in_cell:
        # A bar ends a cell even inside code, and parsers differ on escaped ones, so none is left.
        writers["text"] = lambda text: "&#124;".join(map(_escaped, text.split("|")))
        writers["code"] = lambda text: _code_element(text) if "|" in text else _code_span(text)
    return "".join(writers[kind](content) for kind, content in _joined(split))


def _joined(pieces: list[_Piece]) -> Iterator[_Piece]:
    """Neighbours of one kind as one: two texts can spell a reference, and two code spans would collide."""
    for kind, run in groupby((each for each in pieces if each[1]), key=lambda piece: piece[0]):
        yield kind, "".join(content for _, content in run)


def _words(text: str, links: bool) -> Iterator[_Piece]:
    for word in re.split(r"(\s+)", text):
        if not _ACTIVE_WORD.search(word):
            yield "text", word
            continue
        opened = word.lstrip("(\"'")
        middle = opened.rstrip(".,;!?)\"'")
        yield "text", word[: len(word) - len(opened)]
        address = _harmless_address(middle) if links else None
        yield ("markup", f"<{address}>") if address else ("code", middle)
        yield "text", opened[len(middle) :]


def _harmless_address(word: str) -> str | None:
    decoded = unquote(word)
    # A parser would decode an entity in the address after we have judged it.
    if not _ADDRESS.fullmatch(word) or ("&" in word and ";" in word):
        return None
    return None if _TRACKED.search(decoded) or _EMBEDDED.search(decoded) else word


def _escaped(text: str) -> str:
    return _END_OF_RAW.sub("&#123;", _DUPLICATE_OF.sub("&nbsp;", _SPECIAL.sub(r"\\\g<0>", text)))


def _needs_entities(code: str) -> bool:
    """Whether it is acted on before the Markdown is read, where backticks protect nothing."""
    return bool(_DUPLICATE_OF.search(code) or _END_OF_RAW.search(code))


def _code_span(text: str) -> str:
    if _needs_entities(text):
        return _code_element(text)
    ticks = "`" * (_longest_ticks(text) + 1)
    padding = " " if text.strip(" ") and (text[0] in "` " or text[-1] in "` ") else ""
    return f"{ticks}{padding}{text}{padding}{ticks}" if text else ""


def _code_element(text: str) -> str:
    return f"<code>{_as_entities(text)}</code>"


def _code_block(text: str, info: str) -> str:
    if not text.strip():
        return ""
    text = text.removesuffix("\n") + "\n"
    if _needs_entities(text):
        return f"<pre><code>{_as_entities(text)}</code></pre>"
    language = info.strip().lower().partition(" ")[0]
    known = _LANGUAGE.fullmatch(language) and language not in _DRAWN_LANGUAGES
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return f"{fence}{language if known else ''}\n{text}{fence}"


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _as_entities(text: str) -> str:
    """Code that reads and copies the same, without the words that GitHub or Liquid acts on."""
    return re.sub(r"[^\w]|_", lambda found: f"&#{ord(found[0])};", text)
