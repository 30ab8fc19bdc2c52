"""Walks a maintainer through a review, one key for each card."""

import webbrowser
from collections.abc import Iterator
from contextlib import suppress

import click
from rich.text import Text

from issuekb.failure import IssuekbError
from issuekb.matching.groups import Grouping
from issuekb.reading.secrets import mask_secrets
from issuekb.render.plain import one_line, plain
from issuekb.render.terminal.screen import Terminal, said
from issuekb.review.cards import PAGE, print_card, print_choices
from issuekb.review.options import Option, another_original, options, written_answer
from issuekb.review.questions import AnswerQuestion, PairQuestion, Question
from issuekb.review.session import ReviewSession
from issuekb.review.sides import Sides
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_UNKNOWN_KEY = "Press one of the keys in brackets."
_QUIT = ("q", "")
"""A terminal that has gone away gives no key at all."""
_EDITOR_HINT = "<!-- Write the answer in Markdown. To cancel, leave it empty. This line is dropped. -->"


class KeyLoop:
    def __init__(self, store: Store, review: ReviewSession) -> None:
        self._store, self._review, self._terminal = store, review, Terminal()
        self._choice = 0
        """The place of the answer that is on show."""
        self._listed_from: int | None = None
        """The place of the first answer in the list to pick from, while that is on show."""
        self._drafts: dict[str, str] = {}
        """What was typed for each question, in case it is refused or undone."""
        self._news = Text(f"Each decision is saved at once in {one_line(str(review.file.path))}.", "dim")

    def run(self) -> None:
        """Until the maintainer quits. Ctrl-C and Ctrl-D do that too."""
        with suppress(KeyboardInterrupt, EOFError):
            while True:
                self._draw()
                if (key := click.getchar().lower()) in _QUIT:
                    return
                try:
                    self._news = said(self._act(key), "cyan")
                except IssuekbError as error:
                    self._news = said(str(error), "bold red")

    def _draw(self) -> None:
        review, terminal, question = self._review, self._terminal, self._review.question
        click.clear()
        if isinstance(question, AnswerQuestion) and self._listed_from is not None:
            print_choices(terminal, question, self._listed_from)
        elif question:
            print_card(terminal, Sides(self._store, review.config), question, self._choice)
        else:
            terminal.line(Text("There is nothing more to ask.", "bold"))
        for line in _legend(self._keys(), terminal.width()):
            terminal.line(line)
        terminal.line(Text(f"{len(review.steps)} done · ", "dim"), self._news)

    def _keys(self) -> dict[str, str]:
        question, keys = self._review.question, {}
        choices = len(question.choices) if isinstance(question, AnswerQuestion) else 0
        if self._listed_from is not None:
            return ({"p": "next page"} if choices > PAGE else {}) | {"b": "back", "q": "quit"}
        if question:
            keys = {each.key: each.label for each in self._options(question)}
            keys |= {"e": "write an answer"} if isinstance(question, AnswerQuestion) else {}
            keys |= {"n": "neither: it is #N"} if _proposed_original(question) else {}
            keys |= ({"p": "pick another"} if choices > 1 else {}) | {"v": "view all", "o": "open"}
        return keys | ({"u": "undo"} if self._review.steps else {}) | {"q": "quit"}

    def _options(self, question: Question) -> list[Option]:
        return options(question, self._choice, self._review.config.curation)

    def _act(self, key: str) -> str:
        """Says what it did."""
        review, question = self._review, self._review.question
        if isinstance(question, AnswerQuestion) and self._listed_from is not None:
            return self._pick(key, self._listed_from, len(question.choices))
        if key == "u" and review.steps:
            step, self._choice = review.undo(), 0
            return f"Undone: {step.option.done}"
        if question is None or key not in self._keys():
            return _UNKNOWN_KEY
        if isinstance(question, AnswerQuestion) and key == "e":
            option = self._write(question)
        elif (proposed := _proposed_original(question)) and key == "n":
            option = self._name_original(question.thread, proposed)
        else:
            option = next((each for each in self._options(question) if each.key == key), None)
        if option:
            review.decide(question, option)
            self._choice = 0
            return option.done
        if key == "o":
            return _open(_addresses(question, self._choice))
        if key == "v":
            click.echo_via_pager(plain("\n\n".join(_whole(_threads(question, self._choice)))))
        elif key == "p":
            self._listed_from = self._choice - self._choice % PAGE
        return ""

    def _write(self, question: AnswerQuestion) -> Option | None:
        draft = self._drafts.get(question.key) or question.answer.official or ""
        try:
            typed = click.edit(f"{draft}\n\n{_EDITOR_HINT}\n", extension=".md")
        except (click.ClickException, UnicodeError) as error:
            raise IssuekbError(f"The editor failed. Set EDITOR to one that works. {error}") from error
        text = self._drafts[question.key] = (typed or "").replace(_EDITOR_HINT, "").strip()
        return written_answer(question, text, self._review.config.curation) if text else None

    def _name_original(self, thread: Thread, proposed: Thread) -> Option | None:
        try:
            typed = click.prompt(f"#{thread.number} is the problem of issue", "", show_default=False).strip()
        except click.Abort:
            return None
        if not typed:
            return None
        original = self._store.require_thread(Ref.parse(typed, thread.repository))
        return another_original(thread, proposed, original.ref, Grouping(self._store, self._review.config))

    def _pick(self, key: str, start: int, choices: int) -> str:
        places = {str(digit): place for digit, place in enumerate(range(start, choices)[:PAGE], 1)}
        if key == "p":
            self._listed_from = start + PAGE if start + PAGE < choices else 0
        elif key == "b" or key in places:
            self._choice, self._listed_from = places.get(key, self._choice), None
        else:
            return _UNKNOWN_KEY
        return ""


def _legend(keys: dict[str, str], width: int) -> list[Text]:
    """In lines that keep each key with its words."""
    lines = [Text()]
    for key, label in keys.items():
        entry = Text.assemble((f"[{key}]", "bold cyan"), f" {label}  ")
        if len(lines[-1]) + len(entry) > width:
            lines.append(Text())
        lines[-1].append(entry)
    return lines


def _proposed_original(question: Question) -> Thread | None:
    if isinstance(question, AnswerQuestion):
        return None
    if isinstance(question, PairQuestion):
        return question.older
    return question.closable.original if question.settles_pair else None


def _threads(question: Question, choice: int) -> list[Thread]:
    if isinstance(question, PairQuestion):
        return [question.thread, question.older]
    if isinstance(question, AnswerQuestion):
        shown = question.choices[choice].issue if question.choices else question.thread.ref
        return [each for each in question.reports if each.ref == shown]
    return list(filter(None, (question.thread, question.closable.original)))


def _addresses(question: Question, choice: int) -> list[str]:
    if isinstance(question, AnswerQuestion) and question.choices:
        return [question.choices[choice].url]
    return [each.url for each in _threads(question, choice)]


def _whole(threads: list[Thread]) -> Iterator[str]:
    """The reports first, so that they can be compared without paging through a thread."""
    for thread in threads:
        yield f"======== #{thread.number} {one_line(thread.title)}\n\n{mask_secrets(thread.body)}"
    for thread in threads:
        for each in (each for each in thread.comments if each.is_evidence):
            yield f"-------- #{thread.number}, {each.author.login}, {each.created_at[:10]}"
            yield mask_secrets(each.body)


def _open(addresses: list[str]) -> str:
    """A dump can hold any address, and a browser would open a file or run a handler for some."""
    pages = [each for each in addresses if each.startswith(("https://", "http://"))]
    if not pages:
        return "The database has no address for it. Press v to read it here."
    opened = [webbrowser.open(each) for each in pages]
    return f"{'Opened' if all(opened) else 'No browser was found. See'} {' and '.join(pages)}"
