"""`issuekb search`."""

import re
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from typing import TYPE_CHECKING

import click

from issuekb.cli.context import Context, RepositoryType, json_option, note, print_json, warn
from issuekb.cli.startup import quick_start
from issuekb.decoding import STDIN, read_text
from issuekb.threads import Ref, timestamp

if TYPE_CHECKING:
    from issuekb.search.results import Finding, Result
    from issuekb.store.source import Store

_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}


class SearchCommand(click.Command):
    """Takes whatever is not one of its own options, such as `-target` or `--no-cache`, as the query."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # shell completion
            return super().parse_args(ctx, args)
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        takes_value = {name: not option.is_flag for option in options for name in option.opts}
        ours: list[str] = []
        query: list[str] = []
        remaining = iter(args)
        for word in remaining:
            name = word.partition("=")[0] if word.startswith("--") else word
            if word == "--":
                query += remaining
            elif name in takes_value:
                ours.append(word)
                if takes_value[name] and name == word:
                    if (value := next(remaining, None)) is None:
                        return super().parse_args(ctx, ours)
                    ours.append(value)
            elif re.fullmatch(r"-L\d+", word):
                ours.append(word)
            elif name.startswith("--") and (near := get_close_matches(name[:40], takes_value, 1, 0.85)):
                ctx.fail(f"No such option: {name}. Did you mean {near[0]}? To search for it, put -- first.")
            else:
                query.append(word)
        return super().parse_args(ctx, [*ours, "--", *query])


def _moment(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    try:
        if age := re.fullmatch(r"([0-9]{1,5})([dwmy])", value):
            return timestamp(datetime.now(UTC) - timedelta(days=int(age[1]) * _DAYS[age[2]]))
        return timestamp(datetime.fromisoformat(value))
    except (ValueError, OverflowError):
        raise click.BadParameter("Write a date such as 2024-08-23, or an age: 10d, 2w, 6m, 1y.") from None


@click.command("search", cls=SearchCommand)
@click.argument("query", nargs=-1, required=True)
@click.option("-R", "--repo", type=RepositoryType(), help="Only this repository.")
@click.option(
    "--state",
    type=click.Choice(["open", "closed", "all"], case_sensitive=False),
    default="all",
    help="Only issues in this state.",
)
@click.option("--label", "labels", multiple=True, help="Only issues with this label. Repeat to need several.")
@click.option("--resource", help="Only issues about this Terraform resource type.")
@click.option("--since", metavar="DATE", callback=_moment, help="Only issues opened since 2024-08-23, or 6m.")
@click.option("--has-workaround", is_flag=True, help="Only problems with a workaround or an official answer.")
@click.option(
    "-L",
    "--limit",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="The most results.  [default: 10, or 3 for each of several errors]",
)
@json_option
@click.pass_obj
def command(
    context: Context,
    query: tuple[str, ...],
    repo: str | None,
    state: str,
    labels: tuple[str, ...],
    resource: str | None,
    since: str | None,
    has_workaround: bool,
    limit: int | None,
    as_json: bool,
) -> None:
    """Find known problems by words, an error, an issue or a log.

    QUERY is words, a "quoted phrase" that results must hold, a pasted error, or an ISSUE to find others like.
    With - it is read from standard input, and each distinct error of a log is answered. Punctuation has no
    other meaning. Reports of one problem appear once. A typo is put right, and a weak match is marked as one.
    Lines of the changelog and the upgrade guides are shown for an identifier, a flag, an error or a plan.

    \b
    Examples:
      issuekb search plan hangs behind a proxy
      issuekb search 'missing expected ['
      issuekb search '"inconsistent result"' --state open
      issuekb search '#223' --json
      terraform plan 2>&1 | issuekb search -
    """
    with quick_start(context.config.model):
        from issuekb.search.results import search
        from issuekb.store.derived import Derived
        from issuekb.store.search import Filters

    piped = query == ("-",)
    if not " ".join(query).strip():
        raise click.UsageError("The query is empty. Give some words, or - to read a log.")
    filters = Filters(repo, None if state == "all" else state, labels, resource, since)
    with context.store() as store:
        text = read_text(STDIN) if piped else " ".join(query)
        home = repo or context.default_repository(store)
        asked = text if piped else _asked(context, store, text, home)
        findings = search(
            store,
            context.config,
            asked,
            filters,
            has_workaround=has_workaround,
            limit=limit,
            brief=not as_json,
        )
        if not all(each.results for each in findings) and any(
            Derived(store).stale(each.name) for each in store.repositories()
        ):
            warn("Some issues are not indexed yet. Run `issuekb sync` or `issuekb import` again.")
    for finding in findings:
        if finding.corrected:
            note(f"Taking that for a typo, and searching for: {finding.corrected}")
    if as_json:
        for finding in findings:
            lines = {"release_lines": list(map(asdict, finding.release_lines))}
            for result in finding.results:
                print_json(_fields(finding, result) | lines)
            if finding.release_lines and not finding.results:
                print_json({"query": finding.query, **lines})
    else:
        _print(findings, home or "")
    if not findings:
        note("No error found in the input. For a command's errors, pipe them with 2>&1.")
    elif not any(each.results for each in findings):
        note("No matching issues.")
    elif all(result.weak for each in findings for result in each.results):
        note("No close match: these are the nearest. For one's answer, run `issuekb show NUMBER`.")


def _asked(context: Context, store: "Store", text: str, home: str | None) -> Ref | str:
    """At a prompt `#` starts a comment, so here a bare number that is a stored issue means that issue."""
    if home and re.fullmatch(r"[0-9]{1,9}", text.strip()) and store.thread(ref := Ref(home, int(text))):
        note(f"Taking {ref.number} as an issue. To search for the number, write '\"{ref.number}\"'.")
        return ref
    return context.issue_or_words(text, store, home)


def _print(findings: list["Finding"], home: str) -> None:
    from issuekb.render.terminal.screen import Terminal, said
    from issuekb.search.printing import print_release_lines, print_results

    terminal = Terminal()
    for position, finding in enumerate(findings, 1):
        if len(findings) > 1:
            terminal.line(said(f"Error {position} of {len(findings)}: {finding.query}", "bold red"))
            if not finding.results:
                terminal.line("No matching issues.", indent=2)
            terminal.line()
        # A line that settles the query comes first, and one that only has its name last.
        settling = [each for each in finding.release_lines if each.claim != "mentioned"]
        print_release_lines(terminal, settling)
        print_results(terminal, finding.results, home)
        print_release_lines(terminal, [each for each in finding.release_lines if each not in settling])


def _fields(finding: "Finding", result: "Result") -> dict[str, object]:
    from issuekb.render.fields import answer_fields

    thread = result.thread
    return {
        "repository": thread.repository,
        "number": thread.number,
        "title": thread.title,
        "url": thread.url,
        "score": round(result.score, 3),
        "weak": result.weak,
        "state": thread.state,
        "labels": list(thread.labels),
        "created_at": thread.created_at,
        "query": finding.query,
        "corrected_query": finding.corrected,
        "matched_error": result.reason.error,
        "matched_words": list(result.reason.words),
        "excerpt": result.snippet.text,
        "group": list(result.group.issues),
        **answer_fields(result.answer),
    }
