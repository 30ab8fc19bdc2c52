"""An OpenAI-compatible chat endpoint on loopback, which replies as a test sets."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "judge-key-5f1c0b7e"


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def message(self):
        return self.body["messages"][-1]["content"]

    @property
    def content(self):
        return json.loads(self.message)

    @property
    def candidates(self):
        return {each["id"]: each for each in self.content["candidates"]}


@dataclass
class Raw:
    """A reply of any kind."""

    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    seconds_a_byte: float = 0


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 2000, "completion_tokens": 100}
    return Raw(body=json.dumps({"choices": [choice], "usage": usage}).encode())


def verdicts(given=None, others="noise"):
    """A policy. `given` maps an id to a verdict, or to a verdict and a comment."""

    def reply(request):
        picks = {name: (given or {}).get(name, others) for name in request.candidates}
        pairs = {name: (pick, None) if isinstance(pick, str) else pick for name, pick in picks.items()}
        return {name: {"verdict": verdict, "comment": comment} for name, (verdict, comment) in pairs.items()}

    return reply


class FakeJudge(ThreadingHTTPServer):
    """`reply` is a `Raw`, or a function from a request to a `Raw` or to the verdicts."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.reply = verdicts()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def environment(self):
        return {"ISSUEKB_JUDGE_URL": self.url, "ISSUEKB_JUDGE_MODEL": "arbiter", "ISSUEKB_JUDGE_KEY": KEY}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Received(self.path, dict(self.headers), json.loads(body or "{}"))
        self.server.requests.append(request)
        reply = self.server.reply(request) if callable(self.server.reply) else self.server.reply
        raw = reply if isinstance(reply, Raw) else completion(json.dumps(reply))
        with suppress(ConnectionError):  # the client may have given up
            self.send_response_only(raw.status)
            for name, value in {"Content-Length": len(raw.body), **raw.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for part in [bytes([each]) for each in raw.body] if raw.seconds_a_byte else [raw.body]:
                time.sleep(raw.seconds_a_byte)
                self.wfile.write(part)

    do_GET = do_POST
