"""One question of a review as a card that fits the window."""

import shutil

from rich.text import Text

from issuekb.faq.entries import heading_of
from issuekb.matching.evidence import Evidence
from issuekb.matching.matches import Reason
from issuekb.problems.records import Advice, LinkReason
from issuekb.render.phrases import CAUTIONS, KINDS, credit, status_label
from issuekb.render.terminal.answer import print_answer
from issuekb.render.terminal.screen import Terminal, link, said, state
from issuekb.review.questions import AnswerQuestion, CleanupQuestion, PairQuestion, Question
from issuekb.review.sides import Side, Sides

_FOR = {
    Evidence.SAME_ERROR: "the same error in the same place",
    Evidence.SAME_CHANGE: "the same change in the plan",
    Evidence.NEAR_COPY: "nearly the same words",
    Evidence.ERROR_ELSEWHERE: "a distinctive error",
    Evidence.SIMILAR_SYMPTOM: "a similar symptom",
    Evidence.JUDGED_SAME: "the judge finds them the same",
}
_AGAINST = {
    Evidence.OTHER_RESOURCE: "different resources",
    Evidence.OTHER_SUBJECT: "different flags, codes, attributes or packages",
    Evidence.OTHER_ERROR: "different errors",
    Evidence.OTHER_SYMPTOM: "different symptoms",
    Evidence.OTHER_INTENT: "one is a bug and the other a request",
    Evidence.JUDGED_USEFUL: "the judge finds them only related",
    Evidence.JUDGED_NOISE: "the judge finds them unrelated",
}
_ONLY_LINKED: dict[LinkReason, str] = {
    "links-only": "the config quotes nothing",
    "not-vouched": "it was edited, and could be again",
    "too-long": "it is too long to quote",
    "secret": "it may hold a secret",
}
PAGE = 9
"""Comments in a list to pick from: one for each digit."""
_FRAME_LINES = 12
"""What a card takes besides the issues' own words: dates, evidence, the question and the keys."""
_LIST_FRAME_LINES = 6
_MOST_LINES = 8
"""Of one report, since a card is for a glance. A key shows all of it."""
_MOST_SIGNS = 3


def print_card(terminal: Terminal, sides: Sides, question: Question, choice: int) -> None:
    """`choice` is the place of the answer to show."""
    spare = shutil.get_terminal_size().lines - _FRAME_LINES
    if isinstance(question, PairQuestion):
        _pair(terminal, sides, question, spare)
    elif isinstance(question, CleanupQuestion):
        _cleanup(terminal, sides, question, spare)
    else:
        _answer(terminal, sides, question, choice, spare)


def print_choices(terminal: Terminal, question: AnswerQuestion, start: int) -> None:
    """A page of the group's comments, from the place `start`."""
    thread, page = question.thread, question.choices[start : start + PAGE]
    lines = min(max((shutil.get_terminal_size().lines - _LIST_FRAME_LINES) // len(page), 1), _MOST_LINES // 2)
    terminal.excerpt(1, link(f"#{thread.number}", thread.url, "bold cyan"), " ", said(thread.title, "bold"))
    for digit, each in enumerate(page, 1):
        writer = said(f"{each.author} in #{each.issue.number}:", "yellow" if each.by_maintainer else "dim")
        terminal.excerpt(lines, Text(f"[{digit}]", "bold cyan"), " ", writer, " ", said(each.text))
    shown = f"{start + 1} to {start + len(page)} of {len(question.choices)}, the likeliest first."
    _ask(terminal, "Which one do you want to see?", shown)


def _pair(terminal: Terminal, sides: Sides, question: PairQuestion, spare: int) -> None:
    for thread in (question.thread, question.older):
        _side(terminal, sides.of(thread), spare // 2)
    signs = [words for each, words in _FOR.items() if each in question.evidence]
    shared = _shared(sides.in_common(question.thread, question.older))
    terminal.excerpt(1, said(" · ".join([f"Confidence {question.confidence:.2f}", *signs, *shared])))
    if against := [words for each, words in _AGAINST.items() if each in question.evidence]:
        terminal.excerpt(1, Text(f"Against: {'; '.join(against)}", "yellow"))
    today = "They are grouped now; accepting confirms it." if question.grouped else "Accepting groups them."
    _ask(terminal, "Are these the same problem?", today)


def _cleanup(terminal: Terminal, sides: Sides, question: CleanupQuestion, spare: int) -> None:
    closable, signs = question.closable, question.closable.signs[:_MOST_SIGNS]
    threads = list(filter(None, (closable.thread, closable.original)))
    each_gets = max(spare // (len(threads) + 1), 2)
    for thread in threads:
        # A sign often quotes the same reply.
        _side(terminal, sides.of(thread), each_gets, with_reply=thread is not closable.thread)
    for sign in signs:
        terminal.excerpt(1, link(sign.says, sign.url, "green"))
        if sign.quote:
            terminal.excerpt(max(each_gets // len(signs), 2), said(sign.quote), indent=2)
    _ask(terminal, f"{closable.claim}. Close #{closable.thread.number}?", "Accepting only lists it.")


def _answer(terminal: Terminal, sides: Sides, question: AnswerQuestion, choice: int, spare: int) -> None:
    """The problem's entry in the FAQ, as accepting would leave it."""
    thread, answer, side = question.thread, question.answer, sides.of(question.thread)
    advice = question.choices[choice] if question.choices else None
    terminal.line(Text("The FAQ entry, if you accept:" if advice else "The FAQ entry:", "dim"))
    heading = said(sides.written_heading(question.reports) or heading_of(thread), "bold")
    terminal.excerpt(2, link(f"#{thread.number}", thread.url, "bold cyan"), " ", heading)
    numbers = ", ".join(f"#{each.number}" for each in reversed(question.reports))
    reports = f"{len(question.reports)} reports: {numbers}" if question.reports[1:] else "1 report"
    terminal.excerpt(1, said(f"{status_label(question.status, answer)} · {reports}", "dim"), indent=2)
    # The problem gives way to the answer, which is never cut.
    width = terminal.width(indent=2)
    left = spare - sum(len(line) // width + 1 for line in (advice.markdown if advice else "").splitlines())
    terminal.excerpt(min(max(left // 2, 1), _MOST_LINES), said(side.summary or "(no text)"), indent=2)
    if side.error:
        terminal.excerpt(1, said(side.error, "red"), indent=2)
    terminal.line()
    if advice:
        _advice(terminal, advice, max(spare, 2))
    else:
        print_answer(terminal, answer, others=False)
    if trigger := question.trigger:
        narrowed = f" on {trigger.resource}" if trigger.resource else ""
        terminal.line()
        terminal.line(Text("Trigger: ", "bold"), said(f"“{trigger.phrase}”{narrowed}. {trigger.record}."))
    if advice:
        now = "The bot gives it now." if answer.lead else "The bot gives none now."
        standing = "You picked it." if choice else now
        _ask(terminal, f"Does this answer #{thread.number}?", f"{standing} Accept pins, reject hides.")
    elif answer.tells_something:
        _ask(terminal, f"Should a report with that trigger get the answer to #{thread.number}?", "")
    else:
        _ask(terminal, f"What answers #{thread.number}?", "No comment does.")


def _advice(terminal: Terminal, advice: Advice, lines: int) -> None:
    remarks = [f"by {advice.author} in #{advice.issue.number}", advice.written_at[:10], credit(advice)]
    terminal.line(
        link(KINDS[advice.kind], advice.url, "bold green"), " ", said(", ".join(filter(None, remarks)))
    )
    if advice.link_only == "too-long":
        terminal.excerpt(lines, said(advice.text), indent=2)
    else:
        # Never cut, since a pin vouches for every word.
        terminal.quote(advice.markdown, indent=2)
    for caution in advice.cautions:
        terminal.line(Text(f"Caution: {CAUTIONS[caution]}", "yellow"))
    if advice.link_only:
        terminal.line(Text(f"Even if pinned, it is only linked: {_ONLY_LINKED[advice.link_only]}.", "yellow"))


def _side(terminal: Terminal, side: Side, lines: int, *, with_reply: bool = True, gap: bool = True) -> None:
    thread = side.thread
    number = link(f"#{thread.number}", thread.url, "bold cyan")
    lines -= terminal.excerpt(2, number, " ", said(thread.title, "bold"))
    facts = [
        f"in favour of {side.closed_for.short(thread.repository)}" if side.closed_for else "",
        f"{thread.created_at[:10]} by {thread.author.login}",
        f"{side.reports} reports" if side.reports > 1 else "",
        ", ".join(thread.labels),
    ]
    terminal.excerpt(1, state(thread), " ", said(f"· {' · '.join(filter(None, facts))}", "dim"), indent=2)
    reply = side.reply if with_reply else None
    for_reply = min(max(2 * lines // 5, 1), _MOST_LINES // 2) if reply else 0
    own = min(max(lines - for_reply - bool(side.error), 1), _MOST_LINES)
    terminal.excerpt(own, said(side.summary or "(no text)"), indent=2)
    if side.error:
        terminal.excerpt(1, said(side.error, "red"), indent=2)
    if reply:
        terminal.excerpt(for_reply, said(f"{reply[0]}:", "yellow"), " ", said(reply[1]), indent=2)
    if gap:
        terminal.line()


def _shared(reason: Reason) -> list[str]:
    names = list(dict.fromkeys([*reason.resources, *reason.attributes, *reason.options, *reason.words]))
    error = f"both report {reason.error}" if reason.error else ""
    return list(filter(None, [error, f"both say {', '.join(names)}" if names else ""]))


def _ask(terminal: Terminal, question: str, effect: str) -> None:
    terminal.line()
    terminal.line(said(question, "bold"), " ", Text(effect, "dim"))
