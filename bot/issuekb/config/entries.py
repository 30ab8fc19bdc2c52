"""Adds and removes entries of `[curation]` in the text of a config. Everything else stays as it was typed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Null, Table, Whitespace

from issuekb.config.settings import (
    CommentRef,
    Config,
    Curation,
    Entry,
    OfficialAnswer,
    entries,
    issues_of,
)
from issuekb.threads import Ref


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
    table = document.setdefault("curation", tomlkit.table(is_super_table=False))
    with _headings_kept(document):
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
            if key in table and not table[key] and isinstance(table[key], AoT):
                del table[key]
    return document


def _add_line(table: Any, key: str, value: object, remark: str | None) -> None:
    """One entry a line, so that a diff shows just the decisions."""
    if key not in table:
        table[key] = tomlkit.array()
    table[key].add_line(value, comment=remark or None)
    table[key].multiline(True)


def _add_answer(table: Any, answer: OfficialAnswer, home: str | None) -> None:
    if not table.get("answers"):
        table.pop("answers", None)
        table["answers"] = tomlkit.aot()
    new = tomlkit.table() if isinstance(table["answers"], AoT) else tomlkit.inline_table()
    new["issue"] = _value(answer.issue, home)
    _fill(new, answer, OfficialAnswer(answer.issue, ""))
    if isinstance(new, Table):
        new.trivia.indent = "\n"
    table["answers"].append(new)


def _fill(table: Any, answer: OfficialAnswer, old: OfficialAnswer) -> None:
    """Only what differs is written again."""
    values = {
        "text": tomlkit.string(answer.text, multiline="\n" in answer.text),
        "triggers": list(answer.triggers),
        "resource": answer.resource,
    }
    for key, value in values.items():
        if getattr(answer, key) == getattr(old, key):
            continue
        if value:
            table[key] = value
        else:
            del table[key]


@contextmanager
def _headings_kept(document: tomlkit.TOMLDocument) -> Iterator[None]:
    """Comments after a table's last key and a blank line are about what follows.

    tomlkit counts them to the table above, so it would add keys beneath them and delete them with it.
    """
    tables = list(_tables(document))
    headings = [_take_heading(each.value) for each in tables]
    yield
    for table, heading in zip(tables[1:], headings, strict=False):
        table.trivia.indent = heading + table.trivia.indent
    if any(headings[-1:]):
        document.body.append((None, Whitespace(headings[-1])))


def _tables(container: Container) -> Iterator[Table]:
    """Those with a header, in the order of the file."""
    for _, item in container.body:
        for table in item.body if isinstance(item, AoT) else [item] if isinstance(item, Table) else []:
            if not table.is_super_table():
                yield table
            yield from _tables(table.value)


def _take_heading(container: Container) -> str:
    body = container.body
    end = next((place for place, (_, item) in enumerate(body) if isinstance(item, Table | AoT)), len(body))
    start = max((place + 1 for place, (key, _) in enumerate(body[:end]) if key), default=0)
    blank = next((place for place in range(start, end) if isinstance(body[place][1], Whitespace)), end)
    heading = "".join(item.as_string() for _, item in body[blank:end])
    body[blank:end] = [(None, Null())] * (end - blank)
    return heading


def _value(entry: Ref | CommentRef | tuple[Ref, ...] | str, home: str | None) -> object:
    """A bare number only where the file names its repository, since elsewhere it depends on who reads it."""
    if isinstance(entry, Ref):
        return entry.number if home and entry == Ref(home, entry.number) else str(entry)
    if isinstance(entry, CommentRef):
        issue = _value(entry.issue, home)
        return issue if entry.comment_id is None else f"{issue}#issuecomment-{entry.comment_id}"
    return entry if isinstance(entry, str) else [_value(each, home) for each in entry]
