"""The bot's comment. Its wording is in templates/."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from jinja2 import Template

from issuekb.config import CommentSettings
from issuekb.matching.matches import Level, Match
from issuekb.problems.fixes.records import UpgradeAdvice
from issuekb.problems.fixes.upgrade import offered
from issuekb.problems.records import Answer, Status
from issuekb.reading.secrets import mask_secrets
from issuekb.release_notes.records import ReleaseLine
from issuekb.render import quoting
from issuekb.render.templates import templates_of
from issuekb.threads import CLOSING_MARKER, MARKER, REPOSITORY, Ref, Thread

_LONGEST_LINE = 140
_LONGEST_QUOTE = 3000
_SUGGESTED = re.compile(rf"<!-- issuekb:suggested((?: {REPOSITORY}#[0-9]{{1,9}})+) -->")


@dataclass(frozen=True)
class Citation:
    """A match, with the thread that it names and what is known of its problem."""

    match: Match
    thread: Thread
    answer: Answer
    see_instead: Ref | None = None
    status: Status | None = None
    """Of the problem, where the thread is its home."""


def render_comment(
    report: Thread,
    citations: Sequence[Citation],
    level: Level,
    advice: UpgradeAdvice | None,
    settings: CommentSettings,
    record: str = "",
    lines: Sequence[ReleaseLine] = (),
) -> str:
    """An answer, and the advice, are about the first citation. `record` is a further hidden line."""
    if not citations:
        body = _template().render(lead=None, level=level, lines=lines, settings=settings)
        return f"{MARKER}\n<!-- issuekb:suggested -->\n{record}{body.strip()}\n"
    lead = citations[0]

    def link(url: str, home: Ref) -> str:
        # A backlink helps the repository's own maintainers. Elsewhere it would be noise.
        here = home == Ref(report.repository, home.number)
        return url if here else quoting.without_backlink(url)

    def address(ref: Ref) -> str:
        server = "/".join(lead.thread.url.split("/")[:3])
        return f"{server}/{ref.repository}/issues/{ref.number}"

    suggested = dict.fromkeys(ref for each in citations for ref in (each.match.ref, each.see_instead) if ref)
    reason = lead.match.reason
    body = _template().render(
        lead=lead,
        others=citations[1:],
        reason=replace(reason, error=None) if settings.links_only else reason,
        level=level,
        is_closing=record.startswith(CLOSING_MARKER),
        lines=lines,
        answer=lead.answer,
        advice=advice,
        offered=offered(lead.answer, advice),
        is_home=lambda ref: ref == Ref(report.repository, ref.number),
        settings=settings,
        name=lambda ref: ref.short(report.repository),
        link=link,
        address=address,
    )
    return f"{MARKER}\n<!-- issuekb:suggested {' '.join(map(str, suggested))} -->\n{record}{body.strip()}\n"


def not_yet_said(
    lines: Sequence[ReleaseLine], advice: UpgradeAdvice | None, is_likely: bool
) -> list[ReleaseLine]:
    """Beside the fix of the same problem, a second release would only confuse."""
    if advice is None:
        return list(lines)
    return [
        each
        for each in lines
        if each.claim in ("removed", "changed") or not (is_likely or each.version == advice.fix.version)
    ]


def render_candidates(candidates: Sequence[tuple[Match, Thread]]) -> str:
    """For the maintainers' eyes: what the bot weighed and kept quiet about."""
    return "".join(
        f"- [#{thread.number} {quoting.label(_shortened(thread.title))}]({thread.url}): "
        f"{thread.state}, confidence {match.confidence:.2f}\n"
        for match, thread in candidates
    )


def suggested_issues(comment: str) -> tuple[Ref, ...]:
    """What one of our comments pointed to. Only its second line is read, which no quote can reach."""
    found = _SUGGESTED.fullmatch(comment.partition("\n")[2].partition("\n")[0].strip())
    return tuple(map(Ref.parse, found[1].split())) if found else ()


def _shortened(text: str) -> str:
    masked = mask_secrets(text)
    return masked if len(masked) <= _LONGEST_LINE else f"{masked[: _LONGEST_LINE - 1]}…"


def _quote(markdown: str | None) -> str:
    """Empty where there is nothing to quote, or too much: a cut could fall inside a command."""
    return quoting.quote(markdown) if markdown and len(markdown) <= _LONGEST_QUOTE else ""


@cache
def _template() -> Template:
    environment = templates_of(
        "issuekb.triage",
        label=lambda text: quoting.label(_shortened(text)),
        code=lambda text: quoting.code(_shortened(text)),
        quote=_quote,
    )
    return environment.get_template("comment.md.j2")
