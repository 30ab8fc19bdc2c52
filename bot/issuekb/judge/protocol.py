"""Asks for verdicts on a request, and takes nothing from the reply but choices that were on offer."""

from dataclasses import dataclass
from importlib.resources import files
from typing import get_args

import msgspec

from issuekb.judge.endpoint import Endpoint, NoVerdict
from issuekb.judge.request import JudgeRequest
from issuekb.matching.matches import Judgement, Relation
from issuekb.threads import Ref

INSTRUCTIONS = files("issuekb.judge").joinpath("instructions.txt").read_text(encoding="utf-8").strip()

_MALFORMED = "The judge's reply is not the verdicts that were asked for. The model may be too weak."


@dataclass(frozen=True)
class _Said:
    content: str | None = None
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


def ask(endpoint: Endpoint, request: JudgeRequest) -> Completion:
    messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": request.message}]
    schema = {"name": "verdicts", "strict": True, "schema": _schema(request)}
    preferences = {"temperature": 0, "response_format": {"type": "json_schema", "json_schema": schema}}
    try:
        return msgspec.json.decode(endpoint.post({"messages": messages}, preferences), type=Completion)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise NoVerdict("The judge's reply is not a chat completion. Check ISSUEKB_JUDGE_URL.") from None


def judgements_in(completion: Completion, request: JudgeRequest) -> dict[Ref, Judgement]:
    """All or nothing: a model that skips a candidate or invents an id is not to be believed on the rest."""
    picked = _picks(completion)
    names = {ref: request.name(ref).removeprefix("#") for ref in request.offered}
    if picked.keys() != set(names.values()):
        raise NoVerdict(_MALFORMED)
    return {ref: _judgement(picked[name], request.offered[ref]) for ref, name in names.items()}


def _picks(completion: Completion) -> dict[str, _Picked]:
    if not completion.choices:
        raise NoVerdict(_MALFORMED)
    first = completion.choices[0]
    if first.message.refusal or first.finish_reason == "content_filter":
        raise NoVerdict("The judge refused to read the report.")
    if first.finish_reason == "length":
        raise NoVerdict("The judge's reply was cut off. Let its server take at least 4,096 tokens.")
    # Models think aloud first, or put a fence round the object.
    text = (first.message.content or "").rpartition("</think>")[2]
    try:
        picked = msgspec.json.decode(
            text[text.find("{") : text.rfind("}") + 1], type=dict[str, _Picked], strict=False
        )
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise NoVerdict(_MALFORMED) from None
    return {name.removeprefix("#"): each for name, each in picked.items()}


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
