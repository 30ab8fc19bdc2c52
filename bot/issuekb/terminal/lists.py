"""Lists in the terminal: search results, groups and the clean-up list.

An issue of the `home` repository goes by its number alone.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from issuekb.search.results import Result
from issuekb.search.snippets import WORD
from issuekb.terminal.answer import print_answer
from issuekb.terminal.screen import Terminal, link, said, state
from issuekb.threads import Ref, Thread

if TYPE_CHECKING:
    from issuekb.matching.growth import Tally
    from issuekb.service.cleanup import Closable

_MOST_NAMED = 8


def print_results(terminal: Terminal, results: Sequence[Result], home: str) -> None:
    for result in results:
        thread, snippet = result.thread, result.snippet
        title = _highlighted(said(thread.title, "bold"), snippet.matched)
        terminal.line(_name(thread, home), " ", title)
        why = said(f"· {thread.created_at[:10]} · {_why(result)}", "dim")
        terminal.line(
            Text("weak match · " if result.weak else "", "yellow"), state(thread), " ", why, indent=2
        )
        if snippet.text:
            terminal.line(Text("> ", "dim"), _highlighted(said(snippet.text), snippet.matched), indent=2)
        if others := [f"#{each}" for each in result.group.issues if each != thread.number]:
            terminal.line(Text(f"Also reported in {_some(others)}", "dim"), indent=2)
        terminal.address(thread.url, indent=2)
        # Advice for what may be another problem would mislead.
        if not result.weak:
            print_answer(terminal, result.answer, brief=True)
        terminal.line()


def print_groups(terminal: Terminal, tallies: Sequence["Tally"], home: str, days: int) -> None:
    names = [Ref(each.group.repository, each.group.canonical).short(home) for each in tallies]
    width = max(len("ORIGINAL"), *map(len, names))
    recent = f"LAST {days} DAYS"
    terminal.row(Text(f"REPORTS  OPEN  {recent}  {'ORIGINAL':<{width}}  PROBLEM", "dim"))
    for name, each in zip(names, tallies, strict=True):
        counts = f"{len(each.group.issues):>7}  {each.open:>4}  {each.recent:>{len(recent)}}  "
        padding = " " * (width - len(name) + 2)
        terminal.row(counts, link(name, each.url, "cyan"), padding, said(each.group.label))


def print_closables(terminal: Terminal, closables: Sequence["Closable"], home: str) -> None:
    for each in closables:
        print_heading(terminal, each.thread, home)
        claim = Text(each.claim, "yellow" if each.fix and not each.fix.certain else "green")
        reported = f"; reported on {each.fix.reported}" if each.fix and each.fix.reported else ""
        terminal.line(claim, said(reported), indent=2)
        if original := each.original:
            named = (_name(original, home), " (", state(original), ") ", said(original.title))
            terminal.line("Original: ", *named, indent=2)
        for sign in each.signs:
            terminal.line(link(sign.says, sign.url), indent=2)
            if sign.quote:
                terminal.line(Text("> ", "dim"), said(sign.quote), indent=4)
        terminal.address(each.thread.url, indent=2)
        terminal.line()


def print_heading(terminal: Terminal, thread: Thread, home: str) -> None:
    terminal.line(_name(thread, home), " ", said(thread.title, "bold"))


def _name(thread: Thread, home: str) -> Text:
    return link(thread.ref.short(home), thread.url, "bold cyan")


def _why(result: Result) -> str:
    reason = result.reason
    if reason.error:
        return "the same error"
    if shared := [*reason.resources, *reason.attributes, *reason.words]:
        return f"mentions {_some(list(dict.fromkeys(shared)))}"
    return "the issue you named" if result.score == 1 else "similar in meaning"


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def _highlighted(text: Text, matched: frozenset[str]) -> Text:
    for word in WORD.finditer(text.plain):
        if word[0] in matched:
            text.stylize("bold yellow", *word.span())
    return text
