"""Renders the FAQ as one Markdown page, for a project's own docs."""

from pathlib import Path

from issuekb.faq.entries import Faq
from issuekb.faq.folder import write_files
from issuekb.faq.templating import render

NAME = "known-issues.md"


def write_markdown_page(faq: Faq, folder: Path) -> Path:
    write_files(folder, {NAME: render(f"{NAME}.j2", faq=faq)})
    return folder / NAME
