"""A whole thread in the terminal, post by post."""

from collections.abc import Sequence

from rich.text import Text

from issuekb.problems.transcript import ShownPost
from issuekb.render.terminal.screen import Terminal, link, said


def print_thread(terminal: Terminal, posts: Sequence[ShownPost]) -> None:
    for position, post in enumerate(posts):
        name = f"Comment {position} of {len(posts) - 1}" if position else "Report"
        marks = f" ({', '.join(post.marks)})" if post.marks else ""
        terminal.line()
        terminal.line(
            link(name, post.url, "bold"), " ", said(f"by {post.author}{marks}, {post.created_at[:10]}")
        )
        if post.text:
            terminal.quote(post.text, indent=2)
        else:
            terminal.line(Text("No text.", "dim"), indent=2)
        terminal.address(post.url, indent=2)
