"""Adds and removes entries of `[curation]` in the text of a config. Everything else stays as it was typed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table, Whitespace

from issuekb.config.settings import CommentRef, Config, Curation, OfficialAnswer
from issuekb.threads import Ref

Entry = Ref | CommentRef | OfficialAnswer | tuple[Ref, ...] | str


def entries(curation: Curation) -> Iterator[tuple[str, Entry]]:
    """Each with its key."""
    return ((key.name, entry) for key in fields(curation) for entry in getattr(curation, key.name))


def issues_of(entry: Entry) -> tuple[Ref, ...]:
    if isinstance(entry, CommentRef | OfficialAnswer):
        return (entry.issue,)
    return () if isinstance(entry, str) else (entry,) if isinstance(entry, Ref) else entry


def is_same(one: Entry, other: Entry) -> bool:
    """The order of a list makes no difference, and an issue has one answer."""
    if isinstance(one, tuple | OfficialAnswer):
        return set(issues_of(one)) == set(issues_of(other))
    return one.lower() == str(other).lower() if isinstance(one, str) else one == other


def holds(curation: Curation, key: str, entry: Entry) -> bool:
    return any(is_same(entry, each) for each in getattr(curation, key))


def edited(
    text: str, config: Config, add: Curation, remove: Curation, remarks: Mapping[Ref, str]
) -> tomlkit.TOMLDocument:
    """`config` is what `text` says. A new entry gets its first issue's remark as a comment."""
    document = tomlkit.parse(text)
    table = document.setdefault("curation", tomlkit.table())
    for key in dict.fromkeys(key for key, _ in (*entries(remove), *entries(add))):
        present = list(getattr(config.curation, key))
        for place in reversed(range(len(present))):
            if holds(remove, key, present[place]):
                del present[place], table[key][place]
        for entry in getattr(add, key):
            places = [place for place, each in enumerate(present) if is_same(entry, each)]
            if isinstance(entry, OfficialAnswer) and places:
                _fill(table[key][places[0]], entry, present[places[0]])
            elif isinstance(entry, OfficialAnswer):
                _add_answer(table, entry, config.repository)
            elif not places:
                remark = next((remarks.get(each) for each in issues_of(entry)), None)
                _add_line(table, key, _value(entry, config.repository), remark)
                present.append(entry)
    return document


def _add_line(table: Any, key: str, value: object, remark: str | None) -> None:
    """One entry a line, so that a diff shows just the decisions."""
    if key not in table:
        with _above_closing_comments(table):
            table[key] = tomlkit.array()
    table[key].add_line(value, comment=remark or None)
    table[key].multiline(True)


def _add_answer(table: Any, answer: OfficialAnswer, home: str | None) -> None:
    if not table.get("answers"):
        table.pop("answers", None)
        table["answers"] = tomlkit.aot()
    answers = table["answers"]
    new = tomlkit.table() if isinstance(answers, AoT) else tomlkit.inline_table()
    new["issue"] = _value(answer.issue, home)
    _fill(new, answer, OfficialAnswer(answer.issue, ""))
    if isinstance(new, Table):
        new.trivia.indent = "\n"
        new.value.body.extend(_take_closing_comments(answers[-1] if answers else table))
    answers.append(new)


def _fill(table: Any, answer: OfficialAnswer, old: OfficialAnswer) -> None:
    """Only what differs is written again."""
    values = {
        "text": tomlkit.string(answer.text, multiline="\n" in answer.text),
        "triggers": list(answer.triggers),
        "resource": answer.resource,
    }
    with _above_closing_comments(table):
        for key, value in values.items():
            if getattr(answer, key) == getattr(old, key):
                continue
            if value:
                table[key] = value
            else:
                del table[key]


@contextmanager
def _above_closing_comments(table: Any) -> Iterator[None]:
    taken = _take_closing_comments(table)
    yield
    if taken:
        table.value.body.extend(taken)


def _take_closing_comments(table: Any) -> list[Any]:
    """After a blank line, comments are about the next table. tomlkit would add new keys beneath them."""
    if not isinstance(table, Table):
        return []
    body = table.value.body
    end = next((place for place, (_, item) in enumerate(body) if isinstance(item, Table | AoT)), len(body))
    start = max((place + 1 for place, (key, _) in enumerate(body[:end]) if key), default=0)
    blank = next((place for place in range(start, end) if isinstance(body[place][1], Whitespace)), end)
    taken = body[blank:] if end == len(body) else []
    del body[len(body) - len(taken) :]
    return taken


def _value(entry: Ref | CommentRef | tuple[Ref, ...] | str, home: str | None) -> object:
    """A bare number only where the file names its repository, since elsewhere it depends on who reads it."""
    if isinstance(entry, Ref):
        return entry.number if home and entry == Ref(home, entry.number) else str(entry)
    if isinstance(entry, CommentRef):
        issue = _value(entry.issue, home)
        return issue if entry.comment_id is None else f"{issue}#issuecomment-{entry.comment_id}"
    return entry if isinstance(entry, str) else [_value(each, home) for each in entry]
