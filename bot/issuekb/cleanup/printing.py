"""The clean-up list in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from issuekb.cleanup.records import Closable
from issuekb.render.terminal.lists import issue_name, print_heading
from issuekb.render.terminal.screen import Terminal, link, said, state


def print_closables(terminal: Terminal, closables: Sequence[Closable], home: str) -> None:
    for each in closables:
        print_heading(terminal, each.thread, home)
        claim = Text(each.claim, "yellow" if each.fix and not each.fix.certain else "green")
        reported = f"; reported on {each.fix.reported}" if each.fix and each.fix.reported else ""
        terminal.line(claim, said(reported), indent=2)
        if original := each.original:
            named = (issue_name(original, home), " (", state(original), ") ", said(original.title))
            terminal.line("Original: ", *named, indent=2)
        for sign in each.signs:
            terminal.line(link(sign.says, sign.url), indent=2)
            if sign.quote:
                terminal.line(Text("> ", "dim"), said(sign.quote), indent=4)
        terminal.address(each.thread.url, indent=2)
        terminal.line()
