"""`issuekb init`."""

import json
import re
from pathlib import Path

import click

from issuekb import bundled
from issuekb.cli.context import Context, note, warn
from issuekb.config.checkout import CONFIG_PATH, git_root, repository_name
from issuekb.config.pages import other_pages_deployment
from issuekb.failure import IssuekbError
from issuekb.threads import REPOSITORY

_PLACEHOLDER = "YOUR_ORG/issuekb@COMMIT"
_ACTION_REF = re.compile(rf"(?!\.){REPOSITORY}(?:/[\w.-]+)*@\w[\w./+-]*|\./[\w./-]*", re.A)
_DATABASE_SUFFIXES = ("", "-wal", "-shm", "-journal", ".lock")
_FAQ_STEP = """\
To publish the FAQ as a part of that site, add this step to the job that builds it, after the build and
before the upload. Replace _site with the folder that it uploads.

      - uses: {action}
        with:
          mode: faq
          faq-folder: _site/known-issues

If no workflow builds the site, commit what `issuekb faq --out FOLDER` writes.
"""


@click.command("init")
@click.argument("folder", required=False, type=click.Path(path_type=Path, exists=True, file_okay=False))
@click.option(
    "--action-ref",
    metavar="OWNER/REPO@REF",
    help="Where the workflows find the action.  [default: the GitHub commit that issuekb was installed from]",
)
@click.option("--faq", is_flag=True, help="Publish the FAQ to GitHub Pages, unless there is a site already.")
@click.option("--digest/--no-digest", default=True, help="Whether to write the weekly digest's workflow.")
@click.option("--force", is_flag=True, help="Replace workflows that differ. A config is never replaced.")
@click.pass_obj
def command(
    context: Context, folder: Path | None, action_ref: str | None, faq: bool, digest: bool, force: bool
) -> None:
    """Write the workflows and a config into a repository, and have git ignore the database.

    FOLDER is by default the root of the current git checkout. In the examples, COMMIT stands for the full
    hash of a commit of your copy of issuekb. A public repository cannot use an action from a private one.

    \b
    Examples:
      issuekb init --action-ref my-org/issuekb@COMMIT
      issuekb init ../terraform-provider-widgets --action-ref my-org/issuekb@COMMIT --faq
    """
    if action_ref is not None and not _ACTION_REF.fullmatch(action_ref):
        raise click.BadParameter("Write it as OWNER/REPO@REF, or ./PATH.", param_hint="--action-ref")
    root = folder or git_root() or Path.cwd()
    action = action_ref or _installed_from() or _PLACEHOLDER
    faq_workflow = root / ".github/workflows/issuekb-faq.yml"
    if faq and (other := other_pages_deployment(root, faq_workflow)):
        faq = False
        warn(f"The FAQ workflow was not written: it would replace the Pages site of {other}.")
        if faq_workflow.exists():
            warn(f"Delete {_shown(faq_workflow)}, which replaces that site each day.")
        note(_FAQ_STEP.format(action=action))
    wanted = {faq_workflow.name: faq, "issuekb-digest.yml": digest}
    written = []
    for template in sorted(bundled.WORKFLOWS.glob("*.yml")):
        path = faq_workflow.with_name(template.name)
        written.append(_fill_placeholder(path, action))
        if wanted.get(template.name, True) and (force or not written[-1]):
            written.append(_write(path, _naming(action, template.read_text(encoding="utf-8")), force))
    _ignore_database(root / ".gitignore", context.db.name)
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
        warn(f"{_PLACEHOLDER} is a placeholder. Run this again with --action-ref OWNER/REPO@REF.")
    elif not re.fullmatch(r"\./.*|.*@[0-9a-f]{40}", action):
        note(f"{action} does not name a full commit hash, which an organisation's policy may require.")
    note("\nNext, push these files to the default branch and run the refresh workflow from the Actions tab.")
    note(
        "The bot starts as a dry run: its comments appear only in each run's job summary. "
        "To go live, set `dry-run: false` in .github/workflows/issuekb-answer.yml."
    )
    if digest:
        note("Each Monday, the digest workflow's job summary names the problems that need an answer.")
    if faq:
        note("For the FAQ, set Settings > Pages > Source to GitHub Actions. It replaces any site there.")


def _installed_from() -> str | None:
    """pip records the repository and the commit of an install from git."""
    from importlib.metadata import distribution

    origin = json.loads(distribution("issuekb").read_text("direct_url.json") or "{}")
    commit, url = origin.get("vcs_info", {}).get("commit_id"), origin.get("url", "")
    name = repository_name(url) if re.match(r"\w+://(?:[^/@]*@)?github\.com/", url) else None
    return f"{name}@{commit}" if name and commit else None


def _naming(action: str, workflow: str) -> str:
    text = workflow.replace(_PLACEHOLDER, action)
    # An action kept in the repository itself must be checked out too.
    return re.sub(r" +sparse-checkout: .*\n", "", text) if action.startswith("./") else text


def _fill_placeholder(path: Path, action: str) -> bool:
    """Keeps whatever else the user has changed."""
    text = _read(path)
    return action != _PLACEHOLDER and _PLACEHOLDER in text and _write(path, _naming(action, text), True)


def _ignore_database(path: Path, name: str) -> None:
    pattern = re.sub(r"[][*?\\#! ]", r"\\\g<0>", name)
    listed = _read(path).splitlines()
    missing = [pattern + suffix for suffix in _DATABASE_SUFFIXES if pattern + suffix not in listed]
    if missing:
        _refuse_link(path)
        with path.open("a", encoding="utf-8", newline="\n") as file:
            file.write("\n" * bool(listed) + "\n".join(["# issuekb's database", *missing, ""]))
        note(f"Added {name} to {_shown(path)}.")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""


def _refuse_link(path: Path) -> None:
    if path.is_symlink():
        raise IssuekbError(f"{_shown(path)} is a link. Remove it, so that nothing elsewhere is overwritten.")


def _write(path: Path, text: str, force: bool) -> bool:
    _refuse_link(path)
    if path.exists():
        if _read(path) == text:
            note(f"{_shown(path)} is up to date.")
            return False
        if not force:
            note(f"Kept {_shown(path)}, which differs. --force replaces it.")
            if "types: [opened]" in _read(path):
                note(
                    "Add `closed` to its `types`, and a report that is closed as a duplicate gets the answer."
                )
            return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    note(f"Wrote {_shown(path)}.")
    return True


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
