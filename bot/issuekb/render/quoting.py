"""Writes other people's text as GitHub Markdown that can do nothing but be read.

Markdown is parsed and written afresh, so only constructs made here reach a comment. GitHub looks for mentions
and references after it has undone escapes, so such words go into code spans, which also copy unchanged.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_Piece = tuple[Literal["text", "code", "markup"], str]

# With HTML off, a placeholder such as <your-id> stays the text that its writer meant.
_PARSER = MarkdownIt("commonmark", {"html": False})
_JOINERS = "\u200c\u200d"  # emoji and several scripts are spelled with them
_ACTIVE_WORD = re.compile(r"[@$]|#\d|gh-\d|://|www\.|:[\w+-]{1,40}:", re.I)
_SPECIAL = re.compile(r"[\\`*\[\]<>&~|]|(?<![^\W_])_|_(?![^\W_])|!$")
_BLOCK_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+=#:/]))")
_DUPLICATE_OF = re.compile(r"(?<=duplicate)\s(?=\s*+of)", re.I)
_ADDRESS = re.compile(r"https?://[\w.-]+(?::\d+)?(?:[/?#][\w.~:/?#@!$&'()*+,;=%-]*)?", re.A | re.I)
_GITHUB = re.compile(r"^https?://(?:www\.)?github\.com/", re.I)
_TRACKED = re.compile(r"/(?:issues|pulls?|discussions|commit)/", re.I)
_EMBEDDED = re.compile(r"/(?:user-attachments|assets)/|\.(?:mp4|mov|webm)\b|#L\d", re.I)
_LANGUAGE = re.compile(r"[a-z][a-z0-9+_-]{0,19}")
_DRAWN_LANGUAGES = frozenset({"geojson", "math", "mermaid", "stl", "suggestion", "topojson"})


def quote(markdown: str) -> str:
    """A block quote. No line of it can start with a slash, which other bots take for a command."""
    return _indented(_blocks(SyntaxTreeNode(_PARSER.parse(_visible(markdown)))), "> ", "> ")


def label(text: str) -> str:
    """A title on one line, fit to be the label of a link. As on GitHub, backticks are its only markup."""
    parts = enumerate(re.split(r"`([^`]+)`", " ".join(_visible(text).split())))
    return _written([("code" if index % 2 else "text", part) for index, part in parts], links=False)


def code(text: str) -> str:
    return _code_span(" ".join(_visible(text).split()))


def without_backlink(url: str) -> str:
    """An address that leaves no trace on the issue it names. Only github.com has such addresses."""
    return _GITHUB.sub("https://redirect.github.com/", url)


def _visible(text: str) -> str:
    lines = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)
    kept = f"\n\t{_JOINERS}"
    return "".join(c for c in lines if c in kept or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def _blocks(parent: SyntaxTreeNode) -> str:
    return "\n\n".join(filter(None, map(_block, parent.children)))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "fence" | "code_block":
            return _code_block(node.content, node.info)
        case "blockquote":
            return _indented(_blocks(node), "> ", "> ")
        case "bullet_list" | "ordered_list":
            return "\n".join(_items(node))
        case "inline":
            lines = (line.strip() for line in _written(list(_pieces(node)), links=True).split("\n"))
            return "\n".join(_BLOCK_START.sub(r"\1\\", line) for line in lines if line)
    return _blocks(node)


def _items(node: SyntaxTreeNode) -> Iterator[str]:
    first = min(int(node.attrs.get("start", 1)), 10**6)
    for number, item in enumerate(filter(None, map(_blocks, node.children)), first):
        marker = f"{number}. " if node.type == "ordered_list" else "- "
        yield _indented(item, marker, " " * len(marker))


def _indented(text: str, first: str, later: str) -> str:
    lines = enumerate(text.split("\n") if text else ())
    return "\n".join((later if index else first) + line if line else later.rstrip() for index, line in lines)


def _pieces(parent: SyntaxTreeNode) -> Iterator[_Piece]:
    for node in parent.children:
        match node.type:
            case "text":
                # Entities can spell any character, line ends included.
                yield "text", re.sub(r"[\n\t]", " ", _visible(node.content))
            case "code_inline":
                yield "code", node.content
            case "softbreak" | "hardbreak":
                yield "text", "\n"
            case "image":
                yield "text", "(image)"
            case "link":
                # The address is shown, so that a label cannot disguise it, unless the label says as much.
                yield from _pieces(node)
                address, said = str(node.attrs["href"]), "".join(each.content for each in node.children)
                if node.markup != "autolink" and said not in (address, f"#{address.rpartition('/')[2]}"):
                    yield "text", f" ({address})"
            case _:
                yield "markup", node.markup
                yield from _pieces(node)
                yield "markup", node.markup


def _written(pieces: list[_Piece], *, links: bool) -> str:
    split: list[_Piece] = []
    for kind, content in _joined(pieces):
        split.extend(_words(content, links) if kind == "text" else [(kind, content)])
    writers: dict[str, Callable[[str], str]] = {"text": _escaped, "code": _code_span, "markup": str}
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
    return _DUPLICATE_OF.sub("&nbsp;", _SPECIAL.sub(r"\\\g<0>", text))


def _code_span(text: str) -> str:
    if _DUPLICATE_OF.search(text):
        return f"<code>{_as_entities(text)}</code>"
    ticks = "`" * (_longest_ticks(text) + 1)
    padding = " " if text.strip(" ") and (text[0] in "` " or text[-1] in "` ") else ""
    return f"{ticks}{padding}{text}{padding}{ticks}" if text else ""


def _code_block(text: str, info: str) -> str:
    if not text.strip():
        return ""
    text = text.removesuffix("\n") + "\n"
    if _DUPLICATE_OF.search(text):
        return f"<pre><code>{_as_entities(text)}</code></pre>"
    language = info.strip().lower().partition(" ")[0]
    known = _LANGUAGE.fullmatch(language) and language not in _DRAWN_LANGUAGES
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return f"{fence}{language if known else ''}\n{text}{fence}"


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _as_entities(text: str) -> str:
    """Code that reads and copies the same, without the words that GitHub acts on in the comment's source."""
    return re.sub(r"[^\w]|_", lambda found: f"&#{ord(found[0])};", text)
