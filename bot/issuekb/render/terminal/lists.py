"""Lists of issues and groups in the terminal. An issue of the `home` repository goes by its number alone."""

from collections.abc import Sequence

from rich.text import Text

from issuekb.problems.growth import GroupCounts
from issuekb.render.terminal.screen import Terminal, link, said
from issuekb.threads import Ref, Thread


def print_groups(terminal: Terminal, groups: Sequence[GroupCounts], home: str, days: int) -> None:
    names = [Ref(each.group.repository, each.group.canonical).short(home) for each in groups]
    width = max(len("ORIGINAL"), *map(len, names))
    recent = f"LAST {days} DAYS"
    terminal.row(Text(f"REPORTS  OPEN  {recent}  {'ORIGINAL':<{width}}  PROBLEM", "dim"))
    for name, each in zip(names, groups, strict=True):
        counts = f"{len(each.group.issues):>7}  {each.open:>4}  {each.recent:>{len(recent)}}  "
        padding = " " * (width - len(name) + 2)
        terminal.row(counts, link(name, each.url, "cyan"), padding, said(each.group.label))


def print_heading(terminal: Terminal, thread: Thread, home: str) -> None:
    terminal.line(issue_name(thread, home), " ", said(thread.title, "bold"))


def issue_name(thread: Thread, home: str) -> Text:
    return link(thread.ref.short(home), thread.url, "bold cyan")
