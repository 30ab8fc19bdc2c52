"""Reads the config file. Every fault is an error that names its key."""

import difflib
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from issuekb import limits
from issuekb.config.checkout import chosen_repository, find_config, nearby_repositories, repository_name
from issuekb.config.settings import CommentRef, CommentSettings, Config, Curation, OfficialAnswer
from issuekb.decoding import read_text
from issuekb.failure import IssuekbError
from issuekb.threads import Ref

T = TypeVar("T")
Reader = Callable[[Any, str], T]
"""Checks and converts a value, given the name of its key."""

_COMMENT_ANCHOR = "#issuecomment-"
_ANCHOR = re.compile(r"#(?!issue-)[A-Za-z]")
# tomllib takes quadratic time over the parts of one dotted key.
_DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{limits.NESTING}}}""",
    re.MULTILINE,
)


def load_config(path: Path | None = None) -> Config:
    """Read `path`, or else the checkout's config file. Without one, every setting has its default."""
    path = path or find_config()
    if path is None:
        return Config()
    text = read_text(path, limits.BODY_CHARACTERS, strict=True)
    too_deep = IssuekbError(f"{path} is nested too deeply. No setting needs more than two levels.")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        return _config(tomllib.loads(text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        advice = 'Put text in quotes, an issue such as "#123" too.'
        raise IssuekbError(f"{path} is not valid TOML: {error}. {advice}") from error
    except IssuekbError as error:
        raise IssuekbError(f"{path}: {error}") from error


def _config(document: dict[str, Any]) -> Config:
    issues = _Issues(_repository(document["repository"], "repository") if "repository" in document else None)
    comment = {
        "threshold": _share,
        "answer_threshold": _share,
        "links_only": _flag,
        "daily_cap": _count,
        "max_age_days": _count,
        "skip_labels": _list_of(_text),
        "label": _optional_text,
        "opening": _optional_text,
        "closing": _optional_text,
    }
    answer: dict[str, Reader[Any]] = {"issue": issues.issue, "text": _text}
    curation: dict[str, Reader[Any]] = {
        "maintainers": _list_of(_login),
        "pin": _list_of(issues.comment),
        "hide": _list_of(issues.comment),
        "answers": _list_of(
            _table(OfficialAnswer, answer, required=True), "tables: write [[curation.answers]]"
        ),
        "merge": _list_of(issues.several),
        "split": _list_of(issues.several),
        "ignore_issues": _list_of(issues.issue),
        "ignore_labels": _list_of(_text),
    }
    top: dict[str, Reader[Any]] = {
        "repository": _repository,
        "model": _text,
        "changelog": _text,
        "group_threshold": _share,
        "allow_private": _list_of(_repository),
        "comment": _table(CommentSettings, comment),
        "curation": _table(Curation, curation),
    }
    _refuse_misplaced(document, {"": top, "comment": comment, "curation": curation})
    config = _table(Config, top)(document, "")
    _refuse_contradictions(config.curation)
    return config


def _refuse_misplaced(document: Mapping[str, Any], sections: Mapping[str, Mapping[str, object]]) -> None:
    homes = {key: section for section, keys in sections.items() for key in keys}
    for section in sections:
        table = document.get(section) if section else document
        for key in table if isinstance(table, dict) else ():
            if (home := homes.get(key, section)) != section:
                place = f"under [{home}]" if home else "at the top, before any [table]"
                raise IssuekbError(f"unknown key `{_dotted(section, key)}`. `{key}` belongs {place}.")


def _refuse_contradictions(curation: Curation) -> None:
    hidden = set(curation.hide)
    for pinned in curation.pin:
        if pinned in hidden:
            raise IssuekbError(
                f"`curation.pin` and `curation.hide` name the same workaround in {pinned.issue}. Remove one."
            )
    answered: set[Ref] = set()
    for answer in curation.answers:
        if answer.issue in answered:
            raise IssuekbError(f"`curation.answers` has two answers for {answer.issue}. Keep one.")
        answered.add(answer.issue)
    merged_in = {ref: index for index, refs in enumerate(curation.merge) for ref in refs}
    for refs in curation.split:
        seen: dict[int, Ref] = {}
        for ref in refs:
            if ref in merged_in and (other := seen.setdefault(merged_in[ref], ref)) != ref:
                raise IssuekbError(
                    f"`curation.merge` joins {other} and {ref}, which `curation.split` parts. Remove one."
                )


@dataclass
class _Issues:
    """Readers of issue references, which need to know what a bare number refers to."""

    configured: str | None

    @cached_property
    def repository(self) -> str | None:
        return self.configured or chosen_repository() or next(nearby_repositories(), None)

    def issue(self, value: object, key: str) -> Ref:
        expected = 'an issue: 123, "#123", "owner/repo#123" or its URL'
        text = str(value).strip()
        if type(value) not in (int, str):
            raise _wrong(key, expected, value)
        bare = text.removeprefix("#").isdecimal()
        if bare and self.repository is None:
            raise IssuekbError(
                f'`{key}` has the bare number {text[:20]}. Set repository = "owner/name" at the top of the '
                'file, or write "owner/name#123".'
            )
        try:
            ref = Ref.parse(text, self.repository if bare else None)
        except IssuekbError:
            raise _wrong(key, expected, value) from None
        if ref.number == 0:
            raise _wrong(key, expected, value)
        return ref

    def comment(self, value: object, key: str) -> CommentRef:
        # Any other anchor was meant as a comment too, and must not pass for the issue's body.
        if not isinstance(value, str) or not _ANCHOR.search(value):
            return CommentRef(self.issue(value, key), None)
        issue, _, identifier = value.strip().rpartition(_COMMENT_ANCHOR)
        if not re.fullmatch(r"[0-9]{1,18}", identifier):
            raise _wrong(key, f'a comment: its URL or "123{_COMMENT_ANCHOR}456"', value)
        return CommentRef(self.issue(issue, key), int(identifier))

    def several(self, value: object, key: str) -> tuple[Ref, ...]:
        refs = (
            tuple(dict.fromkeys(self.issue(each, key) for each in value)) if isinstance(value, list) else ()
        )
        if len(refs) < 2:
            raise _wrong(key, "lists of two or more issues, such as [[12, 34], [56, 78]]", value)
        return refs


def _table(
    kind: Callable[..., T], readers: Mapping[str, Reader[Any]], *, required: bool = False
) -> Reader[T]:
    def read(value: object, key: str) -> T:
        if not isinstance(value, dict):
            raise _wrong(key, f"a table with the keys {', '.join(readers)}", value)
        for name in value:
            if name not in readers:
                near = difflib.get_close_matches(name[:80].lower(), readers, n=1)
                hint = f"Did you mean `{near[0]}`?" if near else f"The keys are {', '.join(readers)}."
                raise IssuekbError(f"unknown key `{_dotted(key, name[:80])}`. {hint}")
        if required and (missing := [name for name in readers if name not in value]):
            raise IssuekbError(f"`{_dotted(key, missing[0])}` is missing. Add it to each [[{key}]].")
        return kind(**{name: readers[name](each, _dotted(key, name)) for name, each in value.items()})

    return read


def _list_of(item: Reader[T], of: str = "values in square brackets") -> Reader[tuple[T, ...]]:
    def read(value: object, key: str) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise _wrong(key, f"a list of {of}", value)
        return tuple(item(each, key) for each in value)

    return read


def _text(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _wrong(key, "text in quotes", value)
    return value.strip()


def _optional_text(value: object, key: str) -> str | None:
    return None if value == "" else _text(value, key)


def _login(value: object, key: str) -> str:
    login = _text(value, key).removeprefix("@")
    if not re.fullmatch(r"[\w.-]+(?:\[bot\])?", login):
        raise _wrong(key, "the logins of single accounts", value)
    return login


def _repository(value: object, key: str) -> str:
    name = repository_name(value) if isinstance(value, str) else None
    if name is None:
        raise _wrong(key, '"owner/name"', value)
    return name


def _flag(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise _wrong(key, "true or false", value)
    return value


def _count(value: object, key: str) -> int:
    if type(value) is not int or not 0 <= value <= 100_000:
        raise _wrong(key, "a whole number from 0 to 100000", value)
    return value


def _share(value: object, key: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise _wrong(key, "a number from 0 to 1", value)
    return float(value)


def _wrong(key: str, expected: str, value: object) -> IssuekbError:
    try:
        shown = repr(value)[:80]
    except ValueError:
        shown = "a number so long"
    return IssuekbError(f"`{key}` must be {expected}, not {shown}.")


def _dotted(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key
