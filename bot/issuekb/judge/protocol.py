"""Asks for verdicts on a request, and takes nothing from the reply but choices that were on offer."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import get_args

import msgspec

from issuekb.judge.endpoint import Endpoint
from issuekb.judge.failures import MORE_CONTEXT, NoVerdict, ReportRefused, RequestRejected
from issuekb.judge.request import JudgeRequest
from issuekb.judge.tokens import was_cut
from issuekb.matching.matches import Judgement, Relation
from issuekb.threads import Ref

_WITHOUT = ((), ("temperature",), ("response_format",), ("temperature", "response_format"))
"""The settings to leave out, in the order of trying. The schema is worth more than the temperature."""
_THINKING_ENDS = re.compile(r"</(?:think|thinking|thought)>|\[/THINK\]")
_THINKING_STARTS = re.compile(r"<(?:think|thinking|thought)>|\[THINK\]")
_OBJECT_STARTS = re.compile(r'\{\s*"')
_MOST_OBJECTS = 100
"""Each try may read to the end of the reply."""
_MALFORMED = "The judge's reply is not the verdicts that were asked for. The model may be too weak."


@dataclass(frozen=True)
class _Part:
    type: str = "text"
    text: str | None = None


@dataclass(frozen=True)
class _Said:
    content: str | tuple[_Part, ...] | None = None
    refusal: str | None = None


@dataclass(frozen=True)
class _Alternative:
    message: _Said
    finish_reason: str | None = None


@dataclass(frozen=True)
class _Usage:
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


@dataclass(frozen=True)
class Completion:
    choices: tuple[_Alternative, ...]
    usage: _Usage | None = None

    @property
    def tokens(self) -> int:
        """By the server's count, where it gives one."""
        return (self.usage.prompt_tokens or 0) + (self.usage.completion_tokens or 0) if self.usage else 0


@dataclass(frozen=True)
class _Picked:
    verdict: Relation
    comment: int | None = None


def ask(
    endpoint: Endpoint, request: JudgeRequest, refused: tuple[str, ...], deadline: float
) -> tuple[Completion, tuple[str, ...]]:
    """The reply, and the settings that it had to do without. Those `refused` before are not sent."""
    messages = [
        {"role": "system", "content": request.instructions},
        {"role": "user", "content": request.message},
    ]
    schema = {"name": "verdicts", "strict": True, "schema": _schema(request)}
    settings = {"temperature": 0, "response_format": {"type": "json_schema", "json_schema": schema}}
    tries = [each for each in _WITHOUT if set(refused) <= set(each)]
    while True:
        without = tries.pop(0)
        sent = {name: value for name, value in settings.items() if name not in without}
        try:
            reply = endpoint.post({"messages": messages, **sent}, deadline)
            return msgspec.json.decode(reply, type=Completion), without
        except RequestRejected as rejection:
            tries = [each for each in tries if set(filter(rejection.names, sent)) <= set(each)]
            if not tries:
                raise
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise NoVerdict("The judge's reply is not a chat completion. Check ISSUEKB_JUDGE_URL.") from None


def judgements_in(completion: Completion, request: JudgeRequest) -> dict[Ref | str, Judgement]:
    """All or nothing: a model that skips a candidate or invents an id is not to be believed on the rest."""
    counted = completion.usage.prompt_tokens if completion.usage else None
    if counted and was_cut(request.instructions + request.message, counted):
        raise NoVerdict(f"The judge's server read only a part of the request. {MORE_CONTEXT}")
    names = {ref: request.name(ref).removeprefix("#") for ref in request.offered}
    found = [each for each in _picks(_text(completion)) if each.keys() == set(names.values())]
    # Of two that differ, nothing says which is the draft.
    if not found or any(each != found[0] for each in found):
        raise NoVerdict(_MALFORMED)
    return {ref: _judgement(found[0][name], request.offered[ref]) for ref, name in names.items()}


def _text(completion: Completion) -> str:
    """What the model said, less its thinking."""
    if not completion.choices:
        raise NoVerdict(_MALFORMED)
    first = completion.choices[0]
    if first.finish_reason == "content_filter":
        raise ReportRefused("The judge's server stopped the reply with its content filter.")
    if first.message.refusal:
        raise ReportRefused("The judge refused to read the report.")
    if first.finish_reason == "length":
        raise NoVerdict(f"The judge's reply was cut off. {MORE_CONTEXT}")
    content = first.message.content or ""
    if not isinstance(content, str):
        content = "".join(part.text or "" for part in content if part.type == "text")
    return _THINKING_STARTS.split(_THINKING_ENDS.split(content)[-1])[0]


def _picks(text: str) -> Iterator[dict[str, _Picked]]:
    """Each object of verdicts, whatever prose or fence stands round it."""
    for start in islice(_OBJECT_STARTS.finditer(text), _MOST_OBJECTS):
        with suppress(ValueError, msgspec.ValidationError, RecursionError):
            value, _ = json.JSONDecoder().raw_decode(text, start.start())
            picked = msgspec.convert(value, dict[str, _Picked], strict=False)
            yield {name.removeprefix("#"): each for name, each in picked.items()}


def _judgement(picked: _Picked, offered: tuple[int, ...]) -> Judgement:
    if picked.comment not in (None, *offered):
        raise NoVerdict(_MALFORMED)
    if picked.verdict == "same" or (picked.verdict == "answer" and picked.comment is not None):
        return Judgement(picked.verdict, picked.comment, offered)
    # An `answer` that names no comment leaves nothing to quote.
    return Judgement("noise" if picked.verdict == "noise" else "useful")


def _schema(request: JudgeRequest) -> dict[str, object]:
    """A server that follows it cannot give a malformed reply, however small its model."""

    def exactly(properties: dict[str, object]) -> dict[str, object]:
        required = list(properties)
        return {
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": False,
        }

    def pick(offered: tuple[int, ...]) -> dict[str, object]:
        none = {"type": "null"}
        comment = {"anyOf": [{"type": "integer", "enum": offered}, none]} if offered else none
        return exactly({"verdict": {"type": "string", "enum": get_args(Relation)}, "comment": comment})

    return exactly({request.name(ref): pick(offered) for ref, offered in request.offered.items()})
