"""Tells whether a checkout already publishes a GitHub Pages site. A repository can have only one."""

import re
import subprocess
from pathlib import Path

_DEPLOYS = re.compile(
    r"""
    actions/deploy-pages | github-pages   # GitHub's action and environment, and others' actions
    | gh-pages | ghp-import               # whatever pushes to the usual branch
    | gh-deploy | mike\ deploy            # MkDocs
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SITE_FILES = ("CNAME", "_config.yml", ".nojekyll")
_SITE_FOLDERS = (".", "docs")  # the two that Pages can serve from a branch


def other_pages_deployment(root: Path, ours: Path) -> str | None:
    """The workflow, file or branch that shows one. The repository's settings cannot be seen from here."""
    for path in sorted(ours.parent.glob("*.y*ml")):
        if path != ours and path.is_file():
            lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
            if any(_DEPLOYS.search(line) for line in lines if not line.lstrip().startswith("#")):
                return path.relative_to(root).as_posix()
    files = (Path(folder, name) for folder in _SITE_FOLDERS for name in _SITE_FILES)
    if found := next((each for each in files if (root / each).exists()), None):
        return found.as_posix()
    return "the branch gh-pages" if _has_pages_branch(root) else None


def _has_pages_branch(root: Path) -> bool:
    command = ["git", "for-each-ref", "refs/heads/gh-pages", "refs/remotes/*/gh-pages"]
    try:
        return bool(subprocess.run(command, cwd=root, capture_output=True, check=False).stdout)
    except OSError:
        return False
