"""`issuekb import`."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from issuekb import limits
from issuekb.cli.context import Context, RepositoryType, counted, note, progress_bars, warn
from issuekb.config.changelogs import Changelogs, changelog_path
from issuekb.decoding import STDIN, read_text
from issuekb.failure import IssuekbError
from issuekb.threads import ChangelogFile, storable

if TYPE_CHECKING:
    from issuekb.dumps.importing import Imported
    from issuekb.store.source import Repository

_INPUT = click.Path(path_type=Path, allow_dash=True, readable=False)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, type=_INPUT)
@click.option(
    "--changelog",
    "changelogs",
    type=_INPUT,
    multiple=True,
    help="A changelog, in place of those that the repository has. Repeat it for several, the main one first.",
)
@click.option(
    "--docs",
    metavar="FOLDER",
    type=click.Path(path_type=Path, readable=False),
    help="A checkout or its docs folder. Its upgrade guides replace those that the repository has.",
)
@click.option(
    "-R",
    "--repo",
    type=RepositoryType(),
    help="The repository of the changelog and guides, and where FILE names none.",
)
@click.option(
    "--private/--public",
    default=None,
    help="What the repositories in FILE are. With --repo and no FILE, change it for a stored one.",
)
@click.pass_obj
def command(
    context: Context,
    files: tuple[Path, ...],
    changelogs: tuple[Path, ...],
    docs: Path | None,
    repo: str | None,
    private: bool | None,
) -> None:
    """Load issues from files, then index them.

    A FILE is an issuekb export, the output of `gh issue list --json`, REST pages of issues, comments or
    search results, or a github-to-sqlite database. JSON may be gzipped, and - is standard input. Pull
    requests are skipped. If any file is malformed, nothing is stored. A repository counts as private unless
    the dump, --public or a sync says that it is not.

    \b
    Examples:
      issuekb import threads.jsonl.gz
      fields=number,title,body,url,state,createdAt,updatedAt,comments,author,labels,closedAt,stateReason
      fields=$fields,milestone,reactionGroups,closedByPullRequestsReferences
      gh issue list -s all -L 5000 --json $fields >gh.json
      issuekb import --public gh.json
      gh api --paginate repos/owner/repo/issues/comments | issuekb import issues.json -
      issuekb import --changelog CHANGELOG.md --changelog CHANGELOG-v3.md --repo owner/repo
      issuekb import --docs website/docs --repo owner/repo
    """
    if not (files or changelogs or docs or (repo and private is not None)):
        raise click.UsageError(
            "Give a FILE to import, --changelog, --docs, or --repo with --public or --private."
        )
    if [*files, *changelogs].count(STDIN) > 1:
        raise click.UsageError("Standard input can be read only once.")

    from issuekb.dumps.files import read_dump
    from issuekb.dumps.guides import read_guides
    from issuekb.dumps.importing import import_entries
    from issuekb.index.encoders import load_encoder
    from issuekb.store.releases import ReleaseTables
    from issuekb.sync.maintainers import missing_maintainers
    from issuekb.sync.refresh import refresh

    # Whatever can fail without the database fails before it is touched.
    config = context.config
    for path in files:
        if path != STDIN and (not path.exists() or path.is_dir()):
            raise IssuekbError(f"There is no file at {path}. Check the path.")
    logs = _read_changelogs(changelogs, config.changelog)
    guides = read_guides(docs, config.guides) if docs else []
    load_encoder(config.model)

    with context.store(create=True) as store, progress_bars() as progress:
        with store.atomic():
            imported = import_entries(
                store, chain.from_iterable(read_dump(path, repo) for path in files), progress
            )
            if logs or guides:
                only = imported.repositories[0] if len(imported.repositories) == 1 else None
                repo = repo or only or context.default_repository(store)
                if repo is None:
                    whose = "changelog this is" if logs else "docs these are"
                    raise click.UsageError(f"Say whose {whose} with --repo OWNER/REPO.")
                is_new = store.repository(repo) is None
                if logs:
                    ReleaseTables(store).save_changelogs(repo, logs)
                if guides:
                    ReleaseTables(store).save_guides(repo, guides)
                if is_new:
                    store.mark_privacy_unknown(repo)
            if repo and not files and private is not None:
                store.save_repository(store.require_repository(repo).name, private=private)
                note(f"{repo} now counts as {'private' if private else 'public'}.")
            for each in map(store.require_repository, imported.repositories):
                # A file can hold several repositories, so --public does not open a private one.
                if private or (private is False and not each.privacy_known):
                    store.save_repository(each.name, private=private)
            if not store.repositories():
                raise IssuekbError("The input holds no issues. Check the command that made it.")
        if files:
            _summarise(imported)
        for each in map(store.require_repository, imported.repositories):
            _note_privacy(each, private)
            if message := missing_maintainers(store, config.curation, each.name):
                note(message)
        if guides:
            note(f"Stored {counted(len(guides), 'upgrade guide')} of {repo}.")
        if repo and logs:
            note(f"Stored the changelog{'s' if logs[1:] else ''} of {repo}.")
            if not store.numbers(repo):
                note(f"The database has no issues of {repo}, so only its release notes can answer.")
        refreshed = refresh(store, config, progress)
    note(f"Indexed {counted(refreshed.threads, 'issue')}; encoded {refreshed.encoded:,}.")


def _read_changelogs(paths: tuple[Path, ...], setting: Changelogs) -> list[ChangelogFile]:
    """Each with the path that links to it will use. The main one may be a copy under any name."""
    files = [
        ChangelogFile(
            changelog_path(setting, path.name) or (storable(path.name) if index else None),
            storable(read_text(path, limits.CHANGELOG_CHARACTERS)),
        )
        for index, path in enumerate(dict.fromkeys(paths))
    ]
    if sum(len(each.text) for each in files) > limits.CHANGELOG_CHARACTERS:
        raise IssuekbError(
            f"Together the changelogs are over the limit of {limits.CHANGELOG_CHARACTERS:,} characters. "
            "Leave out the oldest."
        )
    return files


def _summarise(imported: "Imported") -> None:
    note(
        f"Read {counted(imported.issues, 'issue')} and {counted(imported.comments, 'comment')}; "
        f"{counted(imported.changed, 'issue')} new or changed."
    )
    if imported.pull_requests:
        note(f"Skipped {counted(imported.pull_requests, 'pull request')}.")
    if imported.older:
        note(f"Kept the stored copy of {counted(imported.older, 'issue')}, which is newer.")
    for each in imported.shortened:
        post = f"comment {each.comment_id}" if each.comment_id else "the body"
        warn(f"Cut {post} of {each.issue} to the limit of {limits.BODY_CHARACTERS:,} characters.")
    if imported.stray_comments:
        warn(f"Skipped {counted(imported.stray_comments, 'comment')} whose issue is missing. Import it too.")


def _note_privacy(repository: "Repository", said_private: bool | None) -> None:
    if not repository.privacy_known:
        note(f"{repository.why_private}, so it is treated as private.")
    elif repository.private and said_private is False:
        name = repository.name
        warn(f"{name} stays private. If it is not, run `issuekb import --public --repo {name}`.")
