"""`issuekb forget`."""

import click

from issuekb.cli.context import Context, RepositoryType, counted, note
from issuekb.failure import IssuekbError


@click.command("forget")
@click.argument("repositories", metavar="[OWNER/REPO]...", nargs=-1, type=RepositoryType())
@click.pass_obj
def command(context: Context, repositories: tuple[str, ...]) -> None:
    """Remove repositories from the database, with all their text.

    Nothing changes on GitHub. A repository that is gone there cannot be crawled again, so export it first
    if you may want it back. If one of the names is not stored, nothing is removed. With no name, it only
    wipes the text that an unfinished run left in the files.

    \b
    Examples:
      issuekb forget owner/deleted-repo
      issuekb export --repo owner/repo --out kept.jsonl.gz && issuekb forget owner/repo
    """
    with context.store(write=True, indexed=False) as store:
        sizes = {}
        for name in repositories:
            if (stored := store.repository(name)) is None:
                held = ", ".join(each.name for each in store.repositories()) or "nothing"
                raise IssuekbError(f"{name} is not in the database, which holds {held}. Check the name.")
            sizes[stored.name] = store.counts(stored.name)
        store.forget(sizes)
    if not sizes:
        note("No repository was named. Nothing is left of those that were forgotten earlier.")
    for name, (issues, comments) in sizes.items():
        note(f"Forgot {name}: {counted(issues, 'issue')} and {counted(comments, 'comment')}.")
