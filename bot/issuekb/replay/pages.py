"""A preview as one HTML or Markdown page. Their wording is in templates/."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import nh3
from jinja2 import Environment
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from issuekb.config import Config
from issuekb.reading.invisible import without_invisible
from issuekb.render import quoting
from issuekb.render.markup import web_address
from issuekb.render.templates import templates_of
from issuekb.replay import wording
from issuekb.replay.records import Preview, Replayed

LARGEST_MARKDOWN = 1_000_000
"""In bytes. GitHub shows nothing of a job summary that is over 1 MiB."""

_TRACKED_LINK = re.compile(r"(?<=\]\()https://github\.com/(?=[\w.-]+/[\w.-]+/(?:issues|pull)/\d)")
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "hr", "em", "strong", "a", "code", "pre", "blockquote", "ul", "ol", "li"}
    | {"table", "thead", "tbody", "tr", "th", "td", "details", "summary", "sub"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https"},
    url_relative="deny",
    link_rel="nofollow ugc noopener noreferrer",
    set_tag_attribute_values={"pre": {"tabindex": "0"}},
)


def html_page(preview: Preview, issues: Sequence[Replayed]) -> str:
    """It has no script and loads nothing. `issues` are those to list."""
    return _render("page.html", preview, _by_interest(issues))


def markdown_page(preview: Preview, issues: Sequence[Replayed], largest: int = LARGEST_MARKDOWN) -> str:
    """The least interesting issues are left out until it fits. Make the preview with `without_mentions`."""
    listed = _by_interest(issues)
    while True:
        page = _render("page.md.j2", preview, listed, left_out=len(issues) - len(listed))
        size = len(page.encode())
        if size <= largest or not listed:
            return page
        listed = listed[: len(listed) * largest // size]


def without_mentions(config: Config) -> Config:
    """The team's own texts may call on people, which a real comment should and a page about it must not."""
    said, curation = config.comment, config.curation
    opening, closing = (each and quoting.rewritten(each) for each in (said.opening, said.closing))
    answers = tuple(
        replace(each, text=each.text and (quoting.rewritten(each.text) or "…")) for each in curation.answers
    )
    return replace(
        config,
        comment=replace(said, opening=opening, closing=closing),
        curation=replace(curation, answers=answers),
    )


def _by_interest(issues: Sequence[Replayed]) -> list[Replayed]:
    """By level, and the silent ones by how near they came."""

    def nearness(issue: Replayed) -> float:
        return 0 if issue.comment else max((match.confidence for match, _ in issue.candidates), default=0)

    return sorted(issues, key=lambda each: (list(wording.LEVELS).index(each.level), -nearness(each)))


def _render(template: str, preview: Preview, listed: Sequence[Replayed], **values: object) -> str:
    sections = {level: [each for each in listed if each.level == level] for level in wording.LEVELS}
    page = _environment().get_template(template).render(preview=preview, sections=sections, **values)
    return without_invisible(page)


def _as_html(comment: str) -> Markup:
    """As GitHub would show it. Its tags are the comment's own, since users' text in it is escaped."""
    return Markup(_CLEANER.clean(_reader().render(wording.visible(comment))))


def _with_code(title: str) -> Markup:
    """As on GitHub, backticks are a title's only markup."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(title))))


def _as_quote(comment: str) -> str:
    """Without backlinks, for the page may be pasted into an issue."""
    traceless = _TRACKED_LINK.sub(lambda found: quoting.without_backlink(found[0]), wording.visible(comment))
    return "\n".join(f"> {line}".rstrip() for line in traceless.split("\n"))


@cache
def _reader() -> MarkdownIt:
    return MarkdownIt("commonmark", {"breaks": True}).enable("table")


@cache
def _environment() -> Environment:
    environment = templates_of(
        "issuekb.replay",
        address=lambda thread: web_address(thread.url, thread.ref),
        as_html=_as_html,
        as_quote=_as_quote,
        with_code=_with_code,
    )
    environment.globals.update(wording=wording)
    return environment
