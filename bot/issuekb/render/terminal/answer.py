"""One problem in the terminal: whole for `show`, and in brief under a search result."""

from rich.text import Text

from issuekb.problems.records import Advice, Answer, Problem
from issuekb.render import phrases
from issuekb.render.terminal.screen import Terminal, link, said, state
from issuekb.threads import Thread

_BRIEF_LINES = 10
_BRIEF_CHARACTERS = 700


def print_problem(terminal: Terminal, thread: Thread, problem: Problem) -> None:
    answer, group = problem.answer_for(thread.ref), problem.reports
    terminal.line(link(str(thread.ref), thread.url, "bold cyan"), " ", said(thread.title, "bold"))
    labels = f" · {', '.join(thread.labels)}" if thread.labels else ""
    terminal.line(
        state(thread), " ", said(f"· opened {thread.created_at[:10]} by {thread.author.login}{labels}")
    )
    terminal.address(thread.url)
    if answer.errors:
        _heading(terminal, "Errors")
        for error in answer.errors:
            terminal.line(said(error, "red"), indent=2)
    if answer.resources or answer.versions:
        _heading(terminal, "Affects")
        for kind, names in (("Resources", answer.resources), ("Reported versions", answer.versions)):
            if names:
                terminal.line(said(f"{kind}: {', '.join(names)}"), indent=2)
    _heading(terminal, "Answer")
    print_answer(terminal, answer)
    if not (answer.tells_something or answer.verdict or answer.see_instead):
        terminal.line("No answer found.", indent=2)
    if len(group) > 1:
        _heading(terminal, f"{len(group)} reports of this problem")
        for each in group:
            number = link(f"#{each.ref.number}", each.url, "cyan")
            terminal.line(
                number, " ", Text(each.state, "dim"), f" {each.created_at[:10]} ", said(each.title), indent=2
            )
    if answer.links:
        _heading(terminal, "Links")
        terminal.line(said(", ".join(each.short(thread.repository) for each in answer.links)), indent=2)


def print_answer(terminal: Terminal, answer: Answer, *, brief: bool = False, others: bool = True) -> None:
    if answer.official:
        terminal.line(Text("Official answer", "bold green"), indent=2)
        terminal.quote(answer.official, indent=4)
    _print_fix(terminal, answer, brief)
    if answer.see_instead:
        target = said(answer.see_instead.short(answer.issue.repository), "cyan")
        terminal.line(Text("Closed in favour of ", "bold"), target, indent=2)
    if solved := answer.solved_elsewhere:
        other = solved.issue.short(answer.issue.repository) if solved.issue else "another issue"
        terminal.line(link(f"The reporter says that {other} solved it", solved.url, "bold"), indent=2)
        terminal.address(solved.url, indent=4)
    if answer.lead:
        _print_advice(terminal, answer.lead, answer, brief)
    for workaround in answer.other_workarounds if others and not brief else ():
        _print_advice(terminal, workaround, answer, brief)
    if (verdict := answer.verdict) and not answer.lead and not (brief and answer.see_instead):
        terminal.line(
            link(phrases.VERDICTS[verdict.kind], verdict.url, "bold"),
            ", says ",
            said(verdict.author),
            indent=2,
        )
        terminal.quote(verdict.quote or "", indent=4)
        terminal.address(verdict.url, indent=4)


def _print_fix(terminal: Terminal, answer: Answer, brief: bool) -> None:
    if fix := answer.fixed_in or answer.possibly_fixed_in:
        claim, style = ("Fixed", "bold green") if answer.fixed_in else ("Possibly fixed", "bold yellow")
        backports = f" (also in {', '.join(fix.backports)})" if fix.backports else ""
        terminal.line(link(f"{claim} in {fix.version}{backports}", fix.url, style), indent=2)
        # A guess is worth little without the entry that it rests on.
        if not (brief and answer.fixed_in):
            terminal.quote(fix.entry or "", indent=4)
            terminal.address(fix.url, indent=4)
    elif planned := answer.planned:
        terminal.line(
            link(f"Planned for {planned.version}.", planned.url, "bold"), " ", phrases.NOT_OUT, indent=2
        )
    elif answer.said_fixed:
        terminal.line(link(phrases.SAID_FIXED, answer.said_fixed, "bold"), indent=2)
    elif unreleased := answer.unreleased:
        pull = link(unreleased.pull_request.short(answer.issue.repository), unreleased.url, "cyan")
        terminal.line(
            Text("A fix was merged", "bold"), " in ", pull, "; no release is known to have it", indent=2
        )
    elif proposed := answer.proposed:
        pull = link(proposed.pull_request.short(answer.issue.repository), proposed.url, "cyan")
        terminal.line(Text("A fix is on its way", "bold"), " in the open pull request ", pull, indent=2)


def print_steps(terminal: Terminal, advice: Advice, indent: int) -> None:
    """This is the maintainer's own screen, so a user's step is shown whole, and marked as such."""
    if advice.link_only in ("secret", "links-only"):
        terminal.line(phrases.NOT_QUOTED[advice.link_only], indent=indent)
    else:
        terminal.quote(advice.markdown, indent=indent)
    if not advice.is_vouched:
        terminal.line(Text(phrases.NOT_QUOTED["not-vouched"], "yellow"), indent=indent)
    for caution in advice.cautions:
        terminal.line(Text(f"Caution: {phrases.CAUTIONS[caution]}", "yellow"), indent=indent)


def _print_advice(terminal: Terminal, advice: Advice, answer: Answer, brief: bool) -> None:
    remarks = filter(None, [f"by {advice.author}", phrases.credit(advice), phrases.condition(answer, advice)])
    name = link(phrases.kind_of(advice), advice.url, "bold green" if advice.is_vouched else "bold yellow")
    terminal.line(name, " ", said(", ".join(remarks)), indent=2)
    is_long = advice.markdown.count("\n") > _BRIEF_LINES or len(advice.markdown) > _BRIEF_CHARACTERS
    if brief and is_long and advice.is_vouched:
        # Half of the steps could do more harm than none.
        terminal.line("To read it: ", said(f"issuekb show {advice.issue}", "cyan"), indent=4)
    else:
        print_steps(terminal, advice, indent=4)
    terminal.address(advice.url, indent=4)


def _heading(terminal: Terminal, title: str) -> None:
    terminal.line()
    terminal.line(Text(title, "bold"))
