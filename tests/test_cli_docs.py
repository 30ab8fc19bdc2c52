import runpy
from pathlib import Path

from issuekb.cli.main import COMMANDS

ROOT = Path(__file__).parents[1]


def test_the_page_is_what_the_commands_say():
    page = runpy.run_path(ROOT / "scripts" / "cli_docs.py")["page"]()

    assert all(f"Usage: issuekb {name} " in page for name in COMMANDS)
    assert (ROOT / "docs" / "cli.md").read_text(encoding="utf-8") == page, "Run python scripts/cli_docs.py"
