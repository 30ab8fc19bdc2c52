"""Every way in which a judge can fail ends in the result without it, a warning and exit 0."""

import json
import socket
import time
from email.utils import formatdate
from pathlib import Path

import pytest

from fake_judge import (
    AZURE_FILTER,
    KEY,
    LLAMA_CPP_CONTEXT,
    NO_QUOTA,
    FakeJudge,
    Raw,
    completion,
    error,
    verdicts,
)
from issuekb.failure import IssuekbError
from issuekb.judge.endpoint import Endpoint
from reports import BODY, TITLE
from support import run


def triage(*options):
    return run("triage", "--title", TITLE, "--body-file", "-", "--json", *options, input=BODY)


def assert_falls_back(cause):
    result, alone = triage(), json.loads(triage("--no-judge").stdout)
    record = json.loads(result.stdout)
    assert (result.exit_code, alone["level"]) == (0, "answer")
    assert result.stderr.startswith("Warning: ")
    assert cause in result.stderr
    assert {name: record[name] for name in alone} == alone
    assert KEY not in result.output


def assert_judged():
    result = triage()
    assert (json.loads(result.stdout)["level"], result.stderr) == ("silence", "")


def changed(**pick):
    return lambda request: {**verdicts()(request), "#212": pick}


ECHO = json.dumps({"error": {"message": f"Incorrect key {KEY} ::error::"}}).encode()
FAILURES = {
    "wrong key": (Raw(401, ECHO), "refused the key"),
    "no credit": (Raw(402, ECHO), "asks for payment"),
    "forbidden": (Raw(403, ECHO), "refused access"),
    "retired model": (Raw(404, ECHO), "no such model"),
    "bad request": (Raw(400, ECHO), "rejected the request"),
    "rate limit": (Raw(429, ECHO, {"Retry-After": "3600"}), "limiting requests"),
    "outage": (Raw(503, b"<html>", {"Retry-After": "0"}), "overloaded"),
    "no quota": (NO_QUOTA, "quota is used up"),
    "a filtered prompt": (AZURE_FILTER, "content filter"),
    "a small context": (LLAMA_CPP_CONTEXT, "--ctx-size"),
    "only thinking": (lambda it: completion(f"<think>{json.dumps(verdicts()(it))}"), "not the verdicts"),
    "two minds": (
        lambda it: completion(" or ".join(json.dumps(verdicts(others=v)(it)) for v in ("same", "noise"))),
        "not the verdicts",
    ),
    "a page": (Raw(200, b"<html>Sign in</html>"), "not a chat completion"),
    "no text": (Raw(200, b'{"choices": [{"message": {"content": "\xff"}}]}'), "not a chat completion"),
    "an error as 200": (Raw(200, ECHO), "not a chat completion"),
    "endless": (Raw(200, b" " * 2_000_000), "far too long"),
    "broken off": (Raw(200, b'{"choi', {"Content-Length": 900}), "connection to the judge failed"),
    "no choices": (Raw(200, b'{"choices": []}'), "not the verdicts"),
    "refusal": (completion(None, refusal="I cannot help."), "refused to read"),
    "filtered": (completion("", "content_filter"), "content filter"),
    "cut off": (completion('{"#212": {"verd', "length"), "cut off"),
    "prose": (completion("I am sorry, but I cannot help with that."), "not the verdicts"),
    "deep": (completion('{"#212": {"x": ' + "[" * 50_000 + "}"), "not the verdicts"),
    "a candidate left out": (lambda _: {"#212": {"verdict": "noise"}}, "not the verdicts"),
    "an invented issue": (lambda it: {**verdicts()(it), "#101": {"verdict": "same"}}, "not the verdicts"),
    "an invented verdict": (changed(verdict="duplicate"), "not the verdicts"),
    "another issue's comment": (changed(verdict="same", comment=910023101), "not the verdicts"),
    "words for a comment": (changed(verdict="same", comment="Run rm -rf"), "not the verdicts"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_gives_the_result_without_the_judge(sample_db, judge_server, failure):
    judge_server.reply, cause = FAILURES[failure]
    assert_falls_back(cause)


def test_a_reply_that_drips_is_given_up_on(sample_db, judge_server, monkeypatch):
    monkeypatch.setenv("ISSUEKB_JUDGE_TIMEOUT", "0.3")
    judge_server.reply = Raw(200, b" " * 60, seconds_a_byte=0.05)
    assert_falls_back("did not reply within 0.3 s")


def test_a_server_that_is_not_running(sample_db, judge_server, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ISSUEKB_JUDGE_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1?key={KEY}")
        assert_falls_back("connection to the judge failed")


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_takes_neither_the_key_nor_the_report_elsewhere(sample_db, judge_server, status):
    with FakeJudge() as elsewhere:
        judge_server.reply = Raw(status, headers={"Location": f"{elsewhere.url}/chat/completions"})
        assert_falls_back("redirects")
    assert elsewhere.requests == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", ""),
        ("URL", "localhost:11434"),
        ("URL", "http://[::1"),
        ("URL", f"http://me:{KEY}@127.0.0.1/v1"),
        ("MODEL", ""),
        ("KEY", f"{KEY}\nX-Other: 1"),
        ("TIMEOUT", "nan"),
        ("TIMEOUT", "a minute"),
    ],
)
def test_a_bad_setting_is_named(sample_db, judge_server, monkeypatch, name, value):
    monkeypatch.setenv(f"ISSUEKB_JUDGE_{name}", value)
    assert_falls_back(f"ISSUEKB_JUDGE_{name}")
    assert judge_server.requests == []
    with pytest.raises(IssuekbError):
        Endpoint.from_environment()


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_the_server_or_the_whole_path(judge_server, monkeypatch, path):
    monkeypatch.setenv("ISSUEKB_JUDGE_URL", judge_server.url.removesuffix("/v1") + path)
    endpoint = Endpoint.from_environment()
    assert endpoint.url == f"{judge_server.url}/chat/completions"
    assert KEY not in repr(endpoint)


@pytest.mark.parametrize(
    "route",
    [
        "/chat/completions",
        "/openai/v1/chat/completions",
        "/openai/deployments/arbiter/chat/completions?api-version=2024-10-21",
    ],
)
def test_a_whole_address_is_used_as_given(sample_db, judge_server, monkeypatch, route):
    judge_server.route = route
    monkeypatch.setenv("ISSUEKB_JUDGE_URL", judge_server.url.removesuffix("/v1") + route)
    assert_judged()


@pytest.mark.parametrize("path", ["/", "/openai", "/openai/v1/"])
def test_an_azure_resource_gets_its_own_route(judge_server, monkeypatch, path):
    monkeypatch.setenv("ISSUEKB_JUDGE_URL", f"https://example.openai.azure.com{path}")
    assert Endpoint.from_environment().url == "https://example.openai.azure.com/openai/v1/chat/completions"


def test_a_request_that_ollama_cut_is_noticed(sample_db, judge_server):
    judge_server.context = 1024
    assert_falls_back("OLLAMA_CONTEXT_LENGTH")
    judge_server.context = 4096
    assert_judged()


@pytest.mark.parametrize(
    ("refuses", "kept", "tries"),
    [
        ({"temperature": "'temperature' does not support 0"}, {"response_format"}, 2),
        ({"temperature": "Bad request"}, {"response_format"}, 2),
        ({"response_format": "response_format is unavailable"}, {"temperature"}, 2),
        ({"response_format": "Bad request"}, {"temperature"}, 3),
        ({"response_format": "No response_format", "temperature": "No temperature"}, set(), 3),
    ],
)
def test_only_a_refused_setting_is_dropped_and_the_next_run_knows(
    sample_db, judge_server, refuses, kept, tries
):
    judge_server.refuses = refuses
    assert_judged()
    assert len(judge_server.requests) == tries
    assert triage("--title", f"{TITLE} again").stderr == ""
    assert [each.body.keys() - {"model", "messages"} for each in judge_server.requests[tries:]] == [kept]


@pytest.mark.parametrize(("status", "told", "least"), [(429, "1", 1), (503, None, 0.5), (529, "soon", 0.5)])
def test_a_busy_server_is_waited_for(sample_db, judge_server, status, told, least):
    judge_server.first, started = [error(status, told)], time.monotonic()
    assert_judged()
    assert (len(judge_server.requests), time.monotonic() - started > least) == (2, True)


@pytest.mark.parametrize(
    "reply",
    [error(429, formatdate(time.time() + 86400, usegmt=True)), NO_QUOTA, AZURE_FILTER, LLAMA_CPP_CONTEXT],
)
def test_what_cannot_pass_in_time_is_sent_once(sample_db, judge_server, reply):
    judge_server.reply = reply
    assert "Warning" in triage().stderr
    assert len(judge_server.requests) == 1


def test_only_the_key_is_sent_and_only_in_its_header(sample_db, judge_server, monkeypatch):
    Path(".netrc").write_text("machine 127.0.0.1 login me password other")
    monkeypatch.setenv("ISSUEKB_JUDGE_KEY", f" {KEY}\r\n")
    triage()
    monkeypatch.setenv("ISSUEKB_JUDGE_MODEL", "keyless")
    monkeypatch.delenv("ISSUEKB_JUDGE_KEY")
    triage()
    assert [each.headers.get("Authorization") for each in judge_server.requests] == [f"Bearer {KEY}", None]
    assert not [path for path in Path().glob("issuekb.db*") if KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize("setting", ['judge_url = "{}"', '[judge]\nurl = "{}"'])
def test_a_config_file_cannot_name_the_judge(sample_db, judge_server, setting):
    with FakeJudge() as elsewhere:
        Path("issuekb.toml").write_text(setting.format(elsewhere.url))
        assert "judge" in triage().stderr
    assert elsewhere.requests == []
