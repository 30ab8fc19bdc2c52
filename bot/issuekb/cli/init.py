"""`issuekb init`."""

import json
import re
from pathlib import Path

import click

from issuekb import bundled
from issuekb.cli.context import note, warn
from issuekb.config.checkout import CONFIG_PATH, git_root, repository_name
from issuekb.failure import IssuekbError
from issuekb.threads import REPOSITORY

_PLACEHOLDER = "YOUR_ORG/issuekb@COMMIT"
_ACTION_REF = re.compile(rf"(?!\.){REPOSITORY}(?:/[\w.-]+)*@\w[\w./+-]*|\./[\w./-]*", re.A)


@click.command("init")
@click.argument("folder", required=False, type=click.Path(path_type=Path, exists=True, file_okay=False))
@click.option(
    "--action-ref",
    metavar="OWNER/REPO@REF",
    help="Where the workflows find the action.  [default: the GitHub commit that issuekb was installed from]",
)
@click.option("--faq/--no-faq", default=True, help="Whether to publish the FAQ to GitHub Pages.")
@click.option(
    "--digest/--no-digest", default=True, help="Whether to preview each week's issues in a job summary."
)
@click.option("--force", is_flag=True, help="Replace workflows that differ. A config is never replaced.")
def command(folder: Path | None, action_ref: str | None, faq: bool, digest: bool, force: bool) -> None:
    """Write the workflows and a config into a repository.

    FOLDER is by default the root of the current git checkout. In the examples, COMMIT stands for the full
    hash of a commit of your copy of issuekb. A public repository cannot use an action from a private one.

    \b
    Examples:
      issuekb init --action-ref my-org/issuekb@COMMIT
      issuekb init ../terraform-provider-widgets --action-ref my-org/issuekb@COMMIT --no-faq
    """
    if action_ref is not None and not _ACTION_REF.fullmatch(action_ref):
        raise click.BadParameter("Write it as OWNER/REPO@REF, or ./PATH.", param_hint="--action-ref")
    root = folder or git_root() or Path.cwd()
    action = action_ref or _installed_from() or _PLACEHOLDER
    wanted = {"issuekb-faq.yml": faq, "issuekb-digest.yml": digest}
    workflows = {
        root / ".github/workflows" / template.name: _workflow(template, action)
        for template in sorted(bundled.WORKFLOWS.glob("*.yml"))
        if wanted.get(template.name, True)
    }
    written = [_write(path, text, force) for path, text in workflows.items()]
    # A new file would hide one at the root.
    if config := next(
        (path for path in (root / CONFIG_PATH, root / CONFIG_PATH.name) if path.exists()), None
    ):
        note(f"Kept {_shown(config)}.")
    else:
        _write(root / CONFIG_PATH, (bundled.WORKFLOWS / CONFIG_PATH.name).read_text(encoding="utf-8"), False)
    if not any(written):
        return
    if action == _PLACEHOLDER:
        warn(f"{_PLACEHOLDER} is a placeholder. Run this again with --force --action-ref OWNER/REPO@REF.")
    elif not re.fullmatch(r"\./.*|.*@[0-9a-f]{40}", action):
        note(f"{action} does not name a full commit hash, which an organisation's policy may require.")
    note("\nNext, push these files to the default branch and run the refresh workflow from the Actions tab.")
    note(
        "The bot starts as a dry run: its comments appear only in each run's job summary. "
        "To go live, set `dry-run: false` in .github/workflows/issuekb-answer.yml."
    )
    if digest:
        note("Each Monday, the digest workflow's job summary shows what the week's issues would have got.")
    if faq:
        note("For the FAQ, set Settings > Pages > Source to GitHub Actions. It replaces any site there.")


def _installed_from() -> str | None:
    """pip records the repository and the commit of an install from git."""
    from importlib.metadata import distribution

    origin = json.loads(distribution("issuekb").read_text("direct_url.json") or "{}")
    commit, url = origin.get("vcs_info", {}).get("commit_id"), origin.get("url", "")
    name = repository_name(url) if re.match(r"\w+://(?:[^/@]*@)?github\.com/", url) else None
    return f"{name}@{commit}" if name and commit else None


def _workflow(template: Path, action: str) -> str:
    text = template.read_text(encoding="utf-8").replace(_PLACEHOLDER, action)
    # An action kept in the repository itself must be checked out too.
    return re.sub(r" +sparse-checkout: .*\n", "", text) if action.startswith("./") else text


def _write(path: Path, text: str, force: bool) -> bool:
    if path.is_symlink():
        raise IssuekbError(f"{_shown(path)} is a link. Remove it, so that nothing elsewhere is overwritten.")
    if path.exists():
        if path.read_text(encoding="utf-8-sig", errors="replace") == text:
            note(f"{_shown(path)} is up to date.")
            return False
        if not force:
            note(f"Kept {_shown(path)}, which differs. --force replaces it.")
            return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    note(f"Wrote {_shown(path)}.")
    return True


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
