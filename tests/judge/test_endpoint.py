"""Every way in which a judge can fail ends in the result without it, a warning and exit 0."""

import json
import socket
from pathlib import Path

import pytest

from fake_judge import KEY, FakeJudge, Raw, completion, verdicts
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
    "outage": (Raw(503, b"<html>"), "HTTP 503"),
    "a page": (Raw(200, b"<html>Sign in</html>"), "not a chat completion"),
    "no text": (Raw(200, b'{"choices": [{"message": {"content": "\xff"}}]}'), "not a chat completion"),
    "an error as 200": (Raw(200, ECHO), "not a chat completion"),
    "endless": (Raw(200, b" " * 2_000_000), "far too long"),
    "broken off": (Raw(200, b'{"choi', {"Content-Length": 900}), "connection to the judge failed"),
    "no choices": (Raw(200, b'{"choices": []}'), "not the verdicts"),
    "refusal": (completion(None, refusal="I cannot help."), "refused to read"),
    "filtered": (completion("", "content_filter"), "refused to read"),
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


def test_a_model_that_takes_no_schema_or_temperature_is_asked_without(sample_db, judge_server):
    judge_server.reply = lambda request: Raw(400) if "temperature" in request.body else verdicts()(request)
    result = triage()
    assert (json.loads(result.stdout)["level"], result.stderr) == ("silence", "")
    assert list(judge_server.requests[1].body) == ["model", "messages"]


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
