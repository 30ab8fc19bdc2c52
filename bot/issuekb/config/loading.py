"""Reads the config file. Every fault is an error that names its key."""

import difflib
import re
import tomllib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin

import msgspec

from issuekb import limits
from issuekb.config.changelogs import changelog_places, has_wildcard
from issuekb.config.checkout import chosen_repository, find_config, nearby_repositories, repository_name
from issuekb.config.settings import CommentRef, Config, Curation, Issues, Login, Paths, RepositoryName
from issuekb.config.triggers import refuse_vague_triggers
from issuekb.decoding import read_text
from issuekb.failure import IssuekbError
from issuekb.threads import Ref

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
    return parse_config(read_text(path, limits.BODY_CHARACTERS, strict=True), path)


def parse_config(text: str, path: Path) -> Config:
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
    named = document.get("repository")
    issues = _Issues(None if named is None else _repository(named, "repository"))
    try:
        config = msgspec.convert(_resolved(document, Config, "", issues), Config)
    except msgspec.ValidationError as error:
        raise _explained(error) from None
    _refuse_contradictions(config.curation)
    for key, setting in (("changelog", config.changelog), ("guides", config.guides)):
        for place in (each for each in changelog_places(setting) if has_wildcard(each.folder)):
            raise IssuekbError(
                f"`{key}` has a wildcard in the folder {place.folder[:80]!r}. "
                'List each folder, as in ["docs/*.md", "docs/old/*.md"].'
            )
    return config


def _resolved(value: Any, kind: Any, key: str, issues: "_Issues") -> Any:
    """The value with the things that it names looked up, ready for msgspec to check."""
    if get_origin(kind) in (Union, UnionType):
        return None if value == "" else _resolved(value, get_args(kind)[0], key, issues)
    if kind is Ref or kind is CommentRef:
        return issues.issue(value, key) if kind is Ref else issues.comment(value, key)
    if kind == RepositoryName:
        return _repository(value, key)
    if kind == Issues:
        return (
            list(dict.fromkeys(issues.issue(it, key) for it in value)) if isinstance(value, list) else value
        )
    if isinstance(value, str):
        return value.strip().removeprefix("@" if kind == Login else "")
    if isinstance(value, list) and get_origin(kind) is tuple:
        return [_resolved(each, get_args(kind)[0], key, issues) for each in value]
    if isinstance(value, dict) and is_dataclass(kind):
        kinds = _keys(kind)
        if unknown := [name for name in value if name not in kinds]:
            raise _unknown(key, unknown[0][:80], kinds)
        return {
            name: _resolved(each, kinds[name], _dotted(key, name), issues) for name, each in value.items()
        }
    return value


def _keys(table: Any) -> dict[str, Any]:
    return {each.name: each.type for each in fields(table)}


def _unknown(section: str, name: str, known: Collection[str]) -> IssuekbError:
    homes = dict.fromkeys(_keys(Config), "at the top, before any [table]")
    for table, kind in _keys(Config).items():
        homes |= dict.fromkeys(_keys(kind) if is_dataclass(kind) else (), f"under [{table}]")
    near = difflib.get_close_matches(name.lower(), known, n=1)
    hint = f"Did you mean `{near[0]}`?" if near else f"The keys are {', '.join(known)}."
    advice = f"`{name}` belongs {homes[name]}." if name in homes else hint
    return IssuekbError(f"unknown key `{_dotted(section, name)}`. {advice}")


def _explained(error: msgspec.ValidationError) -> IssuekbError:
    """msgspec names the place, as in "- at `$.curation.merge[0]`". The type there says what is wanted."""
    cause, _, place = str(error).rpartition(" - at `$.")
    key = re.sub(r"\[\d+\]|`", "", place)
    if missing := re.search(r"missing required field `(\w+)`", cause):
        return IssuekbError(f"`{key}.{missing[1]}` is missing. Add it to each [[{key}]].")
    kind: Any = Config
    for name in re.findall(r"\w+", place):
        kind = get_args(kind)[0] if name.isdigit() else _keys(kind)[name]
        kind = get_args(kind)[0] if get_origin(kind) in (Union, UnionType) else kind
        if kind in (Issues, Paths):
            break
    if is_dataclass(kind):
        wanted = f"a table with the keys {', '.join(_keys(kind))}"
    elif get_origin(kind) is tuple:
        item = get_args(kind)[0]
        is_table = is_dataclass(item) and item not in (Ref, CommentRef)
        wanted = f"a list of tables: write [[{key}]]" if is_table else "a list of values in square brackets"
    else:
        wanted = kind.__metadata__[0].description
    return IssuekbError(f"`{key}` must be {wanted}.")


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
        if not (answer.text or answer.triggers):
            raise IssuekbError(
                f"`curation.answers.text` is missing for {answer.issue}. Add it, or `triggers`."
            )
        answered.add(answer.issue)
        refuse_vague_triggers(answer)
    if both := set(curation.close) & set(curation.keep_open):
        raise IssuekbError(f"`curation.close` and `curation.keep_open` both have {min(both)}. Remove one.")
    for issue, count in Counter(each.issue for each in curation.headings).items():
        if count > 1:
            raise IssuekbError(f"`curation.headings` has {count} headings for {issue}. Keep one.")
    merged_in = {ref: index for index, refs in enumerate(curation.merge) for ref in refs}
    for key, lists in (("split", curation.split), ("related", curation.related)):
        for refs in lists:
            seen: dict[int, Ref] = {}
            for ref in refs:
                if ref in merged_in and (other := seen.setdefault(merged_in[ref], ref)) != ref:
                    raise IssuekbError(
                        f"`curation.merge` joins {other} and {ref}, which `curation.{key}` parts. Remove one."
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
        if type(value) not in (int, str):
            raise _wrong(key, expected, value)
        text = str(value).strip()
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


def _repository(value: object, key: str) -> str:
    name = repository_name(value) if isinstance(value, str) else None
    if name is None:
        raise _wrong(key, '"owner/name"', value)
    return name


def _wrong(key: str, expected: str, value: object) -> IssuekbError:
    try:
        shown = repr(value)[:80]
    except ValueError:
        shown = "a number so long"
    return IssuekbError(f"`{key}` must be {expected}, not {shown}.")


def _dotted(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key
