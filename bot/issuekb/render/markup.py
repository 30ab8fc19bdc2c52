"""Turns other people's Markdown into HTML that runs nothing and loads nothing."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from urllib.parse import quote, urljoin

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name

from issuekb.reading.markdown import read_markdown, shallow
from issuekb.threads import Ref, Thread

# A fence's label is the writer's choice, so it may pick only among lexers that the tests have fuzzed.
LANGUAGES = {
    **{
        name: name for name in ("diff", "docker", "go", "ini", "json", "powershell", "python", "rust", "toml")
    },
    **dict.fromkeys(("terraform", "hcl", "tf"), "terraform"),
    **dict.fromkeys(("bash", "sh", "shell", "zsh"), "bash"),
    **{
        "yaml": "yaml",
        "yml": "yaml",
        "py": "python",
        "rs": "rust",
        "dockerfile": "docker",
        "pwsh": "powershell",
    },
}
_LONGEST_HIGHLIGHTED = 4000
_HCL = re.compile(r'^ {0,8}(?:(?:resource|data|provider|module|variable) "|(?:lifecycle|terraform) \{)', re.M)
_BARE_LINK = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,:;!?')\]]|(?<![\w/&])#(?P<number>[0-9]{1,9})\b")
_WEB_ADDRESS = re.compile(r"https?://[^/\s]", re.IGNORECASE)
_BOLD = (Token("strong_open", "strong", 1), Token("strong_close", "strong", -1))
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "hr", "em", "strong", "a", "code", "pre", "span", "blockquote", "ul", "ol", "li"}
    | {"table", "thead", "tbody", "tr", "th", "td"},
    attributes={"a": {"href"}, "span": {"class"}, "ol": {"start"}},
    url_schemes={"http", "https"},
    link_rel="nofollow ugc noopener noreferrer",
    set_tag_attribute_values={"pre": {"tabindex": "0"}, "table": {"tabindex": "0"}},
)


def web_address(url: str, ref: Ref) -> str:
    """A dump may hold any `url` at all. Anything but a web address gives way to the issue's usual one."""
    if not _WEB_ADDRESS.match(url):
        url = f"https://github.com/{ref.repository}/issues/{ref.number}"
    return quote(url, safe="%/:?#=&@+,;~", errors="replace")


def issue_address(ref: Ref, near: Thread) -> str:
    """The address of an issue on the same server as a stored one."""
    server, found, _ = near.url.rpartition(f"/{near.repository}/issues/")
    return web_address(f"{server}/{ref.repository}/issues/{ref.number}" if found else "", ref)


def to_html(markdown: str, written_in: Thread, page: str | None = None) -> Markup:
    """Keeps a quote out of the page's outline, and makes its links work away from GitHub.

    `page` is the address that they are relative to, if not the thread's.
    """
    tokens = read_markdown(markdown).tokens
    home = web_address(page or written_in.url, written_in.ref)
    in_heading = False
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag, in_heading = "p", token.nesting > 0
        if token.children:
            children = [_BOLD[0], *token.children, _BOLD[1]] if in_heading else token.children
            token.children = list(_linked(shallow(children), written_in, home))
    writer = _writer()
    return Markup(_CLEANER.clean(writer.renderer.render(tokens, writer.options, {})))


def to_text(markdown: str) -> str:
    """The words and the code on one line, without their marks."""
    parts = []
    for block in read_markdown(markdown).tokens:
        inline = (each.content or " " * each.type.endswith("break") for each in block.children or ())
        parts.append("".join(inline) if block.children else block.content)
    return " ".join(" ".join(parts).split())


@cache
def _writer() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False, "breaks": True, "highlight": _highlighted})


def _linked(tokens: Iterable[Token], thread: Thread, home: str) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        if token.type == "image":
            label = _text(f"[image: {token.content}]" if token.content else "[image]")
            yield from [label] if depth else _link(_absolute(str(token.attrs["src"]), home), label)
        elif token.type == "text" and not depth:
            yield from _bare_links(token.content, thread)
        else:
            if token.type == "link_open":
                token.attrs["href"] = _absolute(str(token.attrs["href"]), home)
            depth += (token.type == "link_open") - (token.type == "link_close")
            yield token


def _bare_links(text: str, thread: Thread) -> Iterator[Token]:
    end = 0
    for found in _BARE_LINK.finditer(text):
        number = found["number"]
        address = issue_address(Ref(thread.repository, int(number)), thread) if number else found[0]
        yield _text(text[end : found.start()])
        yield from _link(address, _text(found[0]))
        end = found.end()
    yield _text(text[end:])


def _absolute(address: str, home: str) -> str:
    try:
        return urljoin(home, address)
    except ValueError:
        return home


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _link(address: str, label: Token) -> list[Token]:
    return [Token("link_open", "a", 1, attrs={"href": address}), label, Token("link_close", "a", -1)]


def _highlighted(code: str, label: str, _attributes: str) -> str:
    language = LANGUAGES.get(label.lower() or ("hcl" if _HCL.search(code) else ""))
    if not language or len(code) > _LONGEST_HIGHLIGHTED:
        return str(escape(code))
    return highlight(code, _lexer(language), HtmlFormatter(nowrap=True))


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, stripnl=False)
