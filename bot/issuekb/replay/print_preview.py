"""A preview in the terminal."""

import re
from collections.abc import Sequence

from rich.text import Text

from issuekb.matching.matches import Level
from issuekb.reading.markdown import standing
from issuekb.render.terminal.screen import Terminal, link, said
from issuekb.replay import wording
from issuekb.replay.records import Preview, Replayed

_STYLES: dict[Level, str] = {"answer": "bold green", "links": "bold blue", "silence": "dim"}


def print_preview(terminal: Terminal, preview: Preview, issues: Sequence[Replayed]) -> None:
    """The tally comes last, where the eye is when the output ends."""
    for each in issues:
        _print_issue(terminal, each)
        terminal.line()
    terminal.line(Text(wording.tally(preview), "bold"))
    terminal.line(wording.setting(preview))


def _print_issue(terminal: Terminal, issue: Replayed) -> None:
    report = issue.report
    terminal.line(
        link(f"#{report.number}", report.url, "bold"),
        Text(f"  {issue.level}  ", _STYLES[issue.level]),
        said(wording.title(report), "bold"),
        Text(f"  {report.created_at[:10]}", "dim"),
    )
    for match, thread in issue.candidates:
        terminal.line(
            Text(f"{wording.confidence(match)}  ", "bold" if wording.is_shown(issue, match) else "dim"),
            link(f"#{thread.number}", thread.url, "cyan"),
            " ",
            said(wording.title(thread)),
            Text(f"  ({', '.join(wording.remarks(issue, match, thread))})", "dim"),
            indent=2,
        )
    for note in wording.notes(issue):
        terminal.line(Text(note, "yellow"), indent=2)
    if issue.comment:
        terminal.line()
        # A terminal shows no HTML, and each tag would leave an empty line.
        terminal.quote(re.sub(r"\n{3,}", "\n\n", standing(wording.visible(issue.comment))), indent=4)
