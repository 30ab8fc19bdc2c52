"""`issuekb curate`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from issuekb import naming
from issuekb.cli.context import Context, RepositoryType, counted, json_option, note, print_json, warn
from issuekb.config import Config, Curation
from issuekb.render.plain import plain
from issuekb.threads import Ref

if TYPE_CHECKING:
    from issuekb.store.source import Store

_repo_option = click.option(
    "-R", "--repo", type=RepositoryType(), help="The repository that a bare number refers to."
)
_remove_option = click.option("--remove", is_flag=True, help="Take this decision out of the config again.")


@click.group("curate")
def command() -> None:
    """Correct answers and groups, without prompts.

    Each decision is checked against the database and saved in the config, which is made if there is none.
    It replaces its opposite. A COMMENT is its URL or ISSUE#issuecomment-ID; an ISSUE in its place means the
    workaround in the issue's own text.

    \b
    Examples:
      issuekb curate pin 212#issuecomment-1000456
      issuekb curate merge 212 245
      issuekb curate answer 260 'Upgrade to 4.1.1.' --trigger 'unexpected EOF'
      issuekb curate check
    """


@command.command("pin")
@click.argument("comment")
@_remove_option
@_repo_option
@click.pass_obj
def pin(context: Context, comment: str, remove: bool, repo: str | None) -> None:
    """Make a comment the answer to its problem.

    A pin vouches for the comment, so the bot may quote an outsider's words, unless they were edited.

    \b
    Examples:
      issuekb curate pin https://github.com/owner/repo/issues/212#issuecomment-1000456
    """
    _apply(
        context,
        remove,
        lambda store, config: Curation(pin=(naming.named_post(store, config, comment, repo),)),
    )


@command.command("hide")
@click.argument("comment")
@_remove_option
@_repo_option
@click.pass_obj
def hide(context: Context, comment: str, remove: bool, repo: str | None) -> None:
    """Never offer a comment.

    \b
    Examples:
      issuekb curate hide 230#issuecomment-1000789
    """
    _apply(
        context,
        remove,
        lambda store, config: Curation(hide=(naming.named_post(store, config, comment, repo),)),
    )


@command.command("hide-line")
@click.argument("words")
@_remove_option
@click.pass_obj
def hide_line(context: Context, words: str, remove: bool) -> None:
    """Never show a line of a changelog or an upgrade guide.

    WORDS are copied from it, and must be enough to tell it from the others. For a guide's line, they may
    start with its heading.

    \b
    Examples:
      issuekb curate hide-line 'send visibility_timeout on create'
    """
    from issuekb.release_notes.history import check_hiding

    def decision(store: "Store", config: Config) -> Curation:
        if not remove:
            check_hiding(store, words)
        return Curation(ignore_lines=(words,))

    _apply(context, remove, decision)


@command.command("merge")
@click.argument("issues", nargs=-1, required=True)
@_remove_option
@_repo_option
@click.pass_obj
def merge(context: Context, issues: tuple[str, ...], remove: bool, repo: str | None) -> None:
    """Put issues in one group.

    \b
    Examples:
      issuekb curate merge 212 245 301
    """
    _apply(context, remove, lambda store, config: Curation(merge=(_issues(store, config, issues, repo),)))


@command.command("split")
@click.argument("issues", nargs=-1, required=True)
@click.option("--related", is_flag=True, help="One is still worth a link from another.")
@_remove_option
@_repo_option
@click.pass_obj
def split(context: Context, issues: tuple[str, ...], related: bool, remove: bool, repo: str | None) -> None:
    """Keep issues in different groups.

    \b
    Examples:
      issuekb curate split 212 251
    """

    def decision(store: "Store", config: Config) -> Curation:
        lists = (_issues(store, config, issues, repo),)
        return Curation(related=lists) if related else Curation(split=lists)

    _apply(context, remove, decision)


@command.command("answer")
@click.argument("issue")
@click.argument("text", required=False)
@click.option(
    "-F",
    "--file",
    type=click.Path(path_type=Path, dir_okay=False, allow_dash=True),
    help="Read the text from this file, or from standard input for `-`.",
)
@click.option(
    "--trigger",
    "triggers",
    multiple=True,
    metavar="PHRASE",
    help="A report with this error or phrase gets the answer, whatever the confidence. Repeat it for more.",
)
@click.option("--resource", metavar="NAME", help="The triggers count only in a report that names it.")
@click.option("--no-triggers", is_flag=True, help="Drop the triggers and the resource that it had.")
@_remove_option
@_repo_option
@click.pass_obj
def answer(
    context: Context,
    issue: str,
    text: str | None,
    file: Path | None,
    triggers: tuple[str, ...],
    resource: str | None,
    no_triggers: bool,
    remove: bool,
    repo: str | None,
) -> None:
    """Write the official answer to an issue's problem.

    TEXT is Markdown. If the issue has an answer already, whatever you do not give stays as it is. A trigger
    needs no text: it then leads to the problem's pinned comment or its fix.

    \b
    Examples:
      issuekb curate answer 260 'Set `retry_limit = 5` in the provider block.'
      issuekb curate answer 260 --trigger 'unexpected EOF' --resource widgets_bucket
      issuekb curate answer 260 --file answer.md
    """
    from issuekb import limits
    from issuekb.config import OfficialAnswer
    from issuekb.curation.saving import amended_answer
    from issuekb.decoding import read_text

    if file and text is not None:
        raise click.UsageError("Give the answer as TEXT or with --file, not both.")
    written = read_text(file, limits.BODY_CHARACTERS, strict=True) if file else text

    def decision(store: "Store", config: Config) -> Curation:
        ref = naming.named_issue(store, config, issue, repo)
        if remove:
            return Curation(answers=(OfficialAnswer(ref, ""),))
        amended = amended_answer(config.curation, ref, written, triggers, resource, afresh=no_triggers)
        return Curation(answers=(amended,))

    _apply(context, remove, decision)


@command.command("check")
@json_option
@click.pass_obj
def check(context: Context, as_json: bool) -> None:
    """Check the config's curation against the database.

    It lists each entry that does nothing, or not what it seems to, and then exits with 1.

    \b
    Examples:
      issuekb curate check
    """
    from issuekb.config import load_config
    from issuekb.config.settings import entries
    from issuekb.curation.faults import all_faults

    config = load_config(context.config_path)
    with context.store() as store, store.atomic():
        found = all_faults(store, config)
    for fault in found:
        if as_json:
            print_json({"fault": fault})
        else:
            click.echo(plain(fault))
    size = sum(1 for _ in entries(config.curation))
    if found:
        note(f"{counted(len(found), 'fault')} in {counted(size, 'decision')}.")
        raise click.exceptions.Exit(1)
    note(f"No faults in {counted(size, 'decision')}." if size else "There is no curation to check.")


def _apply(context: Context, remove: bool, decision: Callable[["Store", Config], Curation]) -> None:
    from issuekb.config.file import ConfigFile
    from issuekb.curation.effects import changes, surprises
    from issuekb.curation.saving import save, withdraw
    from issuekb.failure import IssuekbError

    file = ConfigFile(context.config_path)
    with context.store() as store:
        decided = decision(store, file.load())
        revision = withdraw(file, decided) if remove else save(store, file, decided)
        if revision.new == revision.old and remove:
            raise IssuekbError(f"{file.path} has no such decision. Name all of the entry's issues.")
        for line in changes(store, revision):
            note(line)
        for line in () if remove else surprises(store, revision.new, decided):
            warn(line)
    note(f"Saved in {file.path}." if revision.new != revision.old else f"{file.path} has that already.")


def _issues(store: "Store", config: Config, named: tuple[str, ...], repo: str | None) -> tuple[Ref, ...]:
    refs = tuple(dict.fromkeys(naming.named_issue(store, config, each, repo) for each in named))
    if len(refs) < 2:
        raise click.UsageError("Name two or more different issues.")
    return refs
