"""Writes docs/cli.md from the commands' help: `python scripts/cli_docs.py`."""

from pathlib import Path

import click

from issuekb.cli.main import main

PAGE = Path(__file__).parents[1] / "docs" / "cli.md"

_INTRODUCTION = """\
# Command line

<!-- Generated from the commands' help by scripts/cli_docs.py. -->

Results go to standard output, progress and notes to standard error. In a terminal, issue numbers are links.
In a pipe, or with `NO_COLOR` set, output is plain text. `--json` prints one object a line.
"""


def page() -> str:
    root = click.Context(main, info_name="issuekb", terminal_width=100, **main.context_settings)
    contexts = [root]
    for name in main.list_commands(root):
        if command := main.get_command(root, name):
            contexts.append(parent := click.Context(command, parent=root, info_name=name))
            for inner_name, inner in getattr(command, "commands", {}).items():
                contexts.append(click.Context(inner, parent=parent, info_name=inner_name))
    sections = (f"## `{each.command_path}`\n\n```text\n{each.get_help()}\n```\n" for each in contexts)
    return "\n".join([_INTRODUCTION, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
