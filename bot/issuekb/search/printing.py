"""Search results in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from issuekb.release_notes.records import ReleaseLine
from issuekb.render import phrases
from issuekb.render.terminal.answer import print_answer
from issuekb.render.terminal.lists import issue_name
from issuekb.render.terminal.screen import Terminal, link, said, state
from issuekb.search.results import Result
from issuekb.search.snippets import WORD

_MOST_NAMED = 8


def print_results(terminal: Terminal, results: Sequence[Result], home: str) -> None:
    for result in results:
        thread, snippet = result.thread, result.snippet
        title = _highlighted(said(thread.title, "bold"), snippet.matched)
        terminal.line(issue_name(thread, home), " ", title)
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


def print_release_lines(terminal: Terminal, lines: Sequence[ReleaseLine]) -> None:
    for line in lines:
        source = said(f"· {line.repository} {phrases.LINE_SOURCES[line.source]}", "dim")
        terminal.line(link(phrases.claim(line).replace("`", ""), line.url, "bold green"), " ", source)
        terminal.quote(line.text or "", indent=2)
        terminal.address(line.url, indent=2)
        terminal.line()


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
